//! Taking away the givens that the others imply, under any rules.

use pearl_derivation::grid::Choices;

use super::searches::{first_by_rank, solutions};
use crate::budget::{Budget, GaveUp};
use crate::engine::{Candidate, Rules};
use crate::lanes::Packed;
use crate::lanes::search::{Cells, widened};
use crate::solve::solver::Flat;

/// Under clues, the nodes for looking near the known solution, before their faster search takes over.
const NEARBY_NODES: u64 = 200;

/// A puzzle with one solution, laid flat.
#[derive(Clone)]
pub struct FlatPuzzle {
    pub cells: Vec<Choices>,
    pub solution: Flat,
    /// How many givens stayed only because the budget ran out.
    pub unproven: usize,
}

impl FlatPuzzle {
    pub(super) fn classic(cells: &Cells, solution: Packed) -> FlatPuzzle {
        FlatPuzzle { cells: widened(cells), solution: solution.flat(), unproven: 0 }
    }

    /// Takes away the givens in these cells, if the solution is proved to stay the only one.
    pub(super) fn try_without(&mut self, cells: &[usize], rules: &Rules, budget: Budget) {
        let mut givens = cells.to_vec();
        givens.retain(|&cell| self.cells[cell].len() == 1);
        let mut fewer = self.cells.clone();
        for &cell in &givens {
            fewer[cell] = rules.shape().digits();
        }
        for &cell in &givens {
            let mut differing = fewer.clone();
            differing[cell] = fewer[cell] - self.cells[cell];
            match self.has_solution(differing, rules, budget) {
                Ok(false) => {}
                Ok(true) => return,
                Err(_) => {
                    self.unproven += givens.len();
                    return;
                }
            }
        }
        self.cells = fewer;
    }

    /// Another solution is likeliest to lie near the known one, so its digits are tried first.
    fn has_solution(
        &self,
        cells: Vec<Choices>,
        rules: &Rules,
        budget: Budget,
    ) -> Result<bool, GaveUp> {
        let has_clues = !rules.clues().is_empty();
        let nearby =
            if has_clues { Budget::visits(NEARBY_NODES.min(budget.most())) } else { budget };
        let mut differs =
            |option: Candidate| u64::from(option.digit() != self.solution[option.cell()]);
        match first_by_rank(rules, cells.clone(), nearby, &mut differs) {
            Some(Err(_)) if has_clues => {
                Ok(solutions(rules, cells, budget).next().transpose()?.is_some())
            }
            found => Ok(found.transpose()?.is_some()),
        }
    }
}
