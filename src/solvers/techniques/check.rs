//! The checker. It knows no technique: only that a need has exactly one true option, which candidates
//! conflict, how to ask a clue, and that the only solution has no twin.

use std::iter::once;

use itertools::{Itertools, iproduct};
use pearl_derivation::grid::{Cell, Choices};

use super::marks::Marks;
use super::{Branch, Candidate, Inference, Link, Need, Owner, Position, Reason};

/// A reason does not bear its conclusion out. It prints as the first fault that was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unjustified(&'static str);

type Checked = Result<(), Unjustified>;

fn require(holds: bool, fault: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(Unjustified(fault)) }
}

impl Position {
    /// Whether each part of the reason is so in this position, and the conclusion follows from them.
    pub fn check(&self, step: &Inference) -> Result<(), Unjustified> {
        self.marks.check(step, &|| self.only_solution().is_some())
    }
}

impl Marks {
    fn check(&self, step: &Inference, is_unique: &dyn Fn() -> bool) -> Checked {
        let Inference { placed, removed, reason } = step;
        require(placed.is_some() || !removed.is_empty(), "it concludes nothing")?;
        self.check_inside(placed.iter().chain(removed))?;
        reason.needs().into_iter().try_for_each(|need| self.check_need(need))?;
        match reason {
            Reason::Needs(needs) => self.check_follows(&options(needs), step),
            Reason::Subset { needs, slots, fins } => {
                self.check_slots(needs, slots, fins, removed)?;
                self.check_follows(&options(needs), step)
            }
            Reason::Chain { links, closed } => self.check_chain(links, *closed, step),
            Reason::Clue { name, cells } => self.check_clue(name, cells, step),
            Reason::Cases { need, branches } => {
                let is_met = |&it: &Candidate| {
                    branches.iter().any(|branch| branch.assumed == it)
                        || *placed == Some(it) && removed.is_empty()
                };
                require(need.options.iter().all(is_met), "an option has no branch")?;
                branches.iter().try_for_each(|it| self.check_branch(it, step, is_unique))
            }
            Reason::Refutation(branch) => {
                let is_denied = placed.is_none() && *removed == [branch.assumed];
                require(is_denied && branch.unmet.is_some(), "it removes what it has not refuted")?;
                self.check_branch(branch, step, is_unique)
            }
            Reason::Uniqueness { pattern, extras, needs } => {
                self.check_inside(pattern.iter().chain(extras))?;
                require(self.can_swap(pattern), "the pattern cannot be swapped")?;
                let mut held = pattern.iter().flat_map(|it| self.need(Owner::Cell(it.0)).options);
                let is_listed = |it| pattern.contains(&it) || extras.contains(&it);
                require(held.all(is_listed), "an extra is left out")?;
                self.check_follows(&[options(needs), vec![extras.clone()]].concat(), step)?;
                require(is_unique(), "the solution is not known to be the only one")
            }
        }
    }

    fn check_inside<'a>(&self, mut all: impl Iterator<Item = &'a Candidate>) -> Checked {
        require(all.all(|&it| self.layout.contains(it)), "a candidate is not in the grid")
    }

    /// At most one of its candidates is true. With `needed`, at least one is too.
    fn check_owner(&self, owner: &Owner, needed: bool) -> Checked {
        let shape = self.layout.shape;
        let is_real = match owner {
            Owner::Cell(cell) => shape.contains(*cell),
            Owner::Group(group, digit) => {
                self.layout.groups.contains(group)
                    && shape.digits().contains(*digit)
                    && (!needed || group.cells().len() == shape.side())
            }
        };
        require(is_real, "the rules have no such cell, group or need")
    }

    fn check_need(&self, Need { owner, options }: &Need) -> Checked {
        self.check_owner(owner, true)?;
        self.check_inside(options.iter())?;
        require(options.iter().all(|&it| owner.has(it)), "a need lists what cannot meet it")?;
        require(self.options(owner).all(|it| options.contains(&it)), "an option is left out")
    }

    /// Whether one can be taken from each list with no conflict: `any compatible . cp`, but quicker.
    fn can_meet(&self, needs: &[Vec<Candidate>]) -> bool {
        let Some(tightest) = needs.iter().position_min_by_key(|it| it.len()) else { return true };
        let others = [&needs[..tightest], &needs[tightest + 1..]].concat();
        needs[tightest].iter().any(|&option| self.can_meet(&self.supposing(option, &others)))
    }

    fn supposing(&self, true_one: Candidate, needs: &[Vec<Candidate>]) -> Vec<Vec<Candidate>> {
        keeping(needs, |it| !self.layout.conflict(true_one, it))
    }

    /// With the conclusion denied, the needs cannot be met.
    fn check_follows(&self, needs: &[Vec<Candidate>], step: &Inference) -> Checked {
        let not_placed = step.placed.map(|placed| keeping(needs, |it| it != placed));
        let not_removed = step.removed.iter().map(|&it| self.supposing(it, needs));
        let mut denials = not_placed.into_iter().chain(not_removed);
        require(
            !denials.any(|it| self.can_meet(&it)),
            "the needs can be met without the conclusion",
        )
    }

    fn check_slots(
        &self,
        needs: &[Need],
        slots: &[Owner],
        fins: &[Candidate],
        removed: &[Candidate],
    ) -> Checked {
        slots.iter().try_for_each(|slot| self.check_owner(slot, false))?;
        require(slots.len() == needs.len(), "there are not as many slots as needs")?;
        let is_in_a_slot = |it: &Candidate| slots.iter().any(|slot| slot.has(*it));
        let loose = needs.iter().flat_map(|need| &need.options).filter(|it| !is_in_a_slot(it));
        require(loose.sorted().eq(fins.iter().sorted()), "the fins are not what is in no slot")?;
        require(removed.iter().all(is_in_a_slot), "a removal is in no slot")
    }

    fn all_conflict(&self, these: &[Candidate], those: &[Candidate]) -> bool {
        iproduct!(these, those).all(|(&a, &b)| self.layout.conflict(a, b))
    }

    fn check_chain(&self, links: &[Link], closed: bool, step: &Inference) -> Checked {
        let (first, last) = links.first().zip(links.last()).ok_or(Unjustified("it has no link"))?;
        for Link { from, to, needs } in links {
            self.check_inside(from.iter().chain(to))?;
            let neither = keeping(&options(needs), |it| !from.contains(&it) && !to.contains(&it));
            require(!self.can_meet(&neither), "both ends of a strong link can be false")?;
        }
        let joints = links.iter().tuple_windows().chain(closed.then_some((last, first)));
        let joints = joints.map(|(a, b)| (&a.to, &b.from)).collect_vec();
        let is_weak = joints.iter().all(|(a, b)| self.all_conflict(a, b));
        require(is_weak, "both ends of a weak link can be true")?;
        // A loop can be cut at any joint, and each link of it has one end false.
        let ends = if closed { joints } else { vec![(&last.to, &first.from)] };
        let is_refuted = |&victim: &Candidate| {
            let starves = |link: &Link, end: &[Candidate]| {
                let needs = keeping(&options(&link.needs), |it| !end.contains(&it));
                !self.can_meet(&self.supposing(victim, &needs))
            };
            ends.iter().any(|(a, b)| self.all_conflict(&[victim], &[&a[..], b].concat()))
                || closed && links.iter().any(|it| starves(it, &it.from) && starves(it, &it.to))
        };
        let is_forced = |placed| first.from.iter().chain(&last.to).all(|&it| it == placed);
        let holds = step.removed.iter().all(is_refuted) && step.placed.is_none_or(is_forced);
        require(holds, "the chain does not reach the conclusion")
    }

    fn check_clue(&self, name: &str, shown: &[(Cell, Choices)], step: &Inference) -> Checked {
        let (cells, choices): (Vec<Cell>, Vec<Choices>) = shown.iter().copied().unzip();
        let clues = self.layout.clues.iter().filter(|it| *it.name == *name && it.cells == cells);
        let clues = clues.collect_vec();
        require(!clues.is_empty(), "there is no such clue")?;
        let all = self.layout.shape.digits();
        let is_fair = |&(cell, it): &(Cell, Choices)| self[cell].is_subset(it) && it.is_subset(all);
        require(shown.iter().all(is_fair), "the clue is not shown what its cells hold")?;
        let refused = clues.iter().flat_map(|it| it.refused(&choices)).collect_vec();
        let holds = step.placed.is_none() && step.removed.iter().all(|it| refused.contains(it));
        require(holds, "the clue does not say so")
    }

    /// The branch fails, or it reaches the conclusion of `whole`.
    fn check_branch(
        &self,
        branch: &Branch,
        whole: &Inference,
        is_unique: &dyn Fn() -> bool,
    ) -> Checked {
        self.check_inside(once(&branch.assumed))?;
        let start = self.changed(&[branch.assumed], &[]);
        let end = branch.steps.iter().try_fold(start, |marks, step| {
            marks.check(step, is_unique)?;
            Ok(marks.changed(step.placed.as_slice(), &step.removed))
        })?;
        let Some(unmet) = &branch.unmet else {
            let is_fixed = |(cell, digit): Candidate| end[cell] == Choices::only(digit);
            let is_gone = !whole.removed.iter().any(|&it| end.holds(it));
            return require(is_gone && whole.placed.is_none_or(is_fixed), "a branch stops short");
        };
        self.check_owner(unmet, true)?;
        require(end.options(unmet).next().is_none(), "a branch is said to fail, and does not")
    }

    /// Whether a solution that keeps to the pattern gives another, when each cell takes its other digit.
    ///
    /// If a group has each digit of the pattern twice, a solution uses one of the two and the swap uses
    /// the other. No other rule may care: no clue reads the cells, and no pair forbids more than a group.
    pub(super) fn can_swap(&self, pattern: &[Candidate]) -> bool {
        let layout = &self.layout;
        let twice = |owner: Owner| pattern.iter().filter(|&&it| owner.has(it)).count() == 2;
        let is_free = |&(cell, digit): &Candidate| {
            self.holds((cell, digit))
                && twice(Owner::Cell(cell))
                && layout.groups_of(cell).all(|group| twice(Owner::Group(group.clone(), digit)))
                && self.rivals((cell, digit)).all(|it| layout.conflict_plainly((cell, digit), it))
                && layout.clues.iter().all(|it| it.is_derived() || !it.cells.contains(&cell))
        };
        !pattern.is_empty() && pattern.iter().all(is_free) && pattern.iter().all_unique()
    }
}

fn options(needs: &[Need]) -> Vec<Vec<Candidate>> {
    needs.iter().map(|need| need.options.clone()).collect()
}

fn keeping(needs: &[Vec<Candidate>], keep: impl Fn(Candidate) -> bool) -> Vec<Vec<Candidate>> {
    needs.iter().map(|need| need.iter().copied().filter(|&it| keep(it)).collect()).collect()
}
