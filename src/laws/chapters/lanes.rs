//! The laws of the `lanes` rung.

use std::sync::LazyLock;

use fearless_simd::Level;
use itertools::Itertools;
use pearl_check::runner::{Input, Law};
use pearl_check::show::{Plain, Show};
use pearl_check::verdict::{Verdict, each, equal, told_if};
use pearl_derivation::cases::random::{Origin, below, one_in, pick};
use pearl_derivation::cases::shrink::narrower;
use pearl_derivation::grid::{Choices, Filled, Marks, Matrix, Shape};
use pearl_derivation::walk::Visit;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine;
use pearl_solvers::engine::Rules;
use pearl_solvers::lanes::Packed;
use pearl_solvers::lanes::batch::Tallies;
use pearl_solvers::lanes::job::{Goal, POOLED_SOLUTIONS};
use pearl_solvers::lanes::patience::visits_with;
use pearl_solvers::lanes::search::{Cells, narrowed, settled, visits, widened};
use pearl_solvers::lanes::triads::{Swept, sweep};
use pearl_solvers::lanes::vectors::{InLanes, MOST_LANES, Vectors, in_lanes};
use pearl_solvers::lanes::word::Vector;
use pearl_solvers::outcome::Tally;
use pearl_solvers::solve::{Solver, classic};
use quickcheck::{Arbitrary, Gen};

use crate::proofs;

/// Where counting stops.
const LIMIT: u64 = 12;

static CLASSIC: LazyLock<Rules> = LazyLock::new(|| Rules::classic(Shape::CLASSIC));

/// The choices of a 9x9 that may be solved, clashing, unsolvable or ambiguous.
#[derive(Clone)]
struct Lane(Marks);

/// Any number of them.
#[derive(Clone)]
struct Crowd(Vec<Lane>);

pub(super) fn laws() -> Vec<Law> {
    let tested = [
        Law::new(
            "triads-groups",
            "stable sweep = the prune of groups, unless that finds a contradiction",
            |Lane(m)| match engine::settled(&CLASSIC, m.cells().copied().collect()) {
                None => told_if(false),
                Some(board) => {
                    let pruned = board.marks(Shape::CLASSIC);
                    let swept = marks(&settled(cells(m)).0);
                    equal(("stable sweep m", swept), ("the prune of groups", pruned.clone()))?;
                    told_if(pruned != *m)
                }
            },
        ),
        Law::new("lanes-sweep", "lanes . sweep = map sweep . lanes", |crowd: &Crowd| {
            each(levels().map(|level| sweeps_each_lane(level, crowd)))
        }),
        Law::new(
            "lanes-groups",
            "lanes = map groups, in the number of solutions and in each unique one",
            |crowd: &Crowd| each(levels().map(|level| agrees_with_groups(level, crowd))),
        ),
        Law::new(
            "lanes-pool",
            "searches that are long enough to go to the pool count as they do alone",
            |crowd: &Crowd| {
                let choices = |cells: &Cells| cells.iter().map(|it| it.count_ones()).sum::<u32>();
                // The loosest have the most solutions.
                let (few, limit) = (crowd.cells().k_largest_by_key(3, choices).collect_vec(), 300);
                let count = |&it| Tally::of(Budget::UNLIMITED.spend(visits(it)), limit).count;
                let alone = few.iter().map(count).collect_vec();
                levels().try_for_each(|level| {
                    let pooled =
                        Tallies::at_level(few.clone().into_iter(), Goal::Count { limit }, level);
                    equal(
                        ("pooled", Plain(pooled.map(|it| it.count).collect())),
                        ("alone", Plain(alone.clone())),
                    )
                })?;
                told_if(alone.iter().any(|&count| count > POOLED_SOLUTIONS))
            },
        ),
        Law::new(
            "candidates-lanes",
            "the candidates of many classic puzzles at once = map (candidates by groups)",
            |Lane(m)| {
                // Its neighbour is quickly settled, and leaves it all the lanes.
                let by_lanes = classic::candidates(&[[0; 81], cells(m)]);
                let by_groups = Solver::Groups.candidates(&CLASSIC, m, Budget::UNLIMITED);
                equal(
                    ("lanes", Some(marks(&by_lanes[1]))),
                    ("groups", by_groups.ok().and_then(Result::ok)),
                )?;
                told_if(by_lanes[1].iter().any(|cell| cell.count_ones() > 1))
            },
        ),
        Law::new(
            "lanes-alone",
            "lanes = map (the search of one lane), in which solution comes first too",
            |crowd: &Crowd| {
                let alone = |limit| {
                    let search = |it| Tally::of(Budget::UNLIMITED.spend(visits(it)), limit);
                    crowd.cells().map(search).map(Plain).collect_vec()
                };
                [1, 2].into_iter().try_for_each(|limit| {
                    let together = Tallies::new(crowd.cells(), Goal::Solution { limit });
                    equal(("together", together.map(Plain).collect()), ("alone", alone(limit)))
                })?;
                crowd.told()
            },
        ),
        Law::new(
            "lanes-hand-over",
            "the search finds the same solutions, whenever it gives way to groups",
            survives_a_hand_over,
        ),
    ];
    proofs::laws().chain(tested).collect()
}

/// This processor's best instructions, those that all its kind have, and none at all.
fn levels() -> impl Iterator<Item = Level> {
    [Level::new(), Level::baseline()].into_iter()
}

/// Real puzzles seldom use up the patience, so this has little.
fn survives_a_hand_over(Lane(m): &Lane) -> Verdict {
    const MOST: usize = 60;
    let found = |visits: &mut dyn Iterator<Item = Visit<Packed>>| {
        let grids = visits.filter_map(Visit::answer).take(MOST).map(|grid| grid.to_string());
        grids.sorted().collect_vec()
    };
    let own = found(&mut visits(cells(m)));
    if own.len() == MOST {
        return told_if(false);
    }
    (0..4).try_for_each(|patience| {
        let handed = found(&mut visits_with(patience, cells(m)));
        equal(("handed over", Plain(handed)), ("by itself", Plain(own.clone())))
    })?;
    told_if(!own.is_empty())
}

fn cells(m: &Marks) -> Cells {
    narrowed(&m.cells().copied().collect_vec())
}

fn marks(cells: &Cells) -> Marks {
    Matrix::from_cells(Shape::CLASSIC, &widened(cells))
}

fn sweep_one(mut cells: Cells) -> (Cells, Swept<u16>) {
    let swept = sweep(&mut cells);
    (cells, swept)
}

/// Sweeps as many of some puzzles as there are lanes, and lists what becomes of them.
struct SweepTogether<'a>(&'a [Cells], &'a mut Vec<(Cells, Swept<u16>)>);

impl InLanes for SweepTogether<'_> {
    #[inline(always)]
    fn with<V: Vector>(self, simd: V::Level) {
        let (mut vectors, lanes) = (Vectors::<V>::new(simd), 0..self.0.len().min(V::LEN));
        lanes.clone().for_each(|lane| vectors.put(lane, &self.0[lane]));
        let Swept { measure, blocked } = vectors.sweep();
        let swept = |lane| Swept { measure: measure[lane], blocked: blocked[lane] };
        self.1.extend(lanes.map(|lane| (vectors.get(lane), swept(lane))));
    }
}

fn sweeps_each_lane(level: Level, crowd: &Crowd) -> Verdict {
    let (lanes, mut together) = (crowd.cells().collect_vec(), Vec::new());
    in_lanes(level, SweepTogether(&lanes, &mut together));
    together.into_iter().zip(lanes.into_iter().map(sweep_one)).try_for_each(
        |(vector, scalar)| {
            equal(("in its lane", marks(&vector.0)), ("alone", marks(&scalar.0)))?;
            equal(("in its lane", Plain(vector.1)), ("alone", Plain(scalar.1)))
        },
    )?;
    crowd.told()
}

fn agrees_with_groups(level: Level, crowd: &Crowd) -> Verdict {
    let counts = Tallies::at_level(crowd.cells(), Goal::Count { limit: LIMIT }, level);
    let solutions = Tallies::at_level(crowd.cells(), Goal::Solution { limit: 2 }, level);
    let lanes = counts.zip(solutions).map(|(counted, solved)| {
        let unique = solved.first.filter(|_| solved.count == 1);
        Plain((counted.count, unique.map(|grid| grid.flat())))
    });
    let groups = crowd.cells().map(|cells| {
        let found = Budget::UNLIMITED.spend(engine::visits(&CLASSIC, widened(&cells)));
        let Tally { count, first, .. } = Tally::of(found, LIMIT);
        Plain((count, first.filter(|_| count == 1).map(|board| board.digits(81))))
    });
    equal(("lanes", lanes.collect_vec()), ("groups", groups.collect()))?;
    crowd.told()
}

impl Lane {
    /// `grid` with up to three quarters of its cells blank, and sometimes a cell of random choices.
    fn near(g: &mut Gen, grid: &Filled) -> Lane {
        let (shape, blanks) = (Shape::CLASSIC, pick(g, [0, 2, 4, 4, 5, 5, 6, 6]));
        let blanked =
            |&digit| if below(g, 8) < blanks { shape.digits() } else { Choices::only(digit) };
        let m = Matrix::from_cells(shape, &grid.cells().map(blanked).collect_vec());
        let noise = (0..below(g, 4)).map(|_| pick(g, shape.digits())).collect();
        Lane(if one_in(g, 3) { m.update(pick(g, shape.cells()), noise) } else { m })
    }
}

impl Arbitrary for Lane {
    fn arbitrary(g: &mut Gen) -> Lane {
        let grid = Origin::new(g, Shape::CLASSIC).filled();
        Lane::near(g, &grid)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Lane>> {
        Box::new(narrower(&self.0).map(Lane))
    }
}

impl Show for Lane {
    fn show(&self) -> String {
        format!("m:\n{}", self.0.show())
    }
}

impl Input for Lane {
    fn solutions(&self) -> Option<usize> {
        Some(engine::solutions(&CLASSIC, &self.0).take(2).count())
    }
}

impl Crowd {
    /// Only a crowd that is larger than the narrower vector has lanes that are filled again.
    fn told(&self) -> Verdict {
        told_if(self.0.len() > MOST_LANES / 2)
    }

    fn cells(&self) -> impl Iterator<Item = Cells> {
        self.0.iter().map(|lane| cells(&lane.0))
    }
}

impl Arbitrary for Crowd {
    fn arbitrary(g: &mut Gen) -> Crowd {
        let grid = Origin::new(g, Shape::CLASSIC).filled();
        Crowd((0..below(g, 2 * g.size())).map(|_| Lane::near(g, &grid)).collect())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Crowd>> {
        Box::new(self.0.shrink().map(Crowd))
    }
}

impl Show for Crowd {
    fn show(&self) -> String {
        self.0.iter().map(Lane::show).join("")
    }
}

impl Input for Crowd {}
