//! Steps and goals in words.

use itertools::Itertools;
use pearl_haskell::types::Type;

use super::Prover;
use super::outline::Outline;
use crate::claims::unused_name;
use crate::kernel::{Equality, Goal, Origin, Reason, Sign, Step, Subgoal, Term, Uses, Variable};
use crate::printing::Printer;

impl Prover<'_> {
    pub(super) fn text(&self, goal: &Goal, term: &Term) -> String {
        Printer::new(self.kernel.program, &goal.variables).text(term)
    }

    /// The hint that would cite a reason.
    fn hint(&self, goal: &Goal, reason: &Reason) -> String {
        let fact = |rule: &usize| &self.theory.facts[self.theory.owner(*rule)].name;
        match reason {
            Reason::Definition(global) => format!("def {}", self.kernel.program[*global].name),
            Reason::Rule(rule) => fact(rule)
                .strip_prefix("def-")
                .map_or(fact(rule).clone(), |name| format!("def {name}")),
            Reason::Stable(rule, _) => format!("stable {}", fact(rule)),
            Reason::Hypothesis(_) => "IH".into(),
            Reason::Assumption(at) => {
                if goal.assumptions[*at].origin == Origin::Given { "given" } else { "case" }.into()
            }
        }
    }

    pub(super) fn hints(&self, goal: &Goal, steps: &[Step]) -> String {
        let mut hints = Vec::new();
        for step in steps {
            hints.extend(Some(self.hint(goal, &step.reason)).filter(|it| !hints.contains(it)));
        }
        hints.join(", ")
    }

    /// With one line for each use of a law, and one for each run of unfolding.
    pub(super) fn calculation(
        &self,
        goal: &Goal,
        [start, end]: [&Term; 2],
        steps: &[Step],
        kind: (Sign, &Type),
    ) -> Outline {
        let is_routine =
            |step: &Step| matches!(step.reason, Reason::Definition(_) | Reason::Assumption(_));
        let mut lines = Vec::new();
        for run in
            steps.chunk_by(|a, b| is_routine(a) && is_routine(b) && a.is_reversed == b.is_reversed)
        {
            let last = &run[run.len() - 1];
            let line = self
                .kernel
                .step(goal, last, kind, &mut Uses::default())
                .map_or(end.clone(), |[_, after]| after);
            let sign = self.kernel.rule(goal, &last.reason).map_or(Sign::Equal, |it| it.sign);
            lines.push((sign, self.hints(goal, run), self.text(goal, &line)));
        }
        let end = self.text(goal, end);
        if lines.last().is_none_or(|it| it.2 != end) {
            lines.push((Sign::Equal, if steps.is_empty() { "" } else { "arithmetic" }.into(), end));
        }
        Outline::Calculation(self.text(goal, start), lines)
    }

    /// Gives the fields of a case names that suit their types. A part of the subject's own type takes its name.
    pub(super) fn name_fields(&self, subgoal: &mut Subgoal, subject: Option<&Variable>) {
        let Subgoal { fields, goal, .. } = subgoal;
        let mut taken: Vec<_> = goal
            .variables
            .iter()
            .filter(|it| fields.iter().all(|field| field.id != it.id))
            .cloned()
            .collect();
        for field in fields {
            let is_free = |it: &&Variable| {
                it.of.untagged() == field.of.untagged()
                    && taken.iter().all(|other| other.name != it.name)
            };
            field.name = subject
                .filter(is_free)
                .map_or_else(|| unused_name(&field.of, &taken), |it| it.name.clone());
            taken.push(field.clone());
        }
        goal.variables = taken;
    }

    pub(super) fn pattern(&self, Subgoal { constructor, fields, goal }: &Subgoal) -> String {
        self.text(
            goal,
            &Term::constructor(*constructor)
                .apply(&fields.iter().map(Variable::term).collect_vec()),
        )
    }

    /// What is to be shown, and what may be used.
    pub(super) fn goal_text(&self, goal: &Goal) -> String {
        let mut lines = vec![format!(
            "To show: {} {} {}",
            self.text(goal, &goal.sides[0]),
            goal.sign,
            self.text(goal, &goal.sides[1])
        )];
        for rule in &goal.hypotheses {
            let mut printer =
                Printer::new(self.kernel.program, goal.variables.iter().chain(&rule.variables));
            let conditions: String = rule
                .conditions
                .iter()
                .map(|Equality { sides: [a, b], .. }| {
                    format!("{} = {} ==> ", printer.text(a), printer.text(b))
                })
                .collect();
            let all = if rule.variables.is_empty() {
                String::new()
            } else {
                format!(", for all {}", rule.variables.iter().map(|it| &it.name).join(", "))
            };
            lines.push(format!(
                "IH:      {conditions}{} {} {}{all}",
                printer.text(&rule.sides[0]),
                rule.sign,
                printer.text(&rule.sides[1])
            ));
        }
        for it in goal.assumptions.iter().filter(|it| !it.is_derived) {
            let label = if it.origin == Origin::Given { "given:  " } else { "case:   " };
            lines.push(format!(
                "{label} {} = {}",
                self.text(goal, &it.sides[0]),
                self.text(goal, &it.sides[1])
            ));
        }
        lines.join("\n")
    }
}
