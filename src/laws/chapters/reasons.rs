//! The laws of the checker: it accepts what the techniques say, and nothing that has been spoilt.

use itertools::{Itertools, iproduct};
use pearl_check::runner::Law;
use pearl_check::verdict::{Verdict, each, require, told_if};
use pearl_solvers::techniques::{
    Branch, Candidate, Deduction, Inference, Link, Need, Owner, Position, Reason, Technique,
};

use crate::cases::games::Game;

pub(super) fn laws() -> Vec<Law> {
    vec![Law::new(
        "reasons-check",
        "check accepts every step, and rejects it with a part left out or a true candidate removed",
        |game: &Game| {
            let position = game.position();
            let steps = sample(game, 2).into_iter();
            let is_kept = |(cell, &digit)| position.is_possible(cell, digit);
            let solves =
                game.rules().satisfied_by(&game.origin) && game.origin.entries().all(is_kept);
            let truths = game.origin.entries().map(|(cell, &digit)| (cell, digit));
            let truths = truths.filter(|_| solves).collect_vec();
            each(steps.map(|step| is_checked(&position, &step, &truths)))
        },
    )]
}

/// A few steps from each search of a third of the techniques. Which third depends on the case.
pub(super) fn sample(game: &Game, most: usize) -> Vec<Deduction> {
    let (position, marks) = (game.position(), game.marks.cells().map(|it| it.len()).sum::<usize>());
    let techniques = Technique::ALL.iter().skip(marks % 3).step_by(3);
    techniques.flat_map(|&it| position.some_deductions(it, most)).collect()
}

/// `truths` are the candidates of one solution.
pub(super) fn is_checked(position: &Position, step: &Deduction, truths: &[Candidate]) -> Verdict {
    let own = step.inference();
    position.check(own).map_err(|fault| format!("This is rejected, as {fault}: {step}"))?;
    let reasons = spoilt(position, &own.reason).into_iter();
    let reasons = reasons.map(|(how, reason)| (how, Inference { reason, ..own.clone() }));
    for (how, altered) in reasons.chain(false_conclusions(position, step, truths)) {
        require(position.check(&altered).is_err(), || format!("This is accepted {how}: {step}"))?;
    }
    told_if(!truths.is_empty())
}

type Altered<T> = Vec<(&'static str, T)>;

/// The same reason for what a solution refutes, about the cells that the step is about.
fn false_conclusions(
    position: &Position,
    step: &Deduction,
    truths: &[Candidate],
) -> Altered<Inference> {
    let concluded = step.removed().iter().chain(step.placed()).map(|it| it.0).take(2);
    let cells = concluded.chain(step.pattern().iter().copied().take(2)).collect_vec();
    let with = |placed, removed| Inference { placed, removed, reason: step.reason().clone() };
    let wrong = |&(cell, digit): &Candidate| {
        let other = position.candidates(cell).into_iter().find(|&it| it != digit);
        let placing = other.map(|it| ("with a wrong digit placed", with(Some((cell, it)), vec![])));
        [("with a true candidate removed", with(None, vec![(cell, digit)]))]
            .into_iter()
            .chain(placing)
    };
    truths.iter().filter(|it| cells.contains(&it.0)).flat_map(wrong).collect()
}

/// Alterations that are sure to leave a reason unjustified.
fn spoilt(position: &Position, reason: &Reason) -> Altered<Reason> {
    let mut all = vec![];
    let mut alter = |how, count: usize, change: &dyn Fn(&mut Reason, usize)| {
        for at in 0..count.min(6) {
            let mut altered = reason.clone();
            change(&mut altered, at);
            all.push((how, altered));
        }
    };
    // Each of these names one part of one kind of reason, and changes it in a copy.
    macro_rules! each {
        ($how:literal, $kind:pat, $list:expr, |$it:ident, $at:ident| $change:expr) => {
            if let $kind = &mut reason.clone() {
                alter($how, $list.len(), &|altered, $at| {
                    if let $kind = altered {
                        let $it = $list;
                        $change;
                    }
                });
            }
        };
    }
    use Reason::*;
    each!(
        "less an option",
        Needs(needs) | Subset { needs, .. } | Uniqueness { needs, .. },
        needs,
        |it, at| it[at].options.pop()
    );
    each!("less an option", Cases { need: Need { options, .. }, .. }, options, |it, at| it
        .remove(at));
    each!("less a slot", Subset { slots, .. }, slots, |it, at| it.remove(at));
    each!("less a fin", Subset { fins, .. }, fins, |it, at| it.remove(at));
    each!("less an extra", Uniqueness { extras, .. }, extras, |it, at| it.remove(at));
    each!("less a corner", Uniqueness { pattern, .. }, pattern, |it, at| it.remove(at));
    each!("with a link that nothing makes", Chain { links, .. }, links, |it, at| it[at]
        .needs
        .clear());
    each!("less an option", Chain { links, .. }, links, |it, at| it[at].needs[0].options.pop());
    each!("less a branch", Cases { branches, .. }, branches, |it, at| it.remove(at));
    each!("with a cell emptied", Clue { cells, .. }, cells, |it, at| it[at].1 = Default::default());
    match reason {
        Chain { links, closed } => all.extend(broken_chains(position, links, *closed)),
        Clue { cells, .. } => {
            all.push(("of another clue", Clue { name: "".into(), cells: cells.clone() }))
        }
        Refutation(branch) => {
            all.extend(spoilt_branches(branch).into_iter().map(|(how, it)| (how, Refutation(it))));
        }
        Cases { need, branches } => all.extend((0..branches.len()).flat_map(|at| {
            spoilt_branches(&branches[at]).into_iter().map(move |(how, it)| {
                let branches = [&branches[..at], &[it], &branches[at + 1..]].concat();
                (how, Cases { need: need.clone(), branches })
            })
        })),
        _ => {}
    }
    all
}

/// With a joint between two nodes that do not even see each other.
fn broken_chains(position: &Position, links: &[Link], closed: bool) -> Altered<Reason> {
    let are_apart = |a: &Link, b: &Link| {
        iproduct!(&a.to, &b.from)
            .any(|(a, b)| a.0 != b.0 && !position.seen_from(a.0).contains(&b.0))
    };
    let gaps = (1..links.len() - 1).filter(|&at| are_apart(&links[at - 1], &links[at + 1]));
    let shorter =
        gaps.map(|at| Reason::Chain { links: [&links[..at], &links[at + 1..]].concat(), closed });
    let looped = (!closed).then(|| Reason::Chain { links: links.into(), closed: true });
    shorter.map(|it| ("less a link", it)).chain(looped.map(|it| ("as a loop", it))).collect()
}

/// An assumption shows only the steps that its conclusion needs, so none can be left out.
fn spoilt_branches(branch: &Branch) -> Altered<Branch> {
    let without = |at| {
        let steps = [&branch.steps[..at], &branch.steps[at + 1..]].concat();
        ("less a step of an assumption", Branch { steps, ..branch.clone() })
    };
    let failing = Branch { unmet: Some(Owner::Cell(branch.assumed.0)), ..branch.clone() };
    let failing = branch.unmet.is_none().then_some(("with a failure that is none", failing));
    (0..branch.steps.len().min(12)).map(without).chain(failing).collect()
}
