//! Setters' clues, swept over the side, the number of clues and the share of cells that are given.
//!
//! The clues and givens are read off a filled grid, so there is a solution. Each case also comes with
//! its first row cut into cages that total one too few, so that there is none.

use std::time::{Duration, Instant};

use itertools::{Itertools, iproduct};
use sudoku_pearl::rules::{Classic, Clue, Edge, Rules};
use sudoku_pearl::{Cell, Digit, Matrix, Shape, Solver, choices};

use super::Dice;

const BOXES: [(usize, usize); 6] = [(3, 3), (4, 3), (4, 4), (5, 4), (5, 5), (8, 4)];
const CLUES: [usize; 3] = [1, 4, 16];
const PERCENT_GIVEN: [usize; 2] = [0, 15];

/// A case that has taken this long counts as undecided.
const PATIENCE: Duration = Duration::from_secs(2);

type Filled = Matrix<usize>;

/// Makes a clue that a filled grid keeps.
type Kind = fn(&mut Dice, &Filled) -> Clue;

const KINDS: [(&str, Kind); 6] = [
    ("cage", cage),
    ("little killer", little_killer),
    ("x-sum", x_sum),
    ("sandwich", sandwich),
    ("skyscraper", skyscraper),
    ("thermo", thermo),
];

/// Each row is the one above, shifted, and the digits are shuffled.
fn filled(dice: &mut Dice, shape: Shape) -> Filled {
    let (side, height) = (shape.side(), shape.height());
    let digits = (1..=side).sorted_by_cached_key(|_| dice.below(usize::MAX)).collect_vec();
    let shift = |row: usize| row % height * shape.width() + row / height;
    Matrix::from_fn(shape, |cell| digits[(shift(cell.row) + cell.col) % side])
}

fn total(grid: &Filled, cells: &[Cell]) -> usize {
    cells.iter().map(|&cell| grid[cell]).sum()
}

/// A row or a column, from its top or left edge.
fn line(dice: &mut Dice, grid: &Filled) -> (Edge, Vec<Cell>) {
    let (side, at) = (grid.shape().side(), dice.below(grid.shape().side()));
    match dice.below(2) {
        0 => (Edge::Left(at), (0..side).map(|col| Cell::new(at, col)).collect()),
        _ => (Edge::Top(at), (0..side).map(|row| Cell::new(row, at)).collect()),
    }
}

/// Some cells of a line, up to half of it.
fn stretch(dice: &mut Dice, grid: &Filled) -> Vec<Cell> {
    let (_, cells) = line(dice, grid);
    let length = 2 + dice.below(cells.len() / 2 - 1);
    cells[dice.below(cells.len() - length)..][..length].to_vec()
}

fn cage(dice: &mut Dice, grid: &Filled) -> Clue {
    let cells = stretch(dice, grid);
    Clue::Cage(total(grid, &cells), cells)
}

fn thermo(dice: &mut Dice, grid: &Filled) -> Clue {
    Clue::Thermo(stretch(dice, grid).into_iter().sorted_by_key(|&cell| grid[cell]).collect())
}

fn little_killer(dice: &mut Dice, grid: &Filled) -> Clue {
    let (side, from) = (grid.shape().side(), dice.below(grid.shape().side() - 1));
    let cells = (from..side).map(|col| Cell::new(col - from, col)).collect_vec();
    Clue::LittleKiller(total(grid, &cells), cells)
}

fn x_sum(dice: &mut Dice, grid: &Filled) -> Clue {
    let (edge, cells) = line(dice, grid);
    Clue::XSum(total(grid, &cells[..grid[cells[0]]]), edge)
}

fn sandwich(dice: &mut Dice, grid: &Filled) -> Clue {
    let (edge, cells) = line(dice, grid);
    let crusts = cells.iter().positions(|&cell| [1, cells.len()].contains(&grid[cell]));
    let (first, last) = crusts.collect_tuple().expect("a line has each digit once");
    Clue::Sandwich(total(grid, &cells[first + 1..last]), edge)
}

fn skyscraper(dice: &mut Dice, grid: &Filled) -> Clue {
    let (edge, cells) = line(dice, grid);
    let tallest = |seen: &mut usize, &cell: &Cell| {
        *seen = grid[cell].max(*seen);
        Some(*seen)
    };
    Clue::Skyscraper(cells.iter().scan(0, tallest).dedup().count(), edge)
}

/// Two cages that cover the first row, and total one too few.
fn impossible(grid: &Filled) -> [Clue; 2] {
    let row = (0..grid.shape().side()).map(|col| Cell::new(0, col)).collect_vec();
    let (left, right) = row.split_at(row.len() / 2);
    [Clue::Cage(total(grid, left) - 1, left.into()), Clue::Cage(total(grid, right), right.into())]
}

/// The time to prepare the rules and find two solutions or none, unless that tries the patience.
fn time(shape: Shape, kind: Kind, count: usize, given: usize, spoilt: bool) -> Option<Duration> {
    let mut dice = Dice::new((shape.side() * 1000 + count * 20 + given) as u64);
    let grid = filled(&mut dice, shape);
    let mut clues = (0..count).map(|_| kind(&mut dice, &grid)).collect_vec();
    clues.extend(spoilt.then(|| impossible(&grid)).into_iter().flatten());
    let kept = |&digit: &usize| Digit::new(digit).filter(|_| dice.below(100) < given);
    let givens = Matrix::from_cells(shape, &grid.cells().map(kept).collect_vec());
    let start = Instant::now();
    let rules = Rules::new(shape, (Classic, clues)).expect("the clues lie inside the grid");
    let visits = Solver::Groups.visits(&rules, &choices(&givens)).expect("it takes any rules");
    let patient = visits.take_while(|_| start.elapsed() < PATIENCE);
    let found = patient.filter_map(|visit| visit.answer()).take(2).count();
    let time = Some(start.elapsed()).filter(|&time| time < PATIENCE)?;
    assert_eq!(found == 0, spoilt, "a wrong verdict");
    Some(time)
}

/// For each kind and side, the slowest case that was decided, and how many were not.
pub fn sweep() {
    let shapes = BOXES.map(|(width, height)| Shape::new(width, height).expect("up to 32"));
    println!("{:13}{}", "side", shapes.iter().map(|it| format!("{:>14}", it.side())).join(""));
    for (name, kind) in KINDS {
        let worst = |shape| {
            let cases = iproduct!(CLUES, PERCENT_GIVEN, [false, true]);
            let times = cases.map(|(count, given, spoilt)| time(shape, kind, count, given, spoilt));
            let times = times.collect_vec();
            let slowest = times.iter().flatten().max().map_or(0, Duration::as_millis);
            format!("{slowest:>7} ms +{:<2}", times.iter().filter(|time| time.is_none()).count())
        };
        println!("{name:13}{}", shapes.map(worst).concat());
    }
}
