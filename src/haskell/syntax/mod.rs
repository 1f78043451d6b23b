//! From text to a tree that still has its names and its unresolved operators.

// Each module uses only those above it.
mod escapes;
mod tokens;
pub mod tree;

mod parser;

mod declarations;
mod expressions;
mod signatures;

pub(crate) use escapes::escaped;
pub use parser::Parser;
pub use tokens::{Class, Token, is_operator, tokens, unliterate};
