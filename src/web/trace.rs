//! `pearl trace`.

use itertools::Itertools;
use pearl_report::slides::{MOST_SLIDES, trace_deck};
use pearl_solvers::budget::Budget;
use pearl_solvers::solve::ending::{Extent, closed};
use pearl_solvers::solve::trace::{self, usual_solver};

use super::host::tell;
use super::request::{Answer, Request, Task};

/// About a second's worth, for the rungs that enumerate.
const GRIDS: Budget = Budget::visits(100_000);

pub(super) fn trace(request: &Request) -> Answer {
    let Task { name, puzzle, rules, .. } = request.task()?;
    let (solver, marks) =
        (request.parsed("solver")?.unwrap_or(usual_solver(&rules)), puzzle.marks());
    let extent = Extent { steps: MOST_SLIDES, nodes: u64::MAX };
    let frames = closed(trace::trace(solver, &rules, &marks, GRIDS)?, &marks, extent).collect_vec();
    tell("deck", trace_deck(&format!("{solver} on {name}"), &puzzle, &rules, &frames));
    Ok(())
}
