//! Matrices that are small enough to expand, and still give `prune` work to do.
//!
//! A wrong choice goes at once if any peer is fixed at that digit. Noise scattered at random is
//! therefore gone after the rows, and tests nothing else. So the open cells grow as a *knot*: each new
//! one is a peer that would have removed an earlier wrong choice.

use std::fmt;

use itertools::Itertools;
use quickcheck::{Arbitrary, Gen};

use super::kinds;
use super::random::{self, Origin, below, one_in, pick};
use super::shrink::smaller;
use super::size::Size;
use crate::grid::{Choices, Digit, Matrix, Shape};
use crate::pruned::prune;

/// A random matrix of choices with no solution, one or several, and at most 1,024 grids to
/// [`expand`](crate::expand).
///
/// Its boxes have any shape, up to a side of 16 or of QuickCheck's size. It shrinks by losing
/// choices, and to a smaller side.
///
/// ```
/// use quickcheck::{Gen, QuickCheck};
/// # use pearl_derivation::{expand, prune};
/// # use pearl_derivation::cases::Case;
/// fn pruning_never_adds_grids(Case(matrix): Case) -> bool {
///     expand(prune(&matrix)).count() <= expand(matrix).count()
/// }
///
/// let mut quickcheck = QuickCheck::new().rng(Gen::from_size_and_seed(9, 42));
/// quickcheck.quickcheck(pruning_never_adds_grids as fn(Case) -> bool);
/// ```
#[derive(Clone)]
pub struct Case(pub Matrix<Choices>);

/// A [`Case`] of at most 16 grids, for the laws that rearrange every one.
#[derive(Clone)]
pub struct Slight(pub Matrix<Choices>);

impl Case {
    /// A case with boxes of this shape.
    pub fn of_shape(g: &mut Gen, shape: Shape) -> Matrix<Choices> {
        let most = pick(g, [16, 32, 64, 64, 64, 128, 128, 256, 256, 1024]);
        kinds::matrix(g, shape, Size::grids(most))
    }
}

impl Slight {
    fn of_shape(g: &mut Gen, shape: Shape) -> Matrix<Choices> {
        kinds::matrix(g, shape, Size::grids(16))
    }
}

/// A knot in which, if a few tries find one, a second pass of `prune` has work to do.
pub fn deep(g: &mut Gen, origin: &Origin, most: usize) -> Matrix<Choices> {
    let tries = (0..6).map(|_| around(g, origin, most));
    tries.find_or_last(needs_a_second_pass).expect("there were six tries")
}

/// Whether `prune (prune m)` differs from `prune m`.
pub fn needs_a_second_pass(m: &Matrix<Choices>) -> bool {
    let once = prune(m);
    prune(&once) != once
}

/// A matrix of at most `most` grids that holds `origin` and, a third of the time, a second solution.
pub fn around(g: &mut Gen, origin: &Origin, most: usize) -> Matrix<Choices> {
    let twin = one_in(g, 3).then(|| origin.near_twin(g, most.ilog2() as usize)).flatten();
    loosened(g, origin, twin.as_ref(), most)
}

/// The choices that hold `origin` and its twin, then a knot, and in a sixth of the cases a cell that
/// has lost the right digit.
pub fn loosened(
    g: &mut Gen,
    origin: &Origin,
    twin: Option<&Origin>,
    most: usize,
) -> Matrix<Choices> {
    let both = origin.digits.iter().zip(&twin.unwrap_or(origin).digits);
    let mut cells = both.map(|(&a, &b)| Choices::from_iter([a, b])).collect_vec();
    let keepers = Keepers::new(origin);
    let mut knot = cells.iter().positions(|cell| cell.len() > 1).collect_vec();
    for _ in 0..16 {
        let (at, digit) = keepers.next_choice(g, &cells, &knot);
        let space: usize = knot.iter().map(|&at| cells[at].len()).product();
        if space / cells[at].len() * (cells[at].len() + 1) > most {
            break;
        }
        knot.extend(Some(at).filter(|at| !knot.contains(at)));
        cells[at] = cells[at] | Choices::only(digit);
    }
    if one_in(g, 6) && !knot.is_empty() {
        let at = pick(g, knot);
        cells[at] = cells[at] - Choices::only(origin.digits[at]);
    }
    Matrix::from_cells(origin.shape, &cells)
}

/// Where a solved grid keeps each digit in each row, column and box.
struct Keepers<'a> {
    origin: &'a Origin,
    places: Vec<[usize; 3]>,
}

impl Keepers<'_> {
    fn new(origin: &Origin) -> Keepers<'_> {
        let mut places = vec![[0; 3]; origin.shape.area()];
        for (at, &digit) in origin.digits.iter().enumerate() {
            for (view, slot) in slots(origin.shape, at, digit).into_iter().enumerate() {
                places[slot][view] = at;
            }
        }
        Keepers { origin, places }
    }

    /// The peers of a cell that hold `digit`.
    fn of(&self, at: usize, digit: Digit) -> [usize; 3] {
        let slots = slots(self.origin.shape, at, digit);
        [0, 1, 2].map(|view| self.places[slots[view]][view])
    }

    /// A cell that would remove a wrong choice of the knot, and the wrong digit for it that the
    /// fewest fixed cells would remove in turn.
    fn next_choice(&self, g: &mut Gen, cells: &[Choices], knot: &[usize]) -> (usize, Digit) {
        let shape = self.origin.shape;
        let is_fixed = |at: &usize| cells[*at].len() == 1;
        let threats = |&at: &usize| cells[at].into_iter().flat_map(move |digit| self.of(at, digit));
        let threats = knot.iter().flat_map(threats).filter(is_fixed).collect_vec();
        let at = match g.choose(&threats).or(g.choose(knot)) {
            Some(&at) if !one_in(g, 10) => at,
            _ if knot.is_empty() || one_in(g, 3) => below(g, shape.area()),
            _ => knot[below(g, knot.len())],
        };
        let exposure = |&digit: &Digit| {
            (self.of(at, digit).into_iter().filter(is_fixed).count(), below(g, 64))
        };
        let wrong = (shape.digits() - cells[at]).into_iter().min_by_key(exposure);
        (at, wrong.unwrap_or(self.origin.digits[at]))
    }
}

fn slots(shape: Shape, at: usize, digit: Digit) -> [usize; 3] {
    let cell = shape.cell(at);
    [cell.row, cell.col, shape.box_of(cell)].map(|group| group * shape.side() + digit.index())
}

/// Makes `Arbitrary` a matrix of choices that has a function `of_shape`.
macro_rules! matrix_input {
    ($($kind:ident),*) => {$(
        impl Arbitrary for $kind {
            fn arbitrary(g: &mut Gen) -> $kind {
                let shape = random::mostly_small_shape(g);
                $kind($kind::of_shape(g, shape))
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = $kind>> {
                Box::new(smaller(&self.0, $kind::of_shape).map($kind))
            }
        }

        /// A drawing, since this is what QuickCheck prints.
        impl fmt::Debug for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                writeln!(f, "\n{}", self.0)
            }
        }

    )*};
}

pub(super) use matrix_input;

matrix_input!(Case, Slight);
