//! One step: an inference, with the technique that found it and how hard that was.

use std::fmt;
use std::sync::Arc;

use pearl_derivation::grid::{Cell, Digit};

use super::cited::{Citation, citations};
use super::sentence::Words;
use super::{Inference, Position, Rating, Reason, Technique};

/// One instance of a technique. It fills a cell or removes candidates, and keeps every solution of the
/// position that it was found in.
///
/// It prints as its effect and then its reason: `r2c467<>5: in box 1, ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    technique: Technique,
    rating: Rating,
    inference: Inference,
    pattern: Vec<Cell>,
    #[doc(hidden)]
    pub cited: Vec<Citation>,
    labels: Arc<[String]>,
}

impl Deduction {
    pub(super) fn new(
        position: &Position,
        technique: Technique,
        rating: Rating,
        inference: Inference,
    ) -> Deduction {
        let (pattern, cited) = (inference.reason.cells(), citations(&position.marks, &inference));
        Deduction { technique, rating, inference, pattern, cited, labels: position.labels.clone() }
    }

    /// The technique that it is an instance of.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard it is to see.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The cells that it fills.
    pub fn placed(&self) -> &[(Cell, Digit)] {
        self.inference.placed.as_slice()
    }

    /// The candidates that it removes, not counting those that conflict with a cell that it fills.
    pub fn removed(&self) -> &[(Cell, Digit)] {
        &self.inference.removed
    }

    /// Why it holds.
    pub fn reason(&self) -> &Reason {
        &self.inference.reason
    }

    /// Its conclusion and its reason, as [`Position::check`] takes them.
    pub fn inference(&self) -> &Inference {
        &self.inference
    }

    /// The cells that the reason is about.
    pub fn pattern(&self) -> &[Cell] {
        &self.pattern
    }

    /// Where to look, without what will be found there.
    pub fn nudge(&self) -> String {
        format!("{}: look at {}", self.technique, Words(&self.labels).place(&self.inference))
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, step) = (Words(&self.labels), &self.inference);
        let (effect, why) = (words.effect(step), words.why(step, self.technique));
        write!(f, "{effect}: {why}{}", words.cited(&self.cited))
    }
}
