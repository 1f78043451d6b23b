//! A table, with all that the sparse search looks up in it.

use std::sync::Arc;

use itertools::Itertools;

use super::ways::{BLOCK, Tile};
use crate::cover::dense::{Small, dense};
use crate::cover::table::{Bounds, Entry, OptionTable, agree};
use crate::lists::Lists;

/// How many options a word of a bit set holds.
pub(super) const WORD: usize = 32;

/// Options that lie in one word, and hold some item with one colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub word: u32,
    pub options: u32,
    pub colour: u32,
}

impl Run {
    /// Its options, unless they can share this use of their item.
    #[inline(always)]
    pub(crate) fn clashing_with(self, entry: Entry) -> u32 {
        if agree(entry.colour, self.colour) { 0 } else { self.options }
    }
}

/// What an option was in the problem that the search started from.
pub(super) struct Origins {
    pub numbers: Vec<u32>,
    /// Its items that have multiplicities there.
    pub plurals: Lists<u32>,
}

pub(super) struct Index {
    pub table: Arc<OptionTable>,
    pub origins: Origins,
    /// How many of the options are in play. Any after those are on offer at the first branch only.
    pub in_play: usize,
    /// For each item, the options in play that hold it, in order.
    pub runs: Lists<Run>,
    /// For each option, its primary items.
    pub primaries: Lists<u32>,
    /// For each word of options, the same as tiles, unless those would be mostly empty.
    pub tiles: Lists<Tile>,
    /// For each option, all that it clashes with over items that take one option or one colour, in
    /// whole blocks of words. Empty if that would take too much room.
    clashes: Vec<[u32; BLOCK]>,
    /// The primary items of an average option, rounded up.
    pub width: usize,
    pub has_colours: bool,
    /// The same table as bit sets, to count with, once compacting has made it tiny.
    pub dense: Option<Arc<dyn Small>>,
}

impl Index {
    pub fn new(table: Arc<OptionTable>) -> Index {
        let is_plural =
            |&item: &u32| table.bounds.get(item as usize).is_some_and(|&it| it != Bounds::ONCE);
        let items = table.options.iter().map(|entries| entries.iter().map(|entry| entry.item));
        let (plurals, options) =
            (items.map(|it| it.filter(is_plural)).collect(), table.options.len());
        Index::of(table, Origins { numbers: (0..options as u32).collect(), plurals }, options)
    }

    /// For a part of a problem.
    pub(crate) fn compacted(table: OptionTable, origins: Origins, in_play: usize) -> Index {
        // The masks take the square of the number of options to make, which only a few repay.
        let dense = (table.options.len() <= 512).then(|| dense(&table)).flatten();
        Index { dense, ..Index::of(Arc::new(table), origins, in_play) }
    }

    fn of(table: Arc<OptionTable>, origins: Origins, in_play: usize) -> Index {
        let primaries: Lists<u32> = (table.options.iter())
            .map(|entries| entries.iter().filter(|&&it| table.is_primary(it)).map(|it| it.item))
            .collect();
        let runs = runs(&table, in_play);
        let has_colours = table.options.iter().flatten().any(|entry| entry.colour != 0);
        Index {
            clashes: clashes(&table, &runs, in_play),
            runs,
            tiles: tiles(&primaries, table.primaries(), in_play),
            width: primaries.total().div_ceil(primaries.len().max(1)),
            has_colours,
            dense: None,
            table,
            origins,
            in_play,
            primaries,
        }
    }

    #[inline]
    pub fn clashes(&self, option: u32) -> Option<&[[u32; BLOCK]]> {
        let blocks = self.in_play.div_ceil(WORD * BLOCK);
        self.clashes.get(option as usize * blocks..(option as usize + 1) * blocks)
    }
}

fn runs(table: &OptionTable, in_play: usize) -> Lists<Run> {
    let (mut all, mut runs) = (Lists::new(), Vec::<Run>::new());
    for holders in table.holders().iter() {
        for &(option, colour) in holders.iter().take_while(|it| (it.0 as usize) < in_play) {
            let (word, bit) = (option / WORD as u32, 1 << (option % WORD as u32));
            match runs.last_mut() {
                Some(run) if (run.word, run.colour) == (word, colour) => run.options |= bit,
                _ => runs.push(Run { word, options: bit, colour }),
            }
        }
        all.push(runs.iter().copied());
        runs.clear();
    }
    all
}

/// The items of a wide option share most of their rivals, which are best gathered once for all.
fn clashes(table: &OptionTable, runs: &Lists<Run>, in_play: usize) -> Vec<[u32; BLOCK]> {
    let blocks = in_play.div_ceil(WORD * BLOCK);
    // It takes the square of the number of options, so it may take only a block for each entry, and
    // a few hundredths of a second.
    let work: usize = table.options.iter().flatten().map(|entry| runs[entry.index()].len()).sum();
    if !(1..=table.options.total().min(1 << 20)).contains(&(blocks * table.options.len()))
        || work > 1 << 25
    {
        return Vec::new();
    }
    let mut all = vec![[0; BLOCK]; blocks * table.options.len()];
    for (own, entries) in all.chunks_mut(blocks).zip(table.options.iter()) {
        let words = own.as_flattened_mut();
        for &entry in entries.iter().filter(|&&entry| !table.takes_several(entry)) {
            for run in &runs[entry.index()] {
                words[run.word as usize] |= run.clashing_with(entry);
            }
        }
    }
    all
}

fn tiles(primaries: &Lists<u32>, items: usize, in_play: usize) -> Lists<Tile> {
    /// With fewer entries than this, an average tile takes more room than it is worth.
    const WORTHWHILE: usize = 8;
    let mut holders = vec![[0; BLOCK]; items.div_ceil(BLOCK)];
    let of_word = |first: usize| {
        let (mut blocks, mut entries) = (Vec::new(), 0);
        for option in first..in_play.min(first + WORD) {
            for &item in &primaries[option] {
                let block = item as usize / BLOCK;
                blocks.extend((holders[block] == [0; BLOCK]).then_some(block));
                holders[block][item as usize % BLOCK] |= 1 << (option % WORD);
            }
            entries += primaries[option].len();
        }
        blocks.sort_unstable();
        let tile = |&block: &usize| Tile { block, holders: std::mem::take(&mut holders[block]) };
        let tiles = blocks.iter().map(tile).collect_vec();
        if entries >= WORTHWHILE * tiles.len() { tiles } else { Vec::new() }
    };
    (0..in_play).step_by(WORD).map(of_word).collect()
}
