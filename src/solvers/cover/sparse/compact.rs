//! A position as a new, smaller problem.

use super::index::{Index, Origins};
use super::position::Position;
use crate::cover::table::{Bounds, Entry, Table};
use crate::packed::Lists;

/// Compacting costs as much as hundreds of steps. Where the tree has reached some `breadth`, so
/// little is left to search that it pays only by sparing the copies of a large position.
pub(super) fn pays(index: &Index, position: &Position, breadth: u32) -> bool {
    let is_mostly_dead = index.in_play >= 1024 && position.options_left < index.in_play / 8;
    is_mostly_dead && (breadth <= 32 || position.size() > 1 << 15)
}

/// The open items and the options that are left, in the same order, and then the `offered` options.
pub(super) fn compacted(index: &Index, position: &Position, offered: &[u32]) -> Index {
    let table = &index.table;
    let kept = Vec::from_iter(position.options().chain(offered.iter().map(|&it| it as usize)));
    let mut renumbered = vec![None; table.items];
    position.open_items().zip(0..).for_each(|(item, number)| renumbered[item] = Some(number));
    let bounds: Vec<Bounds> = position.open_items().map(|it| position.wanted(index, it)).collect();
    let mut items = bounds.len();
    let mut options = Lists::new();
    for &option in &kept {
        options.push(table.options[option].iter().map(|entry| {
            let fresh = || {
                items += 1;
                items as u32 - 1
            };
            Entry { item: *renumbered[entry.index()].get_or_insert_with(fresh), ..*entry }
        }));
    }
    let numbers = kept.iter().map(|&option| index.origins.numbers[option]).collect();
    let still_open = |&item: &u32| renumbered[item as usize].filter(|&it| it < bounds.len() as u32);
    let plurals =
        kept.iter().map(|&it| index.origins.plurals[it].iter().filter_map(still_open)).collect();
    let (table, origins) = (Table { bounds, items, options }, Origins { numbers, plurals });
    Index::compacted(table, origins, position.options_left)
}
