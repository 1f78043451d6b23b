//! The laws of the `lanes` rung.

use std::sync::LazyLock;

use fearless_simd::Level;
use itertools::Itertools;
use pearl_check::runner::{Input, Law};
use pearl_check::show::{Plain, Show};
use pearl_check::verdict::{Verdict, equal, told_if};
use pearl_derivation::cases::random::{Origin, below, one_in, pick};
use pearl_derivation::cases::shrink::narrower;
use pearl_derivation::grid::{Choices, Filled, Marks, Matrix, Shape};
use pearl_derivation::walk::Visit;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::{self, Rules};
use pearl_solvers::lanes::Packed;
use pearl_solvers::lanes::batch::Tallies;
use pearl_solvers::lanes::fallback::visits_with_limit;
use pearl_solvers::lanes::job::{Goal, POOLED_SOLUTIONS};
use pearl_solvers::lanes::search::{Cells, narrowed, settled, visits, widened};
use pearl_solvers::lanes::triads::sweep;
use pearl_solvers::lanes::vectors::{MOST_LANES, sweep_each};
use pearl_solvers::outcome::Tally;
use pearl_solvers::solve::{Solver, classic};
use quickcheck::{Arbitrary, Gen};

use crate::proofs;

static CLASSIC: LazyLock<Rules> = LazyLock::new(|| Rules::classic(Shape::CLASSIC));

pub(super) fn laws() -> Vec<Law> {
    let mut laws = proofs::laws();
    laws.extend([
        Law::new(
            "triads-groups",
            "stable sweep = the prune of groups, unless that finds a contradiction",
            settles_as_groups,
        ),
        Law::new("lanes-sweep", "lanes . sweep = map sweep . lanes", sweeps_each_lane),
        Law::new(
            "lanes-groups",
            "lanes = map groups, in the number of solutions and in each unique one",
            solves_as_groups,
        ),
        Law::new(
            "lanes-pool",
            "searches that are long enough to go to the pool count as they do alone",
            pool_counts_as_alone,
        ),
        Law::new(
            "candidates-lanes",
            "the candidates of many classic puzzles at once = map (candidates by groups)",
            candidates_as_groups,
        ),
        Law::new(
            "lanes-alone",
            "lanes = map (the search of one lane), in which solution comes first too",
            solves_as_alone,
        ),
        Law::new(
            "lanes-hand-over",
            "the search finds the same solutions, whenever it gives way to groups",
            survives_a_hand_over,
        ),
    ]);
    laws
}

fn settles_as_groups(ClassicMarks(m): &ClassicMarks) -> Verdict {
    let Some(board) = engine::settled(&CLASSIC, m.cells().copied().collect()) else {
        return told_if(false);
    };
    let (swept, pruned) = (marks(&settled(cells(m)).0), board.marks(Shape::CLASSIC));
    equal(("stable sweep m", swept), ("the prune of groups", pruned.clone()))?;
    told_if(pruned != *m)
}

fn sweeps_each_lane(batch: &Batch) -> Verdict {
    for level in levels() {
        let mut together = batch.puzzles();
        let results = sweep_each(level, &mut together);
        for (lane, mut alone) in batch.puzzles().into_iter().enumerate() {
            let result = sweep(&mut alone);
            equal(("in its lane", marks(&together[lane])), ("alone", marks(&alone)))?;
            equal(("in its lane", Plain(results[lane])), ("alone", Plain(result)))?;
        }
    }
    batch.told()
}

fn solves_as_groups(batch: &Batch) -> Verdict {
    const LIMIT: u64 = 12;
    let mut by_groups = Vec::new();
    for puzzle in batch.puzzles() {
        let found = Budget::UNLIMITED.spend(engine::nodes(&CLASSIC, widened(&puzzle)));
        let Tally { count, first, .. } = Tally::of(found, LIMIT);
        by_groups.push(Plain((count, first.filter(|_| count == 1))));
    }
    for level in levels() {
        let counted = together(batch.puzzles(), Goal::Count { limit: LIMIT }, level);
        let solved = together(batch.puzzles(), Goal::Solution { limit: 2 }, level);
        let mut by_lanes = Vec::new();
        for (counted, solved) in counted.iter().zip(&solved) {
            let unique = solved.first.filter(|_| solved.count == 1);
            by_lanes.push(Plain((counted.count, unique.map(|grid| grid.flat()))));
        }
        equal(("lanes", by_lanes), ("groups", by_groups.clone()))?;
    }
    batch.told()
}

/// It takes the three loosest puzzles, which have the most solutions.
fn pool_counts_as_alone(batch: &Batch) -> Verdict {
    const LIMIT: u64 = 300;
    let choices = |puzzle: &Cells| puzzle.iter().map(|cell| cell.count_ones()).sum::<u32>();
    let loosest = batch.puzzles().into_iter().k_largest_by_key(3, choices).collect_vec();
    let counts = loosest.iter().map(|&puzzle| alone(puzzle, LIMIT).count).collect_vec();
    for level in levels() {
        let pooled = together(loosest.clone(), Goal::Count { limit: LIMIT }, level);
        let pooled = pooled.iter().map(|tally| tally.count).collect();
        equal(("pooled", Plain(pooled)), ("alone", Plain(counts.clone())))?;
    }
    told_if(counts.iter().any(|&count| count > POOLED_SOLUTIONS))
}

fn candidates_as_groups(ClassicMarks(m): &ClassicMarks) -> Verdict {
    // The first puzzle is quickly settled, and leaves the second all the lanes.
    let by_lanes = classic::candidates(&[[0; 81], cells(m)])[1];
    let Ok(Ok(by_groups)) = Solver::Groups.candidates(&CLASSIC, m, Budget::UNLIMITED) else {
        return Err("groups gave no answer.".into());
    };
    equal(("lanes", marks(&by_lanes)), ("groups", by_groups))?;
    told_if(by_lanes.iter().any(|cell| cell.count_ones() > 1))
}

fn solves_as_alone(batch: &Batch) -> Verdict {
    for limit in [1, 2] {
        let together = together(batch.puzzles(), Goal::Solution { limit }, Level::new());
        let alone = batch.puzzles().into_iter().map(|puzzle| Plain(alone(puzzle, limit)));
        equal(
            ("together", together.into_iter().map(Plain).collect()),
            ("alone", alone.collect_vec()),
        )?;
    }
    batch.told()
}

/// Real puzzles seldom reach the limit on guesses, so this sets it low.
fn survives_a_hand_over(ClassicMarks(m): &ClassicMarks) -> Verdict {
    const MOST: usize = 60;
    let solutions = |visits: &mut dyn Iterator<Item = Visit<Packed>>| {
        let grids = visits.filter_map(Visit::answer).take(MOST);
        grids.map(|grid| grid.to_string()).sorted().collect_vec()
    };
    let by_itself = solutions(&mut visits(cells(m)));
    if by_itself.len() == MOST {
        return told_if(false);
    }
    for limit in 0..4 {
        let handed_over = solutions(&mut visits_with_limit(limit, cells(m)));
        equal(("handed over", Plain(handed_over)), ("by itself", Plain(by_itself.clone())))?;
    }
    told_if(!by_itself.is_empty())
}

/// This processor's best instructions, and those that every processor of its kind has.
fn levels() -> [Level; 2] {
    [Level::new(), Level::baseline()]
}

/// By the scheduler.
fn together(puzzles: Vec<Cells>, goal: Goal, level: Level) -> Vec<Tally<Packed>> {
    Tallies::at_level(puzzles.into_iter(), goal, level).collect()
}

/// By the search of one puzzle, with no vectors.
fn alone(puzzle: Cells, limit: u64) -> Tally<Packed> {
    Tally::of(Budget::UNLIMITED.spend(visits(puzzle)), limit)
}

fn cells(m: &Marks) -> Cells {
    narrowed(&m.cells().copied().collect_vec())
}

fn marks(cells: &Cells) -> Marks {
    Matrix::from_cells(Shape::CLASSIC, &widened(cells))
}

/// The choices of a 9x9 that may be solved, clashing, unsolvable or ambiguous.
#[derive(Clone)]
struct ClassicMarks(Marks);

impl ClassicMarks {
    /// `grid` with up to three quarters of its cells blank, and sometimes a cell of random choices.
    fn near(g: &mut Gen, grid: &Filled) -> ClassicMarks {
        let (shape, eighths_blank) = (Shape::CLASSIC, pick(g, [0, 2, 4, 4, 5, 5, 6, 6]));
        let blanked = |&digit| {
            if below(g, 8) < eighths_blank { shape.digits() } else { Choices::only(digit) }
        };
        let m = Matrix::from_cells(shape, &grid.cells().map(blanked).collect_vec());
        let noise = (0..below(g, 4)).map(|_| pick(g, shape.digits())).collect();
        ClassicMarks(if one_in(g, 3) { m.update(pick(g, shape.cells()), noise) } else { m })
    }
}

impl Arbitrary for ClassicMarks {
    fn arbitrary(g: &mut Gen) -> ClassicMarks {
        let grid = Origin::new(g, Shape::CLASSIC).filled();
        ClassicMarks::near(g, &grid)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = ClassicMarks>> {
        Box::new(narrower(&self.0).map(ClassicMarks))
    }
}

impl Show for ClassicMarks {
    fn show(&self) -> String {
        format!("m:\n{}", self.0.show())
    }
}

impl Input for ClassicMarks {
    fn solutions(&self) -> Option<usize> {
        Some(engine::solutions(&CLASSIC, &self.0).take(2).count())
    }
}

/// Any number of classic puzzles.
#[derive(Clone)]
struct Batch(Vec<ClassicMarks>);

impl Batch {
    /// Only a batch that is larger than the narrower vector has lanes that are filled again.
    fn told(&self) -> Verdict {
        told_if(self.0.len() > MOST_LANES / 2)
    }

    fn puzzles(&self) -> Vec<Cells> {
        self.0.iter().map(|ClassicMarks(m)| cells(m)).collect()
    }
}

impl Arbitrary for Batch {
    fn arbitrary(g: &mut Gen) -> Batch {
        let grid = Origin::new(g, Shape::CLASSIC).filled();
        Batch((0..below(g, 2 * g.size())).map(|_| ClassicMarks::near(g, &grid)).collect())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Batch>> {
        Box::new(self.0.shrink().map(Batch))
    }
}

impl Show for Batch {
    fn show(&self) -> String {
        self.0.iter().map(ClassicMarks::show).collect()
    }
}

impl Input for Batch {}
