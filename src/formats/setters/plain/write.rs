//! From clues to clue lines.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Shape};
use pearl_solvers::rules::{Clue, Edge, Mark};

use super::words::direction;
use crate::Puzzle;
use crate::setters::geometry::{are_neighbours, layout, pieces, spared};

/// A line for each clue. First comes one for its boxes or regions, unless they are `drawn` or usual.
pub fn lines(puzzle: &Puzzle, drawn: bool) -> Vec<String> {
    let (shape, side) = (puzzle.shape, puzzle.shape.side());
    let frame = match &puzzle.regions {
        _ if drawn => None,
        Some(_) => Some(format!(
            "jigsaw {}",
            layout(puzzle).as_bytes().chunks(side).map(String::from_utf8_lossy).join(" ")
        )),
        None if shape.height() == 1 => Some("no-boxes".into()),
        None => (Shape::for_side(side) != Ok(shape)).then(|| format!("boxes {shape}")),
    };
    // Kinds that have one cell each share a line.
    let joined = |above: (String, String), below: (String, String)| match &*above.0 {
        "odd" | "even" | "column-index" | "row-index"
            if above.0 == below.0 && above.1.len() < 60 =>
        {
            Ok((above.0, format!("{} {}", above.1, below.1)))
        }
        _ => Err((above, below)),
    };
    let clues = puzzle.clues.iter().map(|clue| line(puzzle, clue)).coalesce(joined);
    frame
        .into_iter()
        .chain(clues.map(|(name, rest)| format!("{name} {rest}").trim_end().into()))
        .collect()
}

/// What a puzzle was taken to be, such as `a 9x9 with 4 givens, cage (27), anti-knight`.
pub fn summary(puzzle: &Puzzle) -> String {
    let (side, all) = (puzzle.shape.side(), puzzle.shape.digits());
    let givens = puzzle.cells.iter().filter(|cell| cell.len() == 1).count();
    let marked = puzzle.cells.iter().filter(|&&cell| cell != all).count()
        - givens.min(side * side * usize::from(side > 1));
    let mut parts = vec![format!("{givens} given{}", if givens == 1 { "" } else { "s" })];
    parts.extend((marked > 0).then(|| format!("pencil marks ({marked})")));
    let frame = lines(&puzzle.clone().with_clues([]), false).pop();
    parts.extend(frame.map(|it| if puzzle.regions.is_some() { "jigsaw".into() } else { it }));
    let names = puzzle.clues.iter().map(|clue| line(puzzle, clue).0).collect_vec();
    let counts = names.iter().counts();
    parts.extend(names.iter().unique().map(|name| match counts[name] {
        1 => name.clone(),
        count => format!("{name} ({count})"),
    }));
    format!("a {side}x{side} with {}", parts.join(", "))
}

/// What kind of clue it is, and the rest of its line.
fn line(puzzle: &Puzzle, clue: &Clue) -> (String, String) {
    use Clue::*;
    let shape = puzzle.shape;
    let list = |cells: &[Cell]| cells.iter().join(" ");
    let (name, rest) = match clue {
        // A cage of 0 would be read as one with no total.
        Cage(total @ 1.., cells) => ("cage", format!("{total} {}", list(cells))),
        LittleKiller(total, cells) if direction(shape, cells).is_some() => (
            "little-killer",
            format!("{total} {} {}", cells[0], direction(shape, cells).unwrap_or("")),
        ),
        Cage(total, cells) | Sum(total, cells) | LittleKiller(total, cells) => {
            ("sum", format!("{total} {}", list(cells)))
        }
        Region(cells) => ("region", list(cells)),
        Arrow { bulb, shaft } => ("arrow", format!("{} = {}", list(bulb), list(shaft))),
        Thermo(cells) => ("thermo", list(cells)),
        Whisper(gap, cells) => ("whisper", format!("{gap} {}", list(cells))),
        Renban(cells) => ("renban", list(cells)),
        Palindrome(cells) => ("palindrome", list(cells)),
        Zipper(cells) => ("zipper", list(cells)),
        Between(cells) => ("between", list(cells)),
        Entropic(cells) => ("entropic", list(cells)),
        Clones(cells) => ("clone", list(cells)),
        RegionSum(own) => (
            "region-sum",
            match &own[..] {
                _ if puzzle.has_regions()
                    && *own == pieces(&|it| puzzle.region_of(it), &own.concat()) =>
                {
                    list(&own.concat())
                }
                // It says nothing, and would say something if it were cut at the regions.
                [only] => format!("{0} / {0}", list(only)),
                _ => own.iter().map(|piece| list(piece)).join(" / "),
            },
        ),
        Marked(it, pair) => {
            (&*mark(*it), list(pair) + if are_neighbours(*pair) { "" } else { " apart" })
        }
        Unmarked(Mark::White(1), pairs) if pairs.is_empty() => ("non-consecutive", String::new()),
        Unmarked(it, pairs) if *pairs == spared(*it, &puzzle.clues) => {
            (&*format!("negative {}", mark(*it)), String::new())
        }
        Unmarked(it, pairs) => {
            let except = if pairs.is_empty() { "" } else { "except " };
            return (
                format!("never {}", mark(*it)),
                format!("{except}{}", pairs.iter().map(|it| list(it)).join(", ")),
            );
        }
        Quadruple(corner, digits) => {
            ("quadruple", format!("{corner} {}", digits.iter().map(|it| it.get()).join(" ")))
        }
        Sandwich(total, at) => ("sandwich", format!("{total} {}", edge(*at))),
        XSum(total, at) => ("x-sum", format!("{total} {}", edge(*at))),
        Skyscraper(seen, at) => ("skyscraper", format!("{seen} {}", edge(*at))),
        ColumnIndex(cell) => ("column-index", cell.to_string()),
        RowIndex(cell) => ("row-index", cell.to_string()),
        Odd(cell) => ("odd", cell.to_string()),
        Even(cell) => ("even", cell.to_string()),
        FallingDiagonal => ("diagonal falling", String::new()),
        RisingDiagonal => ("diagonal rising", String::new()),
        Disjoint(boxes) => (
            "disjoint",
            if *boxes == shape && shape.height() > 1 { String::new() } else { boxes.to_string() },
        ),
        AntiKnight => ("anti-knight", String::new()),
        AntiKing => ("anti-king", String::new()),
    };
    (name.into(), rest)
}

fn mark(mark: Mark) -> String {
    match mark {
        Mark::White(1) => "white".into(),
        Mark::White(difference) => format!("white {difference}"),
        Mark::Black(2) => "black".into(),
        Mark::Black(ratio) => format!("black {ratio}"),
        Mark::Total(10) => "x".into(),
        Mark::Total(5) => "v".into(),
        Mark::Total(total) => format!("total {total}"),
        Mark::Greater => "greater".into(),
    }
}

fn edge(edge: Edge) -> String {
    let (side, index) = match edge {
        Edge::Left(row) => ("left r", row),
        Edge::Right(row) => ("right r", row),
        Edge::Top(col) => ("top c", col),
        Edge::Bottom(col) => ("bottom c", col),
    };
    format!("{side}{}", index.saturating_add(1))
}
