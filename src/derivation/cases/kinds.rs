//! The kinds of puzzle and matrix that tell a right solver from a wrong one.
//!
//! Blanks at random give one solution that the first pass finds. Each kind here is built to have
//! something else, and is then cut down to the size that the law can afford.

use itertools::Itertools;
use quickcheck::Gen;

use super::knots;
use super::oracle::{Oracle, Singles, flat};
use super::random::{below, one_in, pick, shuffled};
use super::size::{Size, Work};
use super::solved::Origin;
use crate::grid::{Choices, Digit, Marks, Matrix, Shape};
use crate::{blocked, prune, stable};

/// The choices of a random puzzle: each cell has one digit, or all of them.
pub fn puzzle(g: &mut Gen, shape: Shape, size: Size) -> Marks {
    let blanks = vec![shape.digits(); shape.area()];
    drawn(g, shape, size, &|_, _| blanks.clone())
}

/// A random matrix of choices, whose cells may hold any digits.
pub fn matrix(g: &mut Gen, shape: Shape, size: Size) -> Marks {
    let m = match below(g, 8) {
        0 | 1 => {
            let origin = Origin::new(g, shape);
            knots::around(g, &origin, size.most.min(256))
        }
        2 => {
            let origin = Origin::new(g, shape);
            knots::deep(g, &origin, size.most.min(256))
        }
        3 if size.work > Work::Grids => puzzle(g, shape, size),
        3 => prune(&puzzle(g, shape, Size { work: Work::PrunedGrids, ..size })),
        _ => drawn(g, shape, size, &|g, draft| draft.pencil_marks(g)),
    };
    if one_in(g, 24) { m.update(shape.cell(below(g, shape.area())), Choices::NONE) } else { m }
}

/// What each cell of a draft holds if it is open.
type Opening<'a> = &'a dyn Fn(&mut Gen, &Draft) -> Vec<Choices>;

fn drawn(g: &mut Gen, shape: Shape, size: Size, opening: Opening) -> Marks {
    let origin = Origin::new(g, shape);
    let made = |g: &mut Gen, kind: fn(Draft, &mut Gen) -> Draft| {
        let draft = kind(Draft::new(&origin), g);
        draft.within(size, &opening(g, &draft))
    };
    let kind = if size.work == Work::Grids && size.most >= 4096 && !one_in(g, 4) {
        // The specification can seldom be given this much, and only two kinds need it.
        pick(g, [3, 3, 12])
    } else {
        below(g, 16)
    };
    let cells = match kind {
        0 => made(g, Draft::scattered),
        1 | 2 => made(g, Draft::sparse),
        3..=6 => made(g, Draft::several_solutions),
        7..=9 => made(g, Draft::one_view_rules_out),
        10 | 11 if size.work >= Work::StableGrids && one_in(g, 2) => made(g, Draft::many_passes),
        10..=12 => made(g, Draft::knot),
        13 | 14 if size.work < Work::StableGrids => made(g, Draft::one_view_rules_out),
        13 | 14 => hidden_contradiction(g, shape, size, &|g| made(g, Draft::sparse)),
        _ => {
            let mut cells = made(g, Draft::scattered);
            cells[below(g, shape.area())] = Choices::only(pick(g, shape.digits()));
            cells
        }
    };
    // A wrong digit can stop a prune that the size had counted on.
    let cells = if size.admits(shape, &cells) { cells } else { origin.cells() };
    Matrix::from_cells(shape, &cells)
}

/// A full grid, and the cells to open in it, those that matter most first.
struct Draft {
    full: Origin,
    order: Vec<usize>,
    /// The digits of the solutions and near misses that the case is to hold.
    wanted: Vec<Choices>,
}

impl Draft {
    fn new(origin: &Origin) -> Draft {
        Draft { full: origin.clone(), order: vec![], wanted: origin.cells() }
    }

    fn scattered(self, g: &mut Gen) -> Draft {
        let count = below(g, self.wanted.len() / 2 + 1);
        self.and_any(g, count)
    }

    /// Half the cells are open, or more, or all of them.
    fn sparse(self, g: &mut Gen) -> Draft {
        let area = self.wanted.len();
        let givens = below(g, area / 2);
        self.and_any(g, area - givens)
    }

    /// Each further solution is the one, of several tried, that needs the fewest cells opened.
    fn several_solutions(mut self, g: &mut Gen) -> Draft {
        let mut solutions = vec![self.full.clone()];
        for _ in 0..pick(g, [1, 1, 2, 2, 3, 5]) {
            let tries = (0..12).map(|_| solutions[below(g, solutions.len())].clone().traded(g));
            let new = tries.filter(|it| solutions.iter().all(|known| known.distance(it) > 0));
            let Some(nearest) = new.min_by_key(|it| self.newly_opened(it).count()) else { break };
            self = self.holding(&nearest);
            solutions.push(nearest);
        }
        let extra = below(g, 3);
        self.and_any(g, extra)
    }

    /// A grid that breaks only one kind of group is among the expansions, or is the only hope.
    fn one_view_rules_out(self, g: &mut Gen) -> Draft {
        let (miss, extra) = (self.full.near_miss(g), below(g, 3));
        let is_far = self.full.distance(&miss) > 4;
        let draft = if is_far || one_in(g, 4) { Draft::new(&miss) } else { self.holding(&miss) };
        draft.and_any(g, extra)
    }

    /// `stable prune` solves it, and would not with any given fewer. That takes the most passes.
    fn many_passes(mut self, g: &mut Gen) -> Draft {
        let shape = self.full.shape;
        let (oracle, mut cells) = (Oracle::new(shape), self.full.cells());
        for at in shuffled(g, 0..shape.area()).into_iter().take(Shape::CLASSIC.area()) {
            cells[at] = shape.digits();
            if oracle.settled(cells.clone(), Singles::Naked).as_ref() == Some(&self.wanted) {
                self.order.push(at);
            } else {
                cells[at] = self.wanted[at];
            }
        }
        self
    }

    /// A few cells that would have pruned one another, so that even a small case needs a second pass.
    fn knot(self, g: &mut Gen) -> Draft {
        let most = pick(g, [16, 64, 64, 256]);
        let wanted = flat(&knots::around(g, &self.full, most));
        Draft { order: wanted.iter().positions(|cell| cell.len() > 1).collect(), wanted, ..self }
    }

    fn newly_opened(&self, grid: &Origin) -> impl Iterator<Item = usize> {
        let differing = self.full.digits.iter().zip(&grid.digits).positions(|(a, b)| a != b);
        differing.filter(|&at| self.wanted[at].len() == 1)
    }

    fn holding(mut self, grid: &Origin) -> Draft {
        let opened = self.newly_opened(grid).collect_vec();
        self.order.extend(opened);
        self.wanted = self.wanted.iter().zip(grid.cells()).map(|(&old, new)| old | new).collect();
        self
    }

    fn and_any(mut self, g: &mut Gen, count: usize) -> Draft {
        let closed = shuffled(g, (0..self.wanted.len()).filter(|at| !self.order.contains(at)));
        self.order.extend(closed.into_iter().take(count));
        self
    }

    /// The wanted digits and a few more, so that each cell has at least two.
    fn pencil_marks(&self, g: &mut Gen) -> Vec<Choices> {
        let side = self.full.shape.side();
        let widened = |&(mut cell): &Choices| {
            while cell.len() < side.min(2) || one_in(g, 5) {
                cell = cell | Choices::only(Digit::at(below(g, side)));
            }
            cell
        };
        self.wanted.iter().map(widened).collect()
    }

    /// The cells, with as many of them open as the size admits.
    fn within(&self, size: Size, open: &[Choices]) -> Vec<Choices> {
        let opened = |count: usize| {
            let mut cells = self.full.cells();
            for &at in &self.order[..count] {
                cells[at] = open[at];
            }
            cells
        };
        let fits = |&count: &usize| size.admits(self.full.shape, &opened(count));
        let counts = (1..self.order.len()).collect_vec();
        opened(if fits(&self.order.len()) {
            self.order.len()
        } else {
            counts.partition_point(fits)
        })
    }
}

/// A case with no solution on which `stable prune` sees nothing wrong, if a few tries find one. It is
/// a loose case with one more cell fixed, at a digit that pruning had left there.
fn hidden_contradiction(
    g: &mut Gen,
    shape: Shape,
    size: Size,
    loose: &dyn Fn(&mut Gen) -> Vec<Choices>,
) -> Vec<Choices> {
    let oracle = Oracle::new(shape);
    let mut cells = vec![];
    for _ in 0..if shape.side() == 4 { 12 } else { 1 } {
        cells = loose(g);
        let Some(left) = oracle.settled(cells.clone(), Singles::Naked) else { continue };
        let solutions = oracle.solutions(&cells, 30, 0).filter(|found| found.len() < 30);
        let Some(solutions) = solutions else { continue };
        let unused = |at: usize| solutions.iter().fold(left[at], |left, it| left - it[at]);
        let wrong = (0..cells.len()).filter(|&at| !unused(at).is_empty());
        for at in shuffled(g, wrong).into_iter().take(4) {
            let mut guessed = cells.clone();
            guessed[at] = Choices::only(pick(g, unused(at)));
            let pruned = stable(prune, Matrix::from_cells(shape, &guessed));
            if !blocked(&pruned) && size.admits(shape, &guessed) {
                return guessed;
            }
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::oracle::solutions;
    use crate::list::passes;
    use crate::{Filled, View, boxs, cols, expand, nodups, rows};

    /// How many of 300 puzzles have the property.
    fn count(side: usize, size: Size, property: impl Fn(&Marks) -> bool) -> usize {
        let shape = Shape::for_side(side).unwrap();
        let puzzles =
            (0..300).map(|seed| puzzle(&mut Gen::from_size_and_seed(16, seed), shape, size));
        puzzles.inspect(|m| assert!(size.admits(shape, &flat(m)))).filter(property).count()
    }

    const SEARCHED: Size = Size { work: Work::Solutions, most: 100 };

    #[test]
    fn some_puzzles_are_sparse_with_many_solutions() {
        assert!(count(4, SEARCHED, |m| solutions(m, 12).unwrap().len() == 12) >= 10);
    }

    #[test]
    fn some_have_no_solution_though_no_prune_can_see_it() {
        let is_hidden =
            |m: &Marks| solutions(m, 1) == Some(vec![]) && !blocked(&stable(prune, m.clone()));
        assert!(count(4, SEARCHED, is_hidden) >= 10);
    }

    #[test]
    fn for_each_view_some_hold_a_grid_that_only_it_rules_out() {
        let broken = |grid: &Filled| {
            [rows, cols, boxs].map(|view: View<Digit>| !view(grid).iter().all(nodups))
        };
        for only in [[true, false, false], [false, true, false], [false, false, true]] {
            let holds_one = |m: &Marks| expand(m.clone()).any(|grid| broken(&grid) == only);
            assert!(count(4, Size::grids(256), holds_one) >= 10, "{only:?}");
        }
    }

    #[test]
    fn a_matrix_can_be_made_with_no_room_for_an_open_cell() {
        for seed in 0..200 {
            let m = matrix(&mut Gen::from_size_and_seed(16, seed), Shape::CLASSIC, Size::grids(1));
            assert_eq!(m.shape(), Shape::CLASSIC);
        }
    }

    #[test]
    fn some_9x9s_need_many_passes() {
        let size = Size { work: Work::StableGrids, most: 16 };
        assert!(count(9, size, |m| passes(prune, m.clone()).count() > 7) >= 5);
    }
}
