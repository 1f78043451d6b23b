//! Equations as values: point-free Haskell that is read, typed, run and rewritten.
//!
//! The idea is the calculator in chapter 12 of Bird's *Thinking Functionally with Haskell*. Read
//! `term.rs` first, and then whichever of `parse`, `infer`, `eval` and `rewrite` you came for.
//! `calculation.rs` checks a theorem with them. Nothing here is random: `laws` does the testing.

// Each module uses only those above it.
pub(crate) mod mistake;
pub(crate) mod primitive;
pub(crate) mod types;

pub(crate) mod term;

pub(crate) mod eval;
pub(crate) mod infer;
pub(crate) mod rewrite;
pub(crate) mod tokens;

pub(crate) mod draw;
pub(crate) mod theory;

pub(crate) mod item;

pub(crate) mod calculation;
pub(crate) mod parse;

pub(crate) mod pipeline;
