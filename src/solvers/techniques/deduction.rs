//! One step: an inference, with the technique that found it and how hard that was.

use std::fmt;
use std::sync::Arc;

use pearl_derivation::grid::{Cell, Digit};

use super::citations::{Citations, citations};
use super::lists::push_new;
use super::notation::Notation;
use super::position::{Position, labels};
use super::reason::{Candidate, Inference, Reason};
use super::technique::{Rating, Technique};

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
    citations: Citations,
    labels: Arc<[String]>,
}

impl Deduction {
    pub(super) fn new(
        position: &Position,
        technique: Technique,
        rating: Rating,
        inference: Inference,
    ) -> Deduction {
        Deduction {
            technique,
            rating,
            pattern: inference.reason.cells(),
            citations: citations(&position.marks, &inference),
            inference,
            labels: position.labels.clone(),
        }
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
        let place = Notation(&self.labels).where_to_look(&self.inference.reason);
        format!("{}: look at {place}", self.technique)
    }

    /// What it places or removes, as its sentence starts.
    #[doc(hidden)]
    pub fn effect(&self) -> String {
        Notation(&self.labels).effect(&self.inference)
    }

    /// The rules and clues on two cells that its sentence names.
    #[doc(hidden)]
    pub fn cites(&self) -> Vec<String> {
        let mut names = self.citations.used.clone();
        for (name, _) in &self.citations.removing {
            push_new(&mut names, name.clone());
        }
        names
    }

    /// The same, with a sentence that writes each digit in this way.
    #[doc(hidden)]
    pub fn with_labels(self, label: &dyn Fn(Digit) -> String) -> Deduction {
        Deduction { labels: labels(self.labels.len(), label), ..self }
    }
}

impl Position {
    /// The position after a step. Filling a cell also rubs out the marks that conflict with it.
    pub fn after(&self, step: &Deduction) -> Position {
        // The step may have been found in a larger grid.
        let in_grid = |candidates: &[Candidate]| {
            let mut inside = candidates.to_vec();
            inside.retain(|&candidate| self.tables().contains(candidate));
            inside
        };
        self.changed(&in_grid(step.placed()), &in_grid(step.removed()))
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (notation, step) = (Notation(&self.labels), &self.inference);
        if let (Technique::Clue, Reason::Needs(_), [clue]) =
            (self.technique, &step.reason, &self.citations.used[..])
        {
            let (effect, digit) = (self.effect(), notation.digits(&step.removed));
            return write!(f, "{effect}: the two cells of {clue} cannot be {digit} and {digit}");
        }
        let (effect, why) = (notation.effect(step), notation.why(step, self.technique));
        write!(f, "{effect}: {why}{}", notation.citations(&self.citations))
    }
}
