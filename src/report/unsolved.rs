//! Plain reasons for a puzzle to have no solution.

use pearl_formats::Puzzle;
use pearl_formats::variant::Variant;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::{self, Rules};
use pearl_solvers::rules::Clue;

/// The most clues that are each tried alone, since each try prepares the rules afresh.
const CLUES_TRIED: usize = 100;

/// The nodes for finding a solution with the boxes turned. It is only a hint, so it must be quick.
const TURNED_BUDGET: Budget = Budget::visits(20_000);

/// Givens that clash, a clue that cannot be kept, and boxes that would do better the other way round.
/// `rules` are the puzzle's own with `variants`.
pub fn why_none(puzzle: &Puzzle, rules: &Rules, variants: &[Variant]) -> Vec<String> {
    let mut reasons = vec![];
    if let Some(clash) = rules.clash(&puzzle.grid()) {
        reasons.push(clash.told(|digit| puzzle.labels.label(digit)));
    } else if let Some(clue) = impossible_clue(puzzle) {
        reasons.push(format!("no way of filling this grid keeps {clue}"));
    }
    let (shape, turned) = (puzzle.shape, puzzle.shape.turned());
    let has_a_solution = |rules: Rules| {
        let visits = engine::nodes(&rules, puzzle.cells.clone());
        matches!(TURNED_BUDGET.spend(visits).next(), Some(Ok(_)))
    };
    if puzzle.shape_assumed
        && turned != shape
        && (Puzzle { shape: turned, ..puzzle.clone() }).rules(variants).is_ok_and(has_a_solution)
    {
        reasons
            .push(format!("no solution with {shape} boxes, but there is one with --box {turned}"));
    }
    reasons
}

/// A clue that the prune refutes with no other clue, if it does not refute the grid without.
fn impossible_clue(puzzle: &Puzzle) -> Option<&Clue> {
    if puzzle.clues().is_empty() {
        return None;
    }
    let bare = puzzle.clone().without_clues().rules(&[]).ok()?;
    let fails = |rules: &Rules| engine::settled(rules, puzzle.cells.clone()).is_none();
    if fails(&bare) {
        return None;
    }
    let fails_alone = |&clue: &&Clue| bare.and(vec![clue.clone()]).is_ok_and(|rules| fails(&rules));
    puzzle.clues().iter().take(CLUES_TRIED).find(fails_alone)
}
