//! A statement with its names looked up, its types inferred, and a variable for each argument.

use std::sync::Arc;

use pearl_haskell::mistake::{Checked, Span};
use pearl_haskell::program::expr::{Binder, Expr, Kind};
use pearl_haskell::program::{Checker, Program, Resolver};
use pearl_haskell::syntax::tree::Name;
use pearl_haskell::types::{Classes, ConstructorId, Scheme, Type, TypeId};

use super::statement::{Relation, Statement};
use crate::kernel::{Accepted, Equality, Kernel, Rule, Sign, Variable};

const MOST_VARIABLES: usize = 40;

#[derive(Clone)]
pub struct Equation {
    /// Those that are written, and then what the sides are applied to.
    pub variables: Vec<Variable>,
    pub written: usize,
    /// Of the variables in the types.
    pub classes: Vec<Classes>,
    /// Each is two values that are equal, and their type.
    pub conditions: Vec<([Expr; 2], Type)>,
    pub sides: [Side; 2],
    pub sign: Sign,
    pub result: Type,
}

#[derive(Clone)]
pub struct Side {
    /// With all its arguments.
    pub expr: Expr,
    /// What to call it in a counterexample.
    pub label: String,
}

/// The functions of a composition, from left to right.
pub fn stages(expr: &Expr, program: &Program) -> Vec<Expr> {
    match expr.spine() {
        (head, [f, g]) if head.global() == Some(program.built_in(".")) => {
            [stages(f, program), stages(g, program)].concat()
        }
        _ => vec![expr.clone()],
    }
}

impl Equation {
    pub(super) fn new(
        statement: &Statement,
        alias: &Option<(Arc<str>, Name)>,
        source: &str,
        program: &Program,
    ) -> Checked<Equation> {
        let mut resolver = Resolver::new(program);
        if let Some((variable, name)) = alias {
            resolver.alias(variable, name)?;
        }
        let relations: Vec<_> =
            statement.conditions.iter().chain([&statement.conclusion]).collect();
        let phrases = relations
            .iter()
            .flat_map(|it| [&it.left].into_iter().chain(it.right.as_ref().map(|it| &it.1)));
        let mut binders: Vec<Binder> = statement
            .quantified
            .iter()
            .map(|it| (resolver.bind(&it.text), it.text.clone()))
            .collect();
        let (exprs, free) = resolver.statement(&phrases.collect::<Vec<_>>())?;
        binders.extend(free);
        let mut exprs = exprs.into_iter();
        let mut pairs: Vec<_> =
            relations.iter().map(|it| pair(it, &mut exprs)).collect::<Checked<_>>()?;
        let (mut sides, sign) = pairs.remove(pairs.len() - 1);
        if let ((head, [left, right]), None) = (sides[0].spine(), &statement.conclusion.right)
            && head.global() == Some(program.built_in("=="))
        {
            sides = [left.clone(), right.clone()];
        }
        if let Some(([left, _], _)) = pairs.iter().find(|it| it.1 != Sign::Equal) {
            return Err(left
                .span
                .mistake("a condition cannot have `~`")
                .advising("Compare the sorted lists."));
        }
        let conditions: Vec<_> = pairs.into_iter().map(|it| it.0).collect();
        let Scheme { classes, body } = typed(&binders, &conditions, &sides, source, program)?;
        let (mut takes, result) = body.uncurried();
        let types = takes.drain(..conditions.len()).map(|it| it.with_closed_tags().untagged());
        let conditions = conditions.into_iter().zip(types).collect();
        let mut variables: Vec<Variable> = Vec::new();
        for (at, of) in takes.into_iter().map(Type::with_closed_tags).enumerate() {
            let (id, name) = binders
                .get(at)
                .cloned()
                .unwrap_or_else(|| (resolver.fresh(), unused_name(&of, &variables)));
            variables.push(Variable { id, name, of });
        }
        let (written, whole) = (binders.len(), sides[0].span.to(sides[1].span));
        let sides = sides.map(|side| Side::new(side, &variables[written..], source, program));
        let equation = Equation {
            variables,
            written,
            classes,
            conditions,
            sides,
            sign,
            result: result.with_closed_tags(),
        };
        equation.with_squares(program).comparable(whole, program)
    }

    /// With the condition `square m` said by the type of `m`.
    fn with_squares(mut self, program: &Program) -> Equation {
        self.conditions.retain(|([test, outcome], _)| {
            let ((head, [m]), Kind::Constructor(ConstructorId::TRUE)) =
                (test.spine(), &*outcome.kind)
            else {
                return true;
            };
            let is_it = |it: &&mut Variable| matches!(*m.kind, Kind::Local(id) if id == it.id);
            let variable = self
                .variables
                .iter_mut()
                .find(is_it)
                .filter(|_| head.global() == Some(program.built_in("square")));
            let Some((cell, variable)) =
                variable.and_then(|it| Some((it.of.item()?.item()?.clone(), it)))
            else {
                return true;
            };
            variable.of = Type::matrix(cell);
            false
        });
        self
    }

    fn comparable(self, span: Span, program: &Program) -> Checked<Equation> {
        let result = || program.datatypes.show_types(&[&self.result]).remove(0);
        if self.variables.len() > MOST_VARIABLES {
            return Err(span.mistake(format!("a statement may have {MOST_VARIABLES} variables")));
        }
        if self.sign == Sign::UpToOrder && self.result.item().is_none() {
            return Err(span.mistake(format!("~ compares lists, but these give {}", result())));
        }
        Ok(self)
    }

    /// What it says to the kernel.
    pub fn rule(&self, kernel: &Kernel) -> Accepted<Rule> {
        let pair = |a: &Expr, b: &Expr| Ok([kernel.term(a)?, kernel.term(b)?]);
        let conditions = self
            .conditions
            .iter()
            .map(|([a, b], of)| Ok(Equality { sides: pair(a, b)?, of: of.clone() }))
            .collect::<Accepted<_>>()?;
        let sides = pair(&self.sides[0].expr, &self.sides[1].expr)?;
        Ok(Rule {
            variables: self.variables.clone(),
            conditions,
            sides,
            sign: self.sign,
            result: self.result.clone(),
        })
    }

    /// Why no test can try it, if none can.
    pub fn untestable(&self, program: &Program) -> Option<&'static str> {
        if self.conditions.iter().any(|it| program.datatypes.holds_a_function(&it.1)) {
            return Some(
                "no test can tell whether a condition holds for all values; state it as a theorem",
            );
        }
        program
            .datatypes
            .holds_a_function(&self.result)
            .then_some("these sides hold functions, which no test can compare")
    }

    /// Every expression of it.
    pub fn exprs(&self) -> Vec<&Expr> {
        self.conditions
            .iter()
            .flat_map(|it| &it.0)
            .chain(self.sides.iter().map(|it| &it.expr))
            .collect()
    }
}

impl Side {
    fn new(expr: Expr, arguments: &[Variable], source: &str, program: &Program) -> Side {
        let (stages, text) = (stages(&expr, program), expr.span.text(source));
        let mut names = arguments.iter().map(|it| it.name.to_string());
        let label = match names.next() {
            None if text.is_empty() => "True".into(),
            None => text,
            Some(first)
                if stages.len() > 3
                    || expr.spine().0.span.start != expr.span.start && stages.len() == 1 =>
            {
                format!("({text}) {first}")
            }
            Some(first) => stages.iter().rfold(first, |inner, stage| {
                let stage = stage.span.text(source);
                if inner.contains(' ') {
                    format!("{stage} ({inner})")
                } else {
                    format!("{stage} {inner}")
                }
            }),
        };
        let expr = expr.applied_to(
            arguments.iter().map(|it| Expr::at(expr.span, Kind::Local(it.id))).collect(),
        );
        Side { expr, label: names.fold(label, |label, name| format!("{label} {name}")) }
    }
}

/// A relation's expressions, which come next. One with no sign is equal to `True`.
fn pair(relation: &Relation, exprs: &mut dyn Iterator<Item = Expr>) -> Checked<([Expr; 2], Sign)> {
    let mut next = || exprs.next().expect("each phrase gave an expression");
    let left = next();
    let truth = Expr::at(
        Span { end: left.span.start, ..left.span },
        Kind::Constructor(ConstructorId::TRUE),
    );
    Ok(relation
        .right
        .as_ref()
        .map_or(([left.clone(), truth], Sign::Equal), |(sign, _)| ([left, next()], *sign)))
}

/// The type of the sides, as a function of the conditions and then of the variables.
fn typed(
    binders: &[Binder],
    conditions: &[[Expr; 2]],
    sides: &[Expr; 2],
    source: &str,
    program: &Program,
) -> Checked<Scheme> {
    let mut checker = Checker::new(program, source);
    let types: Vec<_> = binders.iter().map(|_| checker.unifier.fresh()).collect();
    for ((local, _), it) in binders.iter().zip(&types) {
        checker.declare(*local, it.clone());
    }
    let mut related = |[left, right]: &[Expr; 2]| {
        let it = checker.infer(left)?;
        if right.span.start == right.span.end {
            let demand = |_: &str| "with no `=`, this must be a Bool that is to be true".to_owned();
            checker.agree(left.span, (&it, &Type::plain(TypeId::BOOL)), &demand)?;
        }
        checker.check(right, &it, &|it| format!("the left side is {it}")).map(|()| it)
    };
    let of_conditions: Vec<_> = conditions.iter().map(&mut related).collect::<Checked<_>>()?;
    let whole = of_conditions
        .into_iter()
        .chain(types)
        .rfold(related(sides)?, |gives, it| Type::function(it, gives));
    checker.finish();
    checker.scheme(&whole, sides[0].span)
}

/// The usual name for a value of this type, unless it is taken.
pub fn unused_name(it: &Type, taken: &[Variable]) -> Arc<str> {
    let usual: &[&str] = match it.item() {
        _ if it.is_marks() => &["m"],
        _ if it.is_grid() => &["g", "m"],
        Some(item) if item.item().is_some() => &["xss", "yss", "zss"],
        Some(_) => &["xs", "ys", "zs", "ws"],
        None if it.arrow().is_some() => &["f", "g", "h"],
        None => &["x", "y", "z", "w"],
    };
    let mut names = usual
        .iter()
        .map(|&it| it.to_owned())
        .chain((1..).map(|number| format!("{}{number}", usual[0])));
    names.find(|name| taken.iter().all(|it| *it.name != **name)).unwrap_or_default().into()
}
