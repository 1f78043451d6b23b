use std::fmt;

use pearl_derivation::grid::Cell;

use super::{Clue, Edge, Mark};

/// What messages call it, such as `the 10 cage at r1c1`.
impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Clue::*;
        let at = |cells: &[Cell]| cells.first().map_or(String::new(), |cell| format!(" at {cell}"));
        match self {
            Cage(total, cells) => write!(f, "the {total} cage{}", at(cells)),
            Region(cells) => write!(f, "the region{}", at(cells)),
            Sum(total, cells) => write!(f, "the sum of {total}{}", at(cells)),
            LittleKiller(total, cells) => write!(f, "the {total} little killer{}", at(cells)),
            Arrow { bulb, .. } => write!(f, "the arrow{}", at(bulb)),
            Thermo(line) => write!(f, "the thermometer{}", at(line)),
            Whisper(_, line) => write!(f, "the whisper line{}", at(line)),
            Renban(line) => write!(f, "the renban line{}", at(line)),
            Palindrome(line) => write!(f, "the palindrome{}", at(line)),
            Zipper(line) => write!(f, "the zipper line{}", at(line)),
            Between(line) => write!(f, "the between line{}", at(line)),
            RegionSum(pieces) => write!(f, "the region sum line{}", at(&pieces.concat())),
            Entropic(line) => write!(f, "the entropic line{}", at(line)),
            Marked(mark, [a, b]) => write!(f, "the {mark} between {a} and {b}"),
            Unmarked(mark, _) => write!(f, "the rule that every {mark} is given"),
            Quadruple(corner, _) => write!(f, "the quadruple at {corner}"),
            Clones(cells) => write!(f, "the clone{}", at(cells)),
            Sandwich(total, edge) => write!(f, "the {total} sandwich {edge}"),
            XSum(total, edge) => write!(f, "the {total} X-sum {edge}"),
            Skyscraper(seen, edge) => write!(f, "the {seen} skyscraper clue {edge}"),
            ColumnIndex(cell) => write!(f, "the column indexer at {cell}"),
            RowIndex(cell) => write!(f, "the row indexer at {cell}"),
            Odd(cell) => write!(f, "the odd cell {cell}"),
            Even(cell) => write!(f, "the even cell {cell}"),
            FallingDiagonal => f.write_str("the falling diagonal"),
            RisingDiagonal => f.write_str("the rising diagonal"),
            Disjoint(_) => f.write_str("the disjoint groups rule"),
            AntiKnight => f.write_str("the anti-knight rule"),
            AntiKing => f.write_str("the anti-king rule"),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mark::White(1) => f.write_str("white dot"),
            Mark::White(difference) => write!(f, "white dot of {difference}"),
            Mark::Black(2) => f.write_str("black dot"),
            Mark::Black(ratio) => write!(f, "black dot of {ratio}"),
            Mark::Total(10) => f.write_str("X"),
            Mark::Total(5) => f.write_str("V"),
            Mark::Total(total) => write!(f, "total of {total}"),
            Mark::Greater => f.write_str("inequality"),
        }
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, index) = match *self {
            Edge::Left(row) => ("left of row", row),
            Edge::Right(row) => ("right of row", row),
            Edge::Top(col) => ("above column", col),
            Edge::Bottom(col) => ("below column", col),
        };
        write!(f, "{words} {}", index.saturating_add(1))
    }
}
