//! What an expression means, as a term.
//!
//! Clauses become one nest of matches, tried in their order. So a clause is reached only where no
//! earlier clause or guard applies, and unfolding needs no rule about overlaps.

use pearl_haskell::data::Data;
use pearl_haskell::program::expr::{
    Binder, Clause, Expr, Global, Group, Kind, Local, Pattern, Qualifier, Test,
};
use pearl_haskell::types::{Classes, ConstructorId};

use super::term::{Constant, Term};
use super::{Accepted, Kernel, Refusal};

const BY_TYPE: Refusal =
    Refusal::Beyond("`show`, `read`, `toEnum` or a bound, whose meaning depends on a type");

struct Translator<'k, 'a> {
    kernel: &'k Kernel<'a>,
    /// Its own variables count down, clear of all others.
    last_local: u32,
}

impl Kernel<'_> {
    /// `owner` is the definition whose whole value the expression is, if there is one.
    pub fn translated(&self, expr: &Expr, owner: Option<Global>) -> Accepted<Term> {
        Translator { kernel: self, last_local: u32::MAX }.owned(expr, owner)
    }

    /// Types are erased from terms, so a definition must mean the same at each of its types.
    fn depends_on_its_type(&self, global: Global) -> bool {
        let program = self.program;
        let is_overloaded =
            |it: &Expr| it.parts().iter().any(|part| matches!(*part.kind, Kind::Overloaded(..)));
        program[global].scheme.classes.iter().any(|it| it.has_any(Classes::OF_THE_TYPE))
            && program
                .reached_from(&[&Kind::Global(global).into()])
                .into_iter()
                .filter_map(|it| program[it].value())
                .any(is_overloaded)
    }
}

impl Translator<'_, '_> {
    fn fresh(&mut self) -> Local {
        self.last_local -= 1;
        Local(self.last_local)
    }

    fn bounded(&self, term: Term) -> Accepted<Term> {
        self.kernel.spend(&term).map(|()| term)
    }

    fn term(&mut self, expr: &Expr) -> Accepted<Term> {
        self.owned(expr, None)
    }

    fn terms(&mut self, exprs: &[Expr]) -> Accepted<Vec<Term>> {
        exprs.iter().map(|it| self.term(it)).collect()
    }

    fn owned(&mut self, expr: &Expr, owner: Option<Global>) -> Accepted<Term> {
        let term = match &*expr.kind {
            Kind::Local(local) => Term::variable(*local),
            Kind::Global(global) if !self.kernel.depends_on_its_type(*global) => {
                Constant::Global(*global).into()
            }
            Kind::Global(_) | Kind::Overloaded(..) => return Err(BY_TYPE),
            Kind::Constructor(id) => Term::constructor(*id),
            Kind::Literal(Data::List(text)) => {
                self.list(text.iter().map(|c| Constant::Literal(c.clone()).into()).collect())?
            }
            Kind::Literal(literal) => Constant::Literal(literal.clone()).into(),
            Kind::List(items) => {
                let items = self.terms(items)?;
                self.list(items)?
            }
            Kind::Apply(_, arguments) if arguments.len() > 100 => return Err(Refusal::TooLarge),
            Kind::Apply(function, arguments) => self.term(function)?.apply(&self.terms(arguments)?),
            Kind::Function(_, clauses) => self.function(clauses, owner)?,
            Kind::Case(subject, clauses) => {
                self.function(clauses, None)?.apply(&[self.term(subject)?])
            }
            Kind::If(parts) => {
                Term::from(Constant::Match(ConstructorId::TRUE)).apply(&self.terms(parts)?)
            }
            Kind::Let(groups, body) => {
                let body = self.term(body)?;
                self.within(groups, body)?
            }
            Kind::Comprehension(item, qualifiers) => self.comprehension(item, qualifiers)?,
            Kind::Typed(value, _) => self.term(value)?,
        };
        self.bounded(term)
    }

    fn list(&self, items: Vec<Term>) -> Accepted<Term> {
        let cons =
            |tail, head| self.bounded(Term::constructor(ConstructorId::CONS).apply(&[head, tail]));
        items.into_iter().try_rfold(Term::constructor(ConstructorId::NIL), cons)
    }

    fn function(&mut self, clauses: &[Clause], owner: Option<Global>) -> Accepted<Term> {
        let parameters = self.parameters(&clauses[0].patterns)?;
        let subjects: Vec<_> = parameters.iter().map(|it| Term::variable(it.0)).collect();
        let mut later = Term::from(Constant::Missing(owner)).apply(&subjects);
        for Clause { patterns, wheres, arms } in clauses.iter().rev() {
            // The later clauses get a name, since each pattern of this one falls back on them.
            let name = self.fresh();
            let mut body = Term::variable(name);
            for (guard, value) in arms.iter().rev() {
                let value = self.term(value)?;
                body = guard
                    .iter()
                    .try_rfold(value, |yes, qualifier| self.guarded(qualifier, yes, &body))?;
            }
            body = self.within(wheres, body)?;
            for (pattern, subject) in patterns.iter().zip(&subjects).rev() {
                body = self.matched(pattern, subject, body, &Term::variable(name))?;
            }
            later = self.bounded(body.lambda(name, &"later".into()).apply(&[later]))?;
        }
        Ok(parameters.iter().rfold(later, |body, (local, name)| body.lambda(*local, name)))
    }

    fn parameters(&mut self, patterns: &[Pattern]) -> Accepted<Vec<Binder>> {
        let name = |pattern: &Pattern| pattern.names.first().map_or("x".into(), |it| it.1.clone());
        if patterns.len() > 100 {
            return Err(Refusal::TooLarge);
        }
        Ok(patterns.iter().map(|it| (self.fresh(), name(it))).collect())
    }

    fn guarded(&mut self, qualifier: &Qualifier, yes: Term, no: &Term) -> Accepted<Term> {
        let term = match qualifier {
            Qualifier::Test(test) => Term::from(Constant::Match(ConstructorId::TRUE)).apply(&[
                self.term(test)?,
                yes,
                no.clone(),
            ]),
            Qualifier::From(pattern, value) => {
                let value = self.term(value)?;
                self.matched(pattern, &value, yes, no)?
            }
            Qualifier::Let(groups) => self.within(groups, yes)?,
        };
        self.bounded(term)
    }

    fn matched(
        &mut self,
        pattern: &Pattern,
        subject: &Term,
        yes: Term,
        no: &Term,
    ) -> Accepted<Term> {
        let names: Vec<_> =
            pattern.names.iter().map(|it| (Term::variable(it.0), subject.clone())).collect();
        let mut yes = self.bounded(yes.replacing(&names))?;
        let (id, subject) = match &pattern.test {
            Test::Anything => return Ok(yes),
            Test::Literal(literal) => (
                ConstructorId::TRUE,
                self.kernel
                    .named("==")
                    .apply(&[subject.clone(), Constant::Literal(literal.clone()).into()]),
            ),
            Test::Constructor(id, fields) => {
                self.kernel.inductive(*id)?;
                let parameters = self.parameters(fields)?;
                for (field, (local, _)) in fields.iter().zip(&parameters).rev() {
                    yes = self.matched(field, &Term::variable(*local), yes, no)?;
                }
                yes = parameters.iter().rfold(yes, |body, (local, name)| body.lambda(*local, name));
                (*id, subject.clone())
            }
        };
        self.bounded(Term::from(Constant::Match(id)).apply(&[subject, yes, no.clone()]))
    }

    fn within(&mut self, groups: &[Group], mut body: Term) -> Accepted<Term> {
        for Group { bindings, is_recursive } in groups.iter().rev() {
            if *is_recursive {
                return Err(Refusal::Beyond(
                    "a recursive definition after `let` or `where`; give it a `def` of its own",
                ));
            }
            let value = self.term(&bindings[0].value)?;
            body =
                self.bounded(body.lambda(bindings[0].local, &bindings[0].name).apply(&[value]))?;
        }
        Ok(body)
    }

    /// As Bird has it: `[e | x <- xs] = map (\x -> e) xs`, and `[e | x <- xs, Q] = concat (map (\x -> [e | Q]) xs)`.
    fn comprehension(&mut self, item: &Expr, qualifiers: &[Qualifier]) -> Accepted<Term> {
        let (item, nil) = (self.term(item)?, Term::constructor(ConstructorId::NIL));
        let mut list = self.list(vec![item.clone()])?;
        for (at, qualifier) in qualifiers.iter().enumerate().rev() {
            let Qualifier::From(pattern, source) = qualifier else {
                list = self.guarded(qualifier, list, &nil)?;
                continue;
            };
            let is_a_map = at + 1 == qualifiers.len() && matches!(pattern.test, Test::Anything);
            let (local, name) = self.parameters(std::slice::from_ref(pattern))?.remove(0);
            let body = self.matched(
                pattern,
                &Term::variable(local),
                if is_a_map { item.clone() } else { list },
                &nil,
            )?;
            let mapped =
                self.kernel.named("map").apply(&[body.lambda(local, &name), self.term(source)?]);
            list = self.bounded(if is_a_map {
                mapped
            } else {
                self.kernel.named("concat").apply(&[mapped])
            })?;
        }
        Ok(list)
    }
}
