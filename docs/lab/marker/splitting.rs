//! The exercises that split a cell. Any open cell is sound, so the marks are for which one.

use itertools::Itertools;
use pearl_check::runner::{Config, Law};
use pearl_check::verdict::{require, same_items, told_if};
use pearl_derivation::cases::{Case, Midgame};
use pearl_derivation::{
    Cell, Choices, blocked, choices, expand, prune, search_nodes, smallest_open, stable,
};

use super::{Check, Marks, Verdict};

type Choose = fn(&Marks) -> Option<Cell>;

/// A choice of cell is tried on this many puzzles, and may visit this share of the nodes that
/// `smallest_open` does.
const PUZZLES: usize = 60;
const MOST_PERCENT: usize = 60;

pub(super) fn expand1(yours: fn(&Marks) -> Vec<Marks>) -> Vec<Check> {
    let keeps = Law::new("expand1", "keeps every grid, once", move |Case(m): &_| {
        let pieces = yours(m).into_iter().flat_map(expand).collect_vec();
        same_items(
            ("concatMap expand (yours m)", pieces),
            ("expand m", expand(m.clone()).collect()),
        )?;
        told_if(smallest_open(m).is_some())
    });
    let whole = Law::new("expand1", "gives a matrix with no open cell back", move |Case(m): &_| {
        let fixed: Marks = m.map(|cell| cell.into_iter().take(1).collect());
        same_items(("yours, on m's first grid", yours(&fixed)), ("wanted", vec![fixed]))?;
        told_if(true)
    });
    let claim = "splits one open cell with the fewest choices";
    let smallest = Law::new("expand1", claim, move |Midgame(m): &_| {
        let Some(first) = smallest_open(m).filter(|_| !m.cells().any(|it| it.is_empty())) else {
            return told_if(false);
        };
        let (pieces, fewest) = (yours(m).into_iter().sorted().collect_vec(), m[first].len());
        let splits = |cell: Cell| {
            m[cell].into_iter().map(|it| m.update(cell, Choices::only(it))).eq(pieces.clone())
        };
        require(m.shape().cells().any(|cell| m[cell].len() == fewest && splits(cell)), || {
            let changes = |&cell: &Cell| pieces.iter().any(|it| it.get(cell) != m.get(cell));
            let changed = m.shape().cells().filter(changes).take(6).join(", ");
            let count = pieces.len();
            format!("Yours gives {count} and changes [{changed}]; {first} has {fewest} choices.")
        })?;
        told_if(m.cells().any(|cell| cell.len() > fewest))
    });
    [keeps, whole, smallest].map(Check::law).into()
}

pub(super) fn choose(yours: Choose) -> Vec<Check> {
    let claim = "picks an open cell, or None if there is none";
    let legal = Law::new("choose", claim, move |Midgame(m): &_| {
        // The search asks only about matrices that are pruned and not blocked.
        let m = stable(prune, m.clone());
        if blocked(&m) {
            return told_if(false);
        }
        is_legal(&m, yours(&m))?;
        told_if(smallest_open(&m).is_some())
    });
    let claim = format!("visits at most {MOST_PERCENT}% of the nodes that smallest_open does");
    vec![Check::law(legal), Check::new(&claim, move |config| visits_fewer(yours, config))]
}

fn is_legal(m: &Marks, chosen: Option<Cell>) -> Verdict {
    match (chosen, smallest_open(m)) {
        (None, None) => Ok(()),
        (None, Some(open)) => Err(format!("Yours picks no cell, but {open} is open.")),
        (Some(cell), _) => require(m.get(cell).is_some_and(|it| it.len() > 1), || {
            format!("Yours picks {cell}, which is not open.")
        }),
    }
}

/// The whole tree is counted, so that luck in meeting the solution early plays no part.
fn visits_fewer(yours: Choose, config: Config) -> Verdict {
    let puzzles = puzzles(config.seed());
    let nodes =
        |choose: Choose| puzzles.iter().flat_map(move |m| search_nodes(prune, choose, m.clone()));
    let theirs = nodes(smallest_open).count();
    let yours = nodes(yours).take(2 * theirs).count();
    require(100 * yours <= MOST_PERCENT * theirs, || {
        let more = if yours == 2 * theirs { " or more" } else { "" };
        format!(
            "On {PUZZLES} puzzles, smallest_open visits {theirs} nodes and yours {yours}{more}: {}%.",
            100 * yours / theirs
        )
    })
}

/// Minimal 9x9 puzzles from `pearl generate`. The seed says where in their file to start.
pub(super) fn puzzles(seed: u64) -> Vec<Marks> {
    let all = include_str!("puzzles.txt").lines().collect_vec();
    let start = (seed % all.len() as u64) as usize * (PUZZLES + 1) % all.len();
    let chosen = all.iter().cycle().skip(start).take(PUZZLES);
    chosen.map(|it| choices(&it.parse().expect("each line is a puzzle"))).collect()
}
