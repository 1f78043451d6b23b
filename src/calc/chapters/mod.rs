//! The laws that `pearl laws` checks with this crate.

pub mod bird;
pub mod haskell;
pub mod kernel;

use pearl_haskell::program::library;
use pearl_haskell::syntax::tokens;

use crate::claims::{Claim, claim};

/// One of our own statements.
fn stated(statement: &str) -> Claim {
    claim(&tokens(statement), statement, library())
        .unwrap_or_else(|it| panic!("{}", it.told(statement)))
}
