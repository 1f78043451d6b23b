//! Sorting lists, dropping their repeats, and transposing lists of lists.
//!
//! The standard sort is compiled afresh for each type of item and each comparison, which is slow to
//! build. The sorts here share one copy for each type of key.

use pearl_derivation::grid::{Cell, Shape};

use crate::lists::Lists;

/// A stable sort, which works out each key once.
pub(super) fn sort_by_key<T, Key: Ord>(items: &mut [T], key: &dyn Fn(&T) -> Key) {
    if items.len() < 2 {
        return;
    }
    let mut keys = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        keys.push((key(item), index));
    }
    keys.sort_unstable();
    for target in 0..items.len() {
        // An item that started before `target` has been swapped away since, so follow it.
        let mut source = keys[target].1;
        while source < target {
            source = keys[source].1;
        }
        keys[target].1 = source;
        items.swap(target, source);
    }
}

/// A key that puts cells in reading order.
pub(super) fn reading_order(cell: &Cell) -> usize {
    cell.row * Shape::MAX_SIDE + cell.col
}

/// The cells in reading order, each once.
pub(super) fn sorted_cells(mut cells: Vec<Cell>) -> Vec<Cell> {
    sort_by_key(&mut cells, &reading_order);
    cells.dedup();
    cells
}

/// Adds an item to a short list, unless it is there already.
pub(super) fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// For each number below `count`, the lists that hold it.
pub(super) fn transposed(lists: &Lists<usize>, count: usize) -> Lists<usize> {
    let numbered = lists.iter().zip(0..);
    Lists::grouped(count, numbered.flat_map(|(items, list)| items.iter().map(move |&n| (n, list))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sort_agrees_with_the_standard_stable_one() {
        for length in 0..40_usize {
            let mut ours: Vec<_> = (0..length).map(|n| ((n * n + length) % 7, n)).collect();
            let mut standard = ours.clone();
            sort_by_key(&mut ours, &|item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
