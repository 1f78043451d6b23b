//! Checking a text of definitions, laws and theorems.

// Each module uses only those above it.
mod definitions;
mod finding;
mod provisos;

mod judging;

use std::collections::VecDeque;
use std::ops::Range;

use definitions::Defining;
pub use definitions::Definitions;
pub use finding::{Finding, Standing};
use judging::Judge;
use pearl_check::runner::Config;
pub use pearl_check::runner::Evidence;
use pearl_haskell::syntax::{Token, tokens};

use crate::built_in::{entries, theory};
use crate::claims::items::{is_declaration, items};
use crate::claims::{claim, name_of};
use crate::theory::{Basis, Theory};

/// Checks each law and theorem of a text in the language of `pearl check`, lazily and in order.
///
/// An item with a fault costs only itself, and those that cite it.
///
/// ```
/// # use pearl_check::runner::Config;
/// # use pearl_calc::checking::{Standing, check_equations};
/// let text = "
/// law once: prune . prune = prune
///
/// theorem nil-right: xs ++ [] = xs
///   by induction on xs";
/// let found: Vec<_> = check_equations(text, Config::default()).collect();
/// assert_eq!(found[0].standing, Standing::False);
/// assert!(found[1].ok() && found[1].rests_on.is_empty());
/// ```
pub fn check_equations(source: &str, config: Config) -> impl Iterator<Item = Finding> + use<'_> {
    Definitions::default().check(source, config)
}

impl Definitions {
    /// As [`check_equations`], with these definitions above the text.
    pub fn check<'s>(
        &self,
        source: &'s str,
        config: Config,
    ) -> impl Iterator<Item = Finding> + use<'s> {
        let (tokens, mut start) = (tokens(source), 0);
        let range = |item: &&[Token]| {
            start += item.len();
            start - item.len()..start
        };
        let items = items(&tokens, source).iter().map(range).collect();
        let theory = theory().about(self.program.clone());
        Checking {
            source,
            config,
            tokens,
            items,
            theory,
            defining: Defining::default(),
            ready: VecDeque::new(),
            notices: vec![],
        }
    }
}

struct Checking<'s> {
    source: &'s str,
    config: Config,
    tokens: Vec<Token<'s>>,
    /// The tokens of each item that is still to do.
    items: VecDeque<Range<usize>>,
    theory: Theory,
    defining: Defining,
    ready: VecDeque<Finding>,
    /// What is to be said with the next finding.
    notices: Vec<String>,
}

impl Iterator for Checking<'_> {
    type Item = Finding;

    fn next(&mut self) -> Option<Finding> {
        while self.ready.is_empty() {
            let run = self
                .items
                .iter()
                .take_while(|&it| is_declaration(&self.tokens[it.clone()]))
                .count();
            if run > 0 {
                self.define(run);
            } else {
                let item = self.items.pop_front()?;
                self.judge(item);
            }
        }
        let mut finding = self.ready.pop_front()?;
        finding.notices.splice(..0, self.notices.drain(..));
        Some(finding)
    }
}

impl Checking<'_> {
    fn define(&mut self, count: usize) {
        let run: Vec<_> = self.items.drain(..count).map(|it| &self.tokens[it]).collect();
        let (program, faults) = self.defining.add(&self.theory.program, &run, self.source);
        let hidden = program.hidden_since(&self.theory.program);
        self.notices.extend(hidden.iter().map(|name| {
            format!("your `{name}` hides the built-in one, whose laws say nothing of yours")
        }));
        for (name, mistake) in faults {
            let name = name.unwrap_or_else(|| format!("line {}", mistake.span.line(self.source)));
            self.ready.push_back(Finding::unreadable(&name, Some(mistake.told(self.source))));
        }
        self.theory.program = program;
    }

    fn judge(&mut self, item: Range<usize>) {
        let (item, source, theory) = (&self.tokens[item], self.source, &mut self.theory);
        let name = name_of(item, source);
        let earlier = name.as_ref().and_then(|it| theory.number(&it.0, theory.facts.len()));
        let read = match (&name, earlier) {
            (Some((_, span)), Some(number)) if number >= entries().len() => {
                Err(span.mistake("an item above already has this name"))
            }
            _ => claim(item, source, &theory.program),
        };
        let (basis, mut finding) = match read {
            Ok(claim) => Judge { claim: &claim, theory, source, config: self.config }.verdict(),
            Err(mistake) => {
                let is_a_definition = name.is_none()
                    && crate::claims::items::defined_name(item)
                        .is_some_and(|it| it.span == mistake.span);
                let mistake = if is_a_definition {
                    mistake.advising("To define it, start the line with `def`.")
                } else {
                    mistake
                };
                let name =
                    name.map_or_else(|| format!("line {}", item[0].span.line(source)), |it| it.0);
                (Basis::Failed, Finding::unreadable(&name, Some(mistake.told(source))))
            }
        };
        if earlier.is_some_and(|number| number < entries().len()) {
            finding.notices.push(format!(
                "from here on, {} means this and not the built-in one",
                finding.name
            ));
        }
        theory.add(
            &finding.name,
            if finding.ok() { finding.rules.clone() } else { vec![] },
            Some(basis),
            finding.caveats.clone(),
        );
        self.ready.push_back(finding);
    }
}
