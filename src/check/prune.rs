//! What makes a function a prune: it only deletes, keeps every solution, and makes progress.

use std::fmt;

use itertools::Itertools;
use pearl_derivation::cases::Midgame;
use pearl_derivation::cases::midgames::Tour;
use pearl_derivation::cases::oracle::{Oracle, Singles, filled, flat};
use pearl_derivation::cases::random::share_a_group;
use pearl_derivation::grid::{Cell, Choices, Marks, Matrix};
use pearl_derivation::list::passes;

use crate::runner::{Config, Report, run, write_parts};
use crate::show::{Show, side_by_side};
use crate::verdict::{Verdict, each, require, told_if};

type Prune<'a> = &'a dyn Fn(&Marks) -> Marks;

/// Checks your own prune against the three things that [`stable`](pearl_derivation::stable) asks of one.
///
/// Print the report to see a shrunk counterexample for each that fails. A panic is a failure too,
/// and Rust prints its message at each step of the shrinking. The cases are [`Midgame`]s, about
/// thirty at a time for `keeps_solutions`.
///
/// ```
/// # use pearl_check::runner::Config;
/// # use pearl_check::prune::check_prune;
/// # use pearl_derivation::{cols, prune_by, rows};
/// let report = check_prune(|m| prune_by(cols, &prune_by(rows, m)), Config::default());
/// assert!(report.only_deletes.ok() && report.keeps_solutions.ok());
/// assert!(!report.makes_progress.ok(), "it forgot the boxes");
/// println!("{report}");
/// ```
pub fn check_prune(
    prune: impl Fn(&Matrix<Choices>) -> Matrix<Choices>,
    config: Config,
) -> PruneReport {
    PruneReport {
        only_deletes: run(config.inputs(), |Midgame(m)| only_deletes(&prune, m)),
        keeps_solutions: run(config.inputs(), |tour| keeps_each(&prune, tour)),
        makes_progress: run(config.inputs(), |Midgame(m)| makes_progress(&prune, m)),
    }
}

/// What [`check_prune`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PruneReport {
    /// No cell gains a choice. This is why `stable` ends.
    pub only_deletes: Report,
    /// Every solution before is a solution after. This is why `stable` is right.
    pub keeps_solutions: Report,
    /// At its fixed point no open cell holds a digit that is fixed in a peer. Without this, doing
    /// nothing would pass.
    pub makes_progress: Report,
}

impl PruneReport {
    /// Whether all three hold.
    pub fn ok(&self) -> bool {
        self.parts().iter().all(|(_, report)| report.ok())
    }

    fn parts(&self) -> [(&str, &Report); 3] {
        [
            ("only deletes", &self.only_deletes),
            ("keeps every solution", &self.keeps_solutions),
            ("makes progress", &self.makes_progress),
        ]
    }
}

impl fmt::Display for PruneReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_parts(f, &self.parts())
    }
}

fn only_deletes(prune: Prune, m: &Marks) -> Verdict {
    let pruned = prune(m);
    require(pruned.shape() == m.shape(), || "The shape has changed.".into())?;
    match m.entries().zip(pruned.cells()).find(|&((_, &before), after)| !after.is_subset(before)) {
        None => told_if(pruned != *m),
        Some(((cell, &before), &after)) => {
            Err(format!("prune m:\n{}{cell} has gained {}.", pruned.show(), after - before))
        }
    }
}

/// Whether `prune` keeps every solution of each position of a tour.
pub fn keeps_each(prune: Prune, Tour(midgames): &Tour) -> Verdict {
    each(midgames.iter().map(|Midgame(m)| keeps_solutions(prune, m)))
}

/// Looks for a solution through each choice that has gone, since there may be too many to list.
fn keeps_solutions(prune: Prune, m: &Marks) -> Verdict {
    let (shape, pruned) = (m.shape(), prune(m));
    if pruned == *m {
        return told_if(false);
    }
    let oracle = Oracle::new(shape);
    let Some(mut cells) = oracle.settled(flat(m), Singles::Hidden) else { return told_if(false) };
    for (at, cell) in shape.cells().enumerate() {
        let kept = cells[at] & pruned.get(cell).copied().unwrap_or(Choices::NONE);
        cells[at] = cells[at] - kept;
        let lost = (!cells[at].is_empty()).then(|| oracle.solution(&cells, 0)).flatten();
        if let Some(solution) = lost {
            let (drawn, digit) = (pruned.show(), solution[at]);
            let solution = filled(shape, &solution).show();
            return Err(format!(
                "prune m:\n{drawn}{cell} has lost {digit}, which the solution {solution} needs."
            ));
        }
        cells[at] = kept;
    }
    told_if(oracle.solution(&cells, 0).is_some())
}

fn makes_progress(prune: Prune, m: &Marks) -> Verdict {
    // Bounded, since a function that also adds choices may never settle.
    let last = passes(prune, m.clone()).take(size(m) + 1).last();
    let end = last.expect("the passes start with m");
    require(prune(&end) == end, || {
        side_by_side(("a later pass", &end), ("the next", &prune(&end))) + "It never settles."
    })?;
    let Some((open, peer)) = missed(&end) else { return told_if(missed(m).is_some()) };
    let drawn = if end == *m {
        "prune m = m, but ".into()
    } else {
        format!("stable prune m:\n{}", end.show())
    };
    Err(format!("{drawn}{open} still holds {}, which is fixed at {peer}.", end[peer]))
}

/// An open cell that holds the digit of a fixed peer, and that peer.
fn missed(m: &Marks) -> Option<(Cell, Cell)> {
    let fixed = m.entries().filter(|(_, cell)| cell.len() == 1).collect_vec();
    m.entries().filter(|(_, cell)| cell.len() > 1).find_map(|(open, &choices)| {
        let excludes = |(peer, digit): &&(Cell, &Choices)| {
            digit.is_subset(choices) && share_a_group(m.shape(), open, *peer)
        };
        fixed.iter().find(excludes).map(|&(peer, _)| (open, peer))
    })
}

/// The number of choices in all the cells.
fn size(m: &Marks) -> usize {
    m.cells().map(|cell| cell.len()).sum()
}
