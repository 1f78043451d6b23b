//! What costs nothing: applying a lambda, a match whose outcome is known, composition, and primitives on
//! known values. A term with none of these left to do is *normal*.

use pearl_haskell::program::expr::{Expr, Local};
use pearl_haskell::types::ConstructorId;

use super::term::{Constant, Form, Term};
use super::{Accepted, Kernel, MOST_DEPTH, Refusal};

/// These are unfolded without being asked for. So `.` is associative, and `id` is its unit.
const TRANSPARENT: [&str; 5] = [".", "id", "$", "otherwise", "negate"];

impl Kernel<'_> {
    pub fn term(&self, expr: &Expr) -> Accepted<Term> {
        self.normal(&self.translated(expr, None)?)
    }

    pub fn normal(&self, term: &Term) -> Accepted<Term> {
        self.normal_at(term.clone(), 0)
    }

    /// Whether two normal terms are the same, but for arithmetic.
    pub fn are_same(&self, a: &Term, b: &Term) -> bool {
        a == b || self.canonical(a) == self.canonical(b)
    }

    fn normal_at(&self, mut term: Term, depth: u32) -> Accepted<Term> {
        if depth > MOST_DEPTH {
            return Err(Refusal::TooLarge);
        }
        loop {
            self.spend(&term)?;
            let (head, mut arguments) = term.spine();
            term = match head.form() {
                Form::Lambda(hint, body) if arguments.is_empty() => {
                    let body = self.normal_at(body.clone(), depth + 1)?;
                    return Ok(eta(&body).unwrap_or_else(|| body.under(hint.clone())));
                }
                Form::Lambda(_, body) => body.opened(&arguments[0]).apply(&arguments[1..]),
                Form::Constant(Constant::Global(global))
                    if TRANSPARENT.contains(&self.built_in(head)) =>
                {
                    self.definition(*global)?.apply(&arguments)
                }
                _ => {
                    let is_match = matches!(head.head(), Some(Constant::Match(_)));
                    // The branch of a match that is not taken is never looked at.
                    for (at, argument) in arguments.clone().into_iter().enumerate() {
                        arguments[at] = self.normal_at(argument, depth + 1)?;
                        if is_match && chosen(head, &arguments).is_some() {
                            break;
                        }
                    }
                    let whole = head.apply(&arguments);
                    match chosen(head, &arguments).or_else(|| self.computed(head, &arguments)) {
                        Some(next) => next,
                        None => return self.spend(&whole).map(|()| whole),
                    }
                }
            };
        }
    }

    /// A primitive, on values of which enough is known.
    fn computed(&self, head: &Term, arguments: &[Term]) -> Option<Term> {
        let [a, b] = arguments else { return None };
        let truth = |truth| Term::constructor(ConstructorId::of(truth));
        let choice = |test, yes, no| {
            Term::from(Constant::Match(ConstructorId::TRUE)).apply(&[test, yes, no])
        };
        match (self.built_in(head), a.head(), b.head()) {
            ("seq", ..) => Some(b.clone()),
            (name @ ("==" | "/="), ..) if a == b => Some(truth(name == "==")),
            ("==", Some(Constant::Constructor(x)), Some(Constant::Constructor(y))) if x == y => {
                let mut pairs =
                    a.spine().1.into_iter().zip(b.spine().1).map(|(a, b)| head.apply(&[a, b]));
                let last = pairs.next_back()?;
                Some(pairs.rfold(last, |later, test| choice(test, later, truth(false))))
            }
            ("==", Some(Constant::Constructor(_)), Some(Constant::Constructor(_))) => {
                Some(truth(false))
            }
            ("/=", Some(Constant::Constructor(_)), Some(Constant::Constructor(_))) => {
                Some(choice(self.named("==").apply(arguments), truth(false), truth(true)))
            }
            _ => self.on_literals(head, a, b),
        }
    }

    /// A constructor may be matched only if the values of its type are built up from below.
    pub(super) fn inductive(&self, id: ConstructorId) -> Accepted<()> {
        let datatypes = &self.program.datatypes;
        if datatypes.is_inductive(datatypes[id].owner) {
            return Ok(());
        }
        Err(Refusal::Beyond(
            "a type that has no finite value, or that is defined through a function",
        ))
    }
}

/// The branch that a match takes, if its subject starts with a constructor.
fn chosen(head: &Term, arguments: &[Term]) -> Option<Term> {
    let (Some(Constant::Match(wanted)), [subject, yes, no, later @ ..]) = (head.head(), arguments)
    else {
        return None;
    };
    let Some(Constant::Constructor(found)) = subject.head() else { return None };
    Some(if found == wanted { yes.apply(&subject.spine().1) } else { no.clone() }.apply(later))
}

/// `f`, if this is the body of `\x -> f x`.
fn eta(body: &Term) -> Option<Term> {
    const MARK: Local = Local(u32::MAX);
    let Form::Apply(function, argument) = body.form() else { return None };
    (*argument.form() == Form::Bound(0))
        .then(|| function.opened(&Term::variable(MARK)))
        .filter(|it| !it.mentions(MARK))
}
