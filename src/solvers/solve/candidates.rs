//! The digits that occur in some solution: the most that any sound prune could ever leave.

use itertools::iproduct;
use pearl_derivation::grid::{Choices, Matrix};

use crate::budget::{Budget, GaveUp};
use crate::engine::Rules;
use crate::engine::sliced::{Glance, Search};
use crate::engine::{self, Candidate};
use crate::lanes::search::{narrowed, widened};
use crate::solve::{Flat, Solver, Unsupported, Visits, classic};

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
        let shape = marks.shape();
        rules.fit(shape)?;
        let cells: Vec<Choices> = marks.cells().copied().collect();
        if self == Solver::Lanes && budget == Budget::UNLIMITED {
            self.accepts(rules)?;
            let found = classic::candidates(&[narrowed(&cells)]);
            return Ok(Ok(Matrix::from_cells(shape, &widened(&found[0]))));
        }
        let mut glance = if self == Solver::Groups { Glance::new(rules) } else { Glance::ENDLESS };
        let mut seen = vec![Choices::NONE; shape.area()];
        let mut possible =
            if rules.clues().is_empty() { marks.clone() } else { self.leaves(rules, marks) };
        let mut spent = 0;
        // The first search has no candidate to go through, and settles whether there is a solution.
        let targets = iproduct!(shape.cells(), shape.digits()).map(Some);
        for target in std::iter::once(None).chain(targets) {
            let narrowed = match target {
                None => marks.clone(),
                Some((cell, digit))
                    if (possible[cell] - seen[shape.index(cell)]).contains(digit) =>
                {
                    possible.update(cell, Choices::only(digit))
                }
                Some(_) => continue,
            };
            let left = Budget::visits(budget.most() - spent);
            let visits = self.visits_beyond(rules, &narrowed, &seen)?.inspect(|_| spent += 1);
            let visits = visits.take_while(|visit| {
                glance.note(visit);
                !glance.is_over()
            });
            let found = left.spend(visits).next();
            if glance.is_over() {
                let search =
                    Search::new(rules, &Vec::from_iter(possible.cells().copied()), Vec::new());
                let seen =
                    search.candidates(seen, Budget::visits(budget.most().saturating_sub(spent)));
                let gave_up = |_| GaveUp { visited: budget.most() };
                return Ok(seen.map(|seen| Matrix::from_cells(shape, &seen)).map_err(gave_up));
            }
            match (found, target) {
                (Some(Ok(solution)), _) => cover(&mut seen, solution),
                (Some(Err(_)), _) => return Ok(Err(GaveUp { visited: budget.most() })),
                (None, None) => break,
                (None, Some((cell, digit))) => {
                    glance.note_refutation();
                    possible = possible.update(cell, possible[cell] - Choices::only(digit));
                }
            }
        }
        Ok(Ok(Matrix::from_cells(shape, &seen)))
    }

    /// `groups` can be steered to candidates not yet seen, so that each solution covers many.
    fn visits_beyond(
        self,
        rules: &Rules,
        marks: &Matrix<Choices>,
        seen: &[Choices],
    ) -> Result<Visits, Unsupported> {
        if self != Solver::Groups {
            return self.visits(rules, marks);
        }
        let (area, seen) = (seen.len(), seen.to_vec());
        let is_seen =
            move |option: Candidate| u64::from(seen[option.cell()].contains(option.digit()));
        let visits = engine::restless(rules, marks.cells().copied().collect(), is_seen);
        Ok(Box::new(visits.map(move |visit| visit.map(|board| board.digits(area)))))
    }
}

fn cover(seen: &mut [Choices], solution: Flat) {
    for (seen, digit) in seen.iter_mut().zip(solution) {
        *seen = *seen | Choices::only(digit);
    }
}
