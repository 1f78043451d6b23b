//! What can be wrong with a puzzle that has clues.

use itertools::Itertools;
use pearl_derivation::grid::ShapeError;
use pearl_solvers::rules::RegionsError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("this puzzle has a rule that cannot be solved here: {}", .0.join(", "))]
    Unknown(Vec<String>),
    #[error("in {0}: {1}")]
    In(String, Box<Fault>),
    #[error("{found:?} is not {wanted}")]
    Word { found: String, wanted: &'static str },
    #[error("{found} is outside the {side}x{side} grid")]
    Outside { found: String, side: usize },
    #[error("it lacks {0}")]
    Missing(&'static str),
    #[error("{found:?} is no kind of clue; is it {meant}?")]
    Misspelt { found: String, meant: &'static str },
    #[error("{0}")]
    Said(&'static str),
    #[error(transparent)]
    Regions(#[from] RegionsError),
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

impl Fault {
    pub fn word(found: &str, wanted: &'static str) -> Fault {
        Fault::Word { found: short(found), wanted }
    }

    /// The same fault, found within the item or under the key `place`.
    pub fn within(self, place: &str) -> Fault {
        Fault::In(short(place), self.into())
    }

    /// A refusal of the rules with these names, if there are any.
    pub fn refuse<'a>(names: impl Iterator<Item = &'a str>) -> Result<(), Fault> {
        let names = names.map(short).unique().take(8).collect_vec();
        if names.is_empty() { Ok(()) } else { Err(Fault::Unknown(names)) }
    }
}

/// Fails with `message` unless the condition holds.
pub fn require(holds: bool, message: &'static str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::Said(message)) }
}

/// Enough of a text to find it by, with nothing in it that a terminal would obey.
pub fn short(text: &str) -> String {
    let start: String =
        text.chars().take(32).map(|c| if c.is_control() { '?' } else { c }).collect();
    if text.chars().count() > 32 { start + "…" } else { start }
}
