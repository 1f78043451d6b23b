//! Random mixes of setters' clues, mostly true of one solved grid.

use itertools::Itertools;
use pearl_check::runner::Input;
use pearl_check::show::Show;
use pearl_derivation::cases::oracle;
use pearl_derivation::cases::random::{Origin, below, one_in, pick, shape_among, shuffled};
use pearl_derivation::cases::shrink::narrower;
use pearl_derivation::grid::{Cell, Choices, Digit, Filled, Marks, Matrix, Shape};
use pearl_solvers::engine::Rules;
use pearl_solvers::rules::{Classic, Clue, Edge, Mark};
use quickcheck::{Arbitrary, Gen};

/// The most solutions that a case has under the classic rules alone.
const MOST: usize = 100;

/// A clue of every kind, made of these cells and this number as far as it takes any.
pub(crate) fn every_kind(shape: Shape, cells: &[Cell], number: usize) -> Vec<Clue> {
    use Clue::*;
    let (list, side) = (|| cells.to_vec(), shape.side());
    let [a, b] = [cells.first(), cells.last()].map(|end| end.copied().unwrap_or(Cell::new(0, 0)));
    let edge = [Edge::Left, Edge::Top, Edge::Right, Edge::Bottom][cells.len() % 4](a.row);
    let (head, tail) = cells.split_at(cells.len().min(1 + number % 2));
    let corner = Cell::new(a.row.min(side - 2), a.col.min(side - 2));
    let digits = cells.iter().filter_map(|cell| Digit::new((cell.col + number) % side + 1));
    let marks =
        [Mark::White(number % 4), Mark::Black(number % 4), Mark::Total(number), Mark::Greater];
    let spared = || shape.cells().array_windows().step_by(number + 1).collect();
    let mut kinds = vec![
        Cage(number, list()),
        Region(list()),
        Sum(number, list()),
        LittleKiller(number, list()),
        Arrow { bulb: head.to_vec(), shaft: tail.to_vec() },
        Thermo(list()),
        Whisper(number % side, list()),
        Renban(list()),
        Palindrome(list()),
        Zipper(list()),
        Between(list()),
        RegionSum(cells.chunks(1 + number % 3).map(Vec::from).collect()),
        Entropic(list()),
        Quadruple(corner, digits.collect()),
        Clones(list()),
        Sandwich(number, edge),
        XSum(number, edge),
        Skyscraper(number % (side + 1), edge),
        ColumnIndex(a),
        RowIndex(a),
        Odd(a),
        Even(a),
        Unmarked(marks[cells.len() % 3], spared()),
        [FallingDiagonal, RisingDiagonal, Disjoint(shape), AntiKnight, AntiKing][number % 5]
            .clone(),
    ];
    kinds.extend(marks.map(|mark| Marked(mark, [a, b])));
    kinds
}

/// Whether a grid keeps a clue, by its specification alone.
fn keeps(grid: &Filled, clue: &Clue) -> bool {
    clue.ok(
        grid.shape(),
        &clue.cells(grid.shape()).into_iter().map(|cell| grid[cell]).collect_vec(),
    )
}

/// A clue of a random kind, on cells among these. It is true of `grid` if a few tries find one.
pub(crate) fn clue_for(g: &mut Gen, grid: &Filled, among: &[Cell]) -> Clue {
    let (shape, kind) = (grid.shape(), below(g, 1024));
    let attempts = (0..30).map(|_| {
        // A cell may come twice, as it does in a loop.
        let cells = (0..pick(g, 1..6)).map(|_| pick(g, among.iter().copied())).collect_vec();
        let sum = cells.iter().map(|&cell| grid[cell].get()).sum();
        let number = if one_in(g, 2) { sum } else { below(g, 2 * shape.side()) };
        let mut kinds = every_kind(shape, &cells, number);
        kinds.swap_remove(kind % kinds.len())
    });
    attempts.find_or_last(|clue| keeps(grid, clue)).expect("there were tries")
}

/// Clues, and a matrix with few enough classic solutions to list.
#[derive(Clone)]
pub struct Clued {
    pub clues: Vec<Clue>,
    pub marks: Marks,
}

impl Clued {
    /// The classic rules and the clues.
    pub fn rules(&self) -> Rules {
        Rules::new(self.marks.shape(), (Classic, self.clues.clone())).expect("the clues fit")
    }

    /// The classic solutions, by a solver that shares no code with the engine.
    pub fn classic(&self) -> Vec<Filled> {
        oracle::solutions(&self.marks, 2 * MOST).unwrap_or_default()
    }

    /// The specification: those that keep every clue.
    pub(crate) fn specified(&self) -> Vec<Filled> {
        let keeps_all = |grid: &Filled| self.clues.iter().all(|clue| keeps(grid, clue));
        self.classic().into_iter().filter(keeps_all).collect()
    }
}

impl Arbitrary for Clued {
    fn arbitrary(g: &mut Gen) -> Clued {
        let shape = shape_among(g, &[(2, 2), (3, 2), (2, 3), (3, 2), (4, 2), (3, 3)]);
        let (grid, order) = (Origin::new(g, shape).filled(), shuffled(g, shape.cells()));
        let with_blanks = |blanks: usize| {
            let is_blank = |cell| order[..blanks].contains(&cell);
            Matrix::from_fn(shape, |cell| {
                if is_blank(cell) { shape.digits() } else { Choices::only(grid[cell]) }
            })
        };
        let has_few_solutions = |&blanks: &usize| {
            oracle::solutions(&with_blanks(blanks), MOST).is_some_and(|found| found.len() < MOST)
        };
        let mut from_most = (0..=shape.area() * 3 / 4).rev().step_by(shape.side() / 2);
        let blanks = from_most.find(has_few_solutions).unwrap_or(0);
        // A clue on givens alone would have nothing to prune.
        let among = &order[..shape.area().min(blanks + 2)];
        let (tries, may_be_false) = (pick(g, 1..5), one_in(g, 6));
        let mut clues = Vec::new();
        for _ in 0..tries {
            let clue = clue_for(g, &grid, among);
            if may_be_false || keeps(&grid, &clue) {
                clues.push(clue);
            }
        }
        Clued { clues, marks: with_blanks(blanks) }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Clued>> {
        let Clued { clues, marks } = self.clone();
        let without =
            |at| Clued { clues: [&clues[..at], &clues[at + 1..]].concat(), marks: marks.clone() };
        let fewer = (0..clues.len()).map(without).collect_vec();
        let narrow = narrower(&marks).map(move |marks| Clued { clues: clues.clone(), marks });
        Box::new(fewer.into_iter().chain(narrow))
    }
}

impl Show for Clued {
    fn show(&self) -> String {
        format!("clues = {:?}\nm:\n{}", self.clues, self.marks.show())
    }
}

impl Input for Clued {
    fn solutions(&self) -> Option<usize> {
        Some(self.specified().len())
    }
}
