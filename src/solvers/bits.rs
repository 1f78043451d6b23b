//! Reading a word as a set of small numbers.

/// The positions of the ones in a word, lowest first.
#[derive(Clone, Debug)]
pub struct Bits(u64);

#[inline]
pub fn bits(word: impl Into<u64>) -> Bits {
    Bits(word.into())
}

impl Iterator for Bits {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
