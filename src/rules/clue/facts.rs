//! Each clue again, as the facts that the solver prunes by. Law `clue-support` ties the two.

use itertools::{Itertools, chain, iproduct};

use super::meaning::{is_unmarked, place};
use super::{Clue, Edge};
use crate::grid::{Cell, Choices, Digit, Grid, Shape};
use crate::rules::fact::{Fact, Facts};
use crate::rules::prunes::{Automaton, Case, Cases, Linear, combinations};
use crate::rules::{Constraint, Group, Pair, Propagator, Relation};

/// Past this many cases, an automaton is the quicker way to read a line.
const MOST_CASES: usize = 8192;

impl Clue {
    /// Together they say just what `ok` does.
    fn facts(&self, shape: Shape) -> Vec<Fact> {
        use Clue::*;
        let (cells, side) = (self.cells(shape), shape.side());
        let distinct = || Fact::Distinct(cells.clone());
        let steps = || cells.iter().copied().array_windows();
        let mirrored = || {
            let pairs = cells.iter().zip(cells.iter().rev()).map(|(&a, &b)| [a, b]);
            pairs.take(cells.len() / 2)
        };
        let near = |near: &dyn Fn(Cell, Cell) -> bool| {
            cells.iter().copied().array_combinations().filter(|&[a, b]| near(a, b)).collect_vec()
        };
        let those = |keep: &dyn Fn(usize) -> bool| -> Choices {
            shape.digits().into_iter().filter(|digit| keep(digit.get())).collect()
        };
        let cases = |cells: &[Cell], cases: Vec<Case>| Fact::prune(cells, Cases::new(cases));
        match self {
            Cage(total, _) => vec![distinct(), Fact::Sum(Linear::total(&cells, *total))],
            Region(_) | FallingDiagonal | RisingDiagonal => vec![distinct()],
            Sum(total, _) | LittleKiller(total, _) => {
                vec![Fact::Sum(Linear::total(&cells, *total))]
            }
            Arrow { bulb, shaft } => vec![Fact::Sum(Linear::decimal(bulb, shaft))],
            Thermo(_) => chain([distinct()], related(steps(), |a, b| a < b)).collect(),
            Whisper(gap, _) => related(steps(), |a, b| a.get().abs_diff(b.get()) >= *gap),
            Renban(_) => {
                let own = cells.iter().copied().unique().collect_vec();
                let run = |low| those(&|digit| (low..low + own.len()).contains(&digit));
                let runs = (1..=side).map(run).filter(|run| run.len() == own.len());
                vec![distinct(), Fact::prune(&own, Cases::of_sets(runs.collect()))]
            }
            Palindrome(_) => related(mirrored(), |a, b| a == b),
            Zipper(_) => {
                let middle = (cells.len() % 2 == 1).then(|| vec![cells[cells.len() / 2]]);
                equal_totals(&chain(middle, mirrored().map(Vec::from)).collect_vec())
            }
            Between(_) if cells.len() < 3 => Vec::new(),
            Between(_) => {
                let case = |(a, b): (Digit, Digit)| {
                    let inner = those(&|digit| a.min(b).get() < digit && digit < a.max(b).get());
                    let [first, last] = [a, b].map(|end| [Choices::only(end)]);
                    Case::new([&first, &vec![inner; cells.len() - 2][..], &last].concat())
                };
                vec![cases(&cells, iproduct!(shape.digits(), shape.digits()).map(case).collect())]
            }
            RegionSum(pieces) => equal_totals(pieces),
            Entropic(_) => {
                let thirds = (0..3).map(|third| those(&|digit| (digit - 1) * 3 / side == third));
                let case = |order: Vec<_>| Case::new(order.into_iter().cycle().take(cells.len()));
                vec![cases(&cells, thirds.permutations(3).map(case).collect())]
            }
            Marked(super::Mark::Total(total), _) => vec![Fact::Sum(Linear::total(&cells, *total))],
            Marked(mark, pair) => related([*pair], |a, b| mark.fits(a, b)),
            Unmarked(mark, spared) => {
                related(near(&|a, b| is_unmarked([a, b], spared)), |a, b| !mark.fits(a, b))
            }
            Quadruple(_, listed) => {
                let case = |places: Vec<usize>| {
                    let held = |at| Some(listed[places.iter().position(|&it| it == at)?]);
                    let cells = (0..4).map(|at| held(at).map_or(shape.digits(), Choices::only));
                    Case::new(cells).using(listed.iter().copied().collect())
                };
                vec![cases(&cells, (0..4).permutations(listed.len()).map(case).collect())]
            }
            Clones(_) => related(steps(), |a, b| a == b),
            Sandwich(total, edge) => vec![distinct(), sandwich(shape, *edge, *total)],
            XSum(total, edge) => vec![distinct(), x_sum(shape, *edge, *total)],
            Skyscraper(seen, _) => {
                // Distinct digits, so the tallest of the first n is at least n.
                let step = |(tallest, count): (usize, usize), at, digit| match digit {
                    _ if digit > tallest => Some((digit, count + 1)),
                    _ => Some((tallest, count)).filter(|_| digit < tallest && at < tallest),
                };
                let reader = Automaton::new(shape, (0, 0), step, |end| end == (side, *seen));
                vec![distinct(), Fact::prune(&cells, reader)]
            }
            ColumnIndex(cell) => indexing(shape, &cells, cell.col),
            RowIndex(cell) => indexing(shape, &cells, cell.row),
            Odd(_) => vec![cases(&cells, vec![Case::new([those(&|digit| digit % 2 == 1)])])],
            Even(_) => vec![cases(&cells, vec![Case::new([those(&|digit| digit % 2 == 0)])])],
            Disjoint(boxes) => {
                let places = cells.iter().copied().into_group_map_by(|&it| place(*boxes, it));
                places.into_values().sorted().map(Fact::Distinct).collect()
            }
            AntiKnight => {
                let leap = |a: Cell, b: Cell| a.row.abs_diff(b.row) * a.col.abs_diff(b.col) == 2;
                related(near(&leap), |a, b| a != b)
            }
            AntiKing => {
                let step = |a: Cell, b: Cell| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) == 1;
                related(near(&step), |a, b| a != b)
            }
        }
    }

    fn named_facts(&self, shape: Shape) -> Facts {
        Facts::new(self.to_string(), shape, self.facts(shape))
    }
}

fn related(
    pairs: impl IntoIterator<Item = [Cell; 2]>,
    ok: impl Fn(Digit, Digit) -> bool,
) -> Vec<Fact> {
    let forbidden = Relation::new(|a, b| !ok(a, b));
    pairs.into_iter().unique().map(|pair| Fact::Related(pair, forbidden.clone())).collect()
}

/// Every two are equated where they are few, since a chain of equations prunes less.
fn equal_totals(pieces: &[Vec<Cell>]) -> Vec<Fact> {
    let later = |at: usize| pieces[at + 1..].iter().take(4);
    let equations = (0..pieces.len()).flat_map(|at| later(at).map(move |it| (&pieces[at], it)));
    equations.map(|(a, b)| Fact::Sum(Linear::equal(a, b))).collect()
}

/// The first cell points at one of the others, which holds the digit at `index`.
fn indexing(shape: Shape, cells: &[Cell], index: usize) -> Vec<Fact> {
    let held = Digit::new(index.saturating_add(1)).map_or(Choices::NONE, Choices::only);
    let relation = |at: usize| {
        related([[cells[0], cells[at + 1]]], move |a, b| a.index() != at || held.contains(b))
    };
    (0..shape.side()).flat_map(relation).collect()
}

/// A case for each place of the two crusts and each set of digits between them.
fn sandwich(shape: Shape, edge: Edge, total: usize) -> Fact {
    let (side, all) = (shape.side(), shape.digits());
    let crusts = [0, side - 1].map(|index| Choices::only(Digit::at(index)));
    let rest = all - crusts[0] - crusts[1];
    let places = (0..side).array_combinations().cartesian_product([[0, 1], [1, 0]]);
    let cases = places.flat_map(|([from, to], order)| {
        combinations(rest, to - from - 1, total).map(move |filling| {
            let cell = |at| match at {
                _ if at == from || at == to => crusts[order[usize::from(at == to)]],
                _ if from < at && at < to => filling,
                _ => rest - filling,
            };
            Case::new((0..side).map(cell)).using(all)
        })
    });
    // The crusts met so far, and the total since the first.
    let step = |(met, sum): (usize, usize), _, digit| match digit == 1 || digit == side {
        true => Some((met + 1, sum)).filter(|_| met < 2),
        false => Some((met, if met == 1 { sum + digit } else { sum })).filter(|it| it.1 <= total),
    };
    whole_line(shape, edge, cases, || Automaton::new(shape, (0, 0), step, |end| end == (2, total)))
}

/// A case for each first digit and each set of digits that it counts after itself.
fn x_sum(shape: Shape, edge: Edge, total: usize) -> Fact {
    let all = shape.digits();
    let cases = all.into_iter().filter(|x| x.get() <= total).flat_map(|x| {
        let first = Choices::only(x);
        combinations(all - first, x.index(), total - x.get()).map(move |counted| {
            let cell = |at| match at {
                0 => first,
                _ if at < x.get() => counted,
                _ => all - first - counted,
            };
            Case::new((0..shape.side()).map(cell)).using(all)
        })
    });
    // The digits yet to count, and the total so far.
    let step = |(left, sum): (usize, usize), at, digit| {
        let left = if at == 0 { digit } else { left };
        Some(if left > 0 { (left - 1, sum + digit) } else { (0, sum) }).filter(|it| it.1 <= total)
    };
    whole_line(shape, edge, cases, || Automaton::new(shape, (0, 0), step, |end| end == (0, total)))
}

fn whole_line(
    shape: Shape,
    edge: Edge,
    cases: impl Iterator<Item = Case>,
    reader: impl Fn() -> Automaton,
) -> Fact {
    let cases = cases.take(MOST_CASES + 1).collect_vec();
    match cases.len() <= MOST_CASES {
        true => Fact::prune(&edge.line(shape), Cases::distinct(cases)),
        false => Fact::prune(&edge.line(shape), reader()),
    }
}

impl Constraint for Clue {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        let shape = grid.shape();
        let concerned = shape.contains(cell) && self.cells(shape).contains(&cell);
        !concerned || self.check(&grid.update(cell, Some(digit)))
    }

    /// By `ok` once its cells are filled, and until then by whatever its facts can see.
    fn check(&self, grid: &Grid) -> bool {
        let shape = grid.shape();
        let digits = self.cells(shape).into_iter().map(|cell| *grid.get(cell)?);
        match digits.collect::<Option<Vec<_>>>() {
            Some(digits) => self.ok(shape, &digits),
            None => self.named_facts(shape).admit(grid),
        }
    }

    fn groups(&self, shape: Shape) -> Vec<Group> {
        self.named_facts(shape).groups()
    }

    fn pairs(&self, shape: Shape) -> Vec<Pair> {
        self.named_facts(shape).pairs()
    }

    fn propagators(&self, shape: Shape) -> Vec<Box<dyn Propagator>> {
        self.named_facts(shape).propagators()
    }

    fn scope(&self, shape: Shape) -> Option<Vec<Cell>> {
        Some(self.cells(shape))
    }

    fn clue(&self) -> Option<&Clue> {
        Some(self)
    }
}
