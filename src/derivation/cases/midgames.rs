//! The positions that real work meets, which are far too loose to expand.

use std::fmt;

use itertools::{Itertools, iproduct};
use quickcheck::{Arbitrary, Gen};

use super::kinds;
use super::knots::{around, matrix_input};
use super::oracle::{Oracle, Singles};
use super::random::{self, Origin, below, one_in, pick, seed, share_a_group, shuffled};
use super::shrink::smaller;
use super::size::{Size, Work};
use crate::grid::{Choices, Matrix, Shape};

/// A random matrix of choices from the middle of a game, usually with too many grids to expand.
///
/// It may be a fresh puzzle, a minimal one on which singles have stalled, a sparse grid with wide
/// cells, or a few solutions laid over each other. Its boxes and its shrinking are those of a
/// [`Case`](super::Case).
#[derive(Clone)]
pub struct Midgame(pub Matrix<Choices>);

/// Many midgames around one solved grid. A rare pattern needs that many to turn up.
#[derive(Clone)]
pub struct Tour(pub Vec<Midgame>);

impl Midgame {
    fn of_shape(g: &mut Gen, shape: Shape) -> Matrix<Choices> {
        if one_in(g, 2) {
            return of_any_kind(g, shape);
        }
        let maker = Maker::new(g, shape);
        match below(g, 5) {
            0 => maker.matrix(&maker.fresh(g)),
            1 if one_in(g, 2) => maker.matrix(&maker.endgames(g, 1).swap_remove(below(g, 3))),
            _ => maker.matrix(&maker.position(g)),
        }
    }
}

matrix_input!(Midgame);

fn of_any_kind(g: &mut Gen, shape: Shape) -> Matrix<Choices> {
    let size = Size { work: Work::Solutions, most: 40 };
    if one_in(g, 2) { kinds::puzzle(g, shape, size) } else { kinds::matrix(g, shape, size) }
}

impl Arbitrary for Tour {
    fn arbitrary(g: &mut Gen) -> Tour {
        let shape = random::shape(g);
        let maker = Maker::new(g, shape);
        let first = [around(g, &maker.origin, 256), of_any_kind(g, shape)];
        let (endgames, count) = if shape.side() > 9 { (0, 4) } else { (7, 8) };
        let endgames = maker.endgames(g, endgames);
        let more =
            (0..count).map(|_| maker.position(g)).chain(endgames).map(|it| maker.matrix(&it));
        Tour(more.chain(first).map(Midgame).collect())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Tour>> {
        let alone = |midgame| Tour(vec![midgame]);
        match &self.0[..] {
            [only] => Box::new(only.shrink().map(alone)),
            _ => Box::new(self.0.clone().into_iter().map(alone)),
        }
    }
}

/// Makes positions that hold one solved grid.
pub struct Maker {
    /// The grid that each position holds.
    pub origin: Origin,
    oracle: Oracle,
}

impl Maker {
    /// Starts from a random solved grid.
    pub fn new(g: &mut Gen, shape: Shape) -> Maker {
        Maker { origin: Origin::new(g, shape), oracle: Oracle::new(shape) }
    }

    /// These cells, in the shape of the solved grid.
    pub fn matrix(&self, cells: &[Choices]) -> Matrix<Choices> {
        Matrix::from_cells(self.origin.shape, cells)
    }

    /// A puzzle before any pruning, sometimes with a wrong given.
    pub fn fresh(&self, g: &mut Gen) -> Vec<Choices> {
        let percent = 38 + below(g, 25);
        let mut cells = self.givens(g, percent);
        if one_in(g, 4) {
            let at = below(g, cells.len());
            cells[at] = Choices::only(pick(g, self.origin.shape.digits()));
        }
        cells
    }

    /// A position on which `prune` has stalled, or the first guess after that.
    fn position(&self, g: &mut Gen) -> Vec<Choices> {
        match below(g, 12) {
            0 => {
                let percent = 5 + below(g, 25);
                self.loose(g, percent)
            }
            1 | 5 => {
                let percent = 25 + below(g, 15);
                let (mut cells, own) = (self.loose(g, percent), self.origin.cells());
                let open = shuffled(g, cells.iter().positions(|cell| cell.len() > 1));
                open.into_iter().take(1 + below(g, 3)).for_each(|at| cells[at] = own[at]);
                cells
            }
            2 | 3 => {
                let percent = 25 + below(g, 15);
                let cells = self.loose(g, percent);
                self.erased(g, cells)
            }
            _ => {
                let cells = self.overlaid(g);
                (0..pick(g, [0, 0, 1, 1, 2, 6])).fold(cells, |cells, _| self.noisier(g, cells))
            }
        }
    }

    /// Larger grids need more givens for the same difficulty.
    fn givens(&self, g: &mut Gen, percent: usize) -> Vec<Choices> {
        let shape = self.origin.shape;
        let percent = percent + 2 * shape.side().saturating_sub(9);
        let given = |own| if below(g, 100) < percent { own } else { shape.digits() };
        self.origin.cells().into_iter().map(given).collect()
    }

    fn loose(&self, g: &mut Gen, percent: usize) -> Vec<Choices> {
        let puzzle = self.givens(g, percent);
        self.stalled(g, puzzle)
    }

    fn stalled(&self, g: &mut Gen, cells: Vec<Choices>) -> Vec<Choices> {
        let singles = pick(g, [Singles::Naked, Singles::Hidden]);
        self.oracle.settled(cells, singles).expect("it holds the origin")
    }

    /// Games with one solution, each stalled at three places: early, late, and where any further step
    /// would finish it. The first four are of one minimal puzzle.
    fn endgames(&self, g: &mut Gen, games: usize) -> Vec<Vec<Choices>> {
        let puzzle = if games > 0 { self.minimal(g) } else { vec![] };
        let play = |game| {
            // Two digits that stay open to the end make pairs, and the patterns that need them.
            let pair = shuffled(g, self.origin.shape.digits()).into_iter().take(2).collect();
            let stalls = match game {
                1 => self.stalls(g, &puzzle, Choices::NONE, Singles::Hidden),
                0 | 2 | 3 => self.stalls(g, &puzzle, Choices::NONE, Singles::Naked),
                _ => {
                    let opened = self.opened(g, &puzzle, pair);
                    self.stalls(g, &opened, pair, Singles::Naked)
                }
            };
            let last = stalls.len() - 1;
            [below(g, last / 2 + 1), last - below(g, last / 3 + 1), last]
                .map(|at| stalls[at].clone())
        };
        (0..games).flat_map(play).collect()
    }

    /// With no given of these digits, and a choice of each rival solution rubbed out instead.
    fn opened(&self, g: &mut Gen, puzzle: &[Choices], digits: Choices) -> Vec<Choices> {
        let (all, own) = (self.origin.shape.digits(), self.origin.cells());
        let mut cells =
            puzzle.iter().map(|&it| if it.is_subset(digits) { all } else { it }).collect_vec();
        let rival = |cells: &[Choices]| {
            self.oracle.solutions(cells, 2, 0)?.into_iter().find(|solution| *solution != own)
        };
        while let Some(rival) = rival(&cells) {
            let at = pick(g, (0..own.len()).filter(|&at| rival[at] != own[at]));
            cells[at] = cells[at] - rival[at];
        }
        cells
    }

    /// Rubs out wrong choices one by one, but never one after which these singles would solve it, nor
    /// one that confuses two of the `spared` digits.
    fn stalls(
        &self,
        g: &mut Gen,
        puzzle: &[Choices],
        spared: Choices,
        singles: Singles,
    ) -> Vec<Vec<Choices>> {
        let own = self.origin.cells();
        let stall = |cells| self.oracle.settled(cells, singles).filter(|it| *it != own);
        let Some(start) = stall(puzzle.to_vec()) else { return vec![puzzle.to_vec()] };
        let kept = |at: usize| if own[at].is_subset(spared) { spared } else { own[at] };
        let wrong = (0..own.len()).flat_map(|at| iproduct!([at], start[at] - kept(at)));
        shuffled(g, wrong).into_iter().fold(vec![start], |mut stalls, (at, digit)| {
            let last = &stalls[stalls.len() - 1];
            if last[at].contains(digit) {
                let mut next = last.clone();
                next[at] = next[at] - Choices::only(digit);
                stalls.extend(stall(next));
            }
            stalls
        })
    }

    /// A puzzle with one solution and, up to 9x9, no given to spare.
    fn minimal(&self, g: &mut Gen) -> Vec<Choices> {
        let all = self.origin.shape.digits();
        shuffled(g, 0..self.origin.digits.len()).into_iter().take(120).fold(
            self.origin.cells(),
            |mut cells, at| {
                let given = cells[at];
                cells[at] = all - given;
                let is_spare = self.oracle.solutions(&cells, 1, 0) == Some(vec![]);
                cells[at] = if is_spare { all } else { given };
                cells
            },
        )
    }

    /// With some wrong choices rubbed out, as harder techniques would.
    fn erased(&self, g: &mut Gen, cells: Vec<Choices>) -> Vec<Choices> {
        let share = pick(g, [0, 5, 10, 20]);
        let thinned = |(cell, &own): (Choices, &_)| {
            cell.into_iter().filter(|&digit| digit == own || below(g, 100) >= share).collect()
        };
        let cells = cells.into_iter().zip(&self.origin.digits).map(thinned).collect();
        self.stalled(g, cells)
    }

    /// The union of a few solutions of one puzzle. Every choice is then needed, so a technique that
    /// removes any is wrong, and the cells are narrow, so its patterns are everywhere.
    fn overlaid(&self, g: &mut Gen) -> Vec<Choices> {
        let percent = pick(g, [15, 25, 30, 35, 40]);
        let puzzle = self.loose(g, percent);
        let others = (0..pick(g, [1, 1, 2, 2, 3, 4, 6, 10]))
            .filter_map(|_| self.oracle.solution(&puzzle, seed(g)));
        others.fold(self.origin.cells(), |union, other| {
            union.into_iter().zip(other).map(|(a, b)| a | b).collect()
        })
    }

    /// With one more choice in an open cell, and one that `prune` will not remove.
    fn noisier(&self, g: &mut Gen, mut cells: Vec<Choices>) -> Vec<Choices> {
        let shape = self.origin.shape;
        let spare = |at: usize| {
            let is_peer = |&other: &usize| share_a_group(shape, shape.cell(at), shape.cell(other));
            let fixed = cells.iter().positions(|cell| cell.len() == 1).filter(is_peer);
            fixed.fold(shape.digits() - cells[at], |left, peer| left - cells[peer])
        };
        let open = shuffled(g, cells.iter().positions(|cell| cell.len() > 1));
        let roomy = open.into_iter().map(|at| (at, spare(at))).find(|(_, left)| !left.is_empty());
        if let Some((at, left)) = roomy {
            cells[at] = cells[at] | Choices::only(pick(g, left));
        }
        cells
    }
}
