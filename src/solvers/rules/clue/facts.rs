//! Each clue again, as the facts that the solver prunes by. Law `clue-support` ties the two.

use itertools::{Itertools, chain};
use pearl_derivation::grid::{Cell, Choices, Digit, Grid, Shape};
use rustc_hash::FxHashSet;

use super::meaning::{is_unmarked, place};
use super::{Clue, Mark};
use crate::rules::fact::{Fact, Facts};
use crate::rules::parts::each_once;
use crate::rules::prunes::{Linear, Machine, StretchSum};
use crate::rules::{Constraint, Group, Pair, Propagator, Relation};

impl Clue {
    /// Together they say just what `ok` does.
    fn facts(&self, shape: Shape) -> Vec<Fact> {
        use Clue::*;
        let (cells, side) = (self.cells(shape), shape.side() as i64);
        let distinct = || Fact::Distinct(cells.clone());
        let steps = || cells.windows(2).map(|step| [step[0], step[1]]).collect_vec();
        let mirrored = || {
            (0..cells.len() / 2).map(|at| [cells[at], cells[cells.len() - 1 - at]]).collect_vec()
        };
        let related = |pairs, ok: &dyn Fn(_, _) -> bool| related(shape, pairs, ok);
        let number = |number: &usize| i64::try_from(*number).unwrap_or(i64::MAX);
        match self {
            Cage(total, _) => vec![distinct(), Fact::Sum(Linear::total(&cells, *total))],
            Region(_) | FallingDiagonal | RisingDiagonal => vec![distinct()],
            Sum(total, _) | LittleKiller(total, _) => {
                vec![Fact::Sum(Linear::total(&cells, *total))]
            }
            Arrow { bulb, shaft } => vec![Fact::Sum(Linear::decimal(bulb, shaft))],
            Thermo(_) => {
                let mut facts = related(steps(), &|a, b| a < b);
                facts.push(distinct());
                facts
            }
            Whisper(gap, _) => related(steps(), &|a, b| a.get().abs_diff(b.get()) >= *gap),
            Renban(_) => vec![distinct(), Fact::Read(renban(each_once(cells.clone())))],
            Palindrome(_) => related(mirrored(), &|a, b| a == b),
            Zipper(_) => {
                let middle = (cells.len() % 2 == 1).then(|| vec![cells[cells.len() / 2]]);
                equal_totals(&chain(middle, mirrored().into_iter().map(Vec::from)).collect_vec())
            }
            Between(_) if cells.len() < 3 => Vec::new(),
            Between(_) => vec![Fact::Read(between(&cells))],
            RegionSum(pieces) => equal_totals(pieces),
            Entropic(_) => vec![Fact::Read(entropic(cells, side))],
            Marked(Mark::Total(total), _) => vec![Fact::Sum(Linear::total(&cells, *total))],
            Marked(mark, pair) => related(vec![*pair], &|a, b| mark.fits(a, b)),
            Unmarked(mark, spared) => {
                related(pairs_where(&cells, &|a, b| is_unmarked([a, b], spared)), &|a, b| {
                    !mark.fits(a, b)
                })
            }
            Quadruple(_, listed) => vec![Fact::Read(quadruple(cells, listed.clone()))],
            Clones(_) => related(steps(), &|a, b| a == b),
            Sandwich(total, _) => {
                let sum = StretchSum::Sandwich(number(total));
                vec![distinct(), Fact::Stretch(sandwich(cells, side, number(total)), sum)]
            }
            XSum(total, _) => {
                let sum = StretchSum::XSum(number(total));
                vec![distinct(), Fact::Stretch(x_sum(cells, number(total)), sum)]
            }
            Skyscraper(seen, _) => {
                vec![distinct(), Fact::Read(skyscraper(cells, side, number(seen)))]
            }
            ColumnIndex(cell) => indexing(shape, &cells, cell.col),
            RowIndex(cell) => indexing(shape, &cells, cell.row),
            Odd(cell) => related(vec![[*cell; 2]], &|digit, _| digit.get() % 2 == 1),
            Even(cell) => related(vec![[*cell; 2]], &|digit, _| digit.get() % 2 == 0),
            Disjoint(boxes) => disjoint(*boxes, &cells),
            AntiKnight => {
                let leap = |a: Cell, b: Cell| a.row.abs_diff(b.row) * a.col.abs_diff(b.col) == 2;
                unequal(pairs_where(&cells, &leap))
            }
            AntiKing => {
                let step = |a: Cell, b: Cell| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) == 1;
                unequal(pairs_where(&cells, &step))
            }
        }
    }

    fn named_facts(&self, shape: Shape) -> Facts {
        Facts::new(self.to_string(), shape, self.facts(shape))
    }
}

fn unequal(pairs: Vec<[Cell; 2]>) -> Vec<Fact> {
    let equal = Relation::default();
    pairs.into_iter().map(|pair| Fact::Related(pair, equal.clone())).collect()
}

fn related(shape: Shape, pairs: Vec<[Cell; 2]>, ok: &dyn Fn(Digit, Digit) -> bool) -> Vec<Fact> {
    let forbidden = Relation::up_to(shape.side(), &|a, b| !ok(a, b));
    let (mut facts, mut seen) = (Vec::new(), FxHashSet::default());
    for pair in pairs {
        if seen.insert(pair) {
            facts.push(Fact::Related(pair, forbidden.clone()));
        }
    }
    facts
}

fn pairs_where(cells: &[Cell], is_wanted: &dyn Fn(Cell, Cell) -> bool) -> Vec<[Cell; 2]> {
    let mut pairs = Vec::new();
    for (at, &a) in cells.iter().enumerate() {
        for &b in &cells[at + 1..] {
            if is_wanted(a, b) {
                pairs.push([a, b]);
            }
        }
    }
    pairs
}

/// A group for each cell of the first box.
fn disjoint(boxes: Shape, cells: &[Cell]) -> Vec<Fact> {
    let mut facts = Vec::new();
    for &Cell { row, col } in cells {
        if row < boxes.height() && col < boxes.width() {
            let alike = cells.iter().copied().filter(|&cell| place(boxes, cell) == (row, col));
            facts.push(Fact::Distinct(alike.collect()));
        }
    }
    facts
}

/// Every two are equated where they are few, since a chain of equations prunes less.
fn equal_totals(pieces: &[Vec<Cell>]) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        for later in pieces[at + 1..].iter().take(4) {
            facts.push(Fact::Sum(Linear::equal(piece, later)));
        }
    }
    facts
}

/// The first cell points at one of the others, which holds the digit at `index`.
fn indexing(shape: Shape, cells: &[Cell], index: usize) -> Vec<Fact> {
    let held = Digit::new(index.saturating_add(1)).map_or(Choices::NONE, Choices::only);
    let mut facts = Vec::new();
    for at in 0..shape.side() {
        let ok = |a: Digit, b| a.index() != at || held.contains(b);
        facts.append(&mut related(shape, vec![[cells[0], cells[at + 1]]], &ok));
    }
    facts
}

/// It remembers the lowest digit and the highest.
fn renban(cells: Vec<Cell>) -> Machine {
    let length = cells.len() as i64;
    let step = move |(low, high): (i64, i64), at, digit: i64| {
        let (low, high) = if at == 0 { (digit, digit) } else { (low.min(digit), high.max(digit)) };
        (high - low < length).then_some((low, high))
    };
    Machine::new(cells, step).distinct()
}

/// It reads the two ends first, and remembers them.
fn between(line: &[Cell]) -> Machine {
    let (first, last) = (line[0], line[line.len() - 1]);
    let inner = each_once(line[1..line.len() - 1].to_vec());
    Machine::new([vec![first, last], inner].concat(), |(low, high), at, digit| match at {
        0 => Some((digit, digit)),
        1 => Some((low.min(digit), high.max(digit))),
        _ => (low < digit && digit < high).then_some((low, high)),
    })
}

/// It remembers the thirds of the last two digits, counting them from 1.
fn entropic(line: Vec<Cell>, side: i64) -> Machine {
    Machine::new(line, move |(before, last), _, digit| {
        let third = (digit - 1) * 3 / side + 1;
        (third != before && third != last).then_some((last, third))
    })
}

/// It has a bit for each listed digit that it has met.
fn quadruple(cells: Vec<Cell>, listed: Vec<Digit>) -> Machine {
    let count = listed.len();
    let step = move |(met, _): (i64, i64), _, digit| {
        let fits = |&at: &usize| listed[at].get() as i64 == digit && met >> at & 1 == 0;
        Some(((0..count.min(4)).find(fits).map_or(met, |at| met | 1 << at), 0))
    };
    Machine::new(cells, step).ending(move |(met, _)| met.count_ones() as usize == count)
}

/// It counts the crusts, and totals what follows the first.
fn sandwich(line: Vec<Cell>, side: i64, total: i64) -> Machine {
    let step = move |(crusts, sum), _, digit| match (crusts, digit == 1 || digit == side) {
        (0, true) => Some((1, 0)),
        (1, true) => (sum == total).then_some((2, 0)),
        (1, false) => (sum + digit <= total).then_some((1, sum + digit)),
        (_, is_crust) => (!is_crust).then_some((crusts, 0)),
    };
    Machine::new(line, step).ending(|(crusts, _)| crusts == 2).distinct()
}

/// It remembers how many digits are yet to be counted, and their total so far.
fn x_sum(line: Vec<Cell>, total: i64) -> Machine {
    let step = move |(left, sum), at, digit| match if at == 0 { digit } else { left } {
        0 => Some((0, 0)),
        1 => (sum + digit == total).then_some((0, 0)),
        left => (sum + digit < total).then_some((left - 1, sum + digit)),
    };
    Machine::new(line, step).ending(|(left, _)| left == 0).distinct()
}

/// It remembers the tallest and how many it has seen. The tallest of `n` that differ is at least `n`.
fn skyscraper(line: Vec<Cell>, side: i64, seen: i64) -> Machine {
    let step = move |(tallest, count), at, digit| match digit > tallest {
        true => (count < seen).then_some((digit, count + 1)),
        false => (digit < tallest && (at as i64) < tallest).then_some((tallest, count)),
    };
    Machine::new(line, step).ending(move |end| end == (side, seen)).distinct()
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
