//! A puzzle's whole path of steps, and how it ends.

use pearl_formats::Puzzle;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::{Rules, RulesError};
use pearl_solvers::outcome::Outcome;
use pearl_solvers::solve::Flat;
use pearl_solvers::techniques::{Deduction, Limit, Position, Rating, Technique};

use super::numbers::counted;
use super::steps::SCALE;

/// What to say before the steps of a puzzle that is not proper.
pub const SEVERAL: &str = "this puzzle has several solutions, so a given or a rule may be missing; \
    these steps hold in all of them, and cannot fill the grid";

/// A position worth reasoning about.
pub struct Explainer {
    pub position: Position,
    /// Whether it has just one solution.
    pub unique: bool,
}

pub struct Explanation {
    pub steps: Vec<Deduction>,
    /// One more than `steps`: where each starts, and the end.
    pub positions: Vec<Position>,
    pub outcome: &'static str,
    pub rating: Rating,
    pub limit: Option<Limit>,
    pub summary: String,
}

impl Explainer {
    /// For a puzzle that is known to have a solution.
    pub fn new(
        puzzle: &Puzzle,
        rules: &Rules,
        outcome: Outcome<Flat>,
        budget: Option<Budget>,
    ) -> Result<Explainer, RulesError> {
        let mut position = Position::new(rules, &puzzle.marks())?;
        position = position.with_labels(&|digit| puzzle.labels.label(digit));
        if let Some(budget) = budget {
            position = position.with_budget(budget);
        }
        Ok(match outcome {
            Outcome::Unique(only) => {
                Explainer { position: position.with_only_solution(only), unique: true }
            }
            _ => Explainer { position, unique: false },
        })
    }

    pub fn explained(&self, techniques: &[Technique]) -> Explanation {
        let (mut steps, mut positions): (Vec<_>, Vec<_>) = self.position.path(techniques).unzip();
        positions.insert(0, self.position.clone());
        let easiest = steps.len();
        let found = positions[easiest].difficulty_of_path(&steps, techniques);
        if found.limit == Some(Limit::Budget) {
            let rest = positions[easiest].clone().hurried().path(techniques).collect::<Vec<_>>();
            // Proofs by cases are long, and worth reading only if they finish the grid.
            if rest.last().is_some_and(|(_, end)| end.is_solved()) {
                let (more_steps, more_positions): (Vec<_>, Vec<_>) = rest.into_iter().unzip();
                steps.extend(more_steps);
                positions.extend(more_positions);
            }
        }
        let end = &positions[steps.len()];
        let (outcome, why) = self.ending(end, found.limit);
        // With several solutions, no harder technique would finish it.
        let hardest = steps.iter().map(Deduction::rating).max().unwrap_or_default();
        let rating = if self.unique { found.rating } else { hardest };
        let (length, level) = (counted(steps.len(), "step"), rating.level());
        let summary = match found.limit {
            Some(_) if !end.is_solved() && self.unique => {
                format!("{outcome}: {why}; rated at least {rating} ({SCALE})")
            }
            _ if !end.is_solved() => format!("{outcome}: {why}"),
            None => format!("solved in {length}: {level}, rated {rating} ({SCALE})"),
            Some(limit) => format!(
                "solved in {length}: {level} or harder, rated at least {rating} ({SCALE}); after \
                 step {easiest} there may be easier steps, since {}",
                cut_short(limit)
            ),
        };
        Explanation { steps, positions, outcome, rating, limit: found.limit, summary }
    }

    /// The outcome if the steps end at `end`, and a sentence for it.
    pub fn ending(&self, end: &Position, limit: Option<Limit>) -> (&'static str, String) {
        let why = match limit {
            Some(limit) => cut_short(limit),
            None if self.unique => "these techniques find no further step".into(),
            None => "no further step that keeps all is found without nesting assumptions".into(),
        };
        match (end.is_solved(), self.unique) {
            (true, _) => ("solved", "the grid is full".into()),
            (_, true) => ("stuck", format!("there is one solution, but {why}")),
            (_, false) => ("multiple", format!("there are several solutions, and {why}")),
        }
    }
}

/// What to tell a user whom a limit has stopped.
pub fn cut_short(limit: Limit) -> String {
    match limit {
        Limit::Budget => format!("{limit}; a larger --budget N goes further"),
        Limit::Size => limit.to_string(),
    }
}
