//! Human techniques, as prunes that say why.
//!
//! A [`Technique`] finds [`Deduction`]s in a [`Position`]. Each keeps every solution, so applying the
//! easiest until there is none is `stable` with a record: [`Position::path`]. The why is a [`Reason`],
//! which [`Position::check`] accepts or rejects without knowing any technique.

// The rules and the marks.
mod clues;
mod layout;
mod marks;
mod position;
mod queries;
mod totals;

// A reason, its checker and its words.
mod check;
mod cited;
mod deduction;
mod reason;
mod sentence;

// The searches that look at a few groups.
mod basics;
mod subsets;
mod uniqueness;

// Those that range over the whole graph of candidates: chains, and then assumptions.
mod graph;
mod sets;

mod chains;
mod links;
mod shapes;

mod forcing;
mod nested;
mod told;
mod trial;

// Their order, and the path.
mod ladder;
mod path;
mod survey;
mod technique;

pub use check::Unjustified;
pub use deduction::Deduction;
pub use path::{Difficulty, Limit};
pub use position::Position;
pub use queries::WhatIf;
pub use reason::{Branch, Candidate, Inference, Link, Need, Owner, Reason};
pub use technique::{Level, ParseTechniqueError, Rating, Technique};
