use std::fmt::{self, Write};
use std::num::NonZeroU8;

/// What a cell can hold: a number from 1 to 32, written 1-9 and then A-W.
///
/// A grid's own digits go up to its side. A larger one, such as a 5 put into a 4x4, is no digit of
/// that grid, so no solution holds it: as a given it leaves the puzzle unsolvable, among a cell's
/// choices it is never the right one, and a filled grid that holds it keeps no rules.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

const LABELS: &[u8; 32] = b"123456789ABCDEFGHIJKLMNOPQRSTUVW";

impl Digit {
    /// The digit with this value, if it is from 1 to 32.
    #[inline]
    pub fn new(value: usize) -> Option<Digit> {
        (1..=LABELS.len()).contains(&value).then(|| Digit::at(value - 1))
    }

    /// Its value, from 1.
    pub fn get(self) -> usize {
        self.0.get().into()
    }

    /// The digit at an index from 0, which is below 32.
    #[doc(hidden)]
    pub fn at(index: usize) -> Digit {
        Digit(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// Its value, from 0.
    pub fn index(self) -> usize {
        self.get() - 1
    }

    /// The character that writes it.
    pub fn label(self) -> char {
        LABELS[self.index()].into()
    }

    /// The digit that `label` writes, in either case.
    pub fn from_label(label: char) -> Option<Digit> {
        Digit::new(label.to_digit(36)? as usize)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.label())
    }
}

impl fmt::Debug for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
