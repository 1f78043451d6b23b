//! Writing ISS's text, or saying what it has no words for.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Shape};
use pearl_solvers::rules::{Clue, Edge, Mark};

use super::items::little_killer;
use super::read::{LARGEST_SIDE, parity, replaces};
use crate::Puzzle;
use crate::setters::geometry::{are_neighbours, layout, pieces, spared, usual_shape};

/// What Interactive Sudoku Solver's text cannot say of a puzzle. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("ISS's text cannot hold {0}")]
pub struct IssError(String);

/// One line. It always starts with the `Shape`, which parts it from a puzzle on the line above.
pub fn write(puzzle: &Puzzle) -> Result<String, IssError> {
    let (shape, side) = (puzzle.shape, puzzle.shape.side());
    if side > LARGEST_SIDE {
        return Err(IssError(format!("a grid larger than {LARGEST_SIDE}x{LARGEST_SIDE}")));
    }
    let mut items = vec![format!("Shape~{side}x{side}")];
    if puzzle.regions.is_some() || usual_shape(side) != Ok(shape) {
        items.push("NoBoxes".into());
        items.extend(puzzle.has_regions().then(|| format!("Jigsaw~{}", layout(puzzle))));
    }
    let open = shape.cells().zip(&puzzle.cells).filter(|(_, choices)| **choices != shape.digits());
    items
        .extend(Some(open.map(|(cell, &it)| given(cell, it)).join("")).filter(|it| !it.is_empty()));
    for (at, clue) in puzzle.clues.iter().enumerate() {
        let is_lost = puzzle.clues[..at].iter().any(|it| it != clue && replaces(clue, it));
        let item = match clue {
            Clue::LittleKiller(total, line) if is_lost => {
                item(puzzle, &Clue::Sum(*total, line.clone()))
            }
            _ if is_lost => return Err(IssError(format!("{clue} beside another in its place"))),
            _ => item(puzzle, clue),
        };
        let is_inside = clue.cells(shape).iter().all(|&cell| shape.contains(cell));
        items.push(item.filter(|_| is_inside).ok_or_else(|| IssError(clue.to_string()))?);
    }
    Ok(items.iter().filter(|it| !it.is_empty()).unique().map(|it| format!(".{it}")).join(""))
}

/// A clue's item, which is empty if the clue says nothing.
fn item(puzzle: &Puzzle, clue: &Clue) -> Option<String> {
    use Clue::*;
    let shape = puzzle.shape;
    let head = match clue {
        Cage(0, _) => "Sum~0".into(),
        Cage(total, _) => format!("Cage~{total}"),
        Region(_) => "AllDifferent".into(),
        LittleKiller(total, line) if start_of(shape, line).is_some() => {
            return Some(format!("LittleKiller~{total}{}", cell(start_of(shape, line)?)));
        }
        Sum(total, _) | LittleKiller(total, _) => format!("Sum~{total}"),
        Arrow { bulb, shaft } if !shaft.is_empty() && bulb.is_sorted() => match bulb.len() {
            1 => "Arrow".into(),
            size @ (2 | 3) if shape.side() <= 9 => format!("PillArrow~{size}"),
            _ => return None,
        },
        Thermo(_) => "Thermo".into(),
        Whisper(gap, _) => format!("Whisper~{gap}"),
        Renban(line) if line.iter().all_unique() => "Renban".into(),
        Palindrome(_) => "Palindrome".into(),
        Zipper(_) => "Zipper".into(),
        Between(line) if line.len() < 3 => return Some(String::new()),
        Between(_) => "Between".into(),
        RegionSum(own)
            if puzzle.has_regions()
                && *own == pieces(&|it| puzzle.region_of(it), &own.concat()) =>
        {
            "RegionSumLine".into()
        }
        Entropic(_) if shape.side() == 9 => "Entropic".into(),
        Marked(mark, pair) => match (mark, are_neighbours(*pair)) {
            (Mark::White(1), true) => "WhiteDot".into(),
            (Mark::Black(2), true) => "BlackDot".into(),
            (Mark::Total(10), true) => "X".into(),
            (Mark::Total(5), true) => "V".into(),
            (Mark::Greater, true) => "GreaterThan".into(),
            (Mark::Total(total), _) => format!("Sum~{total}"),
            (Mark::Greater, false) if pair[0] != pair[1] => {
                return Some(format!("Thermo{}{}", cell(pair[1]), cell(pair[0])));
            }
            _ => return None,
        },
        Clones(cells) => format!("SameValues~{}", cells.len()),
        _ => String::new(),
    };
    let cells = clue.cells(shape);
    if !head.is_empty() {
        return (!cells.is_empty()).then(|| head + &cells.into_iter().map(cell).join(""));
    }
    Some(match *clue {
        Unmarked(mark, ref pairs) => negative(mark, pairs, &puzzle.clues)?.into(),
        Quadruple(corner, ref digits) if (1..=4).contains(&digits.len()) => {
            format!("Quad{}~{}", cell(corner), digits.iter().map(|it| it.get()).join("~"))
        }
        Sandwich(total, edge) => format!("Sandwich~{total}~{}", line(edge)),
        XSum(total, edge) => format!("XSum~{}", ends(total, edge)),
        Skyscraper(seen, edge) => format!("Skyscraper~{}", ends(seen, edge)),
        ColumnIndex(at) => format!("Indexing~C{}", cell(at)),
        RowIndex(at) => format!("Indexing~R{}", cell(at)),
        Odd(at) => given(at, parity(shape, 1)),
        Even(at) => given(at, parity(shape, 0)),
        FallingDiagonal => "Diagonal~-1".into(),
        RisingDiagonal => "Diagonal~1".into(),
        Disjoint(boxes) if Shape::for_side(shape.side()) == Ok(boxes) => "DisjointSets".into(),
        AntiKnight => "AntiKnight".into(),
        AntiKing => "AntiKing".into(),
        _ => return None,
    })
}

/// ISS's negative rules ban two marks at once, and spare just the pairs that bear one.
fn negative(mark: Mark, pairs: &[[Cell; 2]], clues: &[Clue]) -> Option<&'static str> {
    let (name, other) = match mark {
        Mark::White(1) => ("StrictKropki", Mark::Black(2)),
        Mark::Black(2) => ("StrictKropki", Mark::White(1)),
        Mark::Total(10) => ("StrictXV", Mark::Total(5)),
        Mark::Total(5) => ("StrictXV", Mark::Total(10)),
        _ => return None,
    };
    let is_written = |clue: &&Clue| matches!(**clue, Clue::Marked(it, pair) if (it == mark || it == other) && are_neighbours(pair));
    let marked = spared(mark, &clues.iter().filter(is_written).cloned().collect_vec());
    let is_strict = pairs == marked && clues.contains(&Clue::Unmarked(other, marked));
    let is_everywhere = mark == Mark::White(1) && pairs.is_empty();
    is_strict.then_some(name).or(is_everywhere.then_some("AntiConsecutive"))
}

/// The end of a diagonal by which ISS knows it.
fn start_of(shape: Shape, line: &[Cell]) -> Option<Cell> {
    let is_start = |end: &Cell| {
        little_killer(shape, *end).is_some_and(|own| own == line || own.iter().rev().eq(line))
    };
    [*line.first()?, *line.last()?].into_iter().find(is_start)
}

fn cell(cell: Cell) -> String {
    let place = |index: usize| char::from_digit(index as u32 % 35 + 1, 36).unwrap_or('0');
    format!("~R{}C{}", place(cell.row), place(cell.col))
}

/// Givens for one cell intersect, which is the only way to leave it no choice.
fn given(at: Cell, choices: Choices) -> String {
    match choices.into_iter().map(|digit| digit.get()).join("_") {
        none if none.is_empty() => format!("{0}_1{0}_2", cell(at)),
        digits => format!("{}_{digits}", cell(at)),
    }
}

fn line(edge: Edge) -> String {
    match edge {
        Edge::Left(row) | Edge::Right(row) => format!("R{}", row.saturating_add(1)),
        Edge::Top(col) | Edge::Bottom(col) => format!("C{}", col.saturating_add(1)),
    }
}

fn ends(value: usize, edge: Edge) -> String {
    match edge {
        Edge::Left(_) | Edge::Top(_) => format!("{}~{value}~", line(edge)),
        Edge::Right(_) | Edge::Bottom(_) => format!("{}~~{value}", line(edge)),
    }
}
