//! The derivation in Haskell, and the laws and proofs in `laws/`. Each text may use those above it.

/// The usual functions on lists.
pub const BASICS: &str = include_str!("Basics.hs");
/// The four rungs.
pub const SUDOKU: &str = include_str!("Sudoku.hs");
/// Laws of lists, which know nothing of Sudoku.
pub const LISTS: &str = include_str!("laws/lists.calc");
/// Laws of `choices`, `expand` and the three views.
pub const MATRICES: &str = include_str!("laws/matrices.calc");
/// The calculation from the specification to `stable`.
pub const DERIVATION: &str = include_str!("laws/derivation.calc");
/// More laws of `prune` and `stable`.
pub const PRUNING: &str = include_str!("laws/pruning.calc");
/// Laws of `search`.
pub const SEARCH: &str = include_str!("laws/search.calc");
