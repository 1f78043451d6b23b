//! A quick, rough prune for an equation of any length: by its least total and its most.

use std::ops::Range;

use pearl_derivation::grid::{Cell, Choices};

/// An equation: the weighted sum of some runs of cells is a total.
#[derive(Clone)]
pub struct TotalBounds {
    /// Cells of one weight that repeat no digit, with the weight.
    runs: Vec<(i64, Range<usize>)>,
    total: i64,
}

impl TotalBounds {
    pub fn new(runs: &[(i64, Vec<Cell>)], total: i64) -> TotalBounds {
        let placed = |end: &mut usize, (weight, cells): &(i64, Vec<Cell>)| {
            *end += cells.len();
            Some((*weight, *end - cells.len()..*end))
        };
        TotalBounds { runs: runs.iter().scan(0, placed).collect(), total }
    }

    /// What is left of the cells of the runs, or `None` if the total is out of reach.
    pub fn narrow(&self, choices: &[Choices]) -> Option<Vec<Choices>> {
        let mut cells: Vec<u32> = choices.iter().map(|it| it.bits()).collect();
        let (mut rise, mut fall) = (self.total, -self.total);
        for (weight, run) in &self.runs {
            let (least, most) = range(*weight, &cells[run.clone()]);
            (rise, fall) = (rise - least, fall + most);
        }
        if rise < 0 || fall < 0 {
            return None;
        }
        for (weight, run) in &self.runs {
            let (rise, fall) = if *weight > 0 { (rise, fall) } else { (fall, rise) };
            confine(&mut cells[run.clone()], rise / weight.abs(), fall / weight.abs())?;
        }
        Some(cells.into_iter().map(Choices::from_bits).collect())
    }
}

/// [`TotalBounds::narrow`] for one run of weight 1, in place.
pub(super) fn confine_to_total(cells: &mut [u32], total: i64) -> Option<()> {
    let (least, most) = range(1, cells);
    if cells.contains(&0) || total < least || total > most {
        return None;
    }
    confine(cells, total - least, most - total)
}

/// The least and the most that some cells can come to, if they have one weight and repeat no digit.
pub(super) fn range(weight: i64, cells: &[u32]) -> (i64, i64) {
    let Extremes { least, most, .. } = Extremes::new(cells);
    let [a, b] = [least, most].map(|total| total * weight);
    (a.min(b), a.max(b))
}

/// Distinct digits for some cells, packed as low as they go and as high.
///
/// Each cell takes the first free digit from its own lowest on, as a car takes the first free space.
/// Adding its bit to the spaces taken carries into just that one. A digit that no cell has is a space
/// taken from the start.
struct Extremes {
    /// The spaces taken, from digit 1 upwards.
    low: u64,
    /// The spaces taken, from digit 32 downwards.
    high: u64,
    least: i64,
    most: i64,
}

impl Extremes {
    fn new(cells: &[u32]) -> Extremes {
        let absent = !cells.iter().fold(0, |all, cell| all | cell);
        let (low, high) = (absent.into(), absent.reverse_bits().into());
        let mut packed = Extremes { low, high, least: 0, most: 0 };
        for &cell in cells {
            let low = first_free(packed.low, cell.trailing_zeros());
            let high = first_free(packed.high, cell.leading_zeros());
            packed.low |= low;
            packed.high |= high;
            packed.least += i64::from(low.trailing_zeros()) + 1;
            packed.most += 32 - i64::from(high.trailing_zeros());
        }
        packed
    }
}

fn first_free(taken: u64, from: u32) -> u64 {
    taken.wrapping_add(1 << from) & !taken
}

/// Keeps the digits that leave a run within `rise` of its least total and `fall` of its most.
///
/// A cell that moves frees at best the last space before the first free one.
fn confine(cells: &mut [u32], rise: i64, fall: i64) -> Option<()> {
    let Extremes { low, high, .. } = Extremes::new(cells);
    let within = |taken, from, slack: i64| {
        let end = first_free(taken, from).trailing_zeros() + slack.min(32) as u32;
        (1u64 << end.min(32)) - 1
    };
    for cell in cells {
        let below = within(low, cell.trailing_zeros(), rise);
        let above = (within(high, cell.leading_zeros(), fall) + 1).trailing_zeros();
        *cell &= (below & u64::MAX << (32 - above)) as u32;
        if *cell == 0 {
            return None;
        }
    }
    Some(())
}
