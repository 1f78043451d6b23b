//! Plain reasons for a puzzle to have no solution.

use itertools::Itertools;
use pearl_derivation::grid::Cell;
use pearl_formats::Puzzle;
use pearl_formats::puzzle::Doubt;
use pearl_formats::setters::plain::summary;
use pearl_formats::variant::Variant;
use pearl_solvers::batch::tally_visits;
use pearl_solvers::budget::Budget;
use pearl_solvers::engine::{self, Rules};
use pearl_solvers::rules::Clue;

/// The most clues that are each tried alone, since each try prepares the rules afresh.
const CLUES_TRIED: usize = 100;

/// The nodes for finding a solution with the boxes turned. It is only a hint, so it must be quick.
const TURNED_BUDGET: Budget = Budget::visits(20_000);

/// The nodes for trying a puzzle without each of its givens in turn.
const SUSPECT_NODES: usize = 20_000;

/// The nodes for counting a setter's puzzle. One that has lost a rule soon shows a second solution.
const DOUBT_BUDGET: Budget = Budget::visits(200_000);

/// Givens that clash or may be slips, a clue that cannot be kept, and boxes that would do better the other way round.
/// `rules` are the puzzle's own with `variants`.
pub fn why_none(puzzle: &Puzzle, rules: &Rules, variants: &[Variant]) -> Vec<String> {
    let mut reasons = vec![];
    if let Some(clash) = rules.clash(&puzzle.grid()) {
        reasons.push(clash.told(|digit| puzzle.labels.label(digit)));
    } else if let Some(clue) = impossible_clue(puzzle) {
        reasons.push(format!("no way of filling this grid keeps {clue}"));
    } else {
        reasons.extend(Suspects::of(puzzle, rules).told(puzzle));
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
    if puzzle.is_joined {
        let hint = "these lines were read as one puzzle, and --form lines takes each by itself";
        reasons.push(hint.into());
    }
    reasons
}

/// The givens of a puzzle with no solution that could each be the one slip.
pub struct Suspects {
    /// Those without which there is a solution.
    pub cells: Vec<Cell>,
    /// Whether the search ended for every given.
    is_all: bool,
}

impl Suspects {
    pub fn of(puzzle: &Puzzle, rules: &Rules) -> Suspects {
        let (mut suspects, mut nodes) = (Suspects { cells: vec![], is_all: true }, SUSPECT_NODES);
        for (at, cell) in
            puzzle.shape.cells().enumerate().filter(|it| puzzle.cells[it.0].len() == 1)
        {
            let mut cells = puzzle.cells.clone();
            // It has no solution with this digit, so only the others are tried.
            cells[at] = puzzle.shape.digits() - cells[at];
            let share = (nodes / 4).max(1);
            let visits = engine::nodes(rules, cells)
                .take(share)
                .inspect(|_| nodes = nodes.saturating_sub(1));
            match visits
                .enumerate()
                .try_fold(0, |_, (seen, it)| it.answer().map_or(Some(seen + 1), |_| None))
            {
                None => suspects.cells.push(cell),
                Some(seen) => suspects.is_all &= seen < share,
            }
        }
        suspects
    }

    fn told(&self, puzzle: &Puzzle) -> Option<String> {
        let given = |&cell: &Cell| {
            format!("{cell}={}", puzzle.labels.list(puzzle.cells[puzzle.shape.index(cell)]))
        };
        let others = if self.is_all { "" } else { ", and perhaps others" };
        match &self.cells[..] {
            [] => None,
            [only] => {
                Some(format!("{} may be a slip: there is a solution without it", given(only)))
            }
            all => Some(format!(
                "one of these givens may be a slip, since there is a solution without it: {}{others}",
                all.iter().map(given).join(", ")
            )),
        }
    }
}

/// Why a setter's puzzle with so many solutions, counted up to two, has a rule that was not read.
pub fn missed_rule(puzzle: &Puzzle, solutions: Option<u64>) -> Option<String> {
    let read = summary(puzzle);
    let (found, unread) = match (puzzle.doubt.as_ref()?, solutions) {
        (Doubt::StoredSolution, _) => {
            return Some(format!(
                "its stored solution breaks what was read, {read}, so a rule or that solution is wrong"
            ));
        }
        (Doubt::Unread(_), None | Some(1)) => return None,
        (Doubt::Unread(unread), Some(0)) => ("no solution", unread),
        (Doubt::Unread(unread), Some(_)) => ("several solutions", unread),
    };
    Some(format!("what was read, {read}, has {found}, so {unread} must hold another rule"))
}

/// [`missed_rule`], for a caller who does not count the solutions anyway.
pub fn search_for_missed_rule(puzzle: &Puzzle, rules: &Rules) -> Option<String> {
    puzzle.doubt.as_ref()?;
    let tally = tally_visits(engine::nodes(rules, puzzle.cells.clone()), DOUBT_BUDGET, 2);
    missed_rule(puzzle, (!tally.gave_up).then_some(tally.count))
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
