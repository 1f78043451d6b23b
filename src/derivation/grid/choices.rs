use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use super::Digit;

/// The digits that a cell may still hold: Bird's list of choices, kept as one bit a digit.
///
/// It iterates in increasing order. `|` is union, `&` intersection and `-` difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Choices(u32);

impl Choices {
    /// No digit: the cell of a contradictory matrix.
    pub const NONE: Choices = Choices(0);

    /// Just `digit`.
    pub fn only(digit: Digit) -> Choices {
        Choices(1 << digit.index())
    }

    /// The number of digits.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether no digit is left.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `digit` is among them.
    pub fn contains(self, digit: Digit) -> bool {
        Choices::only(digit).is_subset(self)
    }

    /// Whether all of them are in `other`.
    pub fn is_subset(self, other: Choices) -> bool {
        (self - other).is_empty()
    }

    /// The digit, if there is exactly one. Such a cell is *fixed*; one with more is *open*.
    #[inline]
    pub fn single(self) -> Option<Digit> {
        self.into_iter().next().filter(|_| self.0.is_power_of_two())
    }

    /// The set whose lowest bit stands for the digit 1.
    pub fn from_bits(bits: u32) -> Choices {
        Choices(bits)
    }

    /// The inverse of [`from_bits`](Choices::from_bits).
    pub fn bits(self) -> u32 {
        self.0
    }
}

/// The digits of a [`Choices`], in increasing order.
#[derive(Clone, Debug)]
pub struct Digits(u32);

impl Iterator for Digits {
    type Item = Digit;

    #[inline]
    fn next(&mut self) -> Option<Digit> {
        if self.0 == 0 {
            return None;
        }
        let lowest = Digit::at(self.0.trailing_zeros() as usize);
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl IntoIterator for Choices {
    type Item = Digit;
    type IntoIter = Digits;

    fn into_iter(self) -> Digits {
        Digits(self.0)
    }
}

impl FromIterator<Digit> for Choices {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Choices {
        let singles = digits.into_iter().map(Choices::only);
        singles.fold(Choices::NONE, BitOr::bitor)
    }
}

impl BitOr for Choices {
    type Output = Choices;

    fn bitor(self, other: Choices) -> Choices {
        Choices(self.0 | other.0)
    }
}

impl BitAnd for Choices {
    type Output = Choices;

    fn bitand(self, other: Choices) -> Choices {
        Choices(self.0 & other.0)
    }
}

impl Sub for Choices {
    type Output = Choices;

    fn sub(self, other: Choices) -> Choices {
        Choices(self.0 & !other.0)
    }
}

/// The digits run together, or `-` for none.
impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels: String = self.into_iter().map(Digit::label).collect();
        f.pad(if labels.is_empty() { "-" } else { &labels })
    }
}

impl fmt::Debug for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
