//! What is left of a problem: a bit for each option, and a count for each item.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x16};

use super::index::{Index, WORD};
use super::ways::{BLOCK, Ways};
use crate::bits::bits;
use crate::cover::table::{Bounds, Entry};

/// Some item can no longer get the options that it needs.
pub(super) struct DeadEnd;

#[derive(Clone)]
pub(super) struct Subproblem {
    /// A bit for each option that is left.
    left: Vec<u32>,
    pub options_left: usize,
    ways: Ways,
    /// For each item up to the last that has multiplicities, the chosen options that hold it.
    used: Vec<u32>,
    /// A bit for each item that has been given its colour, which all its options then share.
    coloured: Vec<u32>,
    /// The last item to have had all its options taken out of play, to be offered.
    emptied: Option<u32>,
    level: Level,
}

#[derive(Clone, Copy)]
pub(super) enum Move {
    Forced(u32),
    /// One of the options that were offered, or none of them.
    Chosen(Option<u32>),
}

impl Move {
    pub fn option(self) -> Option<u32> {
        match self {
            Move::Forced(option) => Some(option),
            Move::Chosen(choice) => choice,
        }
    }
}

/// How far to go after a move.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    OneMove,
    AllForced,
}

/// What to do on finding an item with no way.
#[derive(Clone, Copy, PartialEq)]
enum AtDeadEnd {
    Stop,
    GoOn,
}

impl Subproblem {
    pub fn new(index: &Index) -> Subproblem {
        let bounds = &index.table.bounds;
        let options_of = |item| index.runs[item].iter().map(|it| it.options.count_ones()).sum();
        let last_plural = bounds.iter().rposition(|&bounds| bounds != Bounds::ONCE);
        let mut subproblem = Subproblem {
            left: vec![0; index.in_play.div_ceil(WORD).next_multiple_of(BLOCK)],
            options_left: 0,
            ways: Ways::new((0..bounds.len()).map(|item| (options_of(item), bounds[item].least))),
            used: vec![0; last_plural.map_or(0, |item| item + 1)],
            coloured: vec![0; if index.has_colours { index.table.items.div_ceil(WORD) } else { 0 }],
            emptied: None,
            level: Level::new(),
        };
        for option in (0..index.in_play).filter(|&option| !index.primaries[option].is_empty()) {
            subproblem.left[option / WORD] |= 1 << (option % WORD);
            subproblem.options_left += 1;
        }
        for barred in (0..bounds.len()).filter(|&item| bounds[item].most == 0) {
            subproblem.empty(index, barred);
        }
        subproblem
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.ways.size()
            + size_of::<u32>() * (self.left.len() + self.used.len() + self.coloured.len())
    }

    pub fn options(&self) -> impl Iterator<Item = usize> {
        let words = self.left.iter().enumerate();
        words.flat_map(|(word, &options)| bits(options).map(move |bit| WORD * word + bit))
    }

    #[inline]
    fn options_of(&self, index: &Index, item: usize) -> impl Iterator<Item = u32> {
        index.runs[item].iter().flat_map(|run| {
            let first = WORD * run.word as usize;
            bits(self.left[run.word as usize] & run.options).map(move |bit| (first + bit) as u32)
        })
    }

    pub(crate) fn open_items(&self) -> impl Iterator<Item = usize> + Clone {
        self.ways.open_items()
    }

    /// What this item still asks for.
    #[inline]
    pub fn wanted(&self, index: &Index, item: usize) -> Bounds {
        let Some(&used) = self.used.get(item) else { return Bounds::ONCE };
        let Bounds { least, most } = index.table.bounds[item];
        Bounds { least: least.saturating_sub(used), most: most - used }
    }

    /// The first option of the first item that has only one way to go on.
    #[inline(always)]
    pub fn forced(&mut self, index: &Index) -> Option<u32> {
        loop {
            let item = self.ways.forced()?;
            if let Some(option) = self.options_of(index, item).next() {
                return Some(option);
            }
            // It has all that it needs, and nothing more is on offer.
            self.ways.close(item);
        }
    }

    /// The first open item with the fewest ways, once none is forced.
    pub(crate) fn tightest(&mut self) -> Option<usize> {
        dispatch!(self.level, _ => self.ways.tightest())
    }

    /// Takes out of play the options that a branch on this item offers, once for all its children.
    /// That may leave an item short, which only a child can tell to be fatal.
    ///
    /// If the item could take several, only one is offered, to take or to leave. To try each in turn
    /// would find each set in every order.
    pub(crate) fn offer(&mut self, index: &Index, item: usize) -> Vec<u32> {
        if self.wanted(index, item).most > 1 {
            let first = self.options_of(index, item).next().expect("it has a choice");
            let _ =
                dispatch!(self.level, simd => self.remove_one(simd, index, first, AtDeadEnd::GoOn));
            return vec![first];
        }
        let mut offered = Vec::with_capacity(self.ways.of(item) as usize);
        self.options_of(index, item).for_each(|option| offered.push(option));
        if index.origins.plurals.total() > 0 {
            offered.sort_by_cached_key(|&option| u64::MAX - self.urgency(index, option));
        }
        self.empty(index, item);
        offered
    }

    /// Over an option's items with multiplicities, the share of their options that must be taken.
    /// A supply that is put off gets harder to place, so the most urgent option is tried first.
    fn urgency(&self, index: &Index, option: u32) -> u64 {
        const WHOLE: u64 = 1 << 30;
        let share = |&item: &u32| {
            let needed = u64::from(self.wanted(index, item as usize).least);
            WHOLE * needed / (self.ways.of(item as usize) as u64 + needed)
        };
        index.origins.plurals[option as usize].iter().map(share).sum()
    }

    fn empty(&mut self, index: &Index, item: usize) {
        self.ways.close(item);
        let entry = Entry::plain(item);
        let _ =
            dispatch!(self.level, simd => self.remove_rivals(simd, index, entry, AtDeadEnd::GoOn));
        self.emptied = Some(item as u32);
    }

    /// Makes a move, and perhaps all that it forces.
    pub fn make(&mut self, index: &Index, made: Move, reach: Reach) -> Result<(), DeadEnd> {
        let mut next = made.option();
        if let Some(option) = next {
            self.hold(index, option);
        }
        if matches!(made, Move::Chosen(_)) && self.ways.has_dead_end() {
            return Err(DeadEnd);
        }
        dispatch!(self.level, simd => loop {
            if let Some(option) = next {
                self.remove_clashes(simd, index, option)?;
            }
            next = if reach == Reach::AllForced { self.forced(index) } else { None };
            let Some(option) = next else { return Ok(()) };
            self.hold(index, option);
        })
    }

    /// Counts an option towards its items. That comes first, so that none is wrongly found dead.
    #[inline(always)]
    fn hold(&mut self, index: &Index, option: u32) {
        for item in index.primaries[option as usize].iter().map(|&item| item as usize) {
            let Bounds { least, most } = self.wanted(index, item);
            if most == 1 {
                self.ways.close(item);
            } else {
                self.used[item] += 1;
                if least > 0 {
                    self.ways.gain(item);
                }
            }
        }
    }

    /// Removes an option that has been counted, and all that cannot be chosen with it.
    #[inline(always)]
    fn remove_clashes<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        option: u32,
    ) -> Result<(), DeadEnd> {
        let gathered = index.clashes(option);
        for (block, clashes) in gathered.unwrap_or_default().iter().enumerate() {
            let left = u32x16::from_slice(simd, &self.left[BLOCK * block..][..BLOCK]);
            for word in bits((left & u32x16::load_array_ref(simd, clashes)).simd_ne(0).to_bitmask())
            {
                self.remove(simd, index, BLOCK * block + word, clashes[word], AtDeadEnd::Stop)?;
            }
        }
        if gathered.is_some() && self.used.is_empty() {
            return Ok(());
        }
        for &entry in &index.table.options[option as usize] {
            let is_due = match index.table.takes_several(entry) {
                true => !self.ways.is_open(entry.index()),
                false => gathered.is_none() && !self.was_coloured(entry),
            };
            if is_due && self.emptied != Some(entry.item) {
                self.remove_rivals(simd, index, entry, AtDeadEnd::Stop)?;
            }
        }
        self.remove_one(simd, index, option, AtDeadEnd::Stop)
    }

    /// Notes the entry's colour, if it has one, and says whether its item had that already.
    #[inline(always)]
    fn was_coloured(&mut self, entry: Entry) -> bool {
        let (word, bit) = (entry.index() / WORD, 1 << (entry.index() % WORD));
        entry.colour != 0 && {
            let word = &mut self.coloured[word];
            std::mem::replace(word, *word | bit) & bit != 0
        }
    }

    /// Removes the options that cannot share this use of an item.
    #[inline(always)]
    fn remove_rivals<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        entry: Entry,
        at_dead_end: AtDeadEnd,
    ) -> Result<(), DeadEnd> {
        for run in &index.runs[entry.index()] {
            self.remove(simd, index, run.word as usize, run.clashing_with(entry), at_dead_end)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn remove_one<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        option: u32,
        at_dead_end: AtDeadEnd,
    ) -> Result<(), DeadEnd> {
        match option as usize {
            option if option >= index.in_play => Ok(()),
            option => self.remove(simd, index, option / WORD, 1 << (option % WORD), at_dead_end),
        }
    }

    /// Removes some options of one word, one at a time or all at once, whichever is less work.
    #[inline(always)]
    fn remove<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        word: usize,
        options: u32,
        at_dead_end: AtDeadEnd,
    ) -> Result<(), DeadEnd> {
        let options = self.left[word] & options;
        if options == 0 {
            return Ok(());
        }
        let (count, tiles) = (options.count_ones() as usize, &index.tiles[word]);
        self.left[word] ^= options;
        self.options_left -= count;
        let mut fewest = i32::MAX;
        if (1..=2 * count * index.width).contains(&tiles.len()) {
            fewest = self.ways.lose_all(simd, options, tiles);
        } else {
            for bit in bits(options) {
                fewest = fewest.min(self.ways.lose(&index.primaries[WORD * word + bit]));
            }
        }
        if fewest <= 0 && at_dead_end == AtDeadEnd::Stop { Err(DeadEnd) } else { Ok(()) }
    }
}
