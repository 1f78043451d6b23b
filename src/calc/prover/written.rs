//! Following a written proof, and filling in each of its steps for the kernel.

use std::cell::Cell;

use pearl_haskell::mistake::Span;
use pearl_haskell::program::Resolver;
use pearl_haskell::program::expr::Test;
use pearl_haskell::syntax::tree::Phrase;
use pearl_haskell::types::Type;

use super::automatic::split_proof;
use super::lines::{Scope, unreadable};
use super::meeting::{MOST_USES, Search};
use super::outline::Outline;
use super::tools::reversed;
use super::{Attempt, Conduct, Failure, Proved, Prover, explained};
use crate::claims::script::{self, Script, Split};
use crate::claims::{Claim, Equation, Instance};
use crate::kernel::{Chain, Goal, Proof, Sign, Step, Subgoal, Term, Uses, Variable, are_different};
use crate::theory::Theory;

const NO_ADVICE: &str = "No known laws were found that make them meet. Try a smaller step.";

struct Reader<'r, 'a> {
    prover: &'r Prover<'a>,
    claim: &'r Claim,
    worded: Vec<(Span, Equation)>,
}

/// Proves one instance of a theorem from the first `visible` facts.
pub fn prove(
    theory: &Theory,
    visible: usize,
    theorem: (&Claim, &Instance),
    source: &str,
) -> Attempt<Proved> {
    let fuel = Cell::new(u64::MAX / 2);
    let conduct = Conduct { has_automation: true, has_advice: true, may_cite: &|_| true, fuel };
    prove_within(&conduct, theory, visible, theorem, source)
}

pub fn prove_within(
    conduct: &Conduct,
    theory: &Theory,
    visible: usize,
    theorem: (&Claim, &Instance),
    source: &str,
) -> Attempt<Proved> {
    let kernel = theory.kernel(visible).rationed(conduct.fuel.get());
    let prover = Prover { theory, visible, kernel, conduct };
    let proved = follow(&prover, theorem, source);
    conduct.fuel.set(prover.kernel.fuel_left());
    proved
}

fn follow(
    prover: &Prover,
    (claim, instance): (&Claim, &Instance),
    source: &str,
) -> Attempt<Proved> {
    let whole = |refusal| {
        Box::new(Failure {
            is_a_step: false,
            ..*Box::from(claim.span.mistake(explained(&refusal)))
        })
    };
    let Equation { variables, written, classes, .. } = &instance.equation;
    let rule = instance.equation.rule(&prover.kernel).map_err(whole)?;
    let names = variables[..*written]
        .iter()
        .map(|it| (it.name.clone(), it.term(), it.of.clone()))
        .collect();
    let arguments = variables[*written..].iter().map(|it| (it.term(), it.of.clone())).collect();
    let scope = Scope { source, alias: &instance.alias, classes, names, arguments };
    let mut reader = Reader { prover, claim, worded: vec![] };
    let script = claim.script.as_ref().unwrap_or(&Script::Omitted);
    let (proof, outline) =
        reader.script(script, &prover.kernel.goal(&rule), &scope, (claim.span, &[]))?;
    prover.kernel.refuel(1);
    let uses = if reader.worded.is_empty() {
        prover.kernel.check(&rule, &proof).map_err(whole)?
    } else {
        Uses::default()
    };
    Ok(Proved { uses, outline, worded: reader.worded })
}

impl Reader<'_, '_> {
    /// An omitted proof is sought with the `using` facts, and any failure is put at `span`.
    fn script(
        &mut self,
        script: &Script,
        goal: &Goal,
        scope: &Scope,
        (span, using): (Span, &[usize]),
    ) -> Attempt<(Proof, Outline)> {
        let prover = self.prover;
        prover.kernel.refuel(1);
        match script {
            Script::Calculation(first, steps) => {
                let (mut goal, mut scope) = (goal.clone(), scope.clone());
                prover.name_arguments(first, &mut goal, &mut scope);
                self.calculation(first, steps, &goal, &scope)
            }
            Script::Split(split) => self.split(split, goal, scope.clone()),
            Script::Omitted if !prover.conduct.has_automation => {
                let mistake = span.mistake("automation is off here, so each case must be written out");
                Err(mistake.advising(&prover.goal_text(goal)).into())
            }
            Script::Omitted => prover.automatic(goal, using).map_err(|stuck| {
                let mistake =
                    span.mistake("the checker is stuck").advising(&prover.goal_text(&stuck));
                let advice = "Name a law that would help after `using`, or write the cases out. If a function here has no clause for its argument, the theorem needs a condition.".into();
                Box::new(Failure { advice, ..*Box::from(mistake) })
            }),
        }
    }

    fn split(&mut self, split: &Split, goal: &Goal, mut scope: Scope) -> Attempt<(Proof, Outline)> {
        let (prover, mut goal) = (self.prover, goal.clone());
        prover.name_arguments(&split.subject, &mut goal, &mut scope);
        let subject = prover.line(&scope, &split.subject, None)?;
        let subgoals = if split.is_induction {
            prover.kernel.induction(&goal, &subject)
        } else {
            prover.kernel.cases(&goal, &subject)
        };
        let mut subgoals =
            subgoals.map_err(|refusal| split.subject.span.mistake(explained(&refusal)))?;
        let using = split
            .using
            .iter()
            .map(|it| prover.fact(it, &it.text, &self.claim.name))
            .collect::<Result<Vec<_>, _>>()?;
        let mut scripts = vec![None; subgoals.len()];
        for subgoal in &mut subgoals {
            prover.name_fields(subgoal, goal.variables.iter().find(|it| it.term() == subject));
        }
        for (pattern, script) in &split.cases {
            let (at, inner) = self.case(pattern, &mut subgoals, &subject, &scope)?;
            if scripts[at].replace((script, inner, pattern.span)).is_some() {
                return Err(pattern.span.mistake("this case is dealt with above").into());
            }
        }
        let (mut proofs, mut outlines) = (Vec::new(), Vec::new());
        for (subgoal, script) in subgoals.iter().zip(scripts) {
            let pattern = prover.pattern(subgoal);
            let (script, scope, span) = match script {
                Some(written) => written,
                None if split.cases.is_empty() => (&Script::Omitted, scope.clone(), split.span),
                None => {
                    return Err(split
                        .span
                        .mistake(format!("the case `{pattern}` is missing"))
                        .advising(&prover.goal_text(&subgoal.goal))
                        .into());
                }
            };
            let (proof, outline) = self.script(script, &subgoal.goal, &scope, (span, &using))?;
            proofs.push(proof);
            outlines.push((pattern, outline));
        }
        Ok(split_proof(
            split.is_induction,
            (subject, &split.subject.span.text(scope.source)),
            proofs,
            outlines,
        ))
    }

    /// Which subgoal a pattern stands for, and the scope of its proof. Its fields get the pattern's names.
    fn case<'s>(
        &self,
        phrase: &Phrase,
        subgoals: &mut [Subgoal],
        subject: &Term,
        scope: &Scope<'s>,
    ) -> Attempt<(usize, Scope<'s>)> {
        let pattern =
            Resolver::new(self.prover.kernel.program).pattern(phrase).map_err(unreadable)?;
        let found = match &pattern.test {
            Test::Constructor(id, parts)
                if parts.iter().all(|it| matches!(it.test, Test::Anything)) =>
            {
                subgoals.iter().position(|it| it.constructor == *id).map(|at| (at, parts))
            }
            _ => None,
        };
        let Some((at, parts)) = found else {
            let all: Vec<_> =
                subgoals.iter().map(|it| format!("`{}`", self.prover.pattern(it))).collect();
            return Err(phrase
                .span
                .mistake(format!("the cases here are {}", all.join(" and ")))
                .advising("To split a part further, use another `by cases on`.")
                .into());
        };
        let (Subgoal { constructor, fields, goal }, mut scope) = (&mut subgoals[at], scope.clone());
        let value = Term::constructor(*constructor)
            .apply(&fields.iter().map(Variable::term).collect::<Vec<_>>());
        let is_variable = matches!(subject.form(), crate::kernel::Form::Variable(_));
        for (field, name) in fields
            .iter_mut()
            .zip(parts)
            .filter_map(|(field, part)| Some((field, &part.names.first()?.1)))
        {
            if scope.names.iter().rfind(|it| it.0 == *name).is_some_and(|it| {
                it.1 != *subject && goal.variables.iter().any(|old| old.term() == it.1)
            }) {
                return Err(phrase
                    .span
                    .mistake(format!("`{name}` is another variable already"))
                    .advising("Give this one a new name.")
                    .into());
            }
            field.name = name.clone();
            goal.variables
                .iter_mut()
                .filter(|it| it.id == field.id)
                .for_each(|it| it.name = name.clone());
        }
        for term in scope
            .names
            .iter_mut()
            .map(|it| &mut it.1)
            .chain(scope.arguments.iter_mut().map(|it| &mut it.0))
            .filter(|_| is_variable)
        {
            *term = term.replacing(&[(subject.clone(), value.clone())]);
        }
        let named = fields.iter().zip(parts).filter(|it| !it.1.names.is_empty());
        scope.names.extend(named.map(|(it, _)| (it.name.clone(), it.term(), it.of.clone())));
        Ok((at, scope))
    }

    fn calculation(
        &mut self,
        first: &Phrase,
        steps: &[script::Step],
        goal: &Goal,
        scope: &Scope,
    ) -> Attempt<(Proof, Outline)> {
        let (prover, settled) = (self.prover, self.prover.settled(goal));
        let (goal, kernel) = (&settled.goal, &prover.kernel);
        // A case that cannot arise is closed by leading from one value to another.
        let ends = [first, &steps[steps.len() - 1].line].map(|it| prover.line(scope, it, None));
        let absurd = match &ends {
            [Ok(start), Ok(end)] if are_different(start, end) && !goal.assumptions.is_empty() => {
                kernel.type_of(goal, &[start]).ok()
            }
            _ => None,
        };
        let (result, sign) =
            absurd.as_ref().map_or((&goal.result, goal.sign), |it| (it, Sign::Equal));
        let read = |phrase| prover.line(scope, phrase, absurd.is_none().then_some(result));
        let lines: Vec<_> = [first]
            .into_iter()
            .chain(steps.iter().map(|it| &it.line))
            .map(read)
            .collect::<Attempt<_>>()?;
        let mut found = Vec::new();
        for (step, pair) in steps.iter().zip(lines.windows(2)) {
            if (step.sign, sign) == (Sign::UpToOrder, Sign::Equal) {
                return Err(step.span.mistake("a theorem with = can have only = steps").into());
            }
            found.extend(self.step(
                step,
                &[pair[0].clone(), pair[1].clone()],
                goal,
                (scope, result),
            )?);
        }
        let (start, end) = (&lines[0], &lines[lines.len() - 1]);
        let hint = |step: &script::Step| {
            step.hints.iter().flatten().map(|it| it.text.as_str()).collect::<Vec<_>>().join(", ")
        };
        let written = steps.iter().map(|it| (it.sign, hint(it), it.line.span.text(scope.source)));
        let outline = Outline::Calculation(first.span.text(scope.source), written.collect());
        let proof = match goal.sides.iter().position(|side| kernel.are_same(side, start)) {
            _ if absurd.is_some() => {
                Proof::Absurd(Chain { start: start.clone(), of: result.clone(), steps: found })
            }
            Some(at) if kernel.are_same(&goal.sides[1 - at], end) => {
                Proof::Calculation(if at == 0 { found } else { reversed(&found) })
            }
            Some(at) => {
                let mistake =
                    steps[steps.len() - 1].line.span.mistake("the calculation stops short");
                return Err(mistake
                    .advising(&format!(
                        "It should end at: {}",
                        self.shown(goal, scope, &goal.sides[1 - at])
                    ))
                    .into());
            }
            None => {
                return Err(first
                    .span
                    .mistake("the first line is neither side of what is to be shown")
                    .advising(&prover.goal_text(goal))
                    .into());
            }
        };
        Ok((settled.wrapped(proof), outline))
    }

    /// A term as its line would be written: as a function, if its arguments have no names.
    fn shown(&self, goal: &Goal, scope: &Scope, term: &Term) -> String {
        let function = goal
            .variables
            .iter()
            .filter(|it| scope.is_unnamed(it))
            .rfold(term.clone(), |body, it| body.lambda(it.id, &it.name));
        self.prover.text(goal, &self.prover.kernel.normal(&function).unwrap_or(function))
    }

    fn step(
        &mut self,
        step: &script::Step,
        lines: &[Term; 2],
        goal: &Goal,
        (scope, result): (&Scope, &Type),
    ) -> Attempt<Vec<Step>> {
        let (prover, kind, claim) = (self.prover, (step.sign, result), self.claim);
        let equation = || prover.equation(goal, lines, kind, scope.classes);
        let failure = |mistake, otherwise: &str| {
            let advice = if prover.conduct.has_advice {
                prover.advice(goal, lines, kind, &claim.name).unwrap_or(otherwise.into())
            } else {
                "No hints are given here.".into()
            };
            Box::new(Failure { wanted: Some(equation()), advice, ..*Box::from(mistake) })
        };
        prover.kernel.refuel(1);
        let is_asked = step.hints.iter().flatten().any(|it| it.text == "?");
        let kit =
            step.hints.as_ref().map(|it| prover.kit(goal, it, &claim.name, claim.is_informal));
        let kit =
            kit.transpose().map_err(|it| failure(it, if is_asked { NO_ADVICE } else { "" }))?;
        let Some(kit) = kit.flatten() else {
            self.worded.push((step.span, equation()));
            return Ok(vec![]);
        };
        let mut search = Search::new(prover, goal, &kit, kind);
        if let Some(steps) = search.meet(lines) {
            return Ok(steps);
        }
        let (gave_up, refusal, unmet) =
            (search.gave_up(), search.refusal.take(), search.unmet.take());
        prover.kernel.refuel(2);
        (search.may_expand, search.most_uses) = (true, MOST_USES / 2);
        if let Some(steps) = search.meet(lines) {
            return Ok(steps);
        }
        let cause = match (refusal, unmet) {
            _ if step.sign == Sign::Equal
                && kit.laws.iter().any(|it| it.sign == Sign::UpToOrder) =>
            {
                "a law with ~ cannot justify a step with =".into()
            }
            (_, Some([a, b])) => format!(
                "a law fits here, but its condition is not shown: {} = {}",
                prover.text(goal, &a),
                prover.text(goal, &b)
            ),
            (Some(refusal), _) if !gave_up => explained(&refusal),
            _ if gave_up => "there are too many ways to use the hint; take a smaller step".into(),
            _ => format!("these lines do not meet in up to {MOST_USES} uses of the hint"),
        };
        let [before, after] = lines.each_ref().map(|it| self.shown(goal, scope, it));
        Err(failure(
            step.span.mistake(format!("{cause}\n  {before}\n{} {after}", step.sign)),
            NO_ADVICE,
        ))
    }
}
