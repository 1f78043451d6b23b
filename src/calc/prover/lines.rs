//! Reading the lines of a proof as terms of its goal, and turning terms back into an equation to test.

use std::sync::Arc;

use pearl_haskell::mistake::{Checked, Mistake};
use pearl_haskell::program::expr::{Clause, Expr, Kind, Local, Pattern, Test};
use pearl_haskell::program::{Checker, Resolver};
use pearl_haskell::syntax::tree::{Name, Phrase};
use pearl_haskell::types::{Classes, Type};

use super::{Attempt, Failure, Prover, explained};
use crate::claims::{Equation, Side};
use crate::kernel::{Constant, Form, Goal, Sign, Term, Variable};

/// What the names in a line stand for.
#[derive(Clone)]
pub(super) struct Scope<'s> {
    pub source: &'s str,
    pub alias: &'s Option<(Arc<str>, Name)>,
    pub classes: &'s [Classes],
    /// After a case, the name of its subject stands for the pattern.
    pub names: Vec<(Arc<str>, Term, Type)>,
    /// What a line that is a function is applied to.
    pub arguments: Vec<(Term, Type)>,
}

impl Scope<'_> {
    /// Whether it is an argument of a point-free statement that has not been given a name.
    pub fn is_unnamed(&self, variable: &Variable) -> bool {
        self.arguments.iter().any(|it| it.0 == variable.term())
            && self.names.iter().all(|it| it.1 != variable.term())
    }
}

pub(super) fn unreadable(mistake: Mistake) -> Box<Failure> {
    Box::new(Failure { is_unreadable: true, ..*Box::from(mistake) })
}

impl Prover<'_> {
    /// One that knows the scope's names, and its variable for each.
    fn resolver(&self, scope: &Scope) -> Checked<(Resolver<'_>, Vec<Local>)> {
        let mut resolver = Resolver::new(self.kernel.program);
        if let Some((variable, name)) = scope.alias {
            resolver.alias(variable, name)?;
        }
        let locals = scope.names.iter().map(|it| resolver.bind(&it.0)).collect();
        Ok((resolver, locals))
    }

    /// In the proof of a point-free statement, each new variable of the phrase names the next argument.
    pub(super) fn name_arguments(&self, phrase: &Phrase, goal: &mut Goal, scope: &mut Scope) {
        let new = self
            .resolver(scope)
            .and_then(|(mut resolver, _)| resolver.statement(&[phrase]))
            .map_or(vec![], |it| it.1);
        let is_unnamed = |it: &&mut Variable| scope.is_unnamed(it);
        let unnamed: Vec<_> = goal.variables.iter_mut().filter(is_unnamed).collect();
        for (variable, (_, name)) in unnamed.into_iter().zip(new) {
            variable.name = name.clone();
            scope.names.push((name, variable.term(), variable.of.clone()));
        }
    }

    /// A line as a term. It must have the type `wanted`, if there is one, once it has its arguments.
    pub(super) fn line(
        &self,
        scope: &Scope,
        phrase: &Phrase,
        wanted: Option<&Type>,
    ) -> Attempt<Term> {
        let (mut resolver, locals) = self.resolver(scope).map_err(unreadable)?;
        let expr = resolver.expression(phrase).map_err(unreadable)?;
        let all = if wanted.is_some() { scope.arguments.len() } else { 0 };
        let typed = |count: usize, is_rigid| {
            self.typed(scope, (&expr, &locals), wanted.map(|it| (it, count)), is_rigid)
        };
        let Some(count) = (0..=all).rev().find(|&count| typed(count, true).is_ok()) else {
            if (0..all).all(|count| typed(count, false).is_err()) {
                typed(all, false).map_err(unreadable)?;
            }
            return Err(phrase
                .span
                .mistake("this line holds for fewer types than the theorem claims")
                .into());
        };
        let values: Vec<_> = locals
            .iter()
            .zip(&scope.names)
            .map(|(local, it)| (Term::variable(*local), it.1.clone()))
            .collect();
        let arguments: Vec<_> = scope.arguments[scope.arguments.len() - count..]
            .iter()
            .map(|it| it.0.clone())
            .collect();
        let term = self
            .kernel
            .translated(&expr, None)
            .and_then(|it| self.kernel.normal(&it.replacing(&values).apply(&arguments)));
        Ok(term.map_err(|refusal| phrase.span.mistake(explained(&refusal)))?)
    }

    /// `wanted` is the type of the line on so many of the last arguments.
    fn typed(
        &self,
        scope: &Scope,
        (expr, locals): (&Expr, &[Local]),
        wanted: Option<(&Type, usize)>,
        is_rigid: bool,
    ) -> Checked<()> {
        let mut checker = Checker::new(self.kernel.program, scope.source);
        let mut variable = |&classes| {
            if is_rigid { checker.unifier.rigid(classes, "a") } else { checker.unifier.fresh() }
        };
        let variables: Vec<_> = scope.classes.iter().map(&mut variable).collect();
        for (local, (_, _, it)) in locals.iter().zip(&scope.names) {
            checker.declare(*local, it.with(&variables));
        }
        let Some((result, count)) = wanted else { return checker.infer(expr).map(drop) };
        let whole = scope
            .arguments
            .iter()
            .rev()
            .take(count)
            .fold(result.clone(), |gives, it| Type::function(it.1.clone(), gives));
        checker.check(expr, &whole.with(&variables), &|it| {
            format!("the lines of this calculation are {it}")
        })
    }

    /// That two terms are the same wherever the goal's assumptions hold.
    pub(super) fn equation(
        &self,
        goal: &Goal,
        lines: &[Term; 2],
        (sign, result): (Sign, &Type),
        classes: &[Classes],
    ) -> Equation {
        let mut locals = u32::MAX / 2;
        let mut expr = |term: &Term| expr(term, &self.kernel, &mut locals);
        let conditions = goal
            .assumptions
            .iter()
            .filter(|it| !it.is_derived)
            .map(|it| (it.sides.each_ref().map(&mut expr), it.of.clone()))
            .collect();
        let sides = lines.each_ref().map(|it| Side { expr: expr(it), label: self.text(goal, it) });
        let variables = goal.variables.clone();
        Equation {
            written: variables.len(),
            variables,
            classes: classes.to_vec(),
            conditions,
            sides,
            sign,
            result: result.clone(),
        }
    }
}

fn expr(term: &Term, kernel: &crate::kernel::Kernel, locals: &mut u32) -> Expr {
    let mut fresh = || {
        *locals += 1;
        Local(*locals)
    };
    let variable = |local| Expr::from(Kind::Local(local));
    match term.form() {
        Form::Variable(local) => variable(*local),
        Form::Apply(function, argument) => {
            expr(function, kernel, locals).applied_to(vec![expr(argument, kernel, locals)])
        }
        Form::Lambda(_, body) => {
            let local = fresh();
            Expr::lambda(&[local], expr(&body.opened(&Term::variable(local)), kernel, locals))
        }
        Form::Constant(Constant::Global(global)) => Kind::Global(*global).into(),
        Form::Constant(Constant::Constructor(id)) => Kind::Constructor(*id).into(),
        Form::Constant(Constant::Literal(literal)) => Kind::Literal(literal.clone()).into(),
        Form::Constant(Constant::Match(id)) => {
            let fields: Vec<_> =
                kernel.program.datatypes[*id].fields.iter().map(|_| fresh()).collect();
            let [subject, yes, no] = [fresh(), fresh(), fresh()];
            let pattern = Pattern::new(Test::Constructor(
                *id,
                fields.iter().map(|&it| Pattern::variable(it)).collect(),
            ));
            let taken = Clause::plain(
                vec![pattern],
                variable(yes).applied_to(fields.into_iter().map(variable).collect()),
            );
            let clauses =
                vec![taken, Clause::plain(vec![Pattern::new(Test::Anything)], variable(no))];
            Expr::lambda(&[subject, yes, no], Kind::Case(variable(subject), clauses).into())
        }
        Form::Constant(Constant::Missing(_) | Constant::Use) | Form::Bound(_) => {
            Kind::Global(kernel.program.built_in("undefined")).into()
        }
    }
}
