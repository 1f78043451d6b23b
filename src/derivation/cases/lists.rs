//! Random lists of lists.

use quickcheck::{Arbitrary, Gen};

use super::random::{below, one_in};

/// Up to five lists of up to four small numbers, for the laws of [`cp`](crate::cp).
#[derive(Clone, Debug)]
pub struct Factors(pub Vec<Vec<u8>>);

impl Arbitrary for Factors {
    fn arbitrary(g: &mut Gen) -> Factors {
        // One empty factor empties the product, so they are rare.
        let length = |g: &mut Gen| if one_in(g, 12) { 0 } else { 1 + below(g, 4) };
        let factor = |g: &mut Gen| (0..length(g)).map(|_| below(g, 6) as u8).collect();
        Factors((0..below(g, 6)).map(|_| factor(g)).collect())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Factors>> {
        Box::new(self.0.shrink().map(Factors))
    }
}
