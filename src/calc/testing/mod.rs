//! Looking for a counterexample to an equation.

// Each module uses only those above it.
mod plan;

mod random;
mod shrinking;

mod case;

mod chosen;

mod sides;

mod tally;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use case::Case;
pub use chosen::every_case;
use chosen::{awkward, small};
use itertools::Itertools;
use pearl_check::runner::{Config, Report};
use pearl_check::schedule::Schedule;
use pearl_derivation::cases::random::{one_in, pick};
use pearl_derivation::cases::size::Size;
use pearl_derivation::grid::Shape;
use pearl_haskell::machine::Fault;
use pearl_haskell::types::Type;
pub use plan::Plan;
use quickcheck::Gen;
use random::Aim;
pub use sides::Witness;
use sides::{Runner, Sides};
use tally::Tally;
pub use tally::Test;

/// With no number of cases asked for, a test goes on to this many cases or steps.
const MOST_CASES: usize = 3000;
const MOST_STEPS: u64 = 60_000_000;

const FEW_CASES: usize = 100;

/// The steps that a puzzle may take, to count as within an equation's reach.
const PROBE: u64 = 400_000;

/// Whether a case on which just one side is undefined refutes an equation. It does not refute a proof,
/// in which a missing clause has some unknown value.
#[derive(Clone, Copy, PartialEq)]
pub enum Undefined {
    Refutes,
    IsAllowed,
}

/// On random cases, then on the known awkward ones, and last on matrices with untidy choices.
pub fn test(plan: &Rc<Plan>, config: Config, undefined: Undefined) -> Test {
    let tally = RefCell::new(Tally::new(plan, undefined == Undefined::IsAllowed));
    if let Some(why) = plan.untestable {
        return Test { obstacle: Some(why.into()), ..on(plan, &mut std::iter::empty()) };
    }
    // A few cases should be quick, so none of them may take long to give up.
    if !config.is_open_ended() && config.cases() < FEW_CASES && !plan.is_for_marks {
        tally.borrow_mut().fuel /= 5;
    }
    let side = side_of_nested_squares(plan).or_else(|| only_side(plan));
    let mut report = on_random_cases(plan, config, side, &tally);
    let suits = |case: &Case| side.is_none_or(|it| it == case.shape);
    let untidy = config.with_cases(config.cases().min(200) / 5).sources().filter_map(|mut g| {
        Case::random(
            &mut g,
            plan,
            Aim {
                is_untidy: true,
                longest: 0,
                ..Aim::new(plan, side.unwrap_or(small()), Size::grids(16))
            },
        )
    });
    let has_marks = plan.inputs().any(|it| it.has(&Type::is_marks));
    let later = awkward(plan).into_iter().filter(suits).chain(untidy.take_while(|_| has_marks));
    if report.counterexample.is_none() {
        let later = Tally::run(
            &tally,
            &mut later.map(|it| Case { may_change_side: false, ..it }),
            &|_, _, _| {},
        );
        report = Report {
            told: report.told + later.told,
            counterexample: later.counterexample,
            ..report
        };
    }
    tally.into_inner().finished(report)
}

/// On just these cases.
pub fn on(plan: &Plan, cases: &mut dyn Iterator<Item = Case>) -> Test {
    let tally = RefCell::new(Tally::new(plan, false));
    let report = Tally::run(&tally, cases, &|_, _, _| {});
    tally.into_inner().finished(report)
}

/// The tests of each instance of a law as one: the first that failed, or else the one that told least.
pub fn weakest(tests: &mut dyn Iterator<Item = Test>) -> Test {
    let tests = tests.take_while_inclusive(|it| it.report.counterexample.is_none());
    tests
        .min_by_key(|it| {
            (it.report.counterexample.is_none(), it.obstacle.is_none(), it.report.told)
        })
        .expect("a law has an instance")
}

fn on_random_cases(
    plan: &Rc<Plan>,
    config: Config,
    side: Option<Shape>,
    tally: &RefCell<Tally>,
) -> Report {
    let count = match config.is_open_ended() {
        _ if plan.equation.variables.is_empty() => 1,
        true => MOST_CASES,
        false => config.cases(),
    };
    let (schedule, size) = (RefCell::new(schedule(plan, side)), Cell::new(Size::grids(1)));
    let sources = config.with_cases(count).sources().enumerate();
    let sources =
        sources.take_while(|_| !config.is_open_ended() || tally.borrow().spent < MOST_STEPS);
    let mut cases = sources.filter_map(|(index, mut g)| {
        let shape = side.unwrap_or_else(|| shape(&mut g, index, plan));
        size.set(schedule.borrow().size(&mut g, index, shape, side.map_or(4, Shape::side)));
        // Each case that gives up halves the lists and numbers of the later ones. The first has its lists empty.
        let longest = plan.longest >> if plan.has_a_square() { 0 } else { tally.borrow().given_up };
        let aim = Aim { longest, ..Aim::new(plan, shape, size.get()) };
        let aim = if index == 0 { Aim { room: 0, ..aim } } else { aim };
        let case = Case::random(&mut g, plan, aim);
        tally.borrow_mut().spent += if case.is_none() { MOST_STEPS / 100 } else { 0 };
        Some(Case { may_change_side: side.is_none(), ..case? })
    });
    Tally::run(tally, &mut cases, &|case, steps, gave_up| match case.marks() {
        _ if gave_up => schedule.borrow_mut().record_giving_up(),
        Some(m) => schedule.borrow_mut().record(size.get(), &m, steps),
        None => {}
    })
}

/// The Haskell knows a matrix's boxes from its side. A law that has no boxes also gets sides with none.
fn shape(g: &mut Gen, index: usize, plan: &Plan) -> Shape {
    let drawn = Schedule::shape(g, index);
    let is_boxless = !plan.has_a_built_in_solver
        && !plan.literals.has_own_code
        && !plan.multiplies
        && plan.has_a_square()
        && one_in(g, 8);
    let shape = if is_boxless {
        Shape::new(pick(g, [1, 2, 3, 5, 7]), 1)
    } else {
        // A student's Haskell would take too long on a larger grid.
        Shape::for_side(if plan.is_for_marks && drawn.side() > 9 { 6 } else { drawn.side() })
    };
    shape.unwrap_or(drawn)
}

fn schedule(plan: &Rc<Plan>, side: Option<Shape>) -> Schedule {
    let aim = Aim { longest: 0, ..Aim::new(plan, Shape::CLASSIC, Size::grids(1)) };
    // The probes are 9x9s, which tell nothing of code for another side.
    let sample = side
        .is_none_or(|it| it == Shape::CLASSIC)
        .then(|| Case::random(&mut Gen::from_size_and_seed(16, 0), plan, aim));
    let sample = sample.flatten().filter(|it| it.marks().is_some());
    let mut runner = Runner::new(plan);
    Schedule::new(&mut |puzzle| {
        sample.as_ref().is_some_and(|it| {
            !matches!(
                runner.compare(&it.on_puzzle(puzzle), PROBE),
                Sides::Neither(Fault::GaveUp, _)
            )
        })
    })
}

/// A side that keeps a square of squares small, if there is one.
fn side_of_nested_squares(plan: &Plan) -> Option<Shape> {
    fn nesting(it: &Type) -> usize {
        usize::from(it.cell().is_some()) + it.arguments().iter().map(nesting).max().unwrap_or(0)
    }
    match plan.inputs().map(nesting).max()? {
        0 | 1 => None,
        2 => Some(small()),
        nested => Shape::new(if nested < 5 { 2 } else { 1 }, 1).ok(),
    }
}

/// The one side that a user's code is written for, as both books' is. Its literals suggest one. If it is
/// set against the built-in functions, which take any side, the equation must also fail on another.
fn only_side(plan: &Rc<Plan>) -> Option<Shape> {
    let side = plan.literals.side().filter(|_| plan.has_a_square() && !plan.is_for_marks)?;
    let (mut runner, other) = (Runner::new(plan), if side == 4 { Shape::CLASSIC } else { small() });
    let probe = |seed| {
        Case::random(
            &mut Gen::from_size_and_seed(16, seed),
            plan,
            Aim::new(plan, other, Size::grids(81)),
        )
    };
    let fails = (0..12)
        .filter_map(probe)
        .any(|case| !matches!(runner.compare(&case, PROBE), Sides::Same(_) | Sides::Excluded));
    Shape::for_side(side).ok().filter(|_| fails || !plan.has_a_built_in_solver)
}
