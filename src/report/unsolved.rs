//! Plain reasons for a puzzle to have no solution.

use pearl_formats::Puzzle;
use pearl_formats::variant::Variant;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine;
use pearl_solvers::engine::Rules;

/// The most clues that are each tried alone.
const TRIED: usize = 100;

/// A clue that the prune refutes with no other clue, if it does not refute the grid without.
fn hopeless(puzzle: &Puzzle) -> Option<String> {
    let bare =
        puzzle.clone().without_clues().rules(&[]).ok().filter(|_| !puzzle.clues().is_empty())?;
    let fails = |rules: &Rules| engine::settled(rules, puzzle.cells.clone()).is_none();
    let tried = if fails(&bare) { 0 } else { TRIED };
    let mut clues = puzzle.clues().iter().take(tried);
    let clue = clues.find(|&clue| bare.and(vec![clue.clone()]).is_ok_and(|it| fails(&it)))?;
    Some(format!("no way of filling this grid keeps {clue}"))
}

/// Givens that clash, a hopeless clue, and boxes that would do better the other way round. `rules` are the puzzle's
/// own with `variants`.
pub fn why_none(puzzle: &Puzzle, rules: &Rules, variants: &[Variant]) -> Vec<String> {
    let clash = rules.clash(&puzzle.grid()).map(|it| it.told(|digit| puzzle.labels.label(digit)));
    let clash = clash.or_else(|| hopeless(puzzle));
    let (shape, turned) = (puzzle.shape, puzzle.shape.turned());
    let solves = |rules: Rules| {
        let visits = engine::nodes(&rules, puzzle.cells.clone());
        matches!(Budget::visits(20_000).spend(visits).next(), Some(Ok(_)))
    };
    let is_turned = puzzle.shape_assumed
        && turned != shape
        && Puzzle { shape: turned, ..puzzle.clone() }.rules(variants).is_ok_and(solves);
    let turning = is_turned
        .then(|| format!("no solution with {shape} boxes, but there is one with --box {turned}"));
    clash.into_iter().chain(turning).collect()
}
