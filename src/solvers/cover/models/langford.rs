//! Langford pairings: two of each value from 1 to `n` in a row, with `v` places between the two `v`s.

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
    let mut actions = Vec::new();
    for value in 1..=n {
        for second in value + 1..2 * n {
            let first = second - value - 1;
            // Keeping the 1s to the left half counts a pairing and its mirror image once.
            if value != 1 || second <= n {
                let pair = Pair { value, places: [first, second] };
                actions.push((pair, [Value(value), Place(first), Place(second)]));
            }
        }
    }
    let builder =
        Builder::new().exactly_once((1..=n).map(Value)).exactly_once((0..2 * n).map(Place));
    Ok(builder.actions(actions).build().expect(SOUND))
}
