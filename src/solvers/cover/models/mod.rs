//! Puzzles as exact cover. Each is a short example of the typed interface.

pub mod langford;
pub mod pentominoes;
pub mod pieces;
pub mod queens;
pub(crate) mod sudoku;

use super::table::{MOST_ENTRIES, MOST_ITEMS};

/// The model would be past the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too large: a problem may have {MOST_ITEMS} items and {MOST_ENTRIES} entries")]
pub struct TooLarge;

/// Checks a model's size before any of it is made.
fn fits(items: u128, entries: u128) -> Result<(), TooLarge> {
    if items <= MOST_ITEMS as u128 && entries <= MOST_ENTRIES as u128 {
        Ok(())
    } else {
        Err(TooLarge)
    }
}

const SOUND: &str = "a model declares what it uses, and has checked its size";
