//! Unfolding definitions as far as it is known which of their clauses apply.

use std::collections::HashMap;

use super::Prover;
use super::matching::{has_unknowns, matches};
use super::places::{Place, is_opened, places};
use super::tools::Kit;
use crate::kernel::{Constant, Form, Reason, Step, Term};

const MOST_STEPS: usize = 400;
/// How deep one test may be simplified for the sake of another.
const MOST_NESTING: usize = 24;

pub(super) struct Simplifier<'p, 'a> {
    prover: &'p Prover<'a>,
    kit: &'p Kit,
    /// What each subject of a match has come to.
    subjects: HashMap<Term, Term>,
    nesting: usize,
}

/// What a match that cannot go on would have to know.
#[derive(Clone, PartialEq)]
pub(super) struct Obstacle {
    pub subject: Term,
    pub is_a_test: bool,
}

impl<'p, 'a> Simplifier<'p, 'a> {
    pub fn new(prover: &'p Prover<'a>, kit: &'p Kit) -> Simplifier<'p, 'a> {
        Simplifier { prover, kit, subjects: HashMap::new(), nesting: 0 }
    }

    /// A term with nothing left to do, and the steps that lead to it.
    pub fn simplified(&mut self, term: &Term) -> (Term, Vec<Step>) {
        self.simplified_under(term, 0)
    }

    fn simplified_under(&mut self, term: &Term, depth: usize) -> (Term, Vec<Step>) {
        let (mut term, mut steps) = (term.clone(), Vec::new());
        while steps.len() < MOST_STEPS && !self.prover.kernel.is_spent() {
            // What is assumed of a term must be used before that term is unfolded.
            let assumed = places(&term, depth)
                .take_while(|_| !self.kit.assumptions.is_empty())
                .find_map(|it| self.assumed(&it));
            let Some((step, next)) =
                assumed.or_else(|| places(&term, depth).find_map(|it| self.unfolded(&it)))
            else {
                break;
            };
            steps.push(step);
            term = next;
        }
        (term, steps)
    }

    fn assumed(&self, place: &Place) -> Option<(Step, Term)> {
        let kernel = &self.prover.kernel;
        self.kit.assumptions.iter().filter(|it| it.sides[0].head() == place.term.head()).find_map(
            |tool| {
                let values =
                    matches(kernel, &tool.sides[0], &place.term, &vec![]).into_iter().next()?;
                let used = Some(tool.used.replacing(&values))
                    .filter(|it| !has_unknowns(it) || values.is_empty())?;
                let step = Step {
                    term: place.filled(used),
                    reason: tool.reason.clone(),
                    is_reversed: false,
                    conditions: vec![],
                };
                Some((step, kernel.normal(&place.filled(tool.sides[1].replacing(&values))).ok()?))
            },
        )
    }

    fn unfolded(&mut self, place: &Place) -> Option<(Step, Term)> {
        let body = self.body(&place.term)?;
        let Some(Constant::Global(global)) = place.term.head() else { return None };
        // A recursive definition is unfolded only to take a step on a constructor.
        let is_endless = !self.prover.kernel.program[*global].cycle.is_empty()
            && place.term.spine().1.is_empty();
        if is_endless || self.in_the_way(&place.term, &body, place.depth).is_some() {
            return None;
        }
        self.forced(place)
    }

    /// The step that unfolds the definition at this place, whatever comes of it.
    pub fn forced(&self, place: &Place) -> Option<(Step, Term)> {
        let Some(Constant::Global(global)) = place.term.head() else { return None };
        let after = self.prover.kernel.normal(&place.filled(self.body(&place.term)?)).ok()?;
        let term = place.filled(Term::from(Constant::Use).apply(&place.term.spine().1));
        Some((
            Step {
                term,
                reason: Reason::Definition(*global),
                is_reversed: false,
                conditions: vec![],
            },
            after,
        ))
    }

    /// What a call comes to, if its definition may be unfolded.
    fn body(&self, call: &Term) -> Option<Term> {
        let kernel = &self.prover.kernel;
        let Some(&Constant::Global(global)) = call.head() else { return None };
        let definition = self.kit.unfolds(global).then(|| kernel.definition(global).ok())??;
        kernel.normal(&definition.apply(&call.spine().1)).ok()
    }

    /// What keeps a call from being unfolded to this body. In `scanl` it is a match below the top, since
    /// the recursion is in a branch of that.
    fn in_the_way(&mut self, call: &Term, body: &Term, depth: usize) -> Option<Obstacle> {
        let cycle = if let Some(Constant::Global(global)) = call.head() {
            &*self.prover.kernel.program[*global].cycle
        } else {
            &[]
        };
        let is_recursion = |part: &Term| matches!(part.form(), Form::Constant(Constant::Global(it)) if cycle.contains(it));
        let guards_recursion = |it: &Place| {
            it.depth == depth
                && !it.is_in_a_branch
                && matches!(it.term.head(), Some(Constant::Match(_)))
                && it.term.spine().1.iter().skip(1).any(|it| it.count(&is_recursion) > 0)
        };
        let inner =
            places(body, depth).skip(1).take_while(|_| !cycle.is_empty()).find(guards_recursion);
        self.undecided(body, depth).or_else(|| self.undecided(&inner?.term, depth))
    }

    /// The first match of a definition's body that cannot be decided. A missing clause counts as one.
    fn undecided(&mut self, body: &Term, mut depth: usize) -> Option<Obstacle> {
        let mut body = body.clone();
        loop {
            if let Form::Lambda(_, inner) = body.form() {
                body = inner.opened(&Term::variable(super::places::opened(depth)));
                depth += 1;
                continue;
            }
            let (head, mut arguments) = body.spine();
            let id = match head.head() {
                Some(Constant::Match(id)) if arguments.len() >= 3 => *id,
                Some(Constant::Missing(_)) => {
                    return Some(Obstacle { subject: body, is_a_test: false });
                }
                _ => return None,
            };
            arguments[0] = self.subject(&arguments[0], depth);
            let is_a_test = self.prover.kernel.program.datatypes[id].owner
                == pearl_haskell::types::TypeId::BOOL;
            let obstacle = Obstacle { subject: arguments[0].clone(), is_a_test };
            match self.prover.kernel.normal(&head.apply(&arguments)) {
                Ok(next) if matches!(arguments[0].head(), Some(Constant::Constructor(_))) => {
                    body = next
                }
                _ => return Some(obstacle),
            }
        }
    }

    fn subject(&mut self, subject: &Term, depth: usize) -> Term {
        if matches!(subject.head(), Some(Constant::Constructor(_))) || self.nesting == MOST_NESTING
        {
            return subject.clone();
        }
        if let Some(known) = self.subjects.get(subject) {
            return known.clone();
        }
        self.nesting += 1;
        let simple = self.simplified_under(subject, depth).0;
        self.nesting -= 1;
        self.subjects.insert(subject.clone(), simple.clone());
        simple
    }

    /// What would have to be known for a simplified term to go further. The innermost come first.
    pub fn obstacles(&mut self, term: &Term) -> Vec<Obstacle> {
        let mut all = Vec::new();
        for place in places(term, 0).filter(|it| !it.is_in_a_branch) {
            let mut call = place.term;
            for _ in 0..MOST_NESTING {
                let body = self.body(&call).unwrap_or(call.clone());
                let Some(obstacle) = self.in_the_way(&call, &body, place.depth) else { break };
                call = obstacle.subject.clone();
                if matches!(call.head(), Some(Constant::Missing(_))) {
                    break;
                }
                all.retain(|it| *it != obstacle);
                all.extend(Some(obstacle).filter(|it| it.subject.count(&is_opened) == 0));
            }
        }
        all.reverse();
        all
    }
}
