//! Reading a matrix of choices back from its drawing.

use itertools::Itertools;
use pearl_derivation::grid::{Choices, Digit, Matrix, Shape};

use super::{ReadError, read};

/// Why a text is not a matrix of choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMatrixError {
    /// Nothing in it looks like a grid.
    #[error("the text holds no matrix")]
    Missing,
    /// Another grid follows the first.
    #[error("the text holds more than one matrix")]
    Several,
    /// The grid is damaged.
    #[error(transparent)]
    Damaged(#[from] ReadError),
}

/// Reads a matrix of choices as `Display` draws it, where `-` too is a cell with no choice, or else the one puzzle that
/// [`read()`] finds. A matrix has no regions, so a jigsaw gives its cells with boxes one row high.
///
/// ```
/// # use pearl_formats::matrix::parse_choices;
/// # use pearl_derivation::prune;
/// let pruned = prune(&parse_choices("12..............")?);
/// assert!(pruned.to_string().contains("| 1   2   | 34   34   |"));
/// assert_eq!(parse_choices(&pruned.to_string())?, pruned);
/// # Ok::<(), pearl_formats::matrix::ParseMatrixError>(())
/// ```
// Not `FromStr`: with a second kind of matrix to parse, `cols(&text.parse()?)` would stop compiling.
pub fn parse_choices(text: &str) -> Result<Matrix<Choices>, ParseMatrixError> {
    as_drawn(text).map_or_else(|| as_puzzle(text), Ok)
}

/// The inverse of `Display`. The lenient reader will not do for this: it has to guess at labels, and
/// knows no grid below 4x4 and no box that is one cell thick.
fn as_drawn(text: &str) -> Option<Matrix<Choices>> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect_vec();
    let is_rule = |line: &&str| line.starts_with('+') && line.chars().all(|c| "+-".contains(c));
    let bands = lines.split(is_rule).filter(|band| !band.is_empty()).collect_vec();
    let rows: Vec<_> = bands.concat().into_iter().map(strips).collect::<Option<_>>()?;
    let width = rows.iter().flatten().map(Vec::len).all_equal_value().ok()?;
    let height = bands.iter().map(|band| band.len()).all_equal_value().ok()?;
    let shape = Shape::new(width, height).ok()?;
    let is_square = rows.len() == shape.side() && rows.iter().all(|row| row.len() == height);
    let words = rows.iter().flatten().flatten();
    let cells: Vec<_> = words.map(|word| cell(word, shape)).collect::<Option<_>>()?;
    (is_square && lines.first().is_some_and(is_rule)).then(|| Matrix::from_cells(shape, &cells))
}

/// The words between each wall of a row and the next.
fn strips(row: &str) -> Option<Vec<Vec<&str>>> {
    let inside = row.strip_prefix('|')?.strip_suffix('|')?;
    Some(inside.split('|').map(|strip| strip.split_whitespace().collect()).collect())
}

fn cell(word: &str, shape: Shape) -> Option<Choices> {
    match word {
        "?" | "-" => Some(Choices::NONE),
        "." => Some(shape.digits()),
        _ => {
            let digits: Choices = word.chars().map(Digit::from_label).collect::<Option<_>>()?;
            (digits.len() == word.len() && digits.is_subset(shape.digits())).then_some(digits)
        }
    }
}

fn as_puzzle(text: &str) -> Result<Matrix<Choices>, ParseMatrixError> {
    match &read(text).take(2).collect::<Result<Vec<_>, _>>()?[..] {
        [] => Err(ParseMatrixError::Missing),
        [puzzle] => Ok(puzzle.marks()),
        _ => Err(ParseMatrixError::Several),
    }
}
