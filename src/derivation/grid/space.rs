use super::{Choices, Matrix};

/// The search space, `length (expand m)`, as a power of ten: it is often too large for any integer.
///
/// It is 0 if every cell is fixed, and minus infinity if some cell has no choice.
///
/// ```
/// # use pearl_derivation::{choices, log10_space};
/// let three_blanks = choices(&"...4341221434321".parse()?);
/// assert_eq!(10f64.powf(log10_space(&three_blanks)).round(), 64.0);
/// # Ok::<(), pearl_derivation::ParseGridError>(())
/// ```
pub fn log10_space(matrix: &Matrix<Choices>) -> f64 {
    matrix.cells().map(|cell| (cell.len() as f64).log10()).sum()
}
