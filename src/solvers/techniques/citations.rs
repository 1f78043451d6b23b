//! The pairs that a step leans on. Anyone can see a conflict in a row, but one across a dot or along a
//! thermometer has to be named.

use super::lists::push_new;
use super::pencil_marks::PencilMarks;
use super::reason::{Branch, Candidate, Inference, Reason, all_options, sorted_candidates};
use crate::rules::{Pair, Relation};

/// The rules and clues that a step names, by what messages call them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Citations {
    /// Those whose conflicts the reason uses.
    pub used: Vec<String>,
    /// Those that remove candidates once the step has filled a cell, with what each removes.
    pub removing: Vec<(String, Vec<Candidate>)>,
}

pub(super) fn citations(marks: &PencilMarks, step: &Inference) -> Citations {
    let mut citations = Citations::default();
    if marks.tables.has_pairs() {
        citations.add_used(marks, step);
        if let Some(placed) = step.placed {
            citations.add_removing(marks, placed);
        }
    }
    citations
}

/// The pair that makes two candidates conflict, if no cell or group does.
fn pair_between(marks: &PencilMarks, a: Candidate, b: Candidate) -> Option<&Pair> {
    marks.tables.pair_between(a, b).filter(|_| !marks.tables.conflict_without_pairs(a, b))
}

impl Citations {
    fn add_removing(&mut self, marks: &PencilMarks, placed: Candidate) {
        // A pair that only forbids a repeat acts as a group does, and goes without saying.
        let no_repeat = Relation::default();
        for removed in sorted_candidates(marks.conflicts(placed)) {
            let pair = pair_between(marks, placed, removed);
            let Some(pair) = pair.filter(|pair| *pair.relation() != no_repeat) else { continue };
            let name = pair.name();
            match self.removing.iter_mut().find(|(known, _)| *known == name) {
                Some((_, candidates)) => candidates.push(removed),
                None => {
                    let place = self.removing.partition_point(|(known, _)| *known < name);
                    self.removing.insert(place, (name, vec![removed]));
                }
            }
        }
    }

    fn add_used(&mut self, marks: &PencilMarks, step: &Inference) {
        match &step.reason {
            Reason::Chain { links, .. } => {
                for two in links.windows(2) {
                    self.add_pairs(marks, &two[0].to, &two[1].from);
                }
                self.add_pairs(marks, &links[0].from, &step.removed);
                self.add_pairs(marks, &links[links.len() - 1].to, &step.removed);
            }
            Reason::Subset { fins, .. } => self.add_pairs(marks, fins, &step.removed),
            Reason::Uniqueness { extras, .. } => self.add_pairs(marks, extras, &step.removed),
            Reason::Needs(needs) => self.add_pairs(marks, &all_options(needs), &step.removed),
            Reason::Clue { .. } | Reason::Cases { .. } | Reason::Refutation(_) => {
                for branch in step.reason.branches() {
                    self.add_branch(marks, branch, step);
                }
            }
        }
    }

    /// A branch uses the conflicts between what it places and the options that it takes to be gone.
    fn add_branch(&mut self, marks: &PencilMarks, branch: &Branch, whole: &Inference) {
        let (mut placed, mut gone) = (vec![branch.assumed], vec![]);
        for step in &branch.steps {
            placed.extend_from_slice(step.placed.as_slice());
            for need in step.reason.needs() {
                let mut lost = marks.options(&need.owner);
                lost.retain(|option| !need.options.contains(option));
                gone.append(&mut lost);
            }
        }
        match &branch.unmet {
            Some(owner) => gone.append(&mut marks.options(owner)),
            None => gone.extend_from_slice(&whole.removed),
        }
        self.add_pairs(marks, &placed, &gone);
        for step in &branch.steps {
            self.add_used(marks, step);
        }
    }

    fn add_pairs(&mut self, marks: &PencilMarks, these: &[Candidate], those: &[Candidate]) {
        for &a in these {
            for &b in those {
                if let Some(pair) = pair_between(marks, a, b) {
                    push_new(&mut self.used, pair.name());
                }
            }
        }
    }
}
