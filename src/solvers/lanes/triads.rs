//! The triad prune: `prune`, hidden singles and locked candidates in one pass, with no branch.
//!
//! A *triad* is the three cells where a row or a column meets a box. Three boxes side by side share
//! three rows, and a digit is in each box once and each row once: it pairs the boxes with the rows.
//! So what two boxes' triads can hold says all that their rows have to say about the third.
//!
//! A *sweep* takes the nine boxes in turn. It narrows a box's six triads to what its four neighbours
//! allow, and then finds the naked and hidden singles inside the box.

use super::word::Word;

/// The choices of a blank cell.
pub const ALL_DIGITS: u16 = 0x1FF;

/// The boxes in the order that they are pruned. Each three share no row or column, so the processor
/// can work on them at once, and each sees what the three before have removed.
pub const ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// The cells of a box, by row and column.
type Square<W> = [[W; 3]; 3];

/// The digits that each row triad and each column triad of a box can hold.
#[derive(Clone, Copy)]
struct Triads<W> {
    rows: [W; 3],
    cols: [W; 3],
}

/// What a sweep has learnt about each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swept<W> {
    /// The sum of the 81 cells as numbers. It falls with every choice that goes, so a sweep that
    /// leaves it alone has changed nothing.
    pub measure: W,
    /// Not empty if a cell has no choice, or a box has no place for a digit or has it fixed twice.
    pub blocked: W,
}

/// The measure of a solved grid. No other that is not blocked has so little.
pub const SOLVED: u16 = 9 * ALL_DIGITS;

/// One pass over the nine boxes.
#[inline(always)]
pub fn sweep<W: Word>(cells: &mut [W; 81]) -> Swept<W> {
    let none = cells[0].all(0);
    let mut all = [Triads { rows: [none; 3], cols: [none; 3] }; 9];
    for (number, triads) in all.iter_mut().enumerate() {
        *triads = triads_of(&read(cells, number));
    }
    let mut swept = Swept { measure: none, blocked: none };
    for number in ORDER {
        let (band, stack) = (number / 3, number % 3);
        let allowed = Triads {
            rows: allowed_by(
                all[3 * band + (stack + 1) % 3].rows,
                all[3 * band + (stack + 2) % 3].rows,
            ),
            cols: allowed_by(all[(number + 3) % 9].cols, all[(number + 6) % 9].cols),
        };
        let (square, repeated) = naked_singles(within(read(cells, number), allowed));
        let square = hidden_singles(square);
        all[number] = triads_of(&square);
        swept = with_box(swept, &square, all[number].rows, repeated);
        write(cells, number, &square);
    }
    swept
}

/// What each line may hold in a box, given what it can in the two other boxes on it: a digit can
/// have this line only if those can take the other two lines between them.
#[inline(always)]
pub fn allowed_by<W: Word>(a: [W; 3], b: [W; 3]) -> [W; 3] {
    [a[1] & b[2] | a[2] & b[1], a[2] & b[0] | a[0] & b[2], a[0] & b[1] | a[1] & b[0]]
}

/// Each cell keeps what its row triad and its column triad both allow.
#[inline(always)]
fn within<W: Word>(mut square: Square<W>, allowed: Triads<W>) -> Square<W> {
    for (i, j) in PLACES {
        square[i][j] = square[i][j] & allowed.rows[i] & allowed.cols[j];
    }
    square
}

/// Bird's `pruneRow`, on a box. Also says if a digit is fixed twice: then the sum of the fixed cells
/// differs from their union.
#[inline(always)]
fn naked_singles<W: Word>(mut square: Square<W>) -> (Square<W>, W) {
    let (mut fixed, mut sum) = (square[0][0].all(0), square[0][0].all(0));
    for (i, j) in PLACES {
        (fixed, sum) = (fixed | square[i][j].single(), sum.plus(square[i][j].single()));
    }
    for (i, j) in PLACES {
        square[i][j] = square[i][j] & !fixed | square[i][j].single();
    }
    (square, fixed ^ sum)
}

/// A digit that only one row triad and only one column triad can hold is where they cross.
#[inline(always)]
fn hidden_singles<W: Word>(mut square: Square<W>) -> Square<W> {
    let Triads { rows, cols } = triads_of(&square);
    let (rows, cols) = (alone(rows), alone(cols));
    for (i, j) in PLACES {
        let hidden = rows[i] & cols[j];
        square[i][j] = hidden | hidden.if_empty(square[i][j]);
    }
    square
}

/// The digits of each triad that are in neither of the others.
#[inline(always)]
fn alone<W: Word>([a, b, c]: [W; 3]) -> [W; 3] {
    [a & !(b | c), b & !(a | c), c & !(a | b)]
}

#[inline(always)]
fn triads_of<W: Word>(&[[a, b, c], [d, e, f], [g, h, i]]: &Square<W>) -> Triads<W> {
    Triads { rows: [a | b | c, d | e | f, g | h | i], cols: [a | d | g, b | e | h, c | f | i] }
}

/// Adds a pruned box to what the sweep has learnt.
#[inline(always)]
fn with_box<W: Word>(swept: Swept<W>, square: &Square<W>, rows: [W; 3], repeated: W) -> Swept<W> {
    let every_digit = repeated.all(ALL_DIGITS);
    let (mut measure, mut least) = (swept.measure, every_digit);
    for (i, j) in PLACES {
        (measure, least) = (measure.plus(square[i][j]), least.least(square[i][j]));
    }
    let missing = (rows[0] | rows[1] | rows[2]) ^ every_digit;
    Swept { measure, blocked: swept.blocked | repeated | missing | least.if_empty(every_digit) }
}

/// The row and column of each cell of a box.
const PLACES: [(usize, usize); 9] =
    [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)];

/// The index of a box's top left cell.
#[inline(always)]
fn corner(number: usize) -> usize {
    27 * (number / 3) + 3 * (number % 3)
}

#[inline(always)]
fn read<W: Word>(cells: &[W; 81], number: usize) -> Square<W> {
    let c = &cells[corner(number)..][..21];
    [[c[0], c[1], c[2]], [c[9], c[10], c[11]], [c[18], c[19], c[20]]]
}

#[inline(always)]
fn write<W: Word>(cells: &mut [W; 81], number: usize, square: &Square<W>) {
    for (i, j) in PLACES {
        cells[corner(number) + 9 * i + j] = square[i][j];
    }
}
