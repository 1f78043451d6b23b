//! From a block of text to a puzzle.

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Choices, Digit, Shape, ShapeError};

use super::block::{Block, Body, Kind, TextRow, usual_width};
use super::error::{Cause, ReadError};
use super::options::{Form, ReadOptions};
use super::span::{Span, Text};
use super::symbols::{Content, Spacing, contents};
use super::walls::{Drawn, drawn};
use crate::puzzle::Source;
use crate::{Labels, Puzzle};

pub(super) fn interpret(
    text: &Text,
    block: &Block,
    options: ReadOptions,
) -> Result<Puzzle, ReadError> {
    let reading = Reading { text, span: block.span, options };
    let puzzle = match &block.body {
        Body::Line(row, shape) => reading.line(row, *shape),
        Body::Rows(rows, rules) => reading.rows(rows, rules),
        Body::Triples(rows) => reading.triples(rows),
    }?;
    // Five 9x9s that overlap are drawn in a square of 21, which would pass for boxes of 7x3.
    let nine = Shape::CLASSIC.digits();
    let givens = || puzzle.cells.iter().filter(|cell| cell.len() == 1);
    let is_samurai = puzzle.shape.side() == 21 && options.shape.is_none() && givens().count() > 40;
    if is_samurai && givens().all(|cell| cell.is_subset(nine)) {
        return Err(Cause::Samurai.on(block.span));
    }
    Ok(Puzzle { notice: puzzle.notice.or(block.notice.map(String::from)), ..puzzle })
}

struct Reading<'a> {
    text: &'a Text,
    span: Span,
    options: ReadOptions,
}

impl Reading<'_> {
    fn line(&self, row: &TextRow, stated: Option<Shape>) -> Result<Puzzle, ReadError> {
        let (found, known) = (row.width(), stated.or(self.options.shape));
        let cube = (4..=Shape::MAX_SIDE).find(|side| side.pow(3) == found);
        if let Some(side) = cube.filter(|&side| stated.is_none() && self.is_marks(row, side)) {
            return self.marks(row, side);
        }
        let side = found.isqrt();
        if side * side != found
            || side > Shape::MAX_SIDE
            || stated.is_some_and(|it| it.side() != side)
        {
            let usual = [16, 36, 64, 81, 100, 144, 256, 400, 625, 729, 1024].into_iter();
            let digit = |&cell: &Span| self.text.of(cell).parse().ok().filter(|&it| it <= 9);
            let highest: usize = row.cells.iter().filter_map(digit).max().unwrap_or(0);
            let usual = usual.filter(|&area| area >= highest * highest);
            let nearest =
                usual.min_by_key(|&area: &usize| area.abs_diff(found)).filter(|_| found < 1100);
            let needed = known.map(Shape::area).or(nearest);
            return Err(needed
                .map_or(Cause::TooLarge, |needed| Cause::CellCount { found, needed })
                .on(row.span));
        }
        self.grid(
            &row.cells,
            Spacing::of(row.spaced, false),
            self.frame(side, stated.map_or(Drawn::Nothing, Drawn::Boxes))?,
        )
    }

    /// 64 cells are an 8x8 or a 4x4's marks, and 729 are a 27x27 or a 9x9's. Marks would clash as a
    /// grid, since each digit keeps to its own place, and a 27x27 needs labels above 9.
    fn is_marks(&self, row: &TextRow, side: usize) -> bool {
        let words = || row.cells.iter().map(|&cell| self.text.of(cell));
        let digits = || {
            words().enumerate().filter_map(|(at, word)| {
                Some((at, word.parse::<usize>().ok().filter(|&it| it > 0)?))
            })
        };
        match (self.options.shape, side) {
            (Some(shape), _) => shape.side() == side,
            _ if self.options.form == Some(Form::Marks) => true,
            (None, 4) => digits().count() > 8 && digits().all(|(at, digit)| digit == at % 4 + 1),
            (None, 9) => {
                words()
                    .filter(|word| {
                        word.len() == 2 && word.parse::<u8>().is_ok()
                            || word.starts_with(|c: char| c.is_ascii_alphabetic() && c != 'x')
                    })
                    .count()
                    < 9
            }
            _ => true,
        }
    }

    fn marks(&self, row: &TextRow, side: usize) -> Result<Puzzle, ReadError> {
        let frame = self.frame(side, Drawn::Nothing)?;
        let (labels, slots) =
            contents(self.text, &row.cells, side, Spacing::of(row.spaced, false), None)?;
        let slot = |(index, content)| match (content, Choices::only(Digit::at(index % side))) {
            (Content::Blank, _) => Ok(Choices::NONE),
            (Content::Digits(found), own) if found == own => Ok(own),
            (_, own) => Err(Cause::MisplacedMark(labels.list(own)).at(row.cells[index])),
        };
        let slots: Vec<Choices> = slots.into_iter().enumerate().map(slot).try_collect()?;
        let cells =
            slots.chunks(side).map(|cell| cell.iter().copied().flatten().collect()).collect();
        Ok(Puzzle { cells, labels, source: Source::Marks, ..frame })
    }

    fn rows(&self, rows: &[TextRow], rules: &[Span]) -> Result<Puzzle, ReadError> {
        let (width, first) = (usual_width(rows), rows[0].span);
        match rows.iter().filter(|row| row.width() != width).collect_vec()[..] {
            [_, _, _, ..] => return Err(Cause::Ragged.on(first)),
            [odd, ..] => {
                return Err(Cause::RowWidth { found: odd.width(), needed: width }.on(odd.span));
            }
            [] if rows.len() < width => {
                return Err(Cause::TooFewRows { rows: rows.len(), width }.on(first));
            }
            [] if rows.len() > width => {
                return Err(Cause::TooManyRows { rows: rows.len(), width }.on(first));
            }
            [] => {}
        }
        let walls = drawn(self.text, rows, rules).map_err(|cause| cause.on(first))?;
        let cells = rows.iter().flat_map(|row| &row.cells).copied().collect_vec();
        let spacing = Spacing::of(rows.iter().all(|row| row.spaced), !rules.is_empty());
        let puzzle = self.grid(&cells, spacing, self.frame(width, walls)?)?;
        // With no list of marks beside it, a `?` may have been meant as a blank.
        let doubtful = puzzle.has_pencil_marks() && puzzle.cells.iter().all(|cell| cell.len() < 2);
        let notice = doubtful.then(|| "? was taken as a cell with no choice; a blank is .".into());
        Ok(Puzzle { line: first.line, notice, ..puzzle })
    }

    fn grid(&self, cells: &[Span], spacing: Spacing, frame: Puzzle) -> Result<Puzzle, ReadError> {
        let (labels, read) =
            contents(self.text, cells, frame.shape.side(), spacing, self.options.form)?;
        let choices = |content| match content {
            Content::Blank => frame.shape.digits(),
            Content::Digits(digits) => digits,
        };
        let spots =
            cells.iter().map(|cell| cell.start - self.span.start..cell.end - self.span.start);
        let source = Source::Text(self.text.of(self.span).into(), spots.collect());
        Ok(Puzzle { cells: read.into_iter().map(choices).collect(), labels, source, ..frame })
    }

    fn triples(&self, rows: &[TextRow]) -> Result<Puzzle, ReadError> {
        let numbers = |row: &TextRow| {
            let numbers =
                row.cells.iter().filter_map(|&cell| self.text.of(cell).parse::<usize>().ok());
            numbers
                .collect_array::<3>()
                .filter(|_| row.kind == Kind::Triple)
                .ok_or(Cause::NotATriple.on(row.span))
        };
        let triples: Vec<[usize; 3]> = rows.iter().map(numbers).try_collect()?;
        // A stray large number should be an error, and not make the grid larger.
        let third_largest = triples.iter().flatten().k_largest(3).next_back().map_or(0, |&it| it);
        let fitting = [4, 6, 9, 12, 16, 25].into_iter().find(|&side| side >= third_largest);
        let side = self.options.shape.map(Shape::side).or(fitting).unwrap_or(Shape::MAX_SIDE);
        let frame = self.frame(side, Drawn::Nothing)?;
        let by_row = self.options.form == Some(Form::RowTriples);
        let mut given = vec![None; side * side];
        for (row, triple @ [x, y, value]) in rows.iter().zip(triples) {
            if let Some(at) = (0..3).find(|&at| triple[at] > side || triple[at] == 0 && at < 2) {
                return Err(Cause::Symbol { found: triple[at].to_string(), side }.at(row.cells[at]));
            }
            let cell = if by_row { Cell::new(x - 1, y - 1) } else { Cell::new(y - 1, x - 1) };
            if given[frame.shape.index(cell)].replace(value).is_some_and(|earlier| earlier != value)
            {
                return Err(Cause::GivenTwice(cell).on(row.span));
            }
        }
        let choices = |value: Option<usize>| {
            value.and_then(Digit::new).map_or(frame.shape.digits(), Choices::only)
        };
        let notice = format!(
            "x was taken as the column of a {side}x{side} grid; --form row-triples takes it as the row, and --box sets the size"
        );
        Ok(Puzzle {
            cells: given.into_iter().map(choices).collect(),
            labels: if side > 9 { Labels::Numbers } else { Labels::default() },
            notice: (!by_row).then_some(notice),
            source: Source::Triples { by_row },
            ..frame
        })
    }

    /// A puzzle with its boxes or regions settled, and no cells yet.
    fn frame(&self, side: usize, walls: Drawn) -> Result<Puzzle, ReadError> {
        let puzzle = |shape: Result<Shape, ShapeError>| {
            Ok(Puzzle { line: self.span.line, ..Puzzle::new(shape?, vec![]) })
        };
        match (walls, self.options.shape) {
            (_, Some(shape)) if shape.side() != side => Err(Cause::BoxSize { side, shape }),
            (Drawn::Nothing, Some(shape)) | (Drawn::Boxes(shape), None) => puzzle(Ok(shape)),
            (Drawn::Boxes(own), Some(shape)) if own == shape => puzzle(Ok(shape)),
            (Drawn::Nothing, None) => {
                puzzle(Shape::for_side(side)).map(|it| Puzzle { shape_assumed: true, ..it })
            }
            (Drawn::Regions(regions), None) => {
                puzzle(Shape::new(side, 1)).map(|it| Puzzle { regions: Some(regions), ..it })
            }
            (_, Some(shape)) => Err(Cause::BoxConflict(shape)),
        }
        .map_err(|cause| cause.on(self.span))
    }
}
