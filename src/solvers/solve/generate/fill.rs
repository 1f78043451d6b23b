//! A random solved grid.

use std::slice;

use super::error::GenerateError;
use super::searches::{first_by_rank, solutions};
use crate::budget::{Budget, GaveUp};
use crate::engine::Rules;
use crate::lanes::search::solution;
use crate::random::Random;
use crate::solve::classic;
use crate::solve::solver::{Flat, Solver};

/// The nodes for finding a grid by random guesses under clues, which may leave too few grids for that.
const RANDOM_NODES: u64 = 20_000;

/// After those, the grid is picked from this many of the first solutions.
const PICKED_FROM: usize = 1000;

/// An unlucky early guess can cost without limit, so the search restarts, with twice the nodes each
/// time. One that ends by itself proves that there is no grid.
pub(super) fn random_grid(
    rules: &Rules,
    budget: Budget,
    random: &mut Random,
) -> Result<Flat, GenerateError> {
    if Solver::auto(rules) == Solver::Lanes {
        return Ok(solution(&classic::random_grids(slice::from_mut(random))[0]).flat());
    }
    let shape = rules.shape();
    // A search in which no guess fails takes at most a node for each cell.
    let (mut spent, mut cutoff) = (0, 2 * shape.area() as u64);
    while spent < budget.most() {
        let left = budget.most() - spent;
        if spent > RANDOM_NODES && !rules.clues().is_empty() {
            return early_solution(rules, Budget::visits(left), random);
        }
        let blank = vec![shape.digits(); shape.area()];
        match first_by_rank(rules, blank, Budget::visits(cutoff.min(left)), &mut |_| random.word())
        {
            Some(Ok(board)) => return Ok(board.digits(shape.area())),
            Some(Err(GaveUp { visited })) => spent += visited,
            None => return Err(GenerateError::NoSolution),
        }
        cutoff = cutoff.saturating_mul(2);
    }
    Err(GaveUp { visited: spent }.into())
}

fn early_solution(
    rules: &Rules,
    budget: Budget,
    random: &mut Random,
) -> Result<Flat, GenerateError> {
    let (blank, mut grids) = (vec![rules.shape().digits(); rules.shape().area()], vec![]);
    for found in solutions(rules, blank, budget).take(PICKED_FROM) {
        match found {
            Ok(grid) => grids.push(grid),
            Err(gave_up) if grids.is_empty() => return Err(gave_up.into()),
            Err(_) => break,
        }
    }
    let index = random.word().checked_rem(grids.len() as u64).ok_or(GenerateError::NoSolution)?;
    Ok(grids.swap_remove(index as usize))
}
