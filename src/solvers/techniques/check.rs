//! The checker. It knows no technique: only that a need has exactly one true option, which candidates
//! conflict, how to ask a clue, and that no swap can turn the only solution into another.

use pearl_derivation::grid::{Cell, Choices};

use super::pencil_marks::PencilMarks;
use super::position::Position;
use super::reason::{
    Branch, Candidate, Inference, Link, Need, Owner, Reason, all_options, in_cell,
};

/// A reason does not bear its conclusion out. It prints as the first fault that was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unjustified(&'static str);

type Checked = Result<(), Unjustified>;

/// Candidates of which at least one is true.
type Clause = Vec<Candidate>;

fn require(holds: bool, fault: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(Unjustified(fault)) }
}

impl Position {
    /// Whether each part of the reason is so in this position, and the conclusion follows from them.
    pub fn check(&self, step: &Inference) -> Result<(), Unjustified> {
        self.marks.check(step, &|| self.has_one_solution())
    }
}

impl PencilMarks {
    fn check(&self, step: &Inference, is_unique: &dyn Fn() -> bool) -> Checked {
        let Inference { placed, removed, reason } = step;
        require(placed.is_some() || !removed.is_empty(), "it concludes nothing")?;
        self.check_in_grid(placed.as_slice())?;
        self.check_in_grid(removed)?;
        for need in reason.needs() {
            self.check_need(need)?;
        }
        match reason {
            Reason::Needs(needs) => self.check_follows(&clauses(needs), step),
            Reason::Subset { needs, slots, fins } => {
                self.check_slots(needs, slots, fins, removed)?;
                self.check_follows(&clauses(needs), step)
            }
            Reason::Chain { links, closed } => self.check_chain(links, *closed, step),
            Reason::Clue { name, cells } => self.check_clue(name, cells, step),
            Reason::Cases { need, branches } => {
                for &option in &need.options {
                    let is_the_conclusion = *placed == Some(option) && removed.is_empty();
                    let has_a_branch = branches.iter().any(|branch| branch.assumed == option);
                    require(is_the_conclusion || has_a_branch, "an option has no branch")?;
                }
                branches.iter().try_for_each(|branch| self.check_branch(branch, step, is_unique))
            }
            Reason::Refutation(branch) => {
                let is_denied = placed.is_none() && *removed == [branch.assumed];
                require(is_denied && branch.unmet.is_some(), "it removes what it has not refuted")?;
                self.check_branch(branch, step, is_unique)
            }
            Reason::Uniqueness { pattern, extras, needs } => {
                self.check_pattern(pattern, extras)?;
                let mut clauses = clauses(needs);
                clauses.push(extras.clone());
                self.check_follows(&clauses, step)?;
                require(is_unique(), "the solution is not known to be the only one")
            }
        }
    }

    fn check_in_grid(&self, candidates: &[Candidate]) -> Checked {
        let is_inside = candidates.iter().all(|&candidate| self.tables.contains(candidate));
        require(is_inside, "a candidate is not in the grid")
    }

    /// At most one of the owner's candidates is true. With `is_needed`, at least one is too.
    fn check_owner(&self, owner: &Owner, is_needed: bool) -> Checked {
        let tables = &self.tables;
        let groups = if is_needed { &tables.full_groups } else { &tables.groups };
        let is_real = match owner {
            Owner::Cell(cell) => tables.shape.contains(*cell),
            Owner::Group(group, digit) => {
                groups.contains(group) && tables.shape.digits().contains(*digit)
            }
        };
        require(is_real, "the rules have no such cell, group or need")
    }

    fn check_need(&self, Need { owner, options }: &Need) -> Checked {
        self.check_owner(owner, true)?;
        self.check_in_grid(options)?;
        let are_its_own = options.iter().all(|&option| owner.has(option));
        require(are_its_own, "a need lists what cannot meet it")?;
        require(is_subset(&self.options(owner), options), "an option is left out")
    }

    /// Whether one can be taken from each clause with no conflict: `any compatible . cp`, but quicker.
    fn is_satisfiable(&self, clauses: &[Clause]) -> bool {
        let Some(shortest) = (0..clauses.len()).min_by_key(|&index| clauses[index].len()) else {
            return true;
        };
        let mut others = clauses.to_vec();
        let options = others.remove(shortest);
        options.iter().any(|&option| self.is_satisfiable(&self.assuming(option, &others)))
    }

    /// What is left of the clauses if a candidate is true.
    fn assuming(&self, assumed: Candidate, clauses: &[Clause]) -> Vec<Clause> {
        keeping(clauses, &|candidate| !self.tables.conflict(assumed, candidate))
    }

    /// With any part of the conclusion denied, the clauses cannot be satisfied.
    fn check_follows(&self, clauses: &[Clause], step: &Inference) -> Checked {
        let can_be_false = |placed| self.is_satisfiable(&denying(&[placed], clauses));
        let can_be_true = |&removed: &_| self.is_satisfiable(&self.assuming(removed, clauses));
        let follows =
            !step.placed.is_some_and(can_be_false) && !step.removed.iter().any(can_be_true);
        require(follows, "the needs can be met without the conclusion")
    }

    fn check_slots(
        &self,
        needs: &[Need],
        slots: &[Owner],
        fins: &[Candidate],
        removed: &[Candidate],
    ) -> Checked {
        for slot in slots {
            self.check_owner(slot, false)?;
        }
        require(slots.len() == needs.len(), "there are not as many slots as needs")?;
        let is_in_a_slot = |candidate: &Candidate| slots.iter().any(|slot| slot.has(*candidate));
        let mut loose = all_options(needs);
        loose.retain(|option| !is_in_a_slot(option));
        let is_same =
            loose.len() == fins.len() && is_subset(&loose, fins) && is_subset(fins, &loose);
        require(is_same, "the fins are not what is in no slot")?;
        require(removed.iter().all(is_in_a_slot), "a removal is in no slot")
    }

    fn all_conflict(&self, these: &[Candidate], those: &[Candidate]) -> bool {
        these.iter().all(|&a| those.iter().all(|&b| self.tables.conflict(a, b)))
    }

    fn check_chain(&self, links: &[Link], closed: bool, step: &Inference) -> Checked {
        let (first, last) = links.first().zip(links.last()).ok_or(Unjustified("it has no link"))?;
        for Link { from, to, needs } in links {
            self.check_in_grid(from)?;
            self.check_in_grid(to)?;
            let neither = denying(from, &denying(to, &clauses(needs)));
            require(!self.is_satisfiable(&neither), "both ends of a strong link can be false")?;
        }
        let is_weak = |a: &Link, b: &Link| self.all_conflict(&a.to, &b.from);
        let is_joined = links.windows(2).all(|two| is_weak(&two[0], &two[1]));
        let is_joined = is_joined && (!closed || is_weak(last, first));
        require(is_joined, "both ends of a weak link can be true")?;
        let is_refuted = |&removed: &Candidate| {
            let sees = |end: &[Candidate]| self.all_conflict(&[removed], end);
            let sees_both = |a: &Link, b: &Link| sees(&a.to) && sees(&b.from);
            let breaks = |link: &Link, false_end: &[Candidate]| {
                let left = denying(false_end, &clauses(&link.needs));
                !self.is_satisfiable(&self.assuming(removed, &left))
            };
            let breaks_both = |link: &Link| breaks(link, &link.from) && breaks(link, &link.to);
            // A loop can be cut at any weak link, and each strong link of it has one end false.
            sees_both(last, first)
                || closed && links.windows(2).any(|two| sees_both(&two[0], &two[1]))
                || closed && links.iter().any(breaks_both)
        };
        let is_forced =
            |placed| is_subset(&first.from, &[placed]) && is_subset(&last.to, &[placed]);
        let holds = step.removed.iter().all(is_refuted) && step.placed.is_none_or(is_forced);
        require(holds, "the chain does not reach the conclusion")
    }

    fn check_clue(&self, name: &str, shown: &[(Cell, Choices)], step: &Inference) -> Checked {
        let (cells, choices): (Vec<Cell>, Vec<Choices>) = shown.iter().copied().unzip();
        let clues =
            self.tables.clues.iter().filter(|clue| *clue.name == *name && clue.cells == cells);
        require(clues.clone().next().is_some(), "there is no such clue")?;
        for &(cell, digits) in shown {
            let is_fair =
                self[cell].is_subset(digits) && digits.is_subset(self.tables.shape.digits());
            require(is_fair, "the clue is not shown what its cells hold")?;
        }
        let mut refused = vec![];
        for clue in clues {
            refused.append(&mut clue.refused(&choices));
        }
        let says_so = step.placed.is_none() && is_subset(&step.removed, &refused);
        require(says_so, "the clue does not say so")
    }

    /// The branch fails, or it reaches the conclusion of `whole`.
    fn check_branch(
        &self,
        branch: &Branch,
        whole: &Inference,
        is_unique: &dyn Fn() -> bool,
    ) -> Checked {
        self.check_in_grid(&[branch.assumed])?;
        let mut marks = self.changed(&[branch.assumed], &[]);
        for step in &branch.steps {
            marks.check(step, is_unique)?;
            marks = marks.changed(step.placed.as_slice(), &step.removed);
        }
        let Some(unmet) = &branch.unmet else {
            let is_fixed = |(cell, digit): Candidate| marks[cell] == Choices::only(digit);
            let is_gone = !whole.removed.iter().any(|&candidate| marks.holds(candidate));
            return require(is_gone && whole.placed.is_none_or(is_fixed), "a branch stops short");
        };
        self.check_owner(unmet, true)?;
        require(marks.options(unmet).is_empty(), "a branch is said to fail, and does not")
    }

    /// The pattern can be swapped, and its cells hold nothing but it and the extras.
    fn check_pattern(&self, pattern: &[Candidate], extras: &[Candidate]) -> Checked {
        self.check_in_grid(pattern)?;
        self.check_in_grid(extras)?;
        require(self.can_swap(pattern), "the pattern cannot be swapped")?;
        let is_listed = |candidate| pattern.contains(&candidate) || extras.contains(&candidate);
        let is_whole = pattern.iter().all(|&(cell, _)| in_cell(cell, self[cell]).all(is_listed));
        require(is_whole, "an extra is left out")
    }

    /// Whether a solution that keeps to the pattern gives another, when each cell takes its other digit.
    ///
    /// If a group has each digit of the pattern twice, a solution uses one of the two and the swap uses
    /// the other. No other rule may care: no clue reads the cells, and no pair forbids more than a group.
    pub(super) fn can_swap(&self, pattern: &[Candidate]) -> bool {
        let tables = &self.tables;
        let has_two =
            |owner: Owner| pattern.iter().filter(|&&member| owner.has(member)).count() == 2;
        let is_swappable = |(index, &candidate): (usize, &Candidate)| {
            let (cell, digit) = candidate;
            let is_plain = |&other: &Candidate| tables.conflict_without_pairs(candidate, other);
            self.holds(candidate)
                && !pattern[..index].contains(&candidate)
                && has_two(Owner::Cell(cell))
                && tables.groups_of(cell).all(|group| has_two(Owner::Group(group.clone(), digit)))
                && self.conflicts(candidate).iter().all(is_plain)
                && tables.clues.iter().all(|clue| clue.is_derived() || !clue.cells.contains(&cell))
        };
        !pattern.is_empty() && pattern.iter().enumerate().all(is_swappable)
    }
}

fn clauses(needs: &[Need]) -> Vec<Clause> {
    needs.iter().map(|need| need.options.clone()).collect()
}

/// What is left of the clauses if these candidates are false.
fn denying(denied: &[Candidate], clauses: &[Clause]) -> Vec<Clause> {
    keeping(clauses, &|candidate| !denied.contains(&candidate))
}

fn keeping(clauses: &[Clause], keep: &dyn Fn(Candidate) -> bool) -> Vec<Clause> {
    let mut kept = clauses.to_vec();
    for clause in &mut kept {
        clause.retain(|&candidate| keep(candidate));
    }
    kept
}

fn is_subset(some: &[Candidate], all: &[Candidate]) -> bool {
    some.iter().all(|candidate| all.contains(candidate))
}
