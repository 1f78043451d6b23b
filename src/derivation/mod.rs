//! Bird's derivation. Read `naive.rs`, `pruned.rs` and `search.rs` in that order, each from top to
//! bottom. They have no loops and no mutation, and nothing in them bends for speed. Their laws, and the
//! calculation that leads from each to the next, are the texts in `laws/`, which `pearl laws` checks.

pub(crate) mod naive;
pub(crate) mod pruned;
pub(crate) mod search;
