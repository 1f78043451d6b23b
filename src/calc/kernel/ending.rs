//! A definition may be unfolded only if it ends. Otherwise `wrong = not wrong` would prove anything.
//!
//! It ends if its arguments can be put in an order in which each recursive call passes some of them on
//! as they are, and then a part of the next. Or the calls may exchange arguments, if one of those shrinks.

use pearl_haskell::program::expr::{Global, Local};

use super::term::{Constant, Form, Term};
use super::{Accepted, Kernel, Refusal};

/// How a term stands to the parameter with this number.
#[derive(Clone, Copy, PartialEq)]
enum Size {
    Same(usize),
    Smaller(usize),
}

struct Calls<'k, 'a> {
    kernel: &'k Kernel<'a>,
    cycle: &'k [Global],
    /// The terms whose size is known here.
    sizes: Vec<(Term, Size)>,
    /// The size of each argument of each recursive call.
    found: Vec<Vec<Option<Size>>>,
    variables: u32,
}

impl Kernel<'_> {
    /// What a name may be replaced by.
    pub fn definition(&self, global: Global) -> Accepted<Term> {
        if let Some(known) = self.definitions.borrow().get(&global) {
            return known.clone();
        }
        let body = self.ends(&self.program[global].cycle).and_then(|()| self.body(global));
        if !self.is_spent() {
            self.definitions.borrow_mut().insert(global, body.clone());
        }
        body
    }

    fn body(&self, global: Global) -> Accepted<Term> {
        self.translated(
            self.program[global]
                .value()
                .ok_or(Refusal::Beyond("a primitive, which has no definition"))?,
            Some(global),
        )
    }

    fn ends(&self, cycle: &[Global]) -> Accepted<()> {
        let mut calls = Calls { kernel: self, cycle, sizes: vec![], found: vec![], variables: 0 };
        for &member in cycle {
            let mut body = self.body(member)?;
            calls.sizes.clear();
            while let Form::Lambda(_, inner) = body.form() {
                let parameter = calls.fresh();
                calls.sizes.push((parameter.clone(), Size::Same(calls.sizes.len())));
                body = inner.opened(&parameter);
            }
            calls.search(&body)?;
        }
        let mut calls = calls.found;
        while let Some(first) = calls.first() {
            let has = |call: &[Option<Size>], at: usize, size: fn(usize) -> Size| {
                call.get(at) == Some(&Some(size(at)))
            };
            let descends = |&at: &usize| {
                calls.iter().any(|it| has(it, at, Size::Smaller))
                    && calls.iter().all(|it| has(it, at, Size::Smaller) || has(it, at, Size::Same))
            };
            let Some(at) = (0..first.len()).find(descends) else { return shrink_together(&calls) };
            calls.retain(|it| !has(it, at, Size::Smaller));
        }
        Ok(())
    }
}

/// Whether the arguments whose size is always known get smaller in sum, as in `f (x:xs) ys = f ys xs`.
fn shrink_together(calls: &[Vec<Option<Size>>]) -> Accepted<()> {
    let is_known = |at: &usize| calls.iter().all(|call| call.get(*at).is_some_and(Option::is_some));
    let places: Vec<_> = (0..calls[0].len()).filter(is_known).collect();
    let shrinks = |call: &Vec<Option<Size>>| {
        let sizes: Vec<_> = places.iter().filter_map(|&at| call[at]).collect();
        let is_passed =
            |&at: &usize| sizes.contains(&Size::Same(at)) || sizes.contains(&Size::Smaller(at));
        places.iter().all(is_passed) && sizes.iter().any(|it| matches!(it, Size::Smaller(_)))
    };
    if calls.iter().all(shrinks) { Ok(()) } else { Err(Refusal::MayNotEnd) }
}

impl Calls<'_, '_> {
    fn fresh(&mut self) -> Term {
        self.variables += 1;
        Term::variable(Local(self.variables))
    }

    fn size(&self, term: &Term) -> Option<Size> {
        self.sizes.iter().find(|it| it.0 == *term).map(|it| it.1)
    }

    fn search(&mut self, term: &Term) -> Accepted<()> {
        self.kernel.spend(term)?;
        let (head, arguments) = term.spine();
        let mut others = arguments.clone();
        match (head.form(), &arguments[..]) {
            (Form::Lambda(_, body), [known, later @ ..]) if self.size(known).is_some() => {
                return self.search(&body.opened(known).apply(later));
            }
            (Form::Lambda(_, body), _) => {
                let unknown = self.fresh();
                self.search(&body.opened(&unknown))?;
            }
            (Form::Constant(Constant::Global(global)), _) if self.cycle.contains(global) => {
                self.found.push(arguments.iter().map(|it| self.size(it)).collect());
            }
            (Form::Constant(Constant::Match(id)), [subject, yes, ..]) => {
                if let Some(size @ (Size::Same(at) | Size::Smaller(at))) = self.size(subject) {
                    let outer = self.sizes.len();
                    let fields: Vec<_> = self.kernel.program.datatypes[*id]
                        .fields
                        .iter()
                        .map(|_| self.fresh())
                        .collect();
                    self.sizes.extend(fields.iter().map(|it| (it.clone(), Size::Smaller(at))));
                    self.sizes.push((Term::constructor(*id).apply(&fields), size));
                    self.search(&yes.apply(&fields))?;
                    self.sizes.truncate(outer);
                    others.remove(1);
                }
            }
            _ => {}
        }
        others.iter().try_for_each(|it| self.search(it))
    }
}
