//! Human techniques, as prunes that say why.
//!
//! A [`Technique`] finds [`Deduction`]s in a [`Position`]. Each keeps every solution, so applying the
//! easiest until there is none is `stable` with a record: [`Position::path`]. The why is a [`Reason`],
//! which [`Position::check`] accepts or rejects without knowing any technique.
//!
//! | Word | Meaning |
//! |---|---|
//! | candidate | a digit in a cell |
//! | conflict | two candidates that cannot both be true |
//! | need | a cell, or a digit in a group that has a cell for every digit |
//! | option | a candidate that would meet a need; exactly one of a need's options is true |
//!
//! Start at `reason.rs`, then read `basics.rs`, `ladder.rs` and `path.rs`.

// Each module uses only those in the paragraphs above it, and its own paragraph in one direction.
mod bitset;
mod lists;
mod reason;
mod technique;

// The rules and the marks.
mod clues;
mod pencil_marks;
mod position;
mod rule_of_45;
mod tables;

// The checker of a reason, and its words.
mod check;
mod citations;
mod deduction;
mod notation;
mod sentence;

// The searches that look at a few groups.
mod basics;
mod found;
mod meter;
mod subsets;
mod uniqueness;

// The searches for chains, in the graph of all the candidates.
mod chains;
mod graph;
mod links;
mod named_chains;

// The searches that make assumptions.
mod forcing;
mod nested;
mod proof;
mod splitting;
mod trial;

// The order of the searches, and the path of steps.
mod cache;
mod extra_rating;
mod ladder;
mod path;
mod queries;

pub use check::Unjustified;
pub use deduction::Deduction;
pub use path::{Difficulty, Limit};
pub use position::Position;
pub use queries::WhatIf;
pub use reason::{Branch, Candidate, Inference, Link, Need, Owner, Reason};
pub use technique::{Level, ParseTechniqueError, Rating, Technique};
