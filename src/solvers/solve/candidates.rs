//! The digits that occur in some solution: the most that any sound prune could ever leave.

use pearl_derivation::grid::{Choices, Digit, Matrix};

use super::classic;
use super::solver::{Solver, Unsupported, Visits, flat_choices};
use crate::budget::{Budget, GaveUp};
use crate::engine::sliced::{FailureBudget, SlicedSearch, with_derived_equations};
use crate::engine::{self, Candidate, Rules};
use crate::lanes::search::{narrowed, widened};

impl Solver {
    /// For each cell, the digits that it holds in some solution. With no solution, none.
    ///
    /// It looks for one solution through each candidate that no earlier solution has covered, so it
    /// is quick even where the solutions are too many to list. The budget is for all the searches.
    /// Under setters' clues, once those searches turn hard, they go on together in one.
    pub fn candidates(
        self,
        rules: &Rules,
        marks: &Matrix<Choices>,
        budget: Budget,
    ) -> Result<Result<Matrix<Choices>, GaveUp>, Unsupported> {
        rules.fit(marks.shape())?;
        self.accepts(rules)?;
        let found = if self == Solver::Lanes && budget == Budget::UNLIMITED {
            Some(widened(&classic::candidates(&[narrowed(&flat_choices(marks))])[0]))
        } else {
            self.search_each_candidate(rules, marks, budget)?
        };
        let found = found.map(|cells| Matrix::from_cells(marks.shape(), &cells));
        Ok(found.ok_or(GaveUp { visited: budget.most() }))
    }

    /// `None` if the budget runs out.
    fn search_each_candidate(
        self,
        rules: &Rules,
        marks: &Matrix<Choices>,
        budget: Budget,
    ) -> Result<Option<Vec<Choices>>, Unsupported> {
        // The answer includes all that has been `seen` in a solution, and only what is `possible`.
        let mut seen = vec![Choices::NONE; rules.shape().area()];
        let mut possible = flat_choices(marks);
        if !rules.clues().is_empty() {
            possible = flat_choices(&self.pruned(rules, marks));
        }
        let stronger = (self == Solver::Groups).then(|| with_derived_equations(rules, &possible));
        let rules = &stronger.flatten().unwrap_or_else(|| rules.clone());
        // The failures that these searches may have before the bit-sliced search takes over.
        let mut allowance =
            if self == Solver::Groups { FailureBudget::new(rules) } else { FailureBudget::ENDLESS };
        // The first search has no candidate to go through, and settles whether there is a solution.
        let (mut start, mut spent) = (flat_choices(marks), 0);
        let mut target: Option<(usize, Digit)> = None;
        loop {
            let mut solution = None;
            for visit in self.visits_towards_unseen(rules, start, &seen)? {
                spent += 1;
                allowance.note(&visit);
                if allowance.is_over() {
                    let left = Budget::visits(budget.most().saturating_sub(spent));
                    return Ok(SlicedSearch::new(rules, &possible, vec![])
                        .candidates(seen, left)
                        .ok());
                }
                if spent > budget.most() {
                    return Ok(None);
                }
                solution = visit.answer();
                if solution.is_some() {
                    break;
                }
            }
            match (solution, target) {
                (Some(digits), _) => add_solution(&mut seen, &digits),
                (None, Some((cell, digit))) => {
                    allowance.note_refutation();
                    possible[cell] = possible[cell] - Choices::only(digit);
                }
                (None, None) => return Ok(Some(seen)),
            }
            target = first_unseen(&possible, &seen, rules.shape().digits());
            let Some((cell, digit)) = target else { return Ok(Some(seen)) };
            start = possible.clone();
            start[cell] = Choices::only(digit);
        }
    }

    /// `groups` can be steered to candidates not yet seen, so that each solution covers many.
    fn visits_towards_unseen(
        self,
        rules: &Rules,
        cells: Vec<Choices>,
        seen: &[Choices],
    ) -> Result<Visits, Unsupported> {
        if self != Solver::Groups {
            return self.visits(rules, &Matrix::from_cells(rules.shape(), &cells));
        }
        let (area, seen) = (seen.len(), seen.to_vec());
        let is_seen =
            move |option: Candidate| u64::from(seen[option.cell()].contains(option.digit()));
        let visits = engine::visits_with_early_restarts(rules, cells, is_seen);
        Ok(Box::new(visits.map(move |visit| visit.map(|board| board.digits(area)))))
    }
}

fn add_solution(seen: &mut [Choices], solution: &[Digit]) {
    for (choices, &digit) in seen.iter_mut().zip(solution) {
        *choices = *choices | Choices::only(digit);
    }
}

/// The first candidate that is still in doubt, as the index of a cell and one of the grid's `digits`.
fn first_unseen(possible: &[Choices], seen: &[Choices], digits: Choices) -> Option<(usize, Digit)> {
    let unseen = |cell: usize| ((possible[cell] & digits) - seen[cell]).into_iter().next();
    (0..seen.len()).find_map(|cell| Some((cell, unseen(cell)?)))
}
