//! Where one puzzle of `pearl cover sudoku` ends and the next begins.

use itertools::Itertools;
use pearl_derivation::grid::Shape;

use super::Numbered;
use super::picture::{is_cell, is_label};

/// Far more text than a drawing of the largest grid needs.
const LONGEST_PICTURE: usize = 1 << 20;

/// Each puzzle's lines, with the number of the first. One that is too long loses its end.
///
/// An empty line ends a puzzle. So does a line of white space, unless the grid has more to come:
/// there it is floor, between two bands or inside a region.
pub fn paragraphs(
    lines: impl Iterator<Item = Numbered>,
    one_a_line: bool,
) -> impl Iterator<Item = Numbered<Vec<String>>> {
    lines.batching(move |lines| {
        let (line, first) = lines.find(|(_, text)| !text.trim().is_empty())?;
        let rest = lines.take(if one_a_line { 0 } else { usize::MAX }).map(|(_, text)| text);
        let (mut kept, mut extent) = (Vec::new(), Extent::default());
        for text in [first].into_iter().chain(rest) {
            if text.is_empty() || (text.trim().is_empty() && extent.is_whole()) {
                break;
            }
            let has_room = extent.bytes < LONGEST_PICTURE;
            extent = extent.with(&text);
            kept.extend(has_room.then_some(text));
        }
        Some((line, kept))
    })
}

/// How much of a puzzle has been read.
#[derive(Clone, Copy, Default)]
struct Extent {
    bytes: usize,
    cells: usize,
    /// The lines that have cells, and the most that one has.
    rows: usize,
    width: usize,
    /// Some line has a label twice, so it holds more than one row.
    repeats: bool,
}

impl Extent {
    fn with(self, line: &str) -> Extent {
        let cells = line.chars().filter(|&c| is_cell(c)).count();
        Extent {
            bytes: self.bytes + line.len(),
            cells: self.cells + cells,
            rows: self.rows + usize::from(cells > 0),
            width: self.width.max(cells),
            repeats: self.repeats || !line.chars().filter(|&c| is_label(c)).all_unique(),
        }
    }

    /// A square number of cells is not enough: the first band of a 16x16 has 64.
    fn is_whole(self) -> bool {
        let longer_than_any_row = Shape::new(self.width, 1).is_err();
        match self.width {
            0 | 1 => false,
            width => {
                let is_square = self.cells.isqrt().pow(2) == self.cells;
                self.rows >= width || longer_than_any_row || (self.repeats && is_square)
            }
        }
    }
}
