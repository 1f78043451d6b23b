//! "One of these cases holds", where a case is a row of choices.
//!
//! A cage of 7 in two cells has the cases `[16, 16]`, `[25, 25]` and `[34, 34]`. The prune cuts each
//! case down to the cells' choices, gives it Bird's `pruneRow` and hidden singles, and takes the union
//! of those that survive. It does so for sixteen cases at once, one in each lane of a vector.

use std::iter::from_fn;

use fearless_simd::{Simd, prelude::*, u32x16};

use crate::grid::{Choices, Digit, Shape};

const LANES: usize = 16;

pub(crate) struct Case {
    cells: Vec<Choices>,
    /// The digits that must be somewhere among the cells.
    uses: Choices,
}

impl Case {
    pub fn new(cells: impl IntoIterator<Item = Choices>) -> Case {
        Case { cells: cells.into_iter().collect(), uses: Choices::NONE }
    }

    pub fn using(self, uses: Choices) -> Case {
        Case { uses, ..self }
    }
}

#[derive(Clone)]
pub(crate) struct Cases {
    /// For each sixteen cases: which lanes hold one, what they use, and then their cells.
    rows: Vec<[u32; LANES]>,
    /// Whether the cells may not repeat a digit.
    distinct: bool,
}

impl Cases {
    pub fn new(cases: Vec<Case>) -> Cases {
        let rows = cases.chunks(LANES).flat_map(|cases| {
            let row = move |at: usize| {
                let entry = |case: &Case| match at {
                    0 => u32::MAX,
                    1 => case.uses.bits(),
                    _ => case.cells[at - 2].bits(),
                };
                std::array::from_fn(|lane| cases.get(lane).map_or(0, entry))
            };
            (0..cases[0].cells.len() + 2).map(row)
        });
        Cases { rows: rows.collect(), distinct: false }
    }

    pub fn distinct(cases: Vec<Case>) -> Cases {
        Cases { distinct: true, ..Cases::new(cases) }
    }

    /// The cells hold the digits of one of these sets, in any order.
    pub fn of_sets(sets: Vec<Choices>) -> Cases {
        let case = |set: Choices| Case::new(vec![set; set.len()]).using(set);
        Cases::distinct(sets.into_iter().map(case).collect())
    }

    #[inline(always)]
    pub fn narrow<S: Simd>(&self, simd: S, cells: &mut [u32]) -> Option<Choices> {
        let (mut short, mut long) = ([0; Shape::MAX_SIDE], Vec::new());
        let kept = short.get_mut(..cells.len()).unwrap_or_else(|| {
            long.resize(cells.len(), 0);
            &mut long
        });
        let mut needed = None;
        for rows in self.rows.chunks_exact(cells.len() + 2) {
            if let Some(uses) = self.add_survivors(simd, rows, cells, kept) {
                needed = Some(needed.unwrap_or(u32::MAX) & uses);
            }
        }
        cells.copy_from_slice(kept);
        needed.map(Choices::from_bits)
    }

    /// Adds to `kept` what is left of sixteen cases. If any survives, gives the digits that all use.
    #[inline(always)]
    fn add_survivors<S: Simd>(
        &self,
        simd: S,
        rows: &[[u32; LANES]],
        cells: &[u32],
        kept: &mut [u32],
    ) -> Option<u32> {
        let [present, uses, rows @ ..] = rows else { return None };
        let (uses, none) = (u32x16::load_array_ref(simd, uses), u32x16::splat(simd, 0));
        let distinct = u32x16::splat(simd, if self.distinct { u32::MAX } else { 0 });
        let mut alive = u32x16::load_array_ref(simd, present);
        let (mut once, mut twice, mut fixed, mut clash) = (none, none, none, none);
        for (row, &cell) in rows.iter().zip(cells) {
            let cell = u32x16::load_array_ref(simd, row) & cell;
            let digit = single(cell) & distinct;
            alive = cell.simd_eq(0).select(none, alive);
            (once, twice) = (once | cell, twice | (once & cell));
            (fixed, clash) = (fixed | digit, clash | (fixed & digit));
        }
        alive = (clash | (uses & !once)).simd_eq(0).select(alive, none);
        if alive.simd_eq(0).all_true() {
            return None;
        }
        let hidden = uses & !twice;
        for (row, &cell) in rows.iter().zip(cells) {
            let cell = pruned(u32x16::load_array_ref(simd, row) & cell, fixed, hidden);
            alive = cell.simd_eq(0).select(none, alive);
        }
        for ((row, &cell), kept) in rows.iter().zip(cells).zip(kept) {
            let cell = pruned(u32x16::load_array_ref(simd, row) & cell, fixed, hidden);
            *kept |= union(cell & alive);
        }
        alive.simd_ne(0).any_true().then(|| !union(!uses & alive))
    }
}

/// The digit of a fixed cell, and nothing for an open one.
#[inline(always)]
fn single<S: Simd>(cell: u32x16<S>) -> u32x16<S> {
    (cell & (cell - 1)).simd_eq(0).select(cell, u32x16::splat(cell.simd, 0))
}

/// The one `hidden` digit that a cell has, if it has any. Otherwise it loses what others have fixed.
#[inline(always)]
fn pruned<S: Simd>(cell: u32x16<S>, fixed: u32x16<S>, hidden: u32x16<S>) -> u32x16<S> {
    (cell & hidden).simd_eq(0).select(single(cell) | (cell & !fixed), single(cell & hidden))
}

#[inline(always)]
fn union<S: Simd>(lanes: u32x16<S>) -> u32 {
    lanes.to_array().iter().fold(0, |all, lane| all | lane)
}

/// The sets of `count` of these digits that have this total, lazily.
pub(crate) fn combinations(
    digits: Choices,
    count: usize,
    total: usize,
) -> impl Iterator<Item = Choices> {
    let mut stack = vec![(Choices::NONE, digits, count, total)];
    from_fn(move || {
        while let Some((taken, left, count, total)) = stack.pop() {
            let values = || left.into_iter().map(Digit::get);
            let Some(spare) = left.len().checked_sub(count) else { continue };
            if !(values().take(count).sum()..=values().skip(spare).sum()).contains(&total) {
                continue;
            }
            let Some(lowest) = left.into_iter().next().filter(|_| count > 0) else {
                return Some(taken);
            };
            let (only, rest) = (Choices::only(lowest), left - Choices::only(lowest));
            stack.push((taken, rest, count, total));
            stack.push((taken | only, rest, count - 1, total - lowest.get()));
        }
        None
    })
}
