//! Langford pairings: two of each value from 1 to `n` in a row, with `v` places between the two `v`s.

use itertools::iproduct;

use super::{SOUND, TooLarge, fits};
use crate::cover::{Builder, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Requirement {
    Value(usize),
    Place(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    #[doc(hidden)]
    pub value: usize,
    #[doc(hidden)]
    pub places: [usize; 2],
}

pub fn langford(n: u32) -> Result<Problem<Pair>, TooLarge> {
    use Requirement::{Place, Value};
    fits(3 * u128::from(n), 9 * u128::from(n).pow(2) / 2)?;
    let n = n as usize;
    let pairs = iproduct!(1..=n, 0..2 * n)
        .map(|(value, first)| Pair { value, places: [first, first + value + 1] })
        .filter(|pair| pair.places[1] < 2 * n)
        // Keeping the 1s to the left half counts a pairing and its mirror image once.
        .filter(|pair| pair.value != 1 || pair.places[0] + 2 <= n);
    let builder =
        Builder::new().exactly_once((1..=n).map(Value).chain((0..2 * n).map(Place))).actions(
            pairs.map(|pair| {
                (pair, [Value(pair.value), Place(pair.places[0]), Place(pair.places[1])])
            }),
        );
    Ok(builder.build().expect(SOUND))
}
