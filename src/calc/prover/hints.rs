//! What the words in a hint stand for, and which words would have done.

use std::collections::BTreeSet;

use pearl_haskell::mistake::{Checked, nearest};
use pearl_haskell::program::expr::Global;
use pearl_haskell::types::Type;

use super::meeting::Search;
use super::places::places;
use super::tools::Kit;
use super::{Prover, explained};
use crate::claims::script::Hint;
use crate::kernel::{Constant, Goal, Origin, Reason, Sign, Term};
use crate::theory::Basis;

/// These name what costs nothing.
const FREE: [&str; 2] = ["arithmetic", "simplify"];

/// The names in a hint that asks for definitions. Bird numbers their clauses, as in `++.1`.
fn unfolded(hint: &str) -> Option<&str> {
    let openings =
        ["def ", "def-", "definition of ", "definitions of ", "applying ", "unapplying "];
    let numbered = hint.rsplit_once('.').filter(|it| it.1.parse::<u8>().is_ok()).map(|it| it.0);
    openings.iter().find_map(|it| hint.strip_prefix(it)).or(numbered)
}

impl Prover<'_> {
    /// The kit of some hints, or `None` if one of them is only words. `own` is the theorem's name. In a
    /// theorem with a heading, one unknown word is a slip.
    pub(super) fn kit(
        &self,
        goal: &Goal,
        hints: &[Hint],
        own: &str,
        is_informal: bool,
    ) -> Checked<Option<Kit>> {
        let mut kit = Kit { definitions: Some(BTreeSet::new()), ..Kit::default() };
        let mut is_worded = false;
        for hint in hints {
            let text = hint.text.as_str();
            let defined =
                unfolded(text).filter(|it| !text.contains('.') || self.defined(it).is_some());
            let origin = match text {
                "given" | "assumption" => Some(Origin::Given),
                _ => Some(Origin::Case).filter(|_| text == "case"),
            };
            if text == "?" {
                return Err(hint.span.mistake("this step has no hint yet"));
            } else if self.theory.number(text, self.visible).is_some() || text == own {
                kit.laws.extend(self.tools_of(goal, self.fact(hint, text, own)?));
            } else if let Some(names) = defined.filter(|it| {
                !is_informal && text.starts_with("def") && !text.starts_with("defin")
                    || it.split(' ').all(|it| it == "and" || self.defined(it).is_some())
            }) {
                names
                    .split(' ')
                    .filter(|&it| it != "and" || names == "and")
                    .try_for_each(|name| self.add_definition(&mut kit, goal, hint, name))?;
            } else if let Some(name) =
                text.strip_prefix("stable ").filter(|it| !is_informal || !it.contains(' '))
            {
                let tools = self.stable_tools_of(goal, self.fact(hint, name, own)?);
                tools.first().ok_or_else(|| {
                    hint.span.mistake(format!(
                        "stable needs a law of the form g . f = g, and `{name}` is not"
                    ))
                })?;
                kit.laws.extend(tools);
            } else if let Some(origin) = origin {
                let Kit { laws, assumptions, .. } =
                    self.assumed(goal, &|at| goal.assumptions[at].origin == origin);
                kit.laws.extend(laws.into_iter().chain(assumptions.clone()));
                kit.assumptions.extend(assumptions);
            } else if ["IH", "induction", "induction hypothesis"].contains(&text) && !is_informal {
                goal.hypotheses
                    .first()
                    .ok_or_else(|| hint.span.mistake("this case has no induction hypothesis"))?;
                kit.laws.extend(
                    (0..goal.hypotheses.len())
                        .filter_map(|at| self.tool(goal, Reason::Hypothesis(at))),
                );
            } else if text == "comprehension" {
                kit.definitions.iter_mut().for_each(|it| {
                    it.extend(["map", "concat"].map(|name| self.kernel.program.built_in(name)))
                });
            } else if is_informal || text.contains(' ') {
                is_worded |= !FREE.contains(&text);
            } else if !FREE.contains(&text) {
                self.fact(hint, text, own)?;
            }
        }
        Ok(Some(kit).filter(|_| !is_worded))
    }

    pub(super) fn fact(&self, hint: &Hint, name: &str, own: &str) -> Checked<usize> {
        if name == own {
            return Err(hint.span.mistake("a theorem cannot cite itself"));
        }
        let Some(number) = self.theory.number(name, self.visible) else {
            let guess = match self.kernel.program.named(name) {
                Some(_) => format!("; did you mean `def {name}`?"),
                None => nearest(
                    name,
                    &mut self.theory.facts[..self.visible].iter().map(|it| it.name.as_str()),
                ),
            };
            return Err(hint.span.mistake(format!("no law above this is called `{name}`{guess}")));
        };
        let fact = &self.theory.facts[number];
        match fact.basis.get() {
            Some(Basis::Failed) => Err(hint.span.mistake(format!("`{name}` has failed"))),
            _ if fact.rules.is_empty() => Err(hint
                .span
                .mistake(format!("`{name}` can be tested, but the checker cannot reason with it"))),
            _ => Ok(number),
        }
    }

    fn defined(&self, name: &str) -> Option<Global> {
        self.kernel.program.named(name.trim_matches(['(', ')', '`']))
    }

    /// A definition that cannot be unfolded may have a law `def-NAME` in its place.
    fn add_definition(&self, kit: &mut Kit, goal: &Goal, hint: &Hint, name: &str) -> Checked<()> {
        let Some(global) = self.defined(name) else {
            let guess = nearest(name, &mut self.kernel.program.names().into_iter().map(|it| it.1));
            let program = &self.kernel.program;
            let own = program.names().into_iter().filter(|it| !program.is_built_in(it.0));
            let mut groups = own.filter_map(|it| program[it.0].value()).flat_map(|it| it.groups());
            let is_local = groups.any(|group| group.bindings.iter().any(|it| *it.name == *name));
            return Err(hint.span.mistake(if is_local {
                format!("`{name}` is local, so it is unfolded with the definition that it is in")
            } else {
                format!("`{name}` has no definition to unfold{guess}")
            }));
        };
        let law = format!("def-{name}");
        match self.kernel.definition(global) {
            Ok(_) => {
                kit.definitions.iter_mut().for_each(|it| it.extend([global]));
                kit.laws.extend(
                    self.tool(goal, Reason::Definition(global))
                        .filter(|_| self.kernel.program[global].cycle.is_empty()),
                );
            }
            Err(_) if self.theory.number(&law, self.visible).is_some() => {
                kit.laws.extend(self.tools_of(goal, self.fact(hint, &law, "")?))
            }
            // Arithmetic and comparison on known values are free.
            Err(_) if self.kernel.program[global].value().is_none() => {}
            Err(refusal) => {
                return Err(hint
                    .span
                    .mistake(format!("`{name}` cannot be unfolded: {}", explained(&refusal))));
            }
        }
        Ok(())
    }

    /// What would justify a step, as a sentence.
    pub(super) fn advice(
        &self,
        goal: &Goal,
        lines: &[Term; 2],
        kind: (Sign, &Type),
        own: &str,
    ) -> Option<String> {
        let mut kit = self.assumed(goal, &|_| true);
        kit.laws.extend(
            (0..goal.hypotheses.len()).filter_map(|at| self.tool(goal, Reason::Hypothesis(at))),
        );
        for (at, fact) in self.theory.facts[..self.visible].iter().enumerate().rev() {
            if fact.name != own
                && (self.conduct.may_cite)(at)
                && self.theory.number(&fact.name, self.visible) == Some(at)
            {
                kit.laws.extend(
                    self.tools_of(goal, at).into_iter().chain(self.stable_tools_of(goal, at)),
                );
            }
        }
        let heads = lines.iter().flat_map(|it| places(it, 0)).filter_map(|it| {
            if let Some(Constant::Global(global)) = it.term.head() { Some(*global) } else { None }
        });
        let heads: BTreeSet<_> = heads.collect();
        // The least that does it is the best advice.
        for (definitions, most_uses) in [
            (Some(heads.clone()), 0),
            (Some(BTreeSet::new()), 1),
            (Some(heads), 1),
            (None, 0),
            (Some(BTreeSet::new()), 2),
        ] {
            self.kernel.refuel(8);
            kit.definitions = definitions;
            let mut search = Search::new(self, goal, &kit, kind);
            search.most_uses = most_uses;
            match search.meet(lines) {
                Some(steps) if steps.is_empty() => {
                    return Some("The lines are the same, so {} will do.".into());
                }
                Some(steps) => {
                    return Some(format!("It follows by {{{}}}.", self.hints(goal, &steps)));
                }
                None => {}
            }
        }
        None
    }
}
