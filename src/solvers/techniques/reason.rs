//! Why a step holds, as data. The sentence, the JSON and the picture are all made from this.

use std::iter::repeat;
use std::sync::Arc;

use pearl_derivation::grid::{Cell, Choices, Digit, Shape};

use super::lists::{push_new, reading_order, sort_by_key};
use crate::rules::Group;

/// A digit in a cell. In a solution it is true or false.
pub type Candidate = (Cell, Digit);

/// These digits of a cell, as candidates.
pub(super) fn in_cell(cell: Cell, digits: Choices) -> impl Iterator<Item = Candidate> {
    repeat(cell).zip(digits)
}

/// The digits of these candidates.
pub(super) fn digit_set(candidates: &[Candidate]) -> Choices {
    candidates.iter().map(|&(_, digit)| digit).collect()
}

/// The options of all these needs.
pub(super) fn all_options(needs: &[Need]) -> Vec<Candidate> {
    let mut options = vec![];
    for need in needs {
        options.extend_from_slice(&need.options);
    }
    options
}

/// A set of candidates of which at most one is true, by its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The digits of a cell.
    Cell(Cell),
    /// The places of a digit in a group.
    Group(Arc<Group>, Digit),
}

/// A cell needs a digit, and a digit needs a place in each group that has a cell for every digit.
/// So exactly one of the options is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    /// Whose need it is.
    pub owner: Owner,
    /// All that it has left.
    pub options: Vec<Candidate>,
}

/// A strong link: if all of `from` are false, one of `to` is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// One candidate, or several places of one digit.
    pub from: Vec<Candidate>,
    /// Likewise.
    pub to: Vec<Candidate>,
    /// What could not be met with both ends false: one need, or the cells of an almost locked set.
    pub needs: Vec<Need>,
}

/// An assumption, and as much of what follows from it as the conclusion needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// The candidate that is taken to be true.
    pub assumed: Candidate,
    /// What follows, in order. A step may make an assumption of its own.
    pub steps: Vec<Inference>,
    /// The need that is left with no option, if the assumption fails.
    pub unmet: Option<Owner>,
}

/// The kinds of argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// However these needs are met, the conclusion holds: singles, locked candidates, the XYZ-wing.
    Needs(Vec<Need>),
    /// Unless a fin is true, these needs keep to as many slots, and so use them up: subsets and fish.
    Subset {
        /// Each takes one slot.
        needs: Vec<Need>,
        /// Each has room for one.
        slots: Vec<Owner>,
        /// The options that lie in no slot.
        fins: Vec<Candidate>,
    },
    /// Strong links, where the `to` of each conflicts with the `from` of the next. So the first `from`
    /// or the last `to` is true.
    Chain {
        /// In order.
        links: Vec<Link>,
        /// Whether the two ends conflict as well. Then every link has just one true end.
        closed: bool,
    },
    /// A clue, or any other rule that is more than groups, says so.
    Clue {
        /// What messages call it.
        name: Arc<str>,
        /// Its cells, with the choices that it was shown.
        cells: Vec<(Cell, Choices)>,
    },
    /// Each option of a need fails, or leads to the conclusion.
    Cases {
        /// The need.
        need: Need,
        /// One for each option, but for an option that is itself the conclusion.
        branches: Vec<Branch>,
    },
    /// The assumption fails, so it is false.
    Refutation(Branch),
    /// If these cells kept to the pattern, each could swap its two digits for a second solution. There
    /// is only one, so one of the extras is true.
    Uniqueness {
        /// Two candidates in each of some cells.
        pattern: Vec<Candidate>,
        /// The other candidates of those cells.
        extras: Vec<Candidate>,
        /// Any needs that the conclusion takes besides.
        needs: Vec<Need>,
    },
}

/// A conclusion with its reason. [`Position::check`](super::Position::check) says whether it follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inference {
    /// A candidate that is true.
    pub placed: Option<Candidate>,
    /// Candidates that are false.
    pub removed: Vec<Candidate>,
    /// Why.
    pub reason: Reason,
}

impl Owner {
    /// The cell, or the cells of the group.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Owner::Cell(cell) => std::slice::from_ref(cell),
            Owner::Group(group, _) => group.cells(),
        }
    }

    /// Whether a candidate is one of this set.
    pub(super) fn has(&self, (cell, digit): Candidate) -> bool {
        self.cells().contains(&cell) && !matches!(self, Owner::Group(_, own) if *own != digit)
    }
}

impl Reason {
    /// The needs that it rests on, leaving out those inside an assumption.
    pub fn needs(&self) -> Vec<&Need> {
        match self {
            Reason::Needs(needs)
            | Reason::Subset { needs, .. }
            | Reason::Uniqueness { needs, .. } => needs.iter().collect(),
            Reason::Chain { links, .. } => {
                let mut needs = vec![];
                for link in links {
                    needs.extend(&link.needs);
                }
                needs
            }
            Reason::Cases { need, .. } => vec![need],
            Reason::Clue { .. } | Reason::Refutation(_) => vec![],
        }
    }

    /// The assumptions that it makes, leaving out those inside them.
    pub fn branches(&self) -> &[Branch] {
        match self {
            Reason::Cases { branches, .. } => branches,
            Reason::Refutation(branch) => std::slice::from_ref(branch),
            _ => &[],
        }
    }

    /// How many assumptions it has in force at once.
    pub fn depth(&self) -> usize {
        let mut depth = 0;
        for branch in self.branches() {
            let inside = branch.steps.iter().map(|step| step.reason.depth()).max();
            depth = depth.max(1 + inside.unwrap_or(0));
        }
        depth
    }

    /// How many assumptions and steps it has in all.
    pub(super) fn length(&self) -> usize {
        let mut length = 0;
        for branch in self.branches() {
            length +=
                1 + branch.steps.iter().map(|step| step.reason.length().max(1)).sum::<usize>();
        }
        length
    }

    /// The cells that it is about.
    pub(super) fn cells(&self) -> Vec<Cell> {
        let mut candidates = match self {
            Reason::Clue { cells, .. } => return cells.iter().map(|&(cell, _)| cell).collect(),
            Reason::Refutation(branch) => vec![branch.assumed],
            Reason::Uniqueness { pattern, .. } => pattern.clone(),
            _ => vec![],
        };
        for need in self.needs() {
            candidates.extend_from_slice(&need.options);
        }
        let mut cells = vec![];
        for (cell, _) in candidates {
            push_new(&mut cells, cell);
        }
        cells
    }
}

impl Inference {
    pub(super) fn placing(candidate: Candidate, reason: Reason) -> Inference {
        Inference { placed: Some(candidate), removed: vec![], reason }
    }

    pub(super) fn removing(removed: Vec<Candidate>, reason: Reason) -> Inference {
        Inference { placed: None, removed: sorted_candidates(removed), reason }
    }
}

/// The candidates by cell and then by digit, each once.
pub(super) fn sorted_candidates(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    let key = |(cell, digit): &Candidate| reading_order(cell) * Shape::MAX_SIDE + digit.index();
    sort_by_key(&mut candidates, &key);
    candidates.dedup();
    candidates
}
