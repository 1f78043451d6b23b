//! Where the first grid ends, in a stack of rows and rules. It has as many rows as a row has cells, and
//! never takes a row from the grid after it.

use itertools::Itertools;

use super::rows::{bands, rows_of, without_doubt};
use crate::read::block::{Block, Body, Kind, TextRow, usual_width};
use crate::read::error::{Cause, ReadError};
use crate::read::options::{Form, ReadOptions};
use crate::read::span::{Span, Text};
use crate::read::words::is_tiny;

const DROPPED: &str = "a row that was empty or only counted was taken for a separator or a heading; --form rows keeps it";

const UNEVEN: &str = "rows that an empty line cuts unevenly were taken for one grid";

/// Lines that have enough rows for a grid.
pub struct Stack<'a> {
    text: &'a Text,
    options: ReadOptions,
    lines: &'a [TextRow],
    rows: Vec<TextRow>,
    side: usize,
}

/// What the rows at the top are.
enum Top {
    /// The next lines may change the answer.
    Undecided,
    Grid(Vec<TextRow>),
    Refused(Cause),
}

/// How many lines the first grid takes, and what it is. A grid of nothing but separators is nothing.
pub struct Cut {
    pub lines: usize,
    pub found: Option<Result<Block, ReadError>>,
}

impl<'a> Stack<'a> {
    pub fn new(text: &'a Text, options: ReadOptions, lines: &'a [TextRow]) -> Option<Stack<'a>> {
        let filled = |row: &TextRow| row.cells.iter().filter(|cell| !cell.is_empty()).count();
        let narrowest = lines.iter().map(filled).min()?;
        let rows = (lines.len() >= narrowest.max(4)).then(|| rows_of(text, lines))?;
        let side = usual_width(&rows);
        (4..=rows.len()).contains(&side).then_some(Stack { text, options, lines, rows, side })
    }

    /// `None` if the first grid is not yet certain.
    pub fn cut(&self, ended: bool) -> Option<Cut> {
        let (last, chosen) = match self.top(ended) {
            Top::Undecided => return None,
            Top::Grid(rows) => (rows.last()?.span, Ok(rows)),
            Top::Refused(cause) => (self.rows.last()?.span, Err(cause.on(self.rows[0].span))),
        };
        let taken = self.line_of(last)? + 1;
        let is_frame =
            |line: &TextRow| line.gap == 0 && self.rows.iter().all(|row| row.span != line.span);
        let lines = taken + usize::from(self.lines.get(taken).is_some_and(is_frame));
        let block = |chosen: Vec<TextRow>| {
            let dropped = self.rows.iter().take_while(|row| row.span.start <= last.start).count()
                > chosen.len();
            let uneven = (!bands(&chosen).iter().all_equal()).then_some(UNEVEN);
            let is_nothing = chosen.iter().all(|row| row.kind == Kind::Bare);
            (!is_nothing).then(|| Block {
                notice: dropped.then_some(DROPPED).or(uneven),
                ..grid(&self.lines[..lines], chosen)
            })
        };
        Some(Cut { lines, found: chosen.map(block).transpose() })
    }

    fn top(&self, ended: bool) -> Top {
        let (rows, side, bands) = (&self.rows, self.side, bands(&self.rows));
        let doubtful = !self.options.typed && rows[..side].iter().any(TextRow::is_doubtful);
        let is_uneven = !bands.iter().all_equal()
            && !doubtful
            && !rows.iter().all(|row| may_be_tiny(self.text, self.options, row));
        match bands[..] {
            _ if self.is_samurai() && rows.len() < 21 && !ended => Top::Undecided,
            _ if self.is_samurai() => Top::Refused(Cause::Samurai),
            _ if self.is_wordoku() && rows.len() == side && !ended => Top::Undecided,
            _ if self.is_wordoku() => Top::Refused(Cause::Format(
                "the letters of a Wordoku are not read; write digits for them",
            )),
            // The stray rows above a whole grid are one puzzle, and that grid is another.
            [_, .., last] if last == side => Top::Grid(rows[..rows.len() - side].to_vec()),
            _ if is_uneven && !ended => Top::Undecided,
            _ if is_uneven && rows.len() == side => Top::Grid(rows.clone()),
            _ if is_uneven => Top::Refused(Cause::UnevenBands),
            _ if !ended && (self.awaits_its_frame() || doubtful && rows.len() < 2 * side + 2) => {
                Top::Undecided
            }
            _ if doubtful => {
                without_doubt(self.text, rows, side, ended).map_or_else(Top::Refused, Top::Grid)
            }
            _ if self.overflows_its_frame() => Top::Undecided,
            _ => Top::Grid(rows[..side].to_vec()),
        }
    }

    /// Two grids side by side for six rows, and then the third between them.
    fn is_samurai(&self) -> bool {
        self.rows.iter().map(TextRow::width).take(7).eq([18, 18, 18, 18, 18, 18, 21])
    }

    /// The first row is an alphabet of its own, and not A, B, C.
    fn is_wordoku(&self) -> bool {
        let mut words = self.rows[0].cells.iter().map(|&cell| self.text.of(cell));
        let are_letters =
            words.clone().all(|word| word.len() == 1 && word.starts_with(char::is_alphabetic));
        let is_early = |word: &str| word.chars().all(|c| c.is_digit(10 + self.side as u32));
        self.side <= 9
            && self.rows[0].kind == Kind::Cells
            && are_letters
            && !words.clone().all(is_early)
            && words.all_unique()
    }

    /// The lines of the first and the last row, if there is a rule above the first.
    fn framed(&self) -> Option<(usize, usize)> {
        let top = self.line_of(self.rows[0].span).filter(|&top| top > 0)?;
        Some((top, self.line_of(self.rows[self.side - 1].span)?))
    }

    fn awaits_its_frame(&self) -> bool {
        self.rows.len() == self.side
            && self.framed().is_some_and(|(_, bottom)| bottom + 1 == self.lines.len())
    }

    /// In a frame with rules inside it, a row where the bottom should be is one too many.
    fn overflows_its_frame(&self) -> bool {
        self.framed().zip(self.rows.get(self.side)).is_some_and(|((top, bottom), next)| {
            bottom - top >= self.side
                && next.gap == 0
                && self.line_of(next.span) == Some(bottom + 1)
        })
    }

    fn line_of(&self, row: Span) -> Option<usize> {
        self.lines.iter().position(|line| line.span == row)
    }
}

/// Whether sixteen cells may be a whole 4x4, and not a row of a 16x16.
pub(crate) fn may_be_tiny(text: &Text, options: ReadOptions, row: &TextRow) -> bool {
    let is_allowed =
        options.form != Some(Form::Rows) && options.shape.is_none_or(|it| it.side() == 4);
    let is_cell = |cell: &str| is_tiny(cell) && (cell.chars().count() < 2 || cell == "-1");
    is_allowed && row.width() == 16 && row.cells.iter().all(|&cell| is_cell(text.of(cell)))
}

/// The block of these lines, of which those that are not `rows` are rules.
pub fn grid(lines: &[TextRow], rows: Vec<TextRow>) -> Block {
    let is_row = |span: &Span| rows.iter().any(|row| row.span == *span);
    let rules = lines.iter().map(|line| line.span).filter(|span| !is_row(span)).collect();
    Block::new(lines[0].span.through(lines[lines.len() - 1].span), Body::Rows(rows, rules))
}
