//! Judging a definition by the sheet's laws about it.

use std::collections::HashSet;

use itertools::Itertools;
use pearl_haskell::mistake::Checked;
use pearl_haskell::program::expr::{Expr, Global, Kind};
use pearl_haskell::program::{Body, Program};
use pearl_haskell::syntax::tree::Declaration;
use pearl_haskell::syntax::{Parser, tokens};

use super::Exercise;
use super::blocks::Text;
use super::context::{Context, Judged};
use crate::claims::Claim;
use crate::testing::{Plan, Undefined, test};

impl Context {
    /// Adds the exercise's function to the scope, however wrong the answer is, and judges it.
    pub(super) fn define(&mut self, exercise: &Exercise, answer: &Text) -> Judged {
        let forbidden = self.forbidden(exercise)?;
        let program = match self.loaded(exercise, answer) {
            Ok(program) => program,
            Err(fault) => return self.leave_undefined(exercise).and(Err(fault)),
        };
        let own = self.adopt(exercise, &program)?;
        if let Body::Unusable(why) = &program[own].body {
            return Err(format!("It cannot be run: {why}"));
        }
        self.check_uses(exercise, own, &forbidden)?;
        self.check_laws(exercise)?;
        self.answers.last_mut().expect("it has just been adopted").1 = true;
        Ok(())
    }

    /// So that the sheet's later statements can still be read.
    pub(super) fn leave_undefined(&mut self, exercise: &Exercise) -> Judged {
        let Text { line, text } = &exercise.goal;
        let source =
            Text { line: *line, text: format!("{text}\n{} = undefined", exercise.name) }.in_place();
        let program = self.program().with_module(&source).map_err(|it| it.told(&source))?;
        self.adopt(exercise, &program).map(drop)
    }

    /// The built-in function of the exercise's own name is among them.
    pub(super) fn forbidden(&self, exercise: &Exercise) -> Judged<Vec<Global>> {
        let named = exercise.forbidden.iter().map(|name| self.global(exercise, name));
        named.chain(self.program().named(&exercise.name).map(Ok)).collect()
    }

    pub(super) fn global(&self, exercise: &Exercise, name: &str) -> Judged<Global> {
        let found = self.program().named(name.trim_matches(['(', ')']));
        found.ok_or_else(|| {
            format!(
                "{}: this exercise names `{name}`, which is not defined above it",
                exercise.line
            )
        })
    }

    /// The answer, with the sheet's signature in place of any of its own.
    fn loaded(&self, exercise: &Exercise, answer: &Text) -> Judged<Program> {
        // A student may write `def`, as in a file of proofs.
        let lines = answer.text.lines().map(|it| it.strip_prefix("def ").unwrap_or(it)).join("\n");
        let own = Text { line: answer.line, text: lines }.in_place();
        let source = format!("{own}\n{}", exercise.goal.text);
        let declarations = || -> Checked<Vec<Declaration>> {
            let mut declarations = Parser::new(&tokens(&own)).module()?;
            for declaration in &mut declarations {
                if let Declaration::Signature(names, _) = declaration {
                    names.retain(|it| *it.text != exercise.name);
                }
            }
            let all = tokens(&source);
            let signature = &all[all.partition_point(|it| it.span.start < own.len())..];
            declarations.push(Parser::new(signature).top_declaration()?);
            Ok(declarations)
        };
        let program = declarations().and_then(|it| self.students_program().with(&it, &source));
        let program = program.map_err(|it| it.told(&source))?;
        self.check_nothing_is_hidden(&program, &exercise.name).map(|()| program)
    }

    /// Takes the definitions of a program, and of their names only the exercise's.
    fn adopt(&mut self, exercise: &Exercise, program: &Program) -> Judged<Global> {
        let own = program
            .named(&exercise.name)
            .ok_or_else(|| exercise.goal.fault("this signature is not of the exercise's name"))?;
        let is_a_helper = |(global, name): &(Global, &str)| {
            *global != own && !program.is_built_in(*global) && self.program().named(name).is_none()
        };
        let is_hidden =
            |&it: &Global| program.named(&program[it].name).is_some_and(|now| now != it);
        let hidden = self.helpers.iter().copied().filter(is_hidden).collect_vec();
        self.helpers = program
            .names()
            .into_iter()
            .filter(is_a_helper)
            .map(|it| it.0)
            .chain(self.helpers.clone())
            .unique_by(|&it| &program[it].name)
            .collect();
        self.hidden_helpers.extend(hidden);
        self.theory.program = program.with_scope_of(self.program(), &[own]);
        self.answers.push((own, false));
        Ok(own)
    }

    fn check_uses(&self, exercise: &Exercise, own: Global, forbidden: &[Global]) -> Judged {
        let program = self.program();
        let reached = |global| program.reached_from(&[&Expr::from(Kind::Global(global))]);
        let used = reached(own);
        if let Some(&banned) = forbidden.iter().find(|it| used.contains(it)) {
            let way = program[own]
                .mentions
                .iter()
                .find(|&&it| it != own && reached(it).contains(&banned));
            let way = way.filter(|_| !program[own].mentions.contains(&banned));
            let way =
                way.map_or(String::new(), |&it| format!(", by way of `{}`", program[it].name));
            return Err(format!(
                "It uses `{}`{way}, which this exercise forbids.",
                program[banned].name
            ));
        }
        let written = used.iter().filter(|&&it| !program.is_built_in(it));
        let named =
            written.filter_map(|&it| program[it].value()).flat_map(live_globals).collect_vec();
        for name in &exercise.required {
            if !named.contains(&self.global(exercise, name)?) {
                return Err(format!("It must use `{name}`."));
            }
        }
        Ok(())
    }

    fn check_laws(&self, exercise: &Exercise) -> Judged {
        let laws: Vec<Claim> = exercise.laws.iter().map(|it| self.claim(&it.0)).try_collect()?;
        if let Some(name) = laws.iter().find_map(|law| self.wrong_earlier_answer(law)) {
            return Err(format!("Its laws are about your `{name}`, so that must be right first."));
        }
        let set = self.sheets_parts(&laws);
        for (law, (_, is_hidden)) in laws.iter().zip(&exercise.laws) {
            let which = if *is_hidden {
                format!("The hidden law {}", law.name)
            } else {
                format!("The law `{}`", law.statement)
            };
            self.try_law(law, &set).map_err(|why| format!("{which} {why}"))?;
        }
        Ok(())
    }

    fn wrong_earlier_answer(&self, law: &Claim) -> Option<&str> {
        let (_, earlier) = self.answers.split_last()?;
        let parts = law.instances.iter().flat_map(|it| it.equation.exprs()).flat_map(Expr::parts);
        let wrong = parts.filter_map(Expr::global).find(|&it| earlier.contains(&(it, false)))?;
        Some(&self.program()[wrong].name)
    }

    /// The names and literals of some laws, less the student's functions.
    pub(super) fn sheets_parts<'a>(&self, laws: &'a [Claim]) -> Vec<&'a Expr> {
        let is_the_sheets = |part: &&Expr| match part.global() {
            Some(global) => self.answers.iter().all(|it| it.0 != global),
            None => matches!(*part.kind, Kind::Literal(_)),
        };
        let exprs = laws.iter().flat_map(|law| &law.instances).flat_map(|it| it.equation.exprs());
        exprs.flat_map(Expr::parts).filter(is_the_sheets).collect()
    }

    /// The error is the rest of a sentence about the law.
    pub(super) fn try_law(&self, law: &Claim, set: &[&Expr]) -> Judged {
        for instance in &law.instances {
            let plan = Plan::for_marks(set, &instance.equation, self.program());
            let found = test(&plan, self.config, Undefined::Refutes);
            match (found.report.counterexample, found.obstacle) {
                (Some(drawing), _) => return Err(format!("fails here:\n{}", drawing.trim_end())),
                (None, Some(obstacle)) => return Err(format!("is not met: {obstacle}")),
                (None, None) => {}
            }
        }
        Ok(())
    }
}

/// The functions that an expression names, outside any local definition that it never uses.
fn live_globals(expr: &Expr) -> Vec<Global> {
    let (parts, groups) = (expr.parts(), expr.groups());
    let local = |part: &&Expr| if let Kind::Local(local) = *part.kind { Some(local) } else { None };
    let used: HashSet<_> = parts.iter().filter_map(local).collect();
    let unused = groups.iter().flat_map(|it| &it.bindings).filter(|it| !used.contains(&it.local));
    let dead: HashSet<_> = unused.flat_map(|it| it.value.parts()).map(std::ptr::from_ref).collect();
    let live = parts.into_iter().filter(|&part| !dead.contains(&std::ptr::from_ref(part)));
    live.filter_map(Expr::global).collect()
}
