//! A subproblem as a new, smaller table.

use super::index::{Index, Origins};
use super::subproblem::Subproblem;
use crate::cover::table::{Entry, OptionTable};
use crate::lists::Lists;

/// Compacting costs as much as hundreds of steps. Where the tree has reached some `breadth`, so
/// little is left to search that it pays only by sparing the copies of a large subproblem.
pub(super) fn pays(index: &Index, subproblem: &Subproblem, breadth: u32) -> bool {
    let is_mostly_dead = index.in_play >= 1024 && subproblem.options_left < index.in_play / 8;
    is_mostly_dead && (breadth <= 32 || subproblem.size() > 1 << 15)
}

/// The open items and the options that are left, in the same order, and then the `offered` options.
pub(super) fn compacted(index: &Index, subproblem: &Subproblem, offered: &[u32]) -> Index {
    let table = &index.table;
    let mut kept = Vec::from_iter(subproblem.options());
    kept.extend(offered.iter().map(|&option| option as usize));
    let (mut renumbered, mut bounds) = (vec![None; table.items], Vec::new());
    for item in subproblem.open_items() {
        renumbered[item] = Some(bounds.len() as u32);
        bounds.push(subproblem.wanted(index, item));
    }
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
    let (table, origins) = (OptionTable { bounds, items, options }, Origins { numbers, plurals });
    Index::compacted(table, origins, subproblem.options_left)
}
