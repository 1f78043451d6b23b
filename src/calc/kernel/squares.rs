//! A law of squares may be used only where its values are known to be squares.
//!
//! The line is run on what is known of each value in place of the value. So in
//! `map (\g -> cols (cols g)) (expand m)`, if `m` is a square then `g` is. A function that goes where it
//! cannot be followed is run on a value of which nothing is known.

use std::rc::Rc;

use pearl_haskell::types::{ConstructorId, Type, TypeId};

use super::goal::{Goal, Rule};
use super::term::{Constant, Form, Term};
use super::{Accepted, Kernel, MOST_DEPTH, Refusal};

#[derive(Clone)]
enum Known {
    Nothing,
    /// Whether it is as long as the side of the goal's squares, and what is known of each item.
    List(bool, Rc<Known>),
    /// A lambda's body, and what is known of the variables round it.
    Lambda(Term, Vec<Known>),
    /// One of the functions below, with too few of its arguments.
    Partial(Term, usize, Vec<Known>),
    /// A variable of this function type.
    Declared(Type),
}

/// How many arguments each function of `Walk::call` takes. Any other is known by its definition, if
/// that is not recursive.
const ARITIES: [(usize, &str); 3] = [
    (1, "cols boxs transpose reverse concat nub cp cpRec cpFold expand1 search searchFirst"),
    (2, "map filter takeWhile dropWhile all any take drop ++ stable"),
    (3, "zipWith"),
];

struct Walk<'k, 'a> {
    kernel: &'k Kernel<'a>,
    goal: &'k Goal,
    rule: &'k Rule,
    depth: u32,
}

impl Kernel<'_> {
    /// Whether each `Use` in the term gives `rule` the squares that it needs.
    pub(super) fn has_squares(&self, goal: &Goal, term: &Term, rule: &Rule) -> Accepted<()> {
        if !rule.variables.iter().any(|it| needs_a_square(&it.of)) {
            return Ok(());
        }
        let mut walk = Walk { kernel: self, goal, rule, depth: 0 };
        let whole = walk.term(term, &[])?;
        walk.forget(&[whole]).map(drop)
    }
}

fn needs_a_square(it: &Type) -> bool {
    it.uncurried().1.has(&|part| part.is(TypeId::SQUARE))
}

fn list(is_side: bool, item: Known) -> Known {
    Known::List(is_side, Rc::new(item))
}

impl Known {
    fn of(it: &Type) -> Known {
        match (it.cell(), it.item()) {
            (Some(cell), _) => list(true, list(true, Known::of(cell))),
            (_, Some(item)) => list(false, Known::of(item)),
            _ if it.arrow().is_some() => Known::Declared(it.clone()),
            _ => Known::Nothing,
        }
    }

    fn is_side(&self) -> bool {
        matches!(self, Known::List(true, _))
    }

    fn item(&self) -> Known {
        if let Known::List(_, item) = self { Known::clone(item) } else { Known::Nothing }
    }

    /// Whether all that `other` says of a list is known of this one.
    fn implies(&self, other: &Known) -> bool {
        match other {
            Known::Nothing => true,
            Known::List(is_side, item) => (self.is_side() || !is_side) && self.item().implies(item),
            _ => false,
        }
    }
}

impl Walk<'_, '_> {
    fn term(&mut self, term: &Term, bound: &[Known]) -> Accepted<Known> {
        self.kernel.spend(term)?;
        self.depth += 1;
        let known = match term.form() {
            _ if self.depth > MOST_DEPTH => return Err(Refusal::TooLarge),
            Form::Variable(id) => self
                .goal
                .variables
                .iter()
                .find(|it| it.id == *id)
                .map_or(Known::Nothing, |it| Known::of(&it.of)),
            Form::Bound(index) => bound[bound.len() - 1 - *index as usize].clone(),
            Form::Lambda(_, body) => Known::Lambda(body.clone(), bound.to_vec()),
            Form::Apply(function, argument) => {
                let (function, argument) =
                    (self.term(function, bound)?, self.term(argument, bound)?);
                self.apply(&function, argument)?
            }
            Form::Constant(constant) => self.constant(term, constant)?,
        };
        self.depth -= 1;
        Ok(known)
    }

    fn constant(&mut self, term: &Term, constant: &Constant) -> Accepted<Known> {
        let listed = ARITIES
            .iter()
            .find(|it| it.1.split(' ').any(|name| name == self.kernel.built_in(term)));
        let arity = match (constant, listed) {
            (_, Some((arity, _))) => *arity,
            (Constant::Use, _) => self.rule.variables.len(),
            (Constant::Match(ConstructorId::TRUE), _) => 3,
            (Constant::Global(global), _) if self.kernel.program[*global].cycle.is_empty() => {
                return self
                    .kernel
                    .definition(*global)
                    .map_or(Ok(Known::Nothing), |body| self.term(&body, &[]));
            }
            _ => return Ok(Known::Nothing),
        };
        Ok(Known::Partial(term.clone(), arity, vec![]))
    }

    fn apply(&mut self, function: &Known, argument: Known) -> Accepted<Known> {
        match function {
            Known::Lambda(body, bound) => self.term(body, &[&bound[..], &[argument]].concat()),
            Known::Partial(head, arity, earlier) => match [&earlier[..], &[argument]].concat() {
                all if all.len() == *arity => self.call(head, &all),
                all => Ok(Known::Partial(head.clone(), *arity, all)),
            },
            Known::Declared(it) => {
                let (takes, gives) = it.arrow().ok_or(Refusal::IllTyped)?;
                let fits = self.fits(&argument, takes)?;
                self.forget(&[argument])
                    .map(|nothing| if fits { Known::of(gives) } else { nothing })
            }
            _ => self.forget(&[argument]),
        }
    }

    /// These values go where they cannot be followed, so a function among them may be given anything.
    fn forget(&mut self, values: &[Known]) -> Accepted<Known> {
        for value in values {
            let inner = match value {
                Known::Nothing | Known::Declared(_) => continue,
                Known::List(..) => value.item(),
                Known::Lambda(..) | Known::Partial(..) => self.apply(value, Known::Nothing)?,
            };
            self.forget(&[inner])?;
        }
        Ok(Known::Nothing)
    }

    fn fits(&mut self, value: &Known, it: &Type) -> Accepted<bool> {
        Ok(match (it.cell(), it.item(), it.arrow()) {
            _ if !needs_a_square(it) => true,
            (Some(cell), ..) => {
                value.is_side()
                    && value.item().is_side()
                    && self.fits(&value.item().item(), cell)?
            }
            (_, Some(item), _) => self.fits(&value.item(), item)?,
            (.., Some((takes, gives))) => {
                let result = self.apply(value, Known::of(takes))?;
                self.fits(&result, gives)?
            }
            _ => false,
        })
    }

    /// What is known of a value that is one of these two.
    fn either(&mut self, a: &Known, b: &Known) -> Accepted<Known> {
        match (a, b) {
            (Known::List(x, first), Known::List(y, second)) => {
                Ok(list(*x && *y, self.either(first, second)?))
            }
            _ => self.forget(&[a.clone(), b.clone()]),
        }
    }

    fn call(&mut self, head: &Term, arguments: &[Known]) -> Accepted<Known> {
        if head.head() == Some(&Constant::Use) {
            return self.used(arguments);
        }
        let is_square = |m: &Known| m.is_side() && m.item().is_side();
        let square = || list(true, list(true, Known::Nothing));
        Ok(match (self.kernel.built_in(head), arguments) {
            ("cols" | "boxs" | "transpose", [m]) if is_square(m) => m.clone(),
            ("reverse", [xs]) => xs.clone(),
            ("concat", [xss]) => list(false, xss.item().item()),
            ("cp" | "cpRec" | "cpFold", [xss]) => {
                list(false, list(xss.is_side(), xss.item().item()))
            }
            ("expand1" | "search" | "searchFirst", [m]) if is_square(m) => {
                self.forget(arguments).map(|_| list(false, square()))?
            }
            ("map", [f, xs]) => list(xs.is_side(), self.apply(f, xs.item())?),
            ("zipWith", [f, xs, ys]) => {
                let partial = self.apply(f, xs.item())?;
                list(xs.is_side() && ys.is_side(), self.apply(&partial, ys.item())?)
            }
            (name @ ("filter" | "takeWhile" | "dropWhile" | "all" | "any"), [p, xs]) => {
                self.apply(p, xs.item())?;
                if name.starts_with('a') { Known::Nothing } else { list(false, xs.item()) }
            }
            ("take" | "drop" | "nub", [.., xs]) => list(false, xs.item()),
            ("++", [xs, ys]) => list(false, self.either(&xs.item(), &ys.item())?),
            ("stable", [f, x])
                if self.apply(f, x.clone())?.implies(x) && !matches!(x, Known::Nothing) =>
            {
                x.clone()
            }
            ("", [_, yes, no]) => self.either(yes, no)?,
            _ => self.forget(arguments)?,
        })
    }

    fn used(&mut self, arguments: &[Known]) -> Accepted<Known> {
        let rule = self.rule;
        for (variable, value) in rule.variables.iter().zip(arguments) {
            if !self.fits(value, &variable.of)? {
                return Err(Refusal::NotSquare);
            }
        }
        self.forget(arguments)
    }
}
