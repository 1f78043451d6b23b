//! Trying an equation on cases.

use pearl_check::schedule::Schedule;
use pearl_derivation::cases::size::Size;
use quickcheck::Gen;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use itertools::Itertools;
use pearl_check::runner::{Config, Report, run};
use pearl_check::show::{Show, side_by_side};
use pearl_check::verdict::told_if;
use pearl_derivation::grid::Shape;

use super::arguments::{Arguments, Plan, Points};
use super::chosen::awkward;
use super::finding::{Exhibit, Witness};
use crate::draw::{drawn, figure};
use crate::eval::Machine;
use crate::eval::value::{Data, Eval, Fault};
use crate::item::Claim;
use crate::mistake::Span;
use crate::term::{Equation, Head, Sign, Term};
use crate::types::Type;

/// Enough to make and hold the grids of any matrix that the generators give, several times over.
const FUEL: u64 = 12_000_000;

/// After this many cases have run out of fuel, the rest are not tried.
const MOST_GIVEN_UP: usize = 12;

/// How the two sides came out on one case.
pub enum Sides {
    /// And whether the case told.
    Same(bool),
    Different(String, Option<Box<Witness>>),
    OneUndefined(String),
    /// Both are undefined, or one was given up.
    Neither(Fault),
}

/// A report, whose `cases` are those that gave both sides a value, and why the last other one did not.
pub struct Test {
    pub report: Report,
    pub fault: Option<Fault>,
    pub witness: Option<Witness>,
}

/// Each instance of a law, or of a theorem's statement.
pub fn tested(claim: &Claim, config: Config) -> Test {
    weakest(claim.instances.iter().map(|it| test(&it.equation, &it.plan(), config)))
}

/// With no number of cases asked for, a test goes on to this many cases or steps.
const MOST_CASES: usize = 3000;
const MOST_STEPS: u64 = 30_000_000;

/// On random cases, and then on the known awkward ones.
pub fn test(equation: &Equation, plan: &Rc<Plan>, config: Config) -> Test {
    let count = match config.is_open_ended() {
        _ if plan.inputs.is_empty() => 1,
        true => MOST_CASES,
        false => config.cases(),
    };
    let sample = Arguments::random(
        &mut Gen::from_size_and_seed(16, 0),
        plan,
        Shape::CLASSIC,
        Size::grids(1),
    );
    let schedule = RefCell::new(Schedule::new(&mut |puzzle| {
        let sides = compared_within(equation, &sample.on_puzzle(puzzle), 200_000).0;
        !matches!(sides, Sides::Neither(Fault::GaveUp))
    }));
    let (size, spent) = (Cell::new(Size::grids(1)), Cell::new(0));
    let sources = config.with_cases(count).sources().enumerate();
    let sources = sources.take_while(|_| !config.is_open_ended() || spent.get() < MOST_STEPS);
    let random = sources.map(|(index, mut g)| {
        let shape = Schedule::shape(&mut g, index);
        size.set(schedule.borrow().size(&mut g, index, shape));
        Arguments::random(&mut g, plan, shape, size.get())
    });
    let tested = watched(equation, random, &|case, steps| {
        spent.set(spent.get() + steps);
        match case.marks() {
            _ if steps == FUEL => schedule.borrow_mut().record_giving_up(),
            Some(m) => schedule.borrow_mut().record(size.get(), &m, steps),
            None => {}
        }
    });
    if tested.report.counterexample.is_some() {
        return tested;
    }
    let Test { report: Report { counterexample, cases, .. }, witness, .. } =
        on(equation, awkward(plan));
    let cases = tested.report.cases + if counterexample.is_some() { cases } else { 0 };
    Test { report: Report { counterexample, cases, ..tested.report }, witness, ..tested }
}

pub fn on(equation: &Equation, cases: impl Iterator<Item = Arguments>) -> Test {
    watched(equation, cases, &|_, _| {})
}

fn watched(
    equation: &Equation,
    cases: impl Iterator<Item = Arguments>,
    watch: &dyn Fn(&Arguments, u64),
) -> Test {
    let (valueless, given_up, fault) = (Cell::new(0), Cell::new(0), Cell::new(None));
    // Shrinking ends on the last case that fails.
    let witness = Cell::new(None);
    let cases = cases.take_while(|_| given_up.get() < MOST_GIVEN_UP);
    // Shrinking has the same limit.
    let outcome = |case: &Arguments| match given_up.get() < MOST_GIVEN_UP {
        true => {
            let (sides, steps) = compared_within(equation, case, FUEL);
            watch(case, steps);
            sides
        }
        false => Sides::Same(false),
    };
    let report = run(cases, |case| match outcome(case) {
        Sides::Same(told) => told_if(told),
        Sides::Different(drawing, parts) => {
            witness.set(parts);
            Err(drawing)
        }
        Sides::OneUndefined(drawing) => {
            witness.set(None);
            Err(drawing)
        }
        Sides::Neither(why) => {
            valueless.set(valueless.get() + 1);
            given_up.set(given_up.get() + usize::from(why == Fault::GaveUp));
            fault.set(Some(why));
            told_if(false)
        }
    });
    let cases = report.cases - if report.counterexample.is_none() { valueless.get() } else { 0 };
    Test {
        report: Report { cases, ..report },
        fault: fault.take(),
        witness: witness.take().map(|it| *it),
    }
}

pub fn compared(equation: &Equation, case: &Arguments) -> Sides {
    compared_within(equation, case, FUEL).0
}

/// And how many steps that took.
fn compared_within(equation: &Equation, case: &Arguments, fuel: u64) -> (Sides, u64) {
    let machine = Machine::new(case.shape, fuel);
    (compared_on(equation, case, machine.clone()), fuel - machine.fuel())
}

fn compared_on(equation: &Equation, case: &Arguments, machine: Machine) -> Sides {
    let points = Points::default();
    let values = case.values(&machine, &points);
    let (variables, applied) = values.split_at(case.plan.variables);
    let [left, right] = [&equation.left, &equation.right].map(|side| {
        let apply =
            |function, (_, value): &(char, _)| machine.apply(&function, Clone::clone(value));
        machine.force(&applied.iter().try_fold(machine.eval(side, variables)?, apply)?)
    });
    let sides = || exhibits(equation, case, [&left, &right]);
    let drawing = |[a, b]: &[Exhibit; 2]| {
        used(&points) + &side_by_side((&a.name, &a.text), (&b.name, &b.text))
    };
    match (&left, &right) {
        (Err(Fault::GaveUp), _) | (_, Err(Fault::GaveUp)) => Sides::Neither(Fault::GaveUp),
        (Err(it), Err(_)) => Sides::Neither(it.clone()),
        (Ok(a), Ok(b))
            if a == b
                || equation.sign == Sign::UpToOrder
                    && a.items().iter().sorted().eq(b.items().iter().sorted()) =>
        {
            Sides::Same(case.told(&machine))
        }
        (Ok(a), Ok(b)) => {
            let (sides, contrast) = (sides(), contrast(a, b, &case.plan.result, case.shape));
            let text = drawing(&sides) + &contrast;
            Sides::Different(
                text,
                case.exhibits().map(|inputs| Box::new(Witness { inputs, sides, contrast })),
            )
        }
        _ => Sides::OneUndefined(drawing(&sides())),
    }
}

/// Each random function, on the points that were used.
fn used(points: &Points) -> String {
    const MOST: usize = 12;
    let points = points.borrow();
    let line = |((letter, args), result): (&(char, Vec<Data>), &Data)| {
        format!("{letter} {} = {result}\n", args.iter().format(" "))
    };
    points.iter().take(MOST).map(line).join("")
        + if points.len() > MOST { "(and more)\n" } else { "" }
}

fn exhibits(equation: &Equation, case: &Arguments, [a, b]: [&Eval<Data>; 2]) -> [Exhibit; 2] {
    let (plan, shape) = (&case.plan, case.shape);
    let [left, right] = [&equation.left, &equation.right].map(|side| {
        let inputs = plan.inputs[plan.variables..].iter();
        let inputs = inputs.map(|it| Term::of(Head::Variable(it.0), Span::default()));
        match side.0.len() {
            ..=3 => inputs.fold(side.clone(), Term::applied_to).to_string(),
            _ => [format!("({side})")].into_iter().chain(inputs.map(|it| it.to_string())).join(" "),
        }
    });
    [(left, a), (right, b)].map(|(name, value)| {
        let (text, figure) = match value {
            Ok(data) => (drawn(data, &plan.result, shape, 6), figure(data, &plan.result, shape)),
            Err(Fault::Restless) => ("undefined: stable finds no fixed point".into(), None),
            Err(fault) => (format!("undefined: {fault}"), None),
        };
        Exhibit { name, text, figure }
    })
}

/// Where two values differ.
fn contrast(a: &Data, b: &Data, it: &Type, shape: Shape) -> String {
    let marks = |data: &Data| data.as_marks(shape).filter(|_| it.is_marks());
    let items = |data: &Data| data.items().iter().map(Data::to_string).collect_vec();
    marks(a).zip(marks(b)).map_or_else(|| items(a).contrast(&items(b)), |(a, b)| a.contrast(&b))
}

/// The reports on each instance of a law as one: the first that failed, or else the one that told least.
pub fn weakest(tests: impl Iterator<Item = Test>) -> Test {
    let tests = tests.take_while_inclusive(|it| it.report.ok());
    tests.min_by_key(|it| (it.report.ok(), it.report.told)).expect("a law has an instance")
}
