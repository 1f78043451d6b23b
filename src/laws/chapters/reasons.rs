//! The laws of the checker: it accepts what the techniques say, and nothing that has been spoilt.

use pearl_check::runner::Law;
use pearl_check::verdict::{Verdict, require, told_if};
use pearl_derivation::grid::{Choices, Filled};
use pearl_solvers::techniques::{
    Branch, Candidate, Deduction, Inference, Link, Owner, Position, Reason, Technique,
};

use crate::cases::games::Game;

/// How many of the parts of one kind are each left out of a reason, to keep the law quick.
const PARTS_TRIED: usize = 6;

/// The same for the steps of a branch.
const STEPS_TRIED: usize = 12;

pub(super) fn laws() -> Vec<Law> {
    vec![Law::new(
        "reasons-check",
        "check accepts every step, and rejects it with a part left out or a true candidate removed",
        reasons_check,
    )]
}

fn reasons_check(game: &Game) -> Verdict {
    let (position, mut truths) = (game.position(), candidates_of(&game.origin));
    let is_possible = |&(cell, digit): &Candidate| position.is_possible(cell, digit);
    if !game.rules().satisfied_by(&game.origin) || !truths.iter().all(is_possible) {
        truths.clear();
    }
    let steps = sample(game, 2);
    for step in &steps {
        check_step(&position, step, &truths)?;
    }
    told_if(!steps.is_empty() && !truths.is_empty())
}

pub(super) fn candidates_of(grid: &Filled) -> Vec<Candidate> {
    grid.shape().cells().map(|cell| (cell, grid[cell])).collect()
}

/// A few steps from each search of a third of the techniques. Which third depends on the case.
pub(super) fn sample(game: &Game, most: usize) -> Vec<Deduction> {
    let marks: usize = game.marks.cells().map(|choices| choices.len()).sum();
    let (position, mut steps) = (game.position(), vec![]);
    for &technique in Technique::ALL[marks % 3..].iter().step_by(3) {
        steps.append(&mut position.some_deductions(technique, most));
    }
    steps
}

/// The checker accepts the step, and rejects each of its mutants. `truths` are the candidates of one
/// solution, or none.
pub(super) fn check_step(
    position: &Position,
    step: &Deduction,
    truths: &[Candidate],
) -> Result<(), String> {
    position
        .check(step.inference())
        .map_err(|fault| format!("This is rejected, as {fault}: {step}"))?;
    let mut mutants = Mutants { position, step: step.inference(), all: vec![] };
    mutants.add_spoilt_reasons();
    mutants.add_false_conclusions(step, truths);
    for (how, mutant) in &mutants.all {
        require(position.check(mutant).is_err(), || format!("This is accepted {how}: {step}"))?;
    }
    Ok(())
}

/// Copies of a step, each with a change that is sure to leave it unjustified, and words for that change.
struct Mutants<'a> {
    position: &'a Position,
    step: &'a Inference,
    all: Vec<(&'static str, Inference)>,
}

impl Mutants<'_> {
    fn add(&mut self, how: &'static str, reason: Reason) {
        let (placed, removed) = (self.step.placed, self.step.removed.clone());
        self.all.push((how, Inference { placed, removed, reason }));
    }

    /// The same reason for what a solution refutes, in a few of the cells that the step is about.
    fn add_false_conclusions(&mut self, step: &Deduction, truths: &[Candidate]) {
        let concluded = [step.removed(), step.placed()].concat();
        for &(cell, digit) in truths {
            if !concluded.iter().take(2).any(|candidate| candidate.0 == cell)
                && !step.pattern().iter().take(2).any(|&other| other == cell)
            {
                continue;
            }
            let with =
                |placed, removed| Inference { placed, removed, reason: step.reason().clone() };
            self.all.push(("with a true candidate removed", with(None, vec![(cell, digit)])));
            let others = self.position.candidates(cell) - Choices::only(digit);
            if let Some(wrong) = others.into_iter().next() {
                self.all.push(("with a wrong digit placed", with(Some((cell, wrong)), vec![])));
            }
        }
    }

    fn add_spoilt_reasons(&mut self) {
        let reason = &self.step.reason;
        for index in 0..PARTS_TRIED {
            for (how, spoilt) in with_a_part_spoilt(reason, index) {
                self.add(how, spoilt);
            }
        }
        match reason {
            Reason::Chain { links, closed } => self.add_broken_chains(links, *closed),
            Reason::Clue { cells, .. } => {
                self.add("of another clue", Reason::Clue { name: "".into(), cells: cells.clone() });
            }
            Reason::Refutation(branch) => self.add_spoilt_branches(branch, &Reason::Refutation),
            Reason::Cases { need, branches } => {
                for (index, branch) in branches.iter().enumerate() {
                    self.add_spoilt_branches(branch, &|spoilt| {
                        let mut branches = branches.clone();
                        branches[index] = spoilt;
                        Reason::Cases { need: need.clone(), branches }
                    });
                }
            }
            _ => {}
        }
    }

    /// Chains with a weak link between two nodes that do not conflict.
    fn add_broken_chains(&mut self, links: &[Link], closed: bool) {
        for index in 1..links.len() - 1 {
            let is_apart = |&(cell, _): &Candidate| {
                let seen = self.position.seen_from(cell);
                links[index + 1]
                    .from
                    .iter()
                    .any(|(other, _)| *other != cell && !seen.contains(other))
            };
            if links[index - 1].to.iter().any(is_apart) {
                let mut links = links.to_vec();
                links.remove(index);
                self.add("less a link", Reason::Chain { links, closed });
            }
        }
        if !closed {
            self.add("as a loop", Reason::Chain { links: links.to_vec(), closed: true });
        }
    }

    /// A branch shows only the steps that its conclusion needs, so none can be left out.
    fn add_spoilt_branches(&mut self, branch: &Branch, reason_with: &dyn Fn(Branch) -> Reason) {
        for index in 0..branch.steps.len().min(STEPS_TRIED) {
            let mut shorter = branch.clone();
            shorter.steps.remove(index);
            self.add("less a step of an assumption", reason_with(shorter));
        }
        if branch.unmet.is_none() {
            let failing = Branch { unmet: Some(Owner::Cell(branch.assumed.0)), ..branch.clone() };
            self.add("with a failure that is none", reason_with(failing));
        }
    }
}

/// For each kind of part that a reason has, a copy that lacks the part of that kind with this index.
fn with_a_part_spoilt(reason: &Reason, index: usize) -> Vec<(&'static str, Reason)> {
    use Reason::*;
    let mut copies = vec![];
    // If the reason has this form and enough `parts`, the statement spoils a copy of it.
    macro_rules! spoil {
        ($how:literal, $form:pat, $parts:expr, $statement:expr) => {
            if let $form = reason
                && index < $parts.len()
            {
                let mut copy = reason.clone();
                if let $form = &mut copy {
                    $statement;
                }
                copies.push(($how, copy));
            }
        };
    }
    spoil!("less an option", Needs(needs), needs, needs[index].options.pop());
    spoil!("less an option", Subset { needs, .. }, needs, needs[index].options.pop());
    spoil!("less an option", Uniqueness { needs, .. }, needs, needs[index].options.pop());
    spoil!("less an option", Cases { need, .. }, need.options, need.options.remove(index));
    spoil!("less an option", Chain { links, .. }, links, links[index].needs[0].options.pop());
    spoil!("less a slot", Subset { slots, .. }, slots, slots.remove(index));
    spoil!("less a fin", Subset { fins, .. }, fins, fins.remove(index));
    spoil!("less an extra", Uniqueness { extras, .. }, extras, extras.remove(index));
    spoil!("less a corner", Uniqueness { pattern, .. }, pattern, pattern.remove(index));
    spoil!("less a link's needs", Chain { links, .. }, links, links[index].needs.clear());
    spoil!("less a branch", Cases { branches, .. }, branches, branches.remove(index));
    spoil!("with a cell emptied", Clue { cells, .. }, cells, cells[index].1 = Choices::NONE);
    copies
}
