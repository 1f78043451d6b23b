//! The kernel: the only code that accepts a proof. It searches for nothing.
//!
//! A theorem is about all finite values and total functions. A definition that is not shown to end is
//! some total function of which nothing is known, and so is a missing clause.
//!
//! | File | Is trusted to |
//! |---|---|
//! | `term`, `translate` | say in the lambda calculus what an expression means |
//! | `normal`, `arithmetic` | tell when two terms are the same at no cost |
//! | `ending` | let only a definition that ends be unfolded |
//! | `typing`, `squares` | let a law be used only at its own types, and only on squares if it needs them |
//! | `goal` | split a goal into cases, with or without a hypothesis |
//! | `proof` | check each step, and that the steps make a proof |

// Each module uses only those above it.
mod term;

mod arithmetic;
mod translate;

mod normal;

mod ending;
mod goal;

mod squares;
mod typing;

mod proof;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

pub use goal::{Assumption, Equality, Goal, Origin, Rule, Sign, Subgoal, Variable};
use pearl_haskell::program::Program;
use pearl_haskell::program::expr::Global;
pub use proof::{Chain, Proof, Reason, Step, Uses, are_different};
pub use term::{Constant, Form, Term};

/// Terms are gone through by recursion, and a few steps can make one of any size.
const MOST_DEPTH: u32 = 400;
const MOST_SIZE: u32 = 50_000;

/// About two seconds.
const FUEL: u64 = 60_000_000;

/// Why the kernel does not accept something.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    TooLarge,
    IllTyped,
    NotSquare,
    /// A law with `~` is used where the order can be seen.
    Reorders,
    MayNotEnd,
    /// The kernel has no rules for this.
    Beyond(&'static str),
    /// The steps or cases do not make the proof that they should.
    Incomplete,
}

pub type Accepted<T> = Result<T, Refusal>;

pub struct Kernel<'a> {
    pub program: &'a Program,
    /// The laws and theorems that a proof may use.
    pub rules: &'a [Rule],
    definitions: RefCell<HashMap<Global, Accepted<Term>>>,
    fuel: Cell<u64>,
    /// What later budgets may take, all together.
    reserve: Cell<u64>,
}

impl<'a> Kernel<'a> {
    pub fn new(program: &'a Program, rules: &'a [Rule]) -> Kernel<'a> {
        let (fuel, reserve) = (Cell::new(FUEL), Cell::new(u64::MAX / 2));
        Kernel { program, rules, definitions: RefCell::default(), fuel, reserve }
    }

    /// The same, with only so much for all its budgets together.
    pub fn rationed(self, fuel: u64) -> Kernel<'a> {
        let kernel = Kernel { fuel: Cell::new(0), reserve: Cell::new(fuel), ..self };
        kernel.refuel(1);
        kernel
    }

    pub fn fuel_left(&self) -> u64 {
        self.fuel.get() + self.reserve.get()
    }

    /// Starts a new budget, of this fraction of the whole.
    pub fn refuel(&self, fraction: u64) {
        let left = self.fuel_left();
        self.fuel.set(left.min(FUEL / fraction));
        self.reserve.set(left - self.fuel.get());
    }

    /// Pays for going through a term, which must not be too large to.
    pub fn spend(&self, term: &Term) -> Accepted<()> {
        self.fuel.set(self.fuel.get().saturating_sub(term.size().into()));
        if self.is_spent() || term.depth() > MOST_DEPTH || term.size() > MOST_SIZE {
            Err(Refusal::TooLarge)
        } else {
            Ok(())
        }
    }

    pub fn is_spent(&self) -> bool {
        self.fuel.get() == 0
    }

    /// The name of the library's definition that a term applies, or "".
    pub fn built_in(&self, term: &Term) -> &'a str {
        match term.head() {
            Some(&Constant::Global(global)) if self.program.is_built_in(global) => {
                &self.program[global].name
            }
            _ => "",
        }
    }

    pub fn named(&self, name: &str) -> Term {
        Constant::Global(self.program.built_in(name)).into()
    }
}
