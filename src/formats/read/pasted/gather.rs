//! Collecting rows into blocks, one for each puzzle.

use itertools::Itertools;
use pearl_derivation::grid::Shape;

use super::classify::Line;
use super::rows::{bands, rows_of, without_margin};
use super::stack::{Stack, grid, may_be_tiny};
use crate::read::block::{Block, Body, Kind, TextRow, usual_width};
use crate::read::error::{Cause, ReadError};
use crate::read::options::{Form, ReadOptions};
use crate::read::span::Text;

type Found = Vec<Result<Block, ReadError>>;

/// More lines than any one puzzle has: a triple for each cell of the largest grid twice over, or each
/// of its rows among rules.
const MOST_TRIPLES: usize = 2 * Shape::MAX_SIDE.pow(2);
const MOST_ROWS: usize = 8 * Shape::MAX_SIDE;

pub struct Gatherer {
    options: ReadOptions,
    state: State,
    /// The empty lines since the last line of cells.
    gap: usize,
    /// Whether any line of cells has come yet. Only the first can be a count of thousands.
    pub started: bool,
}

/// What has come since the last puzzle.
#[derive(Default)]
enum State {
    #[default]
    Nothing,
    /// One line, which may be a title such as `1.` or `9x9`, or the first of a grid.
    Lone(TextRow),
    Rows(Vec<TextRow>),
    Triples(Vec<TextRow>),
}

impl State {
    fn lines(&self) -> &[TextRow] {
        match self {
            State::Nothing => &[],
            State::Lone(row) => std::slice::from_ref(row),
            State::Rows(rows) | State::Triples(rows) => rows,
        }
    }

    fn of(mut lines: Vec<TextRow>) -> State {
        match lines.first().map(|row| row.kind) {
            None => State::Nothing,
            Some(Kind::Triple) => State::Triples(lines),
            Some(_) if lines.len() == 1 => State::Lone(lines.remove(0)),
            Some(_) => State::Rows(lines),
        }
    }
}

impl Gatherer {
    pub fn new(options: ReadOptions) -> Gatherer {
        Gatherer { options, state: State::Nothing, gap: 0, started: false }
    }

    /// The earliest offset whose text is still needed.
    pub(crate) fn oldest(&self) -> Option<usize> {
        self.state.lines().first().map(|row| row.span.start)
    }

    /// The one line that it holds, if that would be passed over as a title or a count.
    pub fn title(&self, text: &Text) -> Option<&TextRow> {
        let State::Lone(row) = &self.state else { return None };
        let is_passed_over =
            |it: &TextRow| it.kind == Kind::Number || it.kind == Kind::Cells && is_title(text, it);
        rows_of(text, self.state.lines()).iter().any(is_passed_over).then_some(row)
    }

    pub fn abandon(&mut self) -> Option<ReadError> {
        let first = std::mem::take(&mut self.state).lines().first()?.span;
        Some(Cause::LongPuzzle.on(first))
    }

    /// The puzzles that this line completes.
    pub fn take(&mut self, text: &Text, line: Line) -> Found {
        let found = match line {
            Line::Ignored => vec![],
            Line::Empty => {
                self.gap += 1;
                let ends = self.options.typed && matches!(self.state, State::Triples(_));
                if ends { self.close(text) } else { vec![] }
            }
            Line::Prose => self.close(text),
            Line::Row(row) if self.is_whole_puzzle(text, &row) => {
                self.close_with(text, Ok(Block::line(row)))
            }
            Line::Row(row) => self.add(text, row),
            Line::Block(block) => self.close_with(text, Ok(block)),
            Line::Damaged(error) => self.close_with(text, Err(error)),
        };
        found.into_iter().flat_map(|found| self.unpacked(text, found)).collect()
    }

    fn is_whole_puzzle(&self, text: &Text, row: &TextRow) -> bool {
        let asked = self.options.form == Some(Form::Lines);
        let fits = self.options.shape.is_some_and(|shape| shape.area() == row.width());
        let typed = self.options.typed
            && matches!(self.state, State::Nothing)
            && may_be_tiny(text, self.options, row);
        (asked && row.kind == Kind::Cells) || (fits && row.kind != Kind::Rule) || typed
    }

    /// A block of rows that may be 4x4s is so many puzzles. A few damaged ones do not change that.
    fn unpacked(&self, text: &Text, found: Result<Block, ReadError>) -> Found {
        let Ok(Block { body: Body::Rows(rows, _), .. }) = &found else { return vec![found] };
        let tiny = rows.iter().filter(|row| may_be_tiny(text, self.options, row)).collect_vec();
        let repeats = |row: &&&TextRow| {
            let cells = row.cells.iter().map(|&cell| text.of(cell));
            !cells.filter(|cell| matches!(*cell, "1" | "2" | "3" | "4")).all_unique()
        };
        let no_large_grid = || rows.len() < 12 || tiny.iter().filter(repeats).count() > 1;
        match tiny.len() == rows.len() || 2 * tiny.len() >= rows.len() && no_large_grid() {
            true => rows.iter().cloned().map(Block::line).map(Ok).collect(),
            false => vec![found],
        }
    }

    fn add(&mut self, text: &Text, mut next: TextRow) -> Found {
        next.gap = std::mem::take(&mut self.gap);
        let is_late_number =
            std::mem::replace(&mut self.started, true) && next.kind == Kind::Number;
        let is_kept = self.options.form == Some(Form::Rows) && next.is_doubtful();
        if (is_kept || is_late_number) && next.width() >= 4 {
            next.kind = Kind::Cells;
        }
        let mut found = match &mut self.state {
            State::Nothing => vec![],
            State::Triples(rows) if rows.len() >= MOST_TRIPLES => self.close(text),
            State::Triples(rows) if next.kind == Kind::Triple => {
                repeated_triples(text, rows, &next)
            }
            State::Triples(rows) if rows.len() == 1 && heads(text, &rows[0], &next) => {
                self.state = State::Nothing;
                vec![]
            }
            State::Triples(_) if next.gap > 0 => self.close(text),
            State::Triples(_) => vec![],
            // If it was a row after all, its grid will be found short.
            State::Lone(first) if heads(text, first, &next) => {
                self.state = State::Nothing;
                vec![]
            }
            state => {
                if ends_before(text, state.lines(), &next) {
                    self.close(text)
                } else {
                    vec![]
                }
            }
        };
        self.state = match std::mem::take(&mut self.state) {
            State::Nothing => State::of(vec![next]),
            State::Lone(first) => State::Rows(vec![first, next]),
            State::Rows(mut lines) | State::Triples(mut lines) => {
                lines.push(next);
                State::of(lines)
            }
        };
        found.extend(self.whole_grids(text, false));
        found
    }

    /// Takes from the rows each grid that is certainly complete.
    fn whole_grids(&mut self, text: &Text, ended: bool) -> Found {
        let mut found = Vec::new();
        while let State::Rows(lines) = &mut self.state
            && let Some(cut) = Stack::new(text, self.options, lines).and_then(|it| it.cut(ended))
        {
            found.extend(cut.found);
            self.state = State::of(lines.split_off(cut.lines));
        }
        found
    }

    fn close_with(&mut self, text: &Text, last: Result<Block, ReadError>) -> Found {
        self.started = true;
        self.close(text).into_iter().chain([last]).collect()
    }

    /// Nothing more will join these lines.
    fn close(&mut self, text: &Text) -> Found {
        let grids = self.whole_grids(text, true);
        let rest = match std::mem::take(&mut self.state) {
            State::Triples(rows) => vec![triples(rows)],
            state => self.remains(text, state.lines()),
        };
        grids.into_iter().chain(rest.into_iter().map(Ok)).collect()
    }

    /// Lines that make no whole grid are nothing, or puzzles that were cut short, or one damaged grid.
    fn remains(&self, text: &Text, lines: &[TextRow]) -> Vec<Block> {
        let rows = rows_of(text, lines);
        let may_be_lines =
            self.options.form != Some(Form::Rows) && rows.iter().all(|row| row.width() > 9);
        match &rows[..] {
            [only] if is_title(text, only) => vec![],
            _ if rows.iter().all(TextRow::is_doubtful) => vec![],
            [_] | [_, _] | [_, _, _] if may_be_lines => rows.into_iter().map(Block::line).collect(),
            _ => vec![grid(lines, without_margin(rows))],
        }
    }
}

/// `.2.` and `5..` are too short for a row as well, but unlike any title.
fn is_title(text: &Text, row: &TextRow) -> bool {
    row.width() < 4 && !is_cut_line(text, row)
}

fn is_cut_line(text: &Text, row: &TextRow) -> bool {
    let line = text.of(row.span).trim();
    row.width() < 4 && (line.starts_with('.') || line.ends_with(".."))
}

/// Whether `first` is a title over `next`.
fn heads(text: &Text, first: &TextRow, next: &TextRow) -> bool {
    first.kind != Kind::Rule
        && !is_cut_line(text, first)
        && 2 * first.width() <= next.width()
        && first.width() < 4 + usize::from(next.gap == 0)
}

/// Whether `next` cannot be part of the same grid as these lines.
fn ends_before(text: &Text, lines: &[TextRow], next: &TextRow) -> bool {
    let rows = rows_of(text, lines);
    let (width, bands) = (usual_width(&rows), bands(&rows));
    match (lines[lines.len() - 1].kind, next.kind) {
        _ if lines.len() >= MOST_ROWS => true,
        (Kind::Rule, Kind::Rule) => true,
        // A full frame has closed, and what follows is not even a damaged row of it.
        (Kind::Rule, _) if rows.len() == width && width >= 4 && next.width() > width + 2 => true,
        _ if rows.is_empty() => next.gap > 0,
        (Kind::Number, _) if lines.len() == 1 => next.width() != width || next.kind == Kind::Triple,
        _ if next.gap == 0 => false,
        // After an empty line comes another band only if there is room for one like the others.
        _ => {
            let first_gap = lines[1..].iter().map(|row| row.gap).find(|&gap| gap > 0);
            let band = if bands.iter().all_equal() { bands[0] } else { 2 };
            first_gap.is_some_and(|gap| gap < next.gap) || width.saturating_sub(rows.len()) < band
        }
    }
}

/// An empty line among triples ends a puzzle only if a cell comes again after it.
fn repeated_triples(text: &Text, rows: &mut Vec<TextRow>, next: &TextRow) -> Found {
    let place =
        |row: &TextRow| row.cells.iter().take(2).map(|&cell| text.of(cell)).collect_array::<2>();
    let last_gap = rows.iter().chain([next]).positions(|row| row.gap > 0).last();
    let end = last_gap.filter(|&gap| rows[..gap].iter().any(|row| place(row) == place(next)));
    end.map(|gap| Ok(triples(rows.drain(..gap).collect()))).into_iter().collect()
}

fn triples(rows: Vec<TextRow>) -> Block {
    Block::new(rows[0].span, Body::Triples(rows))
}
