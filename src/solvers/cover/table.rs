//! A problem in numbers. In Knuth's words, requirements are *items* and actions are *options*.

use crate::lists::Lists;

pub const MOST_ITEMS: usize = 1_000_000;
pub const MOST_ENTRIES: usize = 20_000_000;

/// How many chosen options must hold a primary item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub least: u32,
    pub most: u32,
}

impl Bounds {
    pub const ONCE: Bounds = Bounds { least: 1, most: 1 };
}

/// An option's use of an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub item: u32,
    /// 0 for none. Only a secondary item has one.
    pub colour: u32,
}

impl Entry {
    pub fn plain(item: usize) -> Entry {
        Entry { item: item as u32, colour: 0 }
    }

    pub fn index(self) -> usize {
        self.item as usize
    }
}

/// Whether two options may share a secondary item to which they give these colours.
pub(super) fn agree(one: u32, other: u32) -> bool {
    one == other && one != 0
}

/// The items and the options of a problem.
#[derive(Clone, Debug)]
pub struct OptionTable {
    /// One for each primary item. These are numbered first.
    pub bounds: Vec<Bounds>,
    /// The number of items, primary and secondary.
    pub items: usize,
    /// No option holds an item twice.
    pub options: Lists<Entry>,
}

impl OptionTable {
    pub fn primaries(&self) -> usize {
        self.bounds.len()
    }

    pub fn is_primary(&self, entry: Entry) -> bool {
        entry.index() < self.primaries()
    }

    /// Whether its item is a primary one that more than one chosen option may hold.
    #[inline]
    pub(super) fn takes_several(&self, entry: Entry) -> bool {
        self.bounds.get(entry.index()).is_some_and(|bounds| bounds.most > 1)
    }

    /// The options that hold a primary item. No other is ever chosen.
    pub fn usable(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.options.len())
            .filter(|&option| self.options[option].iter().any(|&it| self.is_primary(it)))
    }

    /// For each item, the options that hold it, in order, with the colours that they give it.
    pub(super) fn holders(&self) -> Lists<(u32, u32)> {
        let entries = self.options.iter().zip(0..).flat_map(|(entries, option)| {
            entries.iter().map(move |entry| (entry.index(), (option, entry.colour)))
        });
        Lists::grouped(self.items, entries)
    }
}
