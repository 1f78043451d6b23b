//! Finding values for a law's variables that make one of its sides a given term.
//!
//! A variable may be a function, as in `p (f x)`. Its value is then the term with its argument
//! abstracted, which is one answer of the many that there may be.

use pearl_haskell::program::expr::Local;

use super::places::{UNKNOWNS, opened, places};
use crate::kernel::{Form, Kernel, Term};

/// The variable of a law, and its value.
pub(super) type Bindings = Vec<(Term, Term)>;

const MOST_ANSWERS: usize = 12;

/// Lambdas in a pattern are opened with variables from here, which no value may have.
const INSIDE: usize = 1 << 20;

pub(super) fn unknown(at: usize) -> Term {
    Term::variable(Local(UNKNOWNS + at as u32))
}

pub(super) fn is_unknown(term: &Term) -> bool {
    matches!(term.form(), Form::Variable(id) if (UNKNOWNS..opened(0).0).contains(&id.0))
}

pub(super) fn has_unknowns(term: &Term) -> bool {
    term.count(&is_unknown) > 0
}

struct Matcher<'k, 'a> {
    kernel: &'k Kernel<'a>,
    inside: usize,
    answers: Vec<Bindings>,
}

/// The ways to extend `known` so that `pattern` is `term`.
pub(super) fn matches(
    kernel: &Kernel,
    pattern: &Term,
    term: &Term,
    known: &Bindings,
) -> Vec<Bindings> {
    let mut matcher = Matcher { kernel, inside: INSIDE, answers: vec![] };
    matcher.solve(vec![(pattern.clone(), term.clone())], known.clone());
    matcher.answers
}

impl Matcher<'_, '_> {
    fn fresh(&mut self) -> Local {
        self.inside += 1;
        opened(self.inside)
    }

    fn solve(&mut self, mut pairs: Vec<(Term, Term)>, mut known: Bindings) -> Option<()> {
        let is_applied_unknown = |pattern: &Term, known: &Bindings| {
            let (head, arguments) = pattern.spine();
            is_unknown(head) && !arguments.is_empty() && known.iter().all(|it| it.0 != *head)
        };
        // Those that leave a choice come last, when the most is known.
        while let Some(at) = pairs.iter().rposition(|it| !is_applied_unknown(&it.0, &known)) {
            let (pattern, term) = pairs.remove(at);
            self.kernel.spend(&pattern).ok()?;
            let (head, arguments) = pattern.spine();
            match (head.form(), known.iter().find(|it| it.0 == *head)) {
                _ if !has_unknowns(&pattern) => {
                    self.kernel.are_same(&pattern, &term).then_some(())?
                }
                (_, Some((_, value))) => {
                    pairs.push((self.kernel.normal(&value.apply(&arguments)).ok()?, term))
                }
                _ if is_unknown(head) => known.push((pattern, Some(term).filter(is_a_value)?)),
                (Form::Lambda(_, body), _) => {
                    let variable = Term::variable(self.fresh());
                    pairs.push((
                        body.opened(&variable),
                        self.kernel.normal(&term.apply(&[variable])).ok()?,
                    ));
                }
                _ => {
                    let (found, given) = term.spine();
                    (found == head && given.len() == arguments.len()).then_some(())?;
                    pairs.extend(arguments.into_iter().zip(given));
                }
            }
        }
        match pairs.pop() {
            Some((pattern, term)) => self.choose(&pattern, &term, &pairs, &known),
            None if self.answers.contains(&known) => {}
            None => self.answers.push(known),
        }
        Some(())
    }

    /// The pattern is an unknown function with arguments.
    fn choose(&mut self, pattern: &Term, term: &Term, others: &[(Term, Term)], known: &Bindings) {
        let Form::Apply(function, argument) = pattern.form() else { return };
        let Ok(argument) = self.kernel.normal(&argument.replacing(known)) else { return };
        let is_known = !has_unknowns(&argument);
        let parts = places(term, 0).filter(|it| it.depth == 0).map(|it| it.term);
        // A bare unknown could be any part, so it is taken to be the last argument.
        let candidates: Vec<Term> = match term.form() {
            _ if is_known => vec![argument.clone()],
            Form::Apply(_, last) if is_unknown(&argument) => vec![last.clone()],
            _ if is_unknown(&argument) => vec![],
            _ => parts
                .filter(|it| it.head() == argument.head() || argument.head().is_none())
                .collect(),
        };
        for part in candidates {
            let hole = self.fresh();
            let abstracted =
                term.replacing(&[(part.clone(), Term::variable(hole))]).lambda(hole, &"x".into());
            if let (Ok(abstracted), true) =
                (self.kernel.normal(&abstracted), self.answers.len() < MOST_ANSWERS)
            {
                self.solve(
                    [others, &[(function.clone(), abstracted), (argument.clone(), part)]].concat(),
                    known.clone(),
                );
            }
        }
    }
}

/// Whether a term has no variable that a lambda of the pattern binds.
fn is_a_value(term: &Term) -> bool {
    term.count(&|part| matches!(part.form(), Form::Variable(id) if id.0 >= opened(INSIDE).0)) == 0
}
