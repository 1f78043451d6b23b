//! The tests from outside the crate, as one program, since each program is linked by itself.
//!
//! `cargo test --test suite laws::` runs one file of them.

#[cfg(feature = "cli")]
mod common;

mod browser;
mod cases;
mod clues;
mod compare;
mod cover;
mod cover_commands;
mod derivation;
mod drawings;
mod equations;
mod exhaustive;
mod explain;
mod ghc;
mod haskell;
mod lanes;
mod laws;
mod own;
mod proofs;
mod reading;
mod rules;
mod setters;
mod sheets;
mod solve;
mod study;
mod techniques;
mod variants;
