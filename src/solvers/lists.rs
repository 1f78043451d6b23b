//! Lists of lists, laid end to end so that reading one follows no pointer.

use std::ops::Index;

#[derive(Clone, Debug)]
pub struct Lists<T> {
    /// Where each list starts and ends among the items.
    bounds: Vec<(u32, u32)>,
    items: Vec<T>,
}

impl<T> Lists<T> {
    pub fn new() -> Lists<T> {
        Lists { bounds: Vec::new(), items: Vec::new() }
    }

    /// With room for so many lists and so many items in all.
    pub fn with_capacity(lists: usize, items: usize) -> Lists<T> {
        Lists { bounds: Vec::with_capacity(lists), items: Vec::with_capacity(items) }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        let start = self.items.len() as u32;
        self.items.extend(list);
        self.bounds.push((start, self.items.len() as u32));
    }

    pub fn len(&self) -> usize {
        self.bounds.len()
    }

    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    /// The length of all the lists together.
    pub fn total(&self) -> usize {
        self.items.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len()).map(|index| &self[index])
    }
}

impl<T> Default for Lists<T> {
    fn default() -> Lists<T> {
        Lists::new()
    }
}

impl<T: Copy + Default> Lists<T> {
    /// `count` lists, each holding in order the items that come paired with its number.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Lists<T> {
        // `pairs` is often nested, and then `for_each` is much quicker than `for`.
        let mut sizes = vec![0; count];
        pairs.clone().for_each(|(list, _)| sizes[list] += 1);
        let (mut bounds, total) = empty_bounds(&sizes);
        let mut items = vec![T::default(); total];
        pairs.for_each(|(list, item)| {
            items[bounds[list].1 as usize] = item;
            bounds[list].1 += 1;
        });
        Lists { bounds, items }
    }
}

/// The bounds of empty lists that have room for these sizes, and the room in all.
fn empty_bounds(sizes: &[u32]) -> (Vec<(u32, u32)>, usize) {
    let (mut bounds, mut start) = (Vec::with_capacity(sizes.len()), 0);
    for size in sizes {
        bounds.push((start, start));
        start += size;
    }
    (bounds, start as usize)
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Lists<T> {
        let mut all = Lists::new();
        for list in lists {
            all.push(list);
        }
        all
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, index: usize) -> &[T] {
        let (start, end) = self.bounds[index];
        &self.items[start as usize..end as usize]
    }
}
