//! Random grids: guess a digit, prune, and repeat. A guess seldom fails, so a grid in which one does
//! is simply started again.

use crate::bits::bits;
use crate::lanes::search::Cells;
use crate::lanes::triads::ALL_DIGITS;
use crate::lanes::vectors::settle;
use crate::random::Random;

/// A solved grid from each source of numbers.
pub(in crate::solve) fn random_grids(randoms: &mut [Random]) -> Vec<Cells> {
    let mut solved = vec![[0; 81]; randoms.len()];
    // The grids that are not yet solved, and the number of each one's source.
    let mut grids: Vec<Cells> = randoms.iter_mut().map(diagonal_boxes).collect();
    let mut sources: Vec<usize> = (0..grids.len()).collect();
    while !grids.is_empty() {
        settle(&mut grids);
        for at in (0..grids.len()).rev() {
            let (grid, random) = (&mut grids[at], &mut randoms[sources[at]]);
            if grid[0] == 0 {
                // It is blocked, and `settle` has emptied it.
                *grid = diagonal_boxes(random);
            } else if let Some(cell) = smallest_open(grid) {
                let digit = bits(grid[cell]).min_by_key(|_| random.word());
                grid[cell] = 1 << digit.expect("the cell is open");
            } else {
                solved[sources.swap_remove(at)] = grids.swap_remove(at);
            }
        }
    }
    solved
}

/// The three boxes on the diagonal share no row or column, so they can be filled in any way.
fn diagonal_boxes(random: &mut Random) -> Cells {
    let mut cells = [ALL_DIGITS; 81];
    for corner in [0, 30, 60] {
        for (at, digit) in random.shuffled(0..9_usize).into_iter().enumerate() {
            cells[corner + at / 3 * 9 + at % 3] = 1 << digit;
        }
    }
    cells
}

/// The first of the open cells with the fewest choices.
fn smallest_open(cells: &Cells) -> Option<usize> {
    let sizes =
        cells.map(|cell| if cell.is_power_of_two() { u8::MAX } else { cell.count_ones() as u8 });
    let fewest = sizes.iter().min().filter(|&&size| size < u8::MAX)?;
    sizes.iter().position(|size| size == fewest)
}
