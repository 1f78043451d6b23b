//! Hindley and Milner's inference. Where a type is known it is pushed inwards, so that a mistake is
//! found at the small part that has it.

use super::checker::{Checker, Demand, too_large};
use super::expr::{Clause, Expr, Global, Group, Kind, Local, Pattern, Qualifier, Signature, Test};
use crate::data::Data;
use crate::mistake::{Checked, Span, counted};
use crate::types::{Scheme, Type, TypeId};

const MOST_UNKNOWNS: usize = 2_000_000;

/// One of some definitions that use each other.
pub(super) struct Member<'m> {
    pub owner: Owner,
    pub name: &'m str,
    pub signature: Option<&'m Signature>,
    pub value: &'m Expr,
}

#[derive(Clone, Copy)]
pub(super) enum Owner {
    Local(Local),
    Global(Global),
}

impl Checker<'_> {
    pub fn infer(&mut self, expr: &Expr) -> Checked<Type> {
        if self.unifier.size() > MOST_UNKNOWNS {
            return Err(too_large(expr.span));
        }
        Ok(match &*expr.kind {
            Kind::Local(local) => self.unifier.instance(&self.locals[local]),
            Kind::Global(global) => self
                .unifier
                .instance(self.added.get(global).unwrap_or_else(|| &self.program[*global].scheme)),
            Kind::Overloaded(global, slot) => {
                let it = self.unifier.instance(&self.program[*global].scheme);
                self.overloads.push((slot.clone(), it.clone()));
                it
            }
            Kind::Constructor(id) => self.unifier.instance(&self.program.datatypes.scheme(*id)),
            Kind::Literal(literal) => self.literal(literal),
            Kind::List(items) => {
                let item = self.unifier.fresh();
                for expr in items {
                    self.check(expr, &item, &|it| format!("the items before this one are {it}"))?;
                }
                self.list(item)
            }
            Kind::Apply(function, arguments) => self.application(function, arguments)?,
            Kind::Comprehension(item, qualifiers) => {
                self.qualifiers(qualifiers, true)?;
                let item = self.infer(item)?;
                self.list(item)
            }
            Kind::Typed(value, signature) => {
                self.unifier.level += 1;
                let declared = self.rigid(signature);
                self.check(value, &declared, &|it| format!("`::` says {it}"))?;
                self.unifier.level -= 1;
                self.unifier.instance(&signature.scheme)
            }
            Kind::Function(..) | Kind::Case(..) | Kind::If(_) | Kind::Let(..) => {
                let it = self.unifier.fresh();
                self.check(expr, &it, &|it| format!("the branches before this one give {it}"))?;
                it
            }
        })
    }

    pub fn check(&mut self, expr: &Expr, wanted: &Type, demand: Demand) -> Checked<()> {
        match &*expr.kind {
            Kind::Function(name, clauses) => {
                let (mut takes, mut gives) = (Vec::new(), wanted.clone());
                for pattern in &clauses[0].patterns {
                    let Some((from, to)) = self.arrow(&gives) else {
                        let [it] = self.unifier.shown([wanted]);
                        return Err(pattern
                            .span
                            .mistake(format!("this is one argument too many for the type {it}")));
                    };
                    takes.push(from);
                    gives = to;
                }
                let name = name.as_ref().map_or("this function".into(), |it| format!("`{it}`"));
                let result = |it: &str| format!("{name} should give {it}");
                self.clauses(
                    clauses,
                    &takes,
                    &gives,
                    if takes.is_empty() { demand } else { &result },
                )
            }
            Kind::Case(subject, clauses) => {
                let subject = self.infer(subject)?;
                self.clauses(clauses, &[subject], wanted, demand)
            }
            Kind::If([test, yes, no]) => {
                self.check(test, &Type::plain(TypeId::BOOL), &|it| format!("`if` tests a {it}"))?;
                self.check(yes, wanted, demand)?;
                self.check(no, wanted, &|it| format!("`then` gives {it}"))
            }
            Kind::Let(groups, body) => {
                self.groups(groups)?;
                self.check(body, wanted, demand)
            }
            _ => {
                let found = self.infer(expr)?;
                self.agree(expr.span, (&found, wanted), demand)
            }
        }
    }

    fn list(&mut self, item: Type) -> Type {
        Type::tagged_list(self.unifier.fresh(), item)
    }

    fn literal(&mut self, literal: &Data) -> Type {
        match literal {
            Data::Char(_) => Type::plain(TypeId::CHAR),
            Data::List(_) => self.list(Type::plain(TypeId::CHAR)),
            _ => Type::plain(TypeId::INT),
        }
    }

    /// What a type takes and gives, if it can be a function.
    fn arrow(&mut self, it: &Type) -> Option<(Type, Type)> {
        if let Some((from, to)) = self.unifier.head(it).arrow() {
            return Some((from.clone(), to.clone()));
        }
        let (from, to) = (self.unifier.fresh(), self.unifier.fresh());
        self.unifier.unify(it, &Type::function(from.clone(), to.clone())).ok().map(|()| (from, to))
    }

    fn application(&mut self, function: &Expr, arguments: &[Expr]) -> Checked<Type> {
        let (mut gives, source) = (self.infer(function)?, self.source);
        let is_composition = arguments.len() >= 2
            && function.global().is_some_and(|it| self.program.built_in.get(".") == Some(&it));
        for (at, argument) in arguments.iter().enumerate() {
            let Some((from, to)) = self.arrow(&gives) else {
                let (name, given) = (function.span.quoted(source), arguments.len());
                let cause =
                    format!("{name} takes {}, but is given {given}", counted(at, "argument"));
                return Err(argument
                    .span
                    .mistake(cause)
                    .advising("Is an operator or a comma missing, or a pair of brackets?"));
            };
            if is_composition && at == 1 {
                self.composed(&arguments[0], argument, &from)?;
            } else {
                self.check(argument, &from, &|it| {
                    format!("{} takes {it} here", function.span.quoted(source))
                })?;
            }
            gives = to;
        }
        Ok(gives)
    }

    /// The right of `outer . inner`, which is told of in terms of the two stages.
    fn composed(&mut self, outer: &Expr, inner: &Expr, wanted: &Type) -> Checked<()> {
        let (found, source) = (self.infer(inner)?, self.source);
        if let (Some((_, gives)), Some((_, takes))) = (self.arrow(&found), self.arrow(wanted)) {
            self.agree_as(inner.span, "gives", (&gives, &takes), &|it| {
                format!("{} takes {it}", outer.span.quoted(source))
            })?;
        }
        self.agree(inner.span, (&found, wanted), &|_| "`.` joins two functions".into())
    }

    fn clauses(
        &mut self,
        clauses: &[Clause],
        takes: &[Type],
        gives: &Type,
        demand: Demand,
    ) -> Checked<()> {
        for Clause { patterns, wheres, arms } in clauses {
            for (pattern, it) in patterns.iter().zip(takes) {
                self.pattern(pattern, it)?;
            }
            self.groups(wheres)?;
            for (guard, value) in arms {
                self.qualifiers(guard, false)?;
                self.check(value, gives, demand)?;
            }
        }
        Ok(())
    }

    /// Declares the variables of a pattern that is matched against a value of this type.
    pub fn pattern(&mut self, pattern: &Pattern, wanted: &Type) -> Checked<()> {
        for (local, _) in &pattern.names {
            self.declare(*local, wanted.clone());
        }
        let (found, fields) = match &pattern.test {
            Test::Anything => return Ok(()),
            Test::Literal(literal) => (self.literal(literal), &[][..]),
            Test::Constructor(id, fields) => {
                (self.unifier.instance(&self.program.datatypes.scheme(*id)), &fields[..])
            }
        };
        let (takes, gives) = found.uncurried();
        self.agree_as(pattern.span, "matches", (gives, wanted), &|it| {
            format!("the value here is {it}")
        })?;
        fields.iter().zip(takes).try_for_each(|(field, it)| self.pattern(field, it))
    }

    /// In a comprehension `<-` draws from a list, and in a guard it matches one value.
    fn qualifiers(&mut self, qualifiers: &[Qualifier], draws: bool) -> Checked<()> {
        for qualifier in qualifiers {
            match qualifier {
                Qualifier::Test(test) => self
                    .check(test, &Type::plain(TypeId::BOOL), &|it| format!("a guard is a {it}"))?,
                Qualifier::From(pattern, source) => {
                    let item = self.unifier.fresh();
                    let whole = if draws { self.list(item.clone()) } else { item.clone() };
                    self.check(source, &whole, &|_| "`<-` draws from a list".into())?;
                    self.pattern(pattern, &item)?;
                }
                Qualifier::Let(groups) => self.groups(groups)?,
            }
        }
        Ok(())
    }

    fn groups(&mut self, groups: &[Group]) -> Checked<()> {
        for group in groups {
            let members = group.bindings.iter().map(|it| Member {
                owner: Owner::Local(it.local),
                name: &it.name,
                signature: it.signature.as_ref(),
                value: &it.value,
            });
            self.members(&members.collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// Gives each its scheme.
    pub(super) fn members(&mut self, members: &[Member]) -> Checked<()> {
        self.unifier.level += 1;
        let mut types = Vec::new();
        for Member { owner, signature, .. } in members {
            let own = if let Some(signature) = signature {
                self.rigid(signature)
            } else {
                self.unifier.fresh()
            };
            self.assign(
                *owner,
                signature
                    .map_or(Scheme { classes: vec![], body: own.clone() }, |it| it.scheme.clone()),
            );
            types.push(own);
        }
        for (Member { name, value, .. }, own) in members.iter().zip(&types) {
            self.check(value, own, &|it| format!("`{name}` should be {it}"))?;
        }
        self.unifier.level -= 1;
        for (member, own) in members.iter().zip(&types).filter(|it| it.0.signature.is_none()) {
            let scheme = self.generalised(own, member.value.span)?;
            self.assign(member.owner, scheme);
        }
        Ok(())
    }

    fn generalised(&mut self, it: &Type, span: Span) -> Checked<Scheme> {
        self.unifier.generalised(it).map_err(|_| too_large(span))
    }

    fn assign(&mut self, owner: Owner, scheme: Scheme) {
        match owner {
            Owner::Local(local) => self.locals.insert(local, scheme),
            Owner::Global(global) => self.added.insert(global, scheme),
        };
    }

    /// The declared type, with each variable standing for every type.
    fn rigid(&mut self, Signature { scheme, names }: &Signature) -> Type {
        let variables: Vec<_> = scheme
            .classes
            .iter()
            .zip(names)
            .map(|(&classes, name)| self.unifier.rigid(classes, name))
            .collect();
        self.unifier.instance_at(&scheme.body, &variables)
    }
}
