//! The Haskell of a first course: read, typed and run within a budget.
//!
//! A text goes through `syntax` to a tree, and through `program` to typed definitions. `machine`
//! compiles those and runs them by need. `docs/haskell.md` says what the language has.

// Each module uses only those above it.
pub mod mistake;

pub mod syntax;

pub mod types;

pub mod data;
pub mod program;

pub mod machine;

pub use num_bigint::BigInt;
