//! Finding the connected areas of a picture.

use pearl_derivation::grid::Cell;

/// A number for each place of a picture whose rows have these `widths`, the same for two places if
/// a path of joined neighbours links them. `joined(a, b)` is asked with `b` right of or below `a`.
pub fn areas(widths: &[usize], joined: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<usize>> {
    const UNSEEN: usize = usize::MAX;
    let mut numbers: Vec<Vec<usize>> = widths.iter().map(|&width| vec![UNSEEN; width]).collect();
    let places = widths
        .iter()
        .enumerate()
        .flat_map(|(row, &width)| (0..width).map(move |col| Cell::new(row, col)));
    for (number, start) in places.enumerate() {
        let mut frontier = vec![start];
        while let Some(at @ Cell { row, col }) = frontier.pop() {
            if numbers[row][col] != UNSEEN {
                continue;
            }
            numbers[row][col] = number;
            let around = [
                (row.wrapping_sub(1), col),
                (row, col.wrapping_sub(1)),
                (row, col + 1),
                (row + 1, col),
            ];
            let inside = around
                .into_iter()
                .filter(|&(row, col)| widths.get(row).is_some_and(|&width| col < width));
            frontier.extend(
                inside
                    .map(|(row, col)| Cell::new(row, col))
                    .filter(|&to| joined(at.min(to), at.max(to))),
            );
        }
    }
    numbers
}
