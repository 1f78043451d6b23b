//! What is known at some point of a sheet, for one student.

use std::collections::BTreeSet;

use pearl_check::runner::{Config, Evidence};
use pearl_haskell::program::Program;
use pearl_haskell::program::expr::Global;
use pearl_haskell::syntax::tokens;

use super::Given;
use super::blocks::Text;
use crate::built_in::theory;
use crate::claims::{Claim, claim};
use crate::theory::{Basis, Theory};

/// Enough to catch a slip, and few enough for a class to be marked in a minute.
const CASES: usize = 60;

/// What is wrong with an answer or a sheet, in words for its author.
pub(super) type Judged<T = ()> = Result<T, String>;

#[derive(Clone)]
pub(super) struct Context {
    /// Only the sheet's names are in its scope.
    pub theory: Theory,
    pub config: Config,
    /// The functions that the student was asked for, and whether each has earned its marks.
    pub answers: Vec<(Global, bool)>,
    /// The student's other definitions.
    pub helpers: Vec<Global>,
    /// The helpers that a later answer has defined again.
    pub hidden_helpers: Vec<Global>,
}

impl Context {
    pub fn new(seed: u64) -> Context {
        let config = Config::default().with_seed(seed).with_cases(CASES);
        Context {
            theory: theory().clone(),
            config,
            answers: vec![],
            helpers: vec![],
            hidden_helpers: vec![],
        }
    }

    pub fn program(&self) -> &Program {
        &self.theory.program
    }

    /// The scope of an answer: the sheet's names, and the helpers of the answers above.
    pub fn students_program(&self) -> Program {
        let program = self.program();
        let unhidden =
            self.helpers.iter().copied().filter(|&it| program.named(&program[it].name).is_none());
        program.with_scope_of(program, &unhidden.collect::<Vec<_>>())
    }

    pub fn take(&mut self, given: &Given) -> Judged {
        match given {
            Given::Haskell(text) => {
                let source = text.in_place();
                self.theory.program =
                    self.program().with_module(&source).map_err(|it| it.told(&source))?;
            }
            Given::Law(text) => self.assume(&self.claim(text)?),
        }
        Ok(())
    }

    /// One of the sheet's own laws or statements.
    pub fn claim(&self, text: &Text) -> Judged<Claim> {
        let source = text.in_place();
        claim(&tokens(&source), &source, self.program()).map_err(|it| it.told(&source))
    }

    /// Makes a claim a fact, unless it is about an answer that is wrong.
    pub fn assume(&mut self, claim: &Claim) {
        let (rules, basis) = match self.wrong_answer_under(claim) {
            None => (self.theory.rules_of(claim), Basis::Law(Evidence::Tested)),
            Some(_) => (vec![], Basis::Failed),
        };
        self.theory.add(&claim.name, rules, Some(basis), vec![]);
    }

    /// The name of a function that the claim is about, and that has not earned its marks.
    pub fn wrong_answer_under(&self, claim: &Claim) -> Option<&str> {
        let exprs: Vec<_> = claim.instances.iter().flat_map(|it| it.equation.exprs()).collect();
        let named: BTreeSet<_> =
            exprs.iter().flat_map(|it| it.parts()).filter_map(|it| it.global()).collect();
        let given = named.iter().filter(|it| self.answers.iter().all(|answer| answer.0 != **it));
        let under: Vec<_> = given.filter_map(|&it| self.program()[it].value()).collect();
        let reached = self.program().reached_from(&under);
        let wrong = self
            .answers
            .iter()
            .find(|(it, is_right)| !is_right && (named.contains(it) || reached.contains(it)))?;
        Some(&self.program()[wrong.0].name)
    }

    /// Fails if an answer has given a new meaning to any of the sheet's names but `own`.
    pub fn check_nothing_is_hidden(&self, program: &Program, own: &str) -> Judged {
        match program.redefined_since(self.program()).into_iter().find(|&name| name != own) {
            Some(name) => Err(format!(
                "Your `{name}` hides the one that is built in or given. Call yours something else."
            )),
            None => Ok(()),
        }
    }
}
