//! The prune for any equation: by its bounds, and exactly once few cells are open.

use std::ops::Range;

use crate::grid::{Cell, bits};

/// Cells of one weight that repeat no digit.
#[derive(Clone)]
struct Run {
    weight: i64,
    cells: Range<usize>,
}

#[derive(Clone)]
pub(crate) struct Sum {
    runs: Vec<Run>,
    total: i64,
    /// Present if the weights are all 1 or -1, and there is a bit for each cell.
    plain: Option<Plain>,
}

#[derive(Clone)]
struct Plain {
    negative: u64,
    /// For each cell, those that it differs from.
    differs: Vec<u64>,
}

impl Sum {
    pub fn new(
        runs: &[(i64, Vec<Cell>)],
        total: i64,
        differ: &dyn Fn(usize, usize) -> bool,
    ) -> Sum {
        let placed = |end: &mut usize, (weight, cells): &(i64, Vec<Cell>)| {
            *end += cells.len();
            Some(Run { weight: *weight, cells: *end - cells.len()..*end })
        };
        let runs: Vec<Run> = runs.iter().scan(0, placed).collect();
        let count = runs.last().map_or(0, |run| run.cells.end);
        let plain = (count <= 64 && runs.iter().all(|run| run.weight.abs() == 1)).then(|| {
            let those = |keep: &dyn Fn(usize) -> bool| -> u64 {
                (0..count).filter(|&at| keep(at)).map(|at| 1 << at).sum()
            };
            Plain {
                negative: those(&|at| {
                    runs.iter().any(|it| it.weight < 0 && it.cells.contains(&at))
                }),
                differs: (0..count).map(|a| those(&|b| a != b && differ(a, b))).collect(),
            }
        });
        Sum { runs, total, plain }
    }

    #[inline(always)]
    pub fn narrow(&self, cells: &mut [u32]) -> Option<()> {
        let (mut least, mut most) = (0, 0);
        for run in &self.runs {
            let packed = Packed::new(&cells[run.cells.clone()]);
            let [low, high] = [packed.least, packed.most].map(|total| total * run.weight);
            (least, most) = (least + low.min(high), most + low.max(high));
        }
        let (rise, fall) = (self.total - least, most - self.total);
        if rise < 0 || fall < 0 {
            return None;
        }
        if let Some(plain) = &self.plain {
            let is_open = |(at, cell): (usize, &u32)| u64::from(cell & (cell - 1) != 0) << at;
            let open: u64 = cells.iter().enumerate().map(is_open).sum();
            if (2..=3).contains(&open.count_ones()) {
                return plain.exactly(cells, open, self.total);
            }
            if rise.min(fall) >= 8 {
                return Some(());
            }
        }
        for run in &self.runs {
            let cells = &mut cells[run.cells.clone()];
            match run.weight {
                1 => confine(cells, rise, fall)?,
                -1 => confine(cells, fall, rise)?,
                weight @ 0.. => confine(cells, rise / weight, fall / weight)?,
                weight => confine(cells, fall / -weight, rise / -weight)?,
            }
        }
        Some(())
    }
}

/// Distinct digits for some cells, packed as low as they go and as high.
///
/// Each cell takes the first free digit from its own lowest on, as a car takes the first free space.
/// Adding its bit to the spaces taken carries into just that one.
struct Packed {
    /// The spaces taken, from digit 1 upwards.
    low: u64,
    /// The spaces taken, from digit 32 downwards.
    high: u64,
    least: i64,
    most: i64,
}

impl Packed {
    #[inline(always)]
    fn new(cells: &[u32]) -> Packed {
        let mut packed = Packed { low: 0, high: 0, least: 0, most: 0 };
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

#[inline(always)]
fn first_free(taken: u64, from: u32) -> u64 {
    taken.wrapping_add(1 << from) & !taken
}

/// Keeps the digits that leave a run within `rise` of its least total and `fall` of its most.
///
/// A cell that moves frees at best the last space before the first free one.
#[inline(always)]
fn confine(cells: &mut [u32], rise: i64, fall: i64) -> Option<()> {
    let Packed { low, high, .. } = Packed::new(cells);
    let within = |taken, from, slack: i64| {
        let end = first_free(taken, from).trailing_zeros() + slack.min(32) as u32;
        (1u64 << end.min(32)) - 1
    };
    for cell in cells {
        let below = within(low, cell.trailing_zeros(), rise);
        let above = (within(high, cell.leading_zeros(), fall) + 1).trailing_zeros();
        *cell &= (below & u64::MAX << (32 - above)) as u32;
        (*cell != 0).then_some(())?;
    }
    Some(())
}

impl Plain {
    #[inline(always)]
    fn signed(&self, at: usize, digit: usize) -> i64 {
        if self.negative >> at & 1 == 1 { -1 - digit as i64 } else { 1 + digit as i64 }
    }

    /// `support`, for two or three `open` cells.
    #[inline(always)]
    fn exactly(&self, cells: &mut [u32], open: u64, total: i64) -> Option<()> {
        let fixed = |(at, cell): (usize, &u32)| {
            self.signed(at, cell.trailing_zeros() as usize) * i64::from(open >> at & 1 == 0)
        };
        let rest = total - cells.iter().enumerate().map(fixed).sum::<i64>();
        let mut open = bits(open);
        let (a, b) = (open.next()?, open.next()?);
        match open.next() {
            None => [cells[a], cells[b]] = self.two([a, b], [cells[a], cells[b]], rest),
            Some(c) => {
                let mut kept = [0; 3];
                for digit in bits(cells[c]) {
                    let beside =
                        |at: usize| cells[at] & !(((self.differs[c] >> at & 1) as u32) << digit);
                    let [x, y] =
                        self.two([a, b], [beside(a), beside(b)], rest - self.signed(c, digit));
                    kept = [kept[0] | x, kept[1] | y, kept[2] | u32::from(x != 0) << digit];
                }
                [cells[a], cells[b], cells[c]] = kept;
            }
        }
        (cells[a] != 0).then_some(())
    }

    /// One cell's digits are the other's shifted, and mirrored as well if their signs agree.
    #[inline(always)]
    fn two(&self, [a, b]: [usize; 2], [x, y]: [u32; 2], total: i64) -> [u32; 2] {
        let differ = self.differs[a] >> b & 1 == 1;
        let total = if self.negative >> a & 1 == 1 { -total } else { total };
        if (self.negative >> a ^ self.negative >> b) & 1 == 1 {
            let x = if differ && total == 0 { 0 } else { x & shifted(y, total) };
            [x, shifted(x, -total)]
        } else {
            let half = if differ && total % 2 == 0 { shifted(1, total / 2 - 1) } else { 0 };
            let x = x & !half & shifted(y.reverse_bits(), total - 33);
            [x, shifted(x.reverse_bits(), total - 33)]
        }
    }
}

/// Each digit plus `by`.
#[inline(always)]
fn shifted(digits: u32, by: i64) -> u32 {
    ((u64::from(digits) << 32).unbounded_shr((32 - by.clamp(-32, 32)) as u32)) as u32
}
