//! Random lists of lists.

use quickcheck::{Arbitrary, Gen};

use super::random::{below, one_in};

/// A few lists, or sometimes dozens, of up to four small numbers, for the laws of [`cp`](crate::cp).
#[derive(Clone, Debug)]
pub struct Factors(pub Vec<Vec<u8>>);

impl Arbitrary for Factors {
    fn arbitrary(g: &mut Gen) -> Factors {
        let count = if one_in(g, 6) { below(g, 40) } else { below(g, 6) };
        // One empty factor empties the product, so they are rare. Most of a long list's factors have one
        // number, so that the product stays short.
        let length = |g: &mut Gen| match below(g, 3 * count.max(4)) {
            0 => 0,
            1..=11 => 1 + below(g, 4),
            _ => 1,
        };
        let factor = |g: &mut Gen| (0..length(g)).map(|_| below(g, 6) as u8).collect();
        Factors((0..count).map(|_| factor(g)).collect())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Factors>> {
        Box::new(self.0.shrink().map(Factors))
    }
}
