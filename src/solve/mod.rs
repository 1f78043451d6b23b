//! The ladder as a whole: its rungs as values, and rungs of your own.

mod own;

pub use own::{search_nodes, search_with};
