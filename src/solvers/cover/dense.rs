//! Small problems: the whole state is one immutable bit set, and choosing an option is one `&`.

use std::array::from_fn;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use pearl_derivation::walk::{Step, walk};

use super::search::{CoverSearch, Representation};
use super::table::{Bounds, OptionTable, agree};
use crate::bits::bits;

/// A `Dense` of any size.
pub trait Small: CoverSearch {
    /// The solutions once only these items are open and only these options are left.
    fn count_from(
        &self,
        items: &mut dyn Iterator<Item = usize>,
        options: &mut dyn Iterator<Item = usize>,
    ) -> u64;
}

impl<const WORDS: usize> Small for Dense<WORDS> {
    fn count_from(
        &self,
        items: &mut dyn Iterator<Item = usize>,
        options: &mut dyn Iterator<Item = usize>,
    ) -> u64 {
        let mut state = Set([0; WORDS]);
        insert_all(&mut state.0, 0, items);
        insert_all(&mut state.0, self.primaries, options);
        self.count((state, None))
    }
}

/// A step costs a pass over every option for every open item, and the masks take the square of the
/// number of options, so this is for small problems only. It has no place for multiplicities.
///
/// The width of a set is a constant, so that its loops are unrolled and it stays in registers. Each
/// width is compiled apart, and a step takes time in proportion to it, so they are few but close.
pub fn dense(table: &OptionTable) -> Option<Arc<dyn Small>> {
    if table.primaries() > 128 || table.bounds.iter().any(|&bounds| bounds != Bounds::ONCE) {
        return None;
    }
    Some(match (table.primaries() + table.options.len()).div_ceil(64) {
        0..=2 => Arc::new(Dense::<2>::new(table)),
        3..=4 => Arc::new(Dense::<4>::new(table)),
        5..=8 => Arc::new(Dense::<8>::new(table)),
        9..=12 => Arc::new(Dense::<12>::new(table)),
        13..=20 => Arc::new(Dense::<20>::new(table)),
        21..=36 => Arc::new(Dense::<36>::new(table)),
        37..=64 => Arc::new(Dense::<64>::new(table)),
        _ => return None,
    })
}

/// A bit for each primary item that is still open, then one for each option that is still possible.
#[derive(Clone, Copy)]
pub(super) struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    #[inline(always)]
    fn and(&self, other: &Self) -> Self {
        Set(from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    fn count_shared(&self, other: &Self) -> u32 {
        let mut count = 0;
        for word in 0..WORDS {
            count += u64::from((self.0[word] & other.0[word]).count_ones());
        }
        count as u32
    }
}

pub(super) struct Dense<const WORDS: usize> {
    start: Set<WORDS>,
    primaries: usize,
    /// The bits of the primary items, which all lie in the first two words.
    item_bits: [u64; 2],
    /// By bit. For an item, its options. For an option, all that is left standing if it is chosen.
    masks: Vec<Set<WORDS>>,
    level: Level,
}

impl<const WORDS: usize> Dense<WORDS> {
    fn new(table: &OptionTable) -> Self {
        let (primaries, mut start, mut item_bits) = (table.primaries(), Set([0; WORDS]), [0; 2]);
        insert_all(&mut item_bits, 0, &mut (0..primaries));
        insert_all(&mut start.0, 0, &mut (0..primaries));
        insert_all(&mut start.0, primaries, &mut table.usable());
        let masks = masks(table, WORDS).as_chunks().0.iter().copied().map(Set).collect();
        Dense { start, primaries, item_bits, masks, level: Level::new() }
    }

    /// Always inlined, so that it is compiled for each instruction set that `step` dispatches on.
    #[inline(always)]
    fn choose(&self, (parent, added): &Node<WORDS>) -> Step<(), Children<WORDS>> {
        let state = match added {
            Some(bit) => parent.and(&self.masks[*bit as usize]),
            None => *parent,
        };
        // The count, then the item, in one number: the least is the first of the fewest.
        let mut best = u32::MAX;
        for word in 0..2 {
            for item in bits(state.0[word] & self.item_bits[word]) {
                let item = 64 * word + item;
                let count = state.count_shared(&self.masks[item]);
                if WORDS > 4 && count == 0 {
                    return Step::Fail;
                }
                best = best.min(count << 8 | item as u32);
            }
        }
        match best {
            u32::MAX => Step::Done(()),
            0..256 => Step::Fail,
            _ => {
                let untried = state.and(&self.masks[best as usize % 256]);
                Step::Split(Children { state, untried, left: best >> 8 })
            }
        }
    }
}

/// Sets the bit of each member, counting from bit `first`.
fn insert_all(words: &mut [u64], first: usize, members: &mut dyn Iterator<Item = usize>) {
    for bit in members.map(|member| first + member) {
        words[bit / 64] |= 1 << (bit % 64);
    }
}

/// The masks of a `Dense`, end to end. The width is no constant here, so one copy serves every
/// size.
fn masks(table: &OptionTable, width: usize) -> Vec<u64> {
    let primaries = table.primaries();
    let mut masks = vec![0; primaries * width];
    masks.resize((primaries + table.options.len()) * width, u64::MAX);
    let (mut colours, mut ruled_out) = (Vec::new(), vec![0; width]);
    for (item, holders) in table.holders().iter().enumerate() {
        colours.clear();
        for &(_, colour) in holders {
            if colours.contains(&colour) {
                continue;
            }
            colours.push(colour);
            // All the options that give the item this colour rule out the same.
            ruled_out.fill(0);
            let rivals = holders.iter().filter(|&&(_, other)| !agree(other, colour));
            insert_all(&mut ruled_out, primaries, &mut rivals.map(|&(rival, _)| rival as usize));
            if item < primaries {
                // A primary item has no colours, so these rivals are all its options.
                masks[item * width..][..width].copy_from_slice(&ruled_out);
                ruled_out[item / 64] |= 1 << (item % 64);
            }
            for &(option, _) in holders.iter().filter(|&&(_, other)| other == colour) {
                let mask = &mut masks[(primaries + option as usize) * width..][..width];
                for (word, ruled_out) in mask.iter_mut().zip(&ruled_out) {
                    *word &= !ruled_out;
                }
            }
        }
    }
    masks
}

/// The parent's state, and the bit of the option to add to it.
type Node<const WORDS: usize> = (Set<WORDS>, Option<u32>);

pub(super) struct Children<const WORDS: usize> {
    state: Set<WORDS>,
    untried: Set<WORDS>,
    left: u32,
}

impl<const WORDS: usize> Iterator for Children<WORDS> {
    type Item = Node<WORDS>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<WORDS>> {
        self.left = self.left.checked_sub(1)?;
        let word = self.untried.0.iter().position(|&word| word != 0)?;
        let options = &mut self.untried.0[word];
        let bit = 64 * word as u32 + options.trailing_zeros();
        *options &= *options - 1;
        Some((self.state, Some(bit)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left as usize, Some(self.left as usize))
    }
}

impl<const WORDS: usize> ExactSizeIterator for Children<WORDS> {}

impl<const WORDS: usize> Representation for Dense<WORDS> {
    type Node = Node<WORDS>;
    type Children = Children<WORDS>;

    fn root(&self) -> Node<WORDS> {
        (self.start, None)
    }

    fn adds(&self, (_, added): &Node<WORDS>) -> Option<usize> {
        added.map(|bit| bit as usize - self.primaries)
    }

    /// Counting bits is one instruction on most processors, but not in baseline x86-64.
    #[inline]
    fn step(&self, node: Node<WORDS>) -> Step<(), Children<WORDS>> {
        dispatch!(self.level, _ => self.choose(&node))
    }

    /// One dispatch for the whole walk, which is inlined into it so that nodes stay in registers.
    fn count(&self, root: Node<WORDS>) -> u64 {
        dispatch!(self.level, _ => {
            let mut solutions = 0;
            for visit in walk(root, #[inline(always)] |node| self.choose(&node)) {
                solutions += u64::from(matches!(visit.step, Step::Done(())));
            }
            solutions
        })
    }
}
