//! Equations as values: point-free Haskell that is read, typed, run and rewritten.
//!
//! The idea is the calculator in chapter 12 of Bird's *Thinking Functionally with Haskell*. Read
//! `term.rs` first, and then whichever of `parse`, `infer`, `eval` and `rewrite` you came for.
//! `calculation.rs` checks a theorem with them. `equations` tests laws on random cases.

// Each module uses only those above it.
pub mod mistake;
pub mod primitive;
pub mod types;

pub mod term;

pub mod eval;
pub mod infer;
pub mod rewrite;
pub mod tokens;

pub mod draw;
pub mod theory;

pub mod item;

pub mod calculation;
pub mod parse;

pub mod equations;
pub mod pipeline;
