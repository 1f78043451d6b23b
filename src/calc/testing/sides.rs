//! Running both sides of an equation on one case.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;
use pearl_check::show::{Show, side_by_side};
use pearl_haskell::data::Data;
use pearl_haskell::machine::{Eval, Fault, Machine, Rust};
use pearl_haskell::types::Type;

use super::case::Case;
use super::chosen::small;
use super::plan::Plan;
use crate::draw::Exhibit;
use crate::kernel::Sign;

/// How the two sides came out on one case.
pub(super) enum Sides {
    /// And whether the case told.
    Same(bool),
    Different,
    OneUndefined,
    /// The case does not meet the conditions.
    Excluded,
    /// Both are undefined, or one was given up. It says whether the other had a value.
    Neither(Fault, bool),
}

/// A counterexample in parts, for those who can draw more than text.
#[derive(Clone, Debug)]
pub struct Witness {
    pub inputs: Vec<Exhibit>,
    pub sides: [Exhibit; 2],
    /// Where the sides differ.
    pub contrast: String,
}

/// The points at which each random function was used, and what it gave.
type Points = Rc<RefCell<BTreeMap<(u32, Vec<Data>), Data>>>;

pub(super) struct Runner {
    sides: [Machine; 2],
    condition: Option<Machine>,
    /// The steps of the last case.
    pub steps: u64,
}

impl Runner {
    pub fn new(plan: &Plan) -> Runner {
        let machine = |code: &_| Machine::new(Clone::clone(code), small(), 0);
        Runner {
            sides: plan.sides.each_ref().map(machine),
            condition: plan.condition.as_ref().map(machine),
            steps: 0,
        }
    }

    pub fn compare(&mut self, case: &Case, fuel: u64) -> Sides {
        self.steps = 0;
        let met =
            self.condition.as_mut().map(|machine| run(machine, case, fuel, &mut self.steps, None));
        match met {
            Some(Err(fault @ (Fault::GaveUp | Fault::Circular))) => {
                return Sides::Neither(fault, false);
            }
            Some(met) if met != Ok(Data::truth(true)) => return Sides::Excluded,
            _ => {}
        }
        let is_reordering = |a: &Data, b: &Data| {
            a.items().len() == b.items().len()
                && a.items().iter().sorted().eq(b.items().iter().sorted())
        };
        match self.sides.each_mut().map(|machine| run(machine, case, fuel, &mut self.steps, None)) {
            [Err(Fault::GaveUp), other] | [other, Err(Fault::GaveUp)] => {
                Sides::Neither(Fault::GaveUp, other.is_ok())
            }
            [Err(fault), Err(_)] => Sides::Neither(fault, false),
            [Ok(a), Ok(b)]
                if a == b
                    || case.plan.equation.sign == Sign::UpToOrder && is_reordering(&a, &b) =>
            {
                Sides::Same(self.told(case))
            }
            [Ok(_), Ok(_)] => Sides::Different,
            _ => Sides::OneUndefined,
        }
    }

    /// Whether each of Bird's functions did something. Where there is a split, that is what matters.
    /// And with no list of two items, there is no order to get wrong.
    fn told(&self, case: &Case) -> bool {
        let was_called = |&it: &Rust| self.sides.iter().any(|machine| machine.was_called(it));
        let was_busy = |&it: &Rust| self.sides.iter().any(|machine| machine.was_busy(it));
        let searches = [Rust::Search, Rust::SearchRec, Rust::SearchFirst, Rust::Expand1];
        let watched = if searches.iter().any(was_called) {
            searches
        } else {
            [Rust::PruneRow, Rust::Prune, Rust::Complete, Rust::Blocked]
        };
        let has_an_order =
            !case.plan.equation.conditions.is_empty() || case.longest().is_none_or(|it| it > 1);
        case.values.is_empty()
            || has_an_order && watched.iter().all(|it| was_busy(it) || !was_called(it))
    }

    /// The two sides of a case that fails, as text and in parts.
    pub fn drawing(&mut self, case: &Case, fuel: u64) -> (String, Option<Witness>) {
        let (points, equation, pen) =
            (Points::default(), &case.plan.equation, case.plan.pen(case.shape));
        let values = self
            .sides
            .each_mut()
            .map(|machine| run(machine, case, fuel, &mut 0, Some(points.clone())));
        let sides = [0, 1].map(|at| match (&equation.sides[at].label, &values[at]) {
            (name, Ok(data)) => pen.exhibit(name, data, &equation.result, 6),
            (name, Err(fault)) => {
                Exhibit { name: name.clone(), text: format!("undefined: {fault}"), figure: None }
            }
        });
        let contrast =
            if let [Ok(a), Ok(b)] = &values { contrast([a, b], case) } else { String::new() };
        let text = used(&points, case)
            + &side_by_side((&sides[0].name, &sides[0].text), (&sides[1].name, &sides[1].text))
            + &contrast;
        let inputs = case.exhibits();
        (text, (inputs.len() == case.values.len()).then_some(Witness { inputs, sides, contrast }))
    }
}

fn run(
    machine: &mut Machine,
    case: &Case,
    fuel: u64,
    steps: &mut u64,
    points: Option<Points>,
) -> Eval<Data> {
    let (plan, shape) = (case.plan.clone(), case.shape);
    (machine.fuel, machine.shape) = (fuel, shape);
    machine.oracle = Some(Box::new(move |number, arguments| {
        let answer = Case::answer(&plan, shape, number, arguments);
        if let Some(points) = points.as_ref().filter(|it| it.borrow().len() < 100) {
            points.borrow_mut().insert((number, arguments.to_vec()), answer.clone());
        }
        answer
    }));
    let value = machine.value(&case.values);
    *steps += fuel - machine.fuel;
    value
}

/// Each random function, on the points that were used.
fn used(points: &Points, case: &Case) -> String {
    const MOST: usize = 12;
    let (datatypes, shown, mut lines) = (&case.plan.datatypes, case.exhibits(), Vec::new());
    for (variable, value) in case.plan.equation.variables.iter().zip(&case.values) {
        let (takes, _) = variable.of.uncurried();
        let is_its = |number| {
            matches!(value, Data::Function { number: own, .. } if *own == number)
                && shown.iter().all(|it| *it.name != *variable.name)
        };
        for ((_, arguments), result) in
            points.borrow().iter().filter(|((number, _), _)| is_its(*number))
        {
            let gives =
                arguments.iter().fold(&variable.of, |it, _| it.arrow().map_or(it, |it| it.1));
            let arguments = arguments
                .iter()
                .zip(&takes)
                .map(|(data, it)| datatypes.show_at(data, it, 11))
                .join(" ");
            lines.push(format!(
                "{} {arguments} = {}\n",
                variable.name,
                datatypes.show(result, gives)
            ));
        }
    }
    lines.iter().take(MOST).join("") + if lines.len() > MOST { "(and more)\n" } else { "" }
}

/// Where two values differ.
fn contrast([a, b]: [&Data; 2], case: &Case) -> String {
    let it = &case.plan.equation.result;
    let marks = |data: &Data| {
        data.as_marks(case.shape).filter(|m| it.is_marks() && m.shape() == case.shape)
    };
    let items = |data: &Data| {
        data.items()
            .iter()
            .map(|item| case.plan.datatypes.show(item, &Type::Variable(0)))
            .collect_vec()
    };
    marks(a).zip(marks(b)).map_or_else(|| items(a).contrast(&items(b)), |(a, b)| a.contrast(&b))
}
