//! What checking says of one law or theorem.

use pearl_check::runner::Evidence;
use pearl_haskell::program::library;
use pearl_haskell::syntax::tokens;

use crate::built_in::theory;
use crate::claims::claim;
use crate::kernel::{Rule, Sign, Term};
use crate::prover::Outline;
use crate::testing::Witness;

/// How a law or a theorem came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A law that no case refuted, or a calculation with a step that was only tested.
    Tested,
    /// A theorem whose every step follows. Its [`evidence`](Finding::evidence) says from what.
    Calculated,
    /// A case refutes it, or one of its steps.
    False,
    /// A step does not follow from its hint, or no case could be run.
    Unjustified,
    /// It has a fault of syntax, name or type.
    Unreadable,
}

/// What [`check_equations`](super::check_equations) found out about one law or theorem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Its name. An equation with none is its own.
    pub name: String,
    /// Its equation, on one line.
    pub statement: String,
    /// How it came out.
    pub standing: Standing,
    /// How it is known, if it is [`ok`](Finding::ok).
    pub evidence: Option<Evidence>,
    /// The variables that it is written with.
    pub variables: Vec<String>,
    /// The cases that its statement was tried on.
    pub cases: usize,
    /// How many of them told.
    pub told: usize,
    /// What those cases were like, in a few words each.
    pub tried: Vec<String>,
    /// The line of the first bad step, from 1.
    pub line: Option<usize>,
    /// What is wrong, as `LINE:COLUMN: cause`, with the line and a caret under it.
    pub message: Option<String>,
    /// A shrunk case that refutes it or its bad step, drawn.
    pub counterexample: Option<String>,
    /// The laws under it that are known by running them, whether built in or not.
    pub rests_on: Vec<String>,
    /// The laws under it that the text itself asserts.
    pub assumes: Vec<String>,
    /// The built-in laws and theorems that it cites, itself or through the text's other theorems. A built-in
    /// definition that it unfolds is here as `def-NAME`.
    pub cites: Vec<String>,
    /// What its reader should know, such as that a step was only tested or that a built-in name is hidden.
    pub notices: Vec<String>,
    /// Whether it is about squares only.
    pub is_of_squares: bool,
    pub(super) caveats: Vec<String>,
    pub(super) rules: Vec<Rule>,
    pub(super) outline: Option<Outline>,
    #[doc(hidden)]
    pub witness: Option<Witness>,
}

impl Finding {
    /// Whether it is [tested](Standing::Tested) or [calculated](Standing::Calculated).
    pub fn ok(&self) -> bool {
        matches!(self.standing, Standing::Tested | Standing::Calculated)
    }

    /// Whether it says just what `statement` does, with every name meaning the built-in function.
    pub fn states(&self, statement: &str) -> bool {
        let tokens = tokens(statement);
        let wanted =
            (!tokens.is_empty()).then(|| claim(&tokens, statement, library()).ok()).flatten();
        let wanted = wanted.map_or(vec![], |it| theory().rules_of(&it));
        !wanted.is_empty() && wanted.iter().map(meaning).eq(self.rules.iter().map(meaning))
    }

    /// Its proof in the notation of a `.calc` file, with what the checker found for itself written out.
    pub fn proof(&self) -> Option<String> {
        self.outline.as_ref().map(Outline::text)
    }

    /// The theorem and its proof in LaTeX.
    pub fn latex(&self) -> Option<String> {
        self.outline.as_ref().map(|it| it.latex(&self.name, &self.statement))
    }

    pub(super) fn unreadable(name: &str, message: Option<String>) -> Finding {
        Finding {
            name: name.into(),
            statement: String::new(),
            standing: Standing::Unreadable,
            evidence: None,
            variables: vec![],
            cases: 0,
            told: 0,
            tried: vec![],
            line: None,
            message,
            counterexample: None,
            rests_on: vec![],
            assumes: vec![],
            cites: vec![],
            notices: vec![],
            is_of_squares: false,
            caveats: vec![],
            rules: vec![],
            outline: None,
            witness: None,
        }
    }
}

/// What a rule says, whatever its variables are called.
fn meaning(rule: &Rule) -> (Sign, Vec<Term>) {
    (rule.sign, rule.terms().map(|it| rule.closed(it)).collect())
}
