//! What a solver does, as a lazy list of frames. It watches the solvers' own steps on their own walk.

// Each module uses only those in the paragraphs above it.
mod frame;

mod tree;

mod bird;
mod groups;

use std::rc::Rc;

use pearl_derivation::grid::Marks;
use pearl_derivation::pruned::prune;
use pearl_derivation::search;

use self::bird::{enumeration, pass_by_views, search_nodes, until_stable};
use self::frame::Change;
pub use self::frame::{Cut, Event, Frame, Frames, Summary};
use self::groups::groups_nodes;
use self::tree::search_frames;
use super::solver::{SearchStep, Solver, Unsupported};
use crate::budget::Budget;
use crate::engine::Rules;

/// The rungs that have a matrix to show at each step.
pub const TRACED: [Solver; 5] =
    [Solver::Naive, Solver::Prune, Solver::Stable, Solver::Search, Solver::Groups];

/// The rung to trace if none is named: Bird's own, where it can take the rules.
pub fn usual_solver(rules: &Rules) -> Solver {
    if rules.is_classic() { Solver::Search } else { Solver::Groups }
}

/// The frames of `solver` on `marks`. The budget is for the grids of an enumerating rung; the frames
/// of a search are bounded by taking only so many.
pub fn trace(
    solver: Solver,
    rules: &Rules,
    marks: &Marks,
    budget: Budget,
) -> Result<Frames, Unsupported> {
    solver.accepts(rules)?;
    Ok(match solver {
        Solver::Naive => enumeration(marks, vec![], budget),
        Solver::Prune => enumeration(marks, pass_by_views(1, marks), budget),
        Solver::Stable => enumeration(marks, stable_by_views(marks), budget),
        Solver::Search => {
            let nodes = search_nodes(marks, Box::new(search::step), Box::new(stable_by_views));
            search_frames(rules, marks, nodes)
        }
        Solver::Groups => search_frames(rules, marks, groups_nodes(rules, marks)),
        Solver::Lanes | Solver::Cover => return Err(Unsupported::Trace(solver)),
    })
}

fn stable_by_views(marks: &Marks) -> Vec<Change> {
    until_stable(&prune, marks, |pass, before, _| pass_by_views(pass, before))
}

/// The frames of a rung of one's own that prunes `marks` to `pruned` in one go, and expands that.
pub(super) fn expanding(marks: &Marks, pruned: Marks, budget: Budget) -> Frames {
    enumeration(marks, vec![(Event::Pass(1), pruned)], budget)
}

/// The frames of a rung of one's own, whose `step` applies `prune` until stable and then splits.
pub(super) fn searching(
    marks: &Marks,
    step: SearchStep,
    prune: Rc<dyn Fn(&Marks) -> Marks>,
) -> Frames {
    let pruning = move |marks: &Marks| {
        until_stable(&*prune, marks, |pass, _, after| vec![(Event::Pass(pass), after.clone())])
    };
    let nodes = search_nodes(marks, step, Box::new(pruning));
    search_frames(&Rules::classic(marks.shape()), marks, nodes)
}
