//! Links and game ids: a link that holds 81 cells, SudokuWiki's `S9B`, Simon Tatham's Solo, and the
//! grid code of the `sudoku-variants` crate. Nothing is fetched.

use itertools::Itertools;
use pearl_derivation::grid::{Choices, Digit, Shape};

use super::value::{Found, plain};
use crate::read::block::{Block, Body, Kind, MOST_WORDS, TextRow};
use crate::read::error::{Cause, ReadError};
use crate::read::interpret::interpret;
use crate::read::options::ReadOptions;
use crate::read::span::{Span, Text};
use crate::read::words::is_digits;
use crate::{Labels, Puzzle};

pub fn read(text: &Text, line: Span, options: ReadOptions) -> Option<Found> {
    let content = text.of(line).trim();
    let is_link = (content.contains("://") || content.starts_with("www."))
        && !content.starts_with(['#', '/']);
    let id = if is_link { content.rsplit('#').next()? } else { content };
    let pieces = || content.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
    let wiki =
        || pieces().find_map(|it| it.strip_prefix("S9B")).filter(|it| is_link || it.len() > 81);
    let Some(cells) = solo(&id.replace("%3A", ":")).or_else(|| wiki().map(sudoku_wiki)) else {
        let has_blanks = |it: &&str| plain(it.as_bytes()).is_some() && it.contains(['.', '0']);
        let is_cells =
            |it: &&str| it.len() >= 40 && it.bytes().all(|it| it.is_ascii_digit() || it == b'.');
        let field =
            is_link.then(|| pieces().find(has_blanks).or_else(|| pieces().find(is_cells)))??;
        return Some(interpret(text, &Block::field(text, line, text.part(line, field)), options));
    };
    let puzzle = |(shape, cells): (Shape, _)| match options.shape {
        Some(asked) if asked != shape => Err(Cause::BoxConflict(asked)),
        _ => {
            let labels = if shape.side() > 9 { Labels::Numbers } else { Labels::default() };
            Ok(Puzzle { line: line.line, labels, ..Puzzle::new(shape, cells) })
        }
    };
    Some(cells.and_then(puzzle).map_err(|cause| cause.on(line)))
}

type Cells = Result<(Shape, Vec<Choices>), Cause>;

/// Two base-36 digits a cell: 1 to 9 a given, 10 to 18 a placed digit plus 9, and above that a mask
/// of candidates plus 18.
fn sudoku_wiki(code: &str) -> Cells {
    let all = Shape::CLASSIC.digits();
    let cell = |pair: &[u8]| match u32::from_str_radix(str::from_utf8(pair).ok()?, 36).ok()? {
        0 => Some(all),
        value @ 1..=18 => Some(Choices::only(Digit::at((value as usize - 1) % 9))),
        value => Some(Choices::from_bits(value - 18)).filter(|marks| marks.is_subset(all)),
    };
    let cells: Option<Vec<_>> = code.as_bytes().chunks(2).map(cell).collect();
    let cells = cells
        .filter(|_| code.len() == 162)
        .ok_or(Cause::Format("after S9B come 81 cells of two characters each"))?;
    Ok((Shape::CLASSIC, cells))
}

/// `3x3:d9h5_2a`: a box's height and width, then numbers, with `a` to `z` for runs of 1 to 26 blanks.
fn solo(id: &str) -> Option<Cells> {
    let (kind, description) = id.split_once(':')?;
    let is_usual = |it: u8| it.is_ascii_lowercase() || it.is_ascii_digit() || it == b'_';
    let letters = description.bytes().filter(|it| it.is_ascii_lowercase() && *it != b'x').count();
    let usual = description.bytes().filter(|&it| is_usual(it) || it == b',').count();
    if !kind.starts_with(|c: char| c.is_ascii_digit())
        || letters == 0
        || usual + 1 < description.len()
        || description.starts_with(' ')
    {
        return None;
    }
    let (height, rest) = kind.split_at(kind.find(|c: char| !c.is_ascii_digit())?);
    let (width, flags) = match rest.strip_prefix('x') {
        Some(rest) => rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len())),
        None => rest.starts_with('j').then_some(("1", rest))?,
    };
    let rules = [('j', "jigsaw regions"), ('k', "killer cages"), ('x', "diagonals")];
    if let Some((_, rule)) = rules.into_iter().find(|(flag, _)| flags.contains(*flag)) {
        return Some(Err(Cause::Rule(rule)));
    }
    let shape = Shape::new(width.parse().ok()?, height.parse().ok()?).map_err(Cause::Shape);
    Some(shape.and_then(|shape| {
        let words =
            description.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        let cells = words.take(MOST_WORDS).map(|word| {
            let found = String::from_utf8_lossy(word);
            let given =
                found.parse().ok().and_then(Digit::new).filter(|&it| shape.digits().contains(it));
            match (word[0], given) {
                (b'_', _) => Ok(vec![]),
                (run @ b'a'..=b'z', _) => Ok(vec![shape.digits(); usize::from(run - b'a' + 1)]),
                (_, Some(digit)) => Ok(vec![Choices::only(digit)]),
                _ => Err(Cause::Symbol {
                    found: found.chars().take(12).collect(),
                    side: shape.side(),
                }),
            }
        });
        let cells: Vec<_> = cells.flatten_ok().try_collect()?;
        let (found, needed) = (cells.len(), shape.area());
        if found == needed { Ok((shape, cells)) } else { Err(Cause::CellCount { found, needed }) }
    }))
}

/// `3x3;1, ,2,...`: a box's width and height, then the cells, which may go on over several lines.
pub struct GridCode {
    pub span: Span,
    shape: Shape,
}

impl GridCode {
    pub(crate) fn starting(text: &Text, line: Span) -> Option<Result<GridCode, ReadError>> {
        let (head, tail) = text.of(line).split_once(';')?;
        let size = head.trim_matches(crate::read::words::is_space);
        size.split_once('x').filter(|(w, h)| {
            is_digits(w) && is_digits(h) && (tail.contains(',') || tail.trim().is_empty())
        })?;
        Some(
            size.parse()
                .map(|shape| GridCode { span: line, shape })
                .map_err(|it| Cause::Shape(it).on(line)),
        )
    }

    /// Whether cells are still missing, and the last line stopped between two.
    pub(crate) fn goes_on(&self, text: &Text) -> bool {
        let code = text.of(self.span).trim_end();
        code.ends_with([',', ';']) && code.matches(',').count() + 1 < self.shape.area()
    }

    pub fn block(&self, text: &Text) -> Block {
        let code = text.of(self.span);
        let cells = code.split_once(';').map_or("", |it| it.1);
        let cells =
            cells.split(" #").next().unwrap_or("").split(',').take(MOST_WORDS).map(|cell| {
                let word = cell.trim_matches(crate::read::words::is_space);
                let blank = cell.trim_start_matches(['\n', '\r']);
                text.part(self.span, if word.is_empty() { &blank[..0] } else { word })
            });
        let row = TextRow::new(self.span, cells.collect(), Kind::Cells, true);
        Block::new(self.span, Body::Line(row, Some(self.shape)))
    }
}
