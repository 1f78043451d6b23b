//! A law holds only at its own types. Of `data U = U` it is true that `x = y`, and of nothing larger.

use pearl_haskell::data::Data;
use pearl_haskell::types::{Classes, Scheme, Type, TypeId, Unifier};

use super::goal::{Goal, Rule};
use super::term::{Constant, Form, Term};
use super::{Accepted, Kernel, Refusal};

/// What `Use` stands for.
#[derive(Clone, Copy)]
pub(super) struct Used<'r> {
    pub rule: &'r Rule,
    /// Whether it holds for all values of its type variables. If not, they are the goal's.
    pub is_general: bool,
}

struct Typer<'k, 'a> {
    kernel: &'k Kernel<'a>,
    goal: &'k Goal,
    used: Option<Used<'k>>,
    unifier: Unifier<'a>,
    /// Each of the goal's type variables stands for every type.
    rigid: Vec<Type>,
    bound: Vec<Type>,
    /// The types of the conditions, at the last `Use`.
    conditions: Vec<Type>,
}

impl<'a> Kernel<'a> {
    fn typer<'k>(&'k self, goal: &'k Goal, used: Option<Used<'k>>) -> Typer<'k, 'a> {
        Typer {
            kernel: self,
            goal,
            used,
            unifier: Unifier::new(&self.program.datatypes),
            rigid: vec![],
            bound: vec![],
            conditions: vec![],
        }
    }

    /// The one type of some terms.
    pub fn type_of(&self, goal: &Goal, terms: &[&Term]) -> Accepted<Type> {
        let mut typer = self.typer(goal, None);
        let all = typer.unifier.fresh();
        terms.iter().try_for_each(|term| typer.check(term, &all))?;
        typer.decided(&all)
    }

    /// It gives the types that the conditions of what is used then have.
    pub(super) fn has_type(
        &self,
        goal: &Goal,
        term: &Term,
        used: Option<Used>,
        it: &Type,
    ) -> Accepted<Vec<Type>> {
        let mut typer = self.typer(goal, used);
        let it = typer.in_goal(it);
        typer.check(term, &it)?;
        typer.conditions.clone().iter().map(|it| typer.decided(it)).collect()
    }
}

impl Typer<'_, '_> {
    /// A type in terms of the goal's variables. A part of it that nothing decides is `Int`.
    fn decided(&mut self, it: &Type) -> Accepted<Type> {
        let found = self.unifier.resolved(it).map_err(|_| Refusal::TooLarge)?;
        let named = |it: &Type| {
            let at = self.rigid.iter().position(|rigid| rigid == it);
            at.map_or(Type::plain(TypeId::INT), |at| Type::Variable(at as u32))
        };
        Ok(found
            .replacing(&mut |it| matches!(it, Type::Unknown(_)).then(|| named(it)))
            .with_closed_tags()
            .untagged())
    }

    fn used(&mut self, Used { rule, is_general }: Used) -> Type {
        // One type holds them all, so that they share their variables.
        let takes =
            rule.conditions.iter().map(|it| &it.of).chain(rule.variables.iter().map(|it| &it.of));
        let all = takes.rfold(rule.result.clone(), |gives, it| Type::function(it.clone(), gives));
        let mut rest = if is_general { self.general(&all) } else { self.in_goal(&all) };
        self.conditions.clear();
        for _ in &rule.conditions {
            self.conditions.push(rest.arguments()[0].clone());
            rest = rest.arguments()[1].clone();
        }
        rest
    }

    fn in_goal(&mut self, it: &Type) -> Type {
        it.replacing(&mut |part| {
            let Type::Variable(at) = *part else { return None };
            while self.rigid.len() <= at as usize {
                self.rigid.push(self.unifier.rigid(Classes::default(), ""));
            }
            Some(self.rigid[at as usize].clone())
        })
    }

    /// Every set has an equality and an order, so classes play no part.
    fn general(&mut self, it: &Type) -> Type {
        let mut unknowns = Vec::new();
        it.replacing(&mut |part| {
            let Type::Variable(at) = *part else { return None };
            unknowns.resize_with(unknowns.len().max(at as usize + 1), || self.unifier.fresh());
            Some(unknowns[at as usize].clone())
        })
    }

    fn check(&mut self, term: &Term, wanted: &Type) -> Accepted<()> {
        let found = self.infer(term)?;
        self.unifier.unify(&found, wanted).map_err(|_| Refusal::IllTyped)
    }

    fn infer(&mut self, term: &Term) -> Accepted<Type> {
        Ok(match term.form() {
            Form::Variable(id) => {
                let goal = self.goal;
                self.in_goal(
                    &goal.variables.iter().find(|it| it.id == *id).ok_or(Refusal::IllTyped)?.of,
                )
            }
            Form::Bound(index) => {
                self.bound.iter().nth_back(*index as usize).ok_or(Refusal::IllTyped)?.clone()
            }
            Form::Constant(constant) => self.constant(constant)?,
            Form::Apply(function, argument) => {
                let (takes, gives) = (self.infer(argument)?, self.unifier.fresh());
                self.check(function, &Type::function(takes, gives.clone()))?;
                gives
            }
            Form::Lambda(_, body) => {
                let takes = self.unifier.fresh();
                self.bound.push(takes.clone());
                let gives = self.infer(body)?;
                self.bound.pop();
                Type::function(takes, gives)
            }
        })
    }

    fn constant(&mut self, constant: &Constant) -> Accepted<Type> {
        let program = self.kernel.program;
        Ok(match constant {
            Constant::Global(global) => self.general(&program[*global].scheme.body),
            Constant::Constructor(id) => self.general(&program.datatypes.scheme(*id).body),
            Constant::Literal(literal) => Type::plain(if matches!(literal, Data::Char(_)) {
                TypeId::CHAR
            } else {
                TypeId::INT
            }),
            Constant::Missing(_) => self.unifier.fresh(),
            Constant::Match(id) => {
                self.kernel.inductive(*id)?;
                let Scheme { classes, body } = program.datatypes.scheme(*id);
                let ((fields, whole), gives) =
                    (body.uncurried(), Type::Variable(classes.len() as u32));
                let yes = fields
                    .into_iter()
                    .rfold(gives.clone(), |gives, it| Type::function(it.clone(), gives));
                self.general(
                    &[whole.clone(), yes, gives.clone()]
                        .into_iter()
                        .rfold(gives, |gives, it| Type::function(it, gives)),
                )
            }
            Constant::Use => self.used(self.used.ok_or(Refusal::IllTyped)?),
        })
    }
}
