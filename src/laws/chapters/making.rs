//! The laws of `candidates`, of the generator and of traces.

use pearl_check::runner::{Input, Law};
use pearl_check::show::{Plain, Show};
use pearl_check::verdict::{Verdict, equal, require, told_if};
use pearl_derivation::cases::knots::Slight;
use pearl_derivation::cases::random::{pick, seed, shape_among};
use pearl_derivation::grid::{Choices, Grid, Matrix, Shape};
use pearl_derivation::naive::expand;
use pearl_derivation::pruned::prune;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::Rules;
use pearl_solvers::solve::Solver;
use pearl_solvers::solve::generate::{GenerateError, Generator, Symmetry};
use pearl_solvers::solve::trace::{Event, trace};
use quickcheck::{Arbitrary, Gen};

use crate::cases::ruled::{Rule, RuleSet, Ruled, playable};

/// What to ask of the generator.
#[derive(Clone, Debug)]
struct Request {
    shape: Shape,
    rules: Vec<Rule>,
    symmetry: Symmetry,
    seed: u64,
}

impl Arbitrary for Request {
    fn arbitrary(g: &mut Gen) -> Request {
        use Symmetry::{Diagonal, Mirror, Quarter, Rotational};
        let shape = shape_among(g, &[(2, 2), (2, 2), (3, 2), (2, 3)]);
        let symmetry = pick(g, [Symmetry::None, Rotational, Quarter, Mirror, Diagonal]);
        Request { shape, rules: playable(g, shape).0.list, symmetry, seed: seed(g) }
    }
}

impl Show for Request {
    fn show(&self) -> String {
        Plain(self).show()
    }
}

impl Input for Request {}

pub(super) fn laws() -> Vec<Law> {
    vec![
        Law::new(
            "candidates",
            "candidates rules m = the union, cell by cell, of filter (satisfies rules) (expand m)",
            candidates_are_the_union,
        ),
        Law::new(
            "generate",
            "a generated puzzle has one solution and its symmetry, and needs every given",
            is_minimal,
        ),
        Law::new(
            "generate-triads",
            "a classic 9x9 is generated the same by the triad prune as by groups",
            triads_make_the_same,
        ),
        Law::new(
            "trace",
            "a trace ends each pass where prune does, and shows its solver's solutions in order",
            |Slight(marks)| {
                is_traced(Solver::Stable, marks)?;
                is_traced(Solver::Search, marks)?;
                is_traced(Solver::Groups, marks)
            },
        ),
    ]
}

fn candidates_are_the_union(case: &Ruled) -> Verdict {
    let (shape, solutions) = (case.marks.shape(), case.specified());
    let union: Vec<Choices> =
        shape.cells().map(|cell| solutions.iter().map(|grid| grid[cell]).collect()).collect();
    let Ok(Ok(found)) = Solver::Groups.candidates(case.rules(), &case.marks, Budget::UNLIMITED)
    else {
        return Err("there are no candidates".into());
    };
    equal(("candidates", found), ("the union", Matrix::from_cells(shape, &union)))?;
    told_if(!solutions.is_empty())
}

fn triads_make_the_same(request: &Request) -> Verdict {
    let by_triads = Generator::new(&Rules::classic(Shape::CLASSIC)).with_symmetry(request.symmetry);
    // Any budget of its own leaves all the proofs to `groups`.
    let by_groups = by_triads.clone().with_budget(Budget::UNLIMITED);
    let made =
        |generator: Generator| generator.generate(request.seed).map_err(|error| error.to_string());
    equal(("by triads", made(by_triads)?.puzzle), ("by groups", made(by_groups)?.puzzle))?;
    told_if(true)
}

fn is_minimal(request: &Request) -> Verdict {
    let (shape, rules) = (request.shape, RuleSet::new(request.shape, request.rules.clone()).rules);
    let solutions = |grid: &Grid| rules.solve(grid).map_or(0, |found| found.take(2).count());
    let puzzle = match Generator::new(&rules).with_symmetry(request.symmetry).generate(request.seed)
    {
        Ok(made) => made.puzzle,
        Err(GenerateError::NoSolution) if solutions(&Grid::blank(shape)) == 0 => {
            return told_if(false);
        }
        Err(error) => return Err(error.to_string()),
    };
    let fault = |what: String| format!("{}{what}", puzzle.show());
    require(solutions(&puzzle) == 1, || fault("It has no single solution.".into()))?;
    for cell in shape.cells().filter(|&cell| puzzle[cell].is_some()) {
        let (mut image, mut fewer) = (cell, puzzle.clone());
        // Every symmetry brings a cell back to itself within four turns.
        for _ in 0..4 {
            require(puzzle[image].is_some(), || fault(format!("{cell} breaks the symmetry.")))?;
            fewer = fewer.update(image, None);
            image = request.symmetry.image(shape, image);
        }
        require(solutions(&fewer) == 2, || fault(format!("{cell} could go.")))?;
    }
    told_if(true)
}

fn is_traced(solver: Solver, marks: &Matrix<Choices>) -> Verdict {
    let rules = Rules::classic(marks.shape());
    let frames =
        trace(solver, &rules, marks, Budget::UNLIMITED).map_err(|error| error.to_string())?;
    let (mut before_the_pass, mut shown) = (marks.clone(), vec![]);
    for frame in frames {
        match frame.event {
            Event::PruneBy { view: "rows", .. } => before_the_pass = frame.before,
            Event::PruneBy { view: "boxs", .. } => {
                equal(("after three views", frame.after), ("prune", prune(&before_the_pass)))?;
            }
            Event::Solution => shown.extend(expand(frame.after)),
            _ => {}
        }
    }
    let found =
        solver.solutions(&rules, marks, Budget::UNLIMITED).map_err(|error| error.to_string())?;
    let has_a_solution = !shown.is_empty();
    equal(("shown", shown), (solver.name(), found.filter_map(Result::ok).collect()))?;
    told_if(has_a_solution)
}
