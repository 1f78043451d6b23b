//! Choosing the shape and size of each case of an equation, by what the earlier cases have cost.
//!
//! Nothing is known of the functions in an equation but what they cost to run, in steps. So they are
//! first run on a few probes, to learn what their cost grows with, and then each case is made as large
//! as its allowance will pay for.

use pearl_derivation::cases::oracle::flat;
use pearl_derivation::cases::random::{below, mostly_small_shape, one_in, shape_among};
use pearl_derivation::cases::size::{Size, Work};
use pearl_derivation::grid::Marks;
use pearl_derivation::{Shape, choices};
use quickcheck::Gen;

/// Each is hopeless for a function whose cost grows with that work, and easy for those after it.
const PROBES: [(Work, &str); 4] = [
    (
        Work::Grids,
        ".2.8.9.7.5936721481873549266149837522591678347382456193617284959754362818425913..",
    ),
    (
        Work::PrunedGrids,
        ".2.8.9.7.5.36.2..8187.5.9..6.498..522...6...47...4.61...1..8..59...3.......5...6.",
    ),
    (
        Work::StableGrids,
        ".....6..7......43.2.5.7.....2..693..8.....62.3.......19.83...64.......9.7..5....8",
    ),
    (
        Work::Solutions,
        "123456789........................................................................",
    ),
];

/// The first cases are of every shape, and cheap. Nearly all the later ones are 4x4s.
const FIRST_CASES: usize = 200;

/// The steps that a usual case is allowed.
const ALLOWANCE: f64 = 6000.0;

/// What is known so far of the cost of one equation.
pub struct Schedule {
    work: Work,
    /// The steps of the cases that were large enough to show a rate, and the cells that they went through.
    steps: f64,
    cells: f64,
    given_up: usize,
}

impl Schedule {
    /// `finishes` says whether the equation can be run on a puzzle within a small budget.
    pub fn new(finishes: &mut dyn FnMut(&Marks) -> bool) -> Schedule {
        let mut probes = PROBES.into_iter();
        let hopeless =
            probes.find(|(_, puzzle)| !finishes(&choices(&puzzle.parse().expect("a 9x9"))));
        Schedule {
            work: hopeless.map_or(Work::Constant, |(work, _)| work),
            steps: 2.0,
            cells: 1.0,
            given_up: 0,
        }
    }

    /// The shape of the case with this index.
    pub fn shape(g: &mut Gen, index: usize) -> Shape {
        if index < FIRST_CASES || one_in(g, 16) {
            mostly_small_shape(g)
        } else {
            shape_among(g, &[(2, 2)])
        }
    }

    /// The size of the case with this index. A few of the least side are allowed far more than the rest, since the
    /// specification meets a third solution only among 16,384 grids.
    pub fn size(&self, g: &mut Gen, index: usize, shape: Shape, least_side: usize) -> Size {
        let times = match below(g, 200) {
            _ if shape.side() > least_side => 1.0,
            0 if index >= FIRST_CASES => 400.0,
            1..=8 if index >= FIRST_CASES => 100.0,
            9..=20 => 25.0,
            _ => 1.5,
        };
        let steps_each = self.steps / self.cells * shape.area() as f64;
        let least = match self.work {
            Work::Solutions => 4,
            // Code for one larger side has no cheap 4x4s, and a third solution needs 7 or 8 open cells.
            _ if least_side > 4 && one_in(g, 3) => 512,
            _ => 16,
        };
        let most = (times * ALLOWANCE / steps_each) as usize;
        Size { work: self.work, most: most.clamp(least, 1 << 16) }
    }

    /// Learns from a case that took so many steps.
    pub fn record(&mut self, size: Size, m: &Marks, steps: u64) {
        let work = size.work_in(m.shape(), &flat(m));
        if (8..=size.most).contains(&work) {
            self.steps += steps as f64;
            self.cells += (work * m.shape().area()) as f64;
        }
    }

    /// Learns from a case that ran out of steps. After a few, the probes must have misled.
    pub fn record_giving_up(&mut self) {
        self.given_up += 1;
        self.steps *= 2.0;
        if self.given_up.is_multiple_of(3) {
            self.work = match self.work {
                Work::Constant => Work::Solutions,
                Work::Solutions => Work::StableGrids,
                Work::StableGrids => Work::PrunedGrids,
                Work::PrunedGrids | Work::Grids => Work::Grids,
            };
        }
    }
}
