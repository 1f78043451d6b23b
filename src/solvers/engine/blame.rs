//! Where to split.

use super::board::Board;

/// How often each need has gone unmet so far: an accumulator threaded through the walk.
///
/// Splitting where the failures are keeps a search from refuting the same corner of a sparse grid
/// under every setting of the rest. This is the dom/wdeg rule of Boussemart, Hemery, Lecoutre and
/// Sais (2004).
pub(super) struct Blame(Box<[f32]>);

impl Blame {
    pub fn new(needs: usize) -> Blame {
        Blame(vec![1.0; needs].into())
    }

    pub fn add(&mut self, need: usize) {
        self.0[need] += 1.0;
    }

    /// The first open need with the most blame per option.
    ///
    /// It finds the best run of needs and then the best in that run, since a plain maximum
    /// vectorises and one that tracks its position does not.
    pub(crate) fn tightest(&self, board: &Board) -> Option<usize> {
        const RUN: usize = 64;
        let runs = board.open.chunks(RUN).zip(self.0.chunks(RUN));
        let best_of = |(open, blame)| scores(open, blame).fold(0, i32::max);
        let (run, best) = runs.map(best_of).enumerate().min_by_key(|&(_, best)| -best)?;
        let start = run * RUN;
        let mut scores = scores(&board.open[start..], &self.0[start..]);
        if best > 0 { Some(start + scores.position(|score| score == best)?) } else { None }
    }
}

/// Blame per option, or 0 for a need that is met. The bits of positive floats sort as the floats do.
#[inline]
fn scores<'a>(open: &'a [u32], blame: &'a [f32]) -> impl Iterator<Item = i32> + 'a {
    open.iter().zip(blame).map(|(open, blame)| {
        let options = open.count_ones() as i32;
        if options > 1 { (blame / options as f32).to_bits() as i32 } else { 0 }
    })
}
