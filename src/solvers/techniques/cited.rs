//! The pairs that a step leans on. Anyone can see a conflict in a row, but one across a dot or along a
//! thermometer has to be named.

use std::iter::once;

use itertools::{Itertools, iproduct};

use super::marks::Marks;
use super::{Branch, Candidate, Inference, Owner, Reason};
use crate::rules::{Pair, Relation};

/// A rule or a clue, by what messages call it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation {
    pub name: String,
    /// What it rubs out once the step has filled a cell. Empty if it is the reason that leans on it.
    pub rubbed_out: Vec<Candidate>,
}

pub(super) fn citations(marks: &Marks, step: &Inference) -> Vec<Citation> {
    let layout = &marks.layout;
    if layout.rules.pairs().is_empty() {
        return vec![];
    }
    let pair = |(a, b)| layout.pair_between(a, b).filter(|_| !layout.conflict_plainly(a, b));
    let used = conflicts(marks, step).into_iter().filter_map(pair).map(Pair::name).unique();
    let used = used.map(|name| Citation { name, rubbed_out: vec![] });
    // A pair that only forbids a repeat rubs out as a group does, and goes without saying.
    let equality = Relation::default();
    let rivals =
        step.placed.into_iter().flat_map(|it| marks.rivals(it).map(move |rival| (it, rival)));
    let rubbed = rivals.filter_map(|ends| {
        pair(ends).filter(|it| *it.relation() != equality).map(|it| (it.name(), ends.1))
    });
    let rubbed = rubbed.sorted().dedup().collect_vec();
    let rubbing = rubbed.chunk_by(|a, b| a.0 == b.0).map(|run| Citation {
        name: run[0].0.clone(),
        rubbed_out: run.iter().map(|&(_, rival)| rival).collect(),
    });
    used.chain(rubbing).collect()
}

/// The candidates whose conflict the reason would use, if they have one.
fn conflicts(marks: &Marks, step: &Inference) -> Vec<(Candidate, Candidate)> {
    let across = |a: &[Candidate], b: &[Candidate]| {
        iproduct!(a.iter().copied(), b.iter().copied()).collect_vec()
    };
    let options = step.reason.needs().into_iter().flat_map(|it| it.options.clone()).collect_vec();
    match &step.reason {
        Reason::Chain { links, .. } => {
            let joints = links.iter().tuple_windows().flat_map(|(a, b)| across(&a.to, &b.from));
            let ends = [&links[0].from[..], &links[links.len() - 1].to].concat();
            joints.chain(across(&ends, &step.removed)).collect()
        }
        Reason::Subset { fins, .. } => across(fins, &step.removed),
        Reason::Uniqueness { extras, .. } => across(extras, &step.removed),
        Reason::Needs(_) => across(&options, &step.removed),
        _ => step.reason.branches().iter().flat_map(|it| in_branch(marks, it, step)).collect(),
    }
}

fn in_branch(marks: &Marks, branch: &Branch, whole: &Inference) -> Vec<(Candidate, Candidate)> {
    let placed = once(branch.assumed).chain(branch.steps.iter().filter_map(|step| step.placed));
    let lost = |owner: &Owner, kept: &[Candidate]| {
        marks.options(owner).filter(|it| !kept.contains(it)).collect_vec()
    };
    let needs = branch.steps.iter().flat_map(|step| step.reason.needs());
    let ending = branch.unmet.as_ref().map_or(whole.removed.clone(), |owner| lost(owner, &[]));
    let fallen =
        needs.flat_map(|need| lost(&need.owner, &need.options)).chain(ending).collect_vec();
    let inside = branch.steps.iter().flat_map(|step| conflicts(marks, step));
    iproduct!(placed, fallen).chain(inside).collect()
}
