//! Finding the steps that a written proof leaves out, and whole proofs where none is written.
//!
//! Nothing here is trusted. It hands what it finds to the kernel, and at worst that refuses it.

// Each module uses only those above it, and the context below.
mod outline;
mod places;

mod matching;
mod tools;

mod simplifying;

mod meeting;
mod rewriting;

mod assuming;
mod showing;

mod automatic;
mod hints;

mod lines;

mod written;

use std::cell::Cell;

pub use outline::Outline;
use pearl_haskell::mistake::{Mistake, Span};
pub use written::{prove, prove_within};

use crate::claims::Equation;
use crate::kernel::{Kernel, Refusal, Uses};
use crate::theory::Theory;

/// A theorem of which every step that names a law follows.
pub struct Proved {
    pub uses: Uses,
    pub outline: Outline,
    /// The steps whose hints are only words. If there are any, the kernel has not accepted the theorem.
    pub worded: Vec<(Span, Equation)>,
}

pub struct Failure {
    pub mistake: Mistake,
    /// Whether it is a fault of name or type.
    pub is_unreadable: bool,
    /// Whether it is the fault of one step.
    pub is_a_step: bool,
    /// What could not be shown, for the caller to test.
    pub wanted: Option<Equation>,
    /// What to say if that is not false.
    pub advice: String,
}

type Attempt<T> = Result<T, Box<Failure>>;

impl From<Mistake> for Box<Failure> {
    fn from(mistake: Mistake) -> Box<Failure> {
        Box::new(Failure {
            mistake,
            is_unreadable: false,
            is_a_step: true,
            wanted: None,
            advice: String::new(),
        })
    }
}

/// What a proof may draw on, where it is to earn marks.
pub struct Conduct<'a> {
    /// Whether a case may be left to the checker.
    pub has_automation: bool,
    /// Whether a step that fails is told which laws would justify it.
    pub has_advice: bool,
    /// Whether advice may name the fact of this number.
    pub may_cite: &'a dyn Fn(usize) -> bool,
    /// The kernel's fuel for this proof and those after it.
    pub fuel: Cell<u64>,
}

/// What every part of the prover needs.
struct Prover<'a> {
    theory: &'a Theory,
    /// How many of its facts may be cited.
    visible: usize,
    kernel: Kernel<'a>,
    conduct: &'a Conduct<'a>,
}

fn explained(refusal: &Refusal) -> String {
    match refusal {
        Refusal::TooLarge => "it is too large for the checker".into(),
        Refusal::IllTyped => "a law fits here, but holds only at another type".into(),
        Refusal::NotSquare => {
            "a law fits here, but needs a square, and this is not known to be one".into()
        }
        Refusal::Reorders => {
            "a ~ law applies only where all to its left is map, filter, concat, ++ or `:`".into()
        }
        Refusal::MayNotEnd => {
            "it is not shown to end: each recursive call must be on a part of a pattern".into()
        }
        Refusal::Beyond(what) => format!("the checker has no rules for {what}"),
        Refusal::Incomplete => "the steps that were found do not make a proof".into(),
    }
}
