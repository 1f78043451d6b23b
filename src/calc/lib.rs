//! Laws as values: read from a text, tested on random cases, and proved.
//!
//! The idea is the calculator in chapter 12 of Bird's *Thinking Functionally with Haskell*. Only
//! `kernel` is trusted, so read that first. `checking` is where a text comes in, and `pipeline` runs an
//! expression on puzzles.

// Each module uses only those above it.
pub mod draw;
mod kernel;
mod literals;

mod claims;
mod printing;

mod testing;
mod theory;

mod prover;

pub mod built_in;

pub mod checking;

pub mod chapters;
#[cfg(test)]
mod lean;
pub mod pipeline;
pub mod sheet;

pub use testing::Witness;
