//! One step, and the notation that it is written in.

use std::fmt;

use itertools::Itertools;

use super::{Position, Rating, Technique};
use crate::engine::{Candidate, Need};
use crate::grid::{Cell, Digit};

/// One instance of a technique. It fills a cell or removes candidates, and keeps every solution.
///
/// It prints as its effect and then its reason: `r2c467<>5: in box 1, ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    technique: Technique,
    rating: Rating,
    placed: Vec<(Cell, Digit)>,
    removed: Vec<(Cell, Digit)>,
    pattern: Vec<Cell>,
    pub(super) effect: String,
    reason: String,
    place: String,
}

impl Deduction {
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
        &self.placed
    }

    /// The candidates that it removes, not counting those that conflict with a cell that it fills.
    pub fn removed(&self) -> &[(Cell, Digit)] {
        &self.removed
    }

    /// The cells that the reason is about.
    pub fn pattern(&self) -> &[Cell] {
        &self.pattern
    }

    pub(super) fn rated(self, rating: Rating) -> Deduction {
        Deduction { rating, ..self }
    }

    /// Where to look, without what will be found there.
    pub fn nudge(&self) -> String {
        format!("{}: look at {}", self.technique, self.place)
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.effect, self.reason)
    }
}

/// A deduction as the techniques find it.
pub(super) struct Finding {
    pub placed: Option<Candidate>,
    pub removed: Vec<Candidate>,
    pub pattern: Vec<Candidate>,
    /// Where to look, if there is a better way to say it than the cells of the pattern.
    pub place: Option<String>,
    pub reason: String,
}

impl Finding {
    pub fn removing(removed: Vec<Candidate>, pattern: Vec<Candidate>, reason: String) -> Finding {
        Finding { placed: None, removed, pattern, place: None, reason }
    }

    pub fn placing(candidate: Candidate, reason: String) -> Finding {
        Finding { placed: Some(candidate), ..Finding::removing(vec![], vec![candidate], reason) }
    }

    pub fn at(self, place: impl ToString) -> Finding {
        Finding { place: Some(place.to_string()), ..self }
    }
}

impl Position {
    pub(super) fn deduction(&self, technique: Technique, finding: Finding) -> Deduction {
        let located = |candidate: Candidate| (self.cell(candidate), candidate.digit());
        let removed = finding.removed.into_iter().sorted().dedup().collect_vec();
        let placing = finding.placed.map(|it| self.is(it));
        Deduction {
            technique,
            rating: technique.rating(),
            effect: placing.unwrap_or_else(|| self.are_not(&removed)),
            placed: finding.placed.into_iter().map(located).collect(),
            removed: removed.into_iter().map(located).collect(),
            place: finding.place.unwrap_or_else(|| self.cells_of(&finding.pattern)),
            pattern: finding.pattern.iter().map(|&it| self.cell(it)).unique().collect(),
            reason: finding.reason,
        }
    }

    /// `r2c4=5`
    pub(super) fn is(&self, candidate: Candidate) -> String {
        format!("{}={}", self.cell(candidate), self.label(candidate.digit()))
    }

    /// `r2c467<>5, r3c1<>8`
    pub(super) fn are_not(&self, candidates: &[Candidate]) -> String {
        let by_digit = candidates.iter().copied().sorted_by_key(|it| it.digit()).collect_vec();
        let of_digit =
            |run: &[Candidate]| format!("{}<>{}", self.cells_of(run), self.label(run[0].digit()));
        by_digit.chunk_by(|a, b| a.digit() == b.digit()).map(of_digit).join(", ")
    }

    /// `r2c467,r3c1` or `r139c4`. Above 9x9 the numbers would run together, so each cell stands alone.
    pub(super) fn cells_of(&self, candidates: &[Candidate]) -> String {
        let cells = candidates.iter().map(|&it| self.cell(it)).sorted().dedup().collect_vec();
        let numbers = |run: &[Cell], of: fn(&Cell) -> usize| {
            run.iter().map(|cell| of(cell) + 1).dedup().join("")
        };
        let run = |run: &[Cell]| {
            format!("r{}c{}", numbers(run, |cell| cell.row), numbers(run, |cell| cell.col))
        };
        match cells.iter().map(|cell| cell.col).all_equal() {
            _ if self.shape().side() > 9 => cells.iter().join(","),
            true => run(&cells),
            false => cells.chunk_by(|a, b| a.row == b.row).map(run).join(","),
        }
    }

    /// `3, 5 and 8`
    pub(super) fn digits_of(&self, candidates: &[Candidate]) -> String {
        listed(
            candidates.iter().map(|it| it.digit()).sorted().dedup().map(|digit| self.label(digit)),
        )
    }

    /// The cell or the group that has this need.
    pub(super) fn owner(&self, need: Need) -> String {
        match need {
            Need::Cell(cell) => self.shape().cell(cell).to_string(),
            Need::Place(group, _) => self.rules.groups()[group].name().to_string(),
        }
    }
}

/// `a, b and c`
pub(super) fn listed(items: impl Iterator<Item = impl fmt::Display>) -> String {
    match items.map(|item| item.to_string()).collect_vec().split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        only => only.map(|(last, _)| last.clone()).unwrap_or_default(),
    }
}
