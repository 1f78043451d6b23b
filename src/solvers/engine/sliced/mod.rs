//! `groups` for setters' clues: the same prune, on 512 boards of one search at a time.
//!
//! A clue prunes by "and" and "or" alone, and so does a need. So let each candidate be a *slice*,
//! with a bit for each of 512 boards, its *lanes*. One instruction then does the same step on all
//! of them, with no branch to mispredict. That is bit slicing, and it makes even an exact prune
//! cheap. The answers, and their order, are the same whatever vector instructions the processor
//! has.
//!
//! `network` numbers the candidates that are open at the root, and `propagator` ties each clue's
//! diagram to those numbers. `search` keeps a `stack` of open boards, and works in rounds: it takes
//! the top 512, has `sweep` prune them once, splits each where `split` says, and puts the children
//! back.
//!
//! A long search stops now and then for *inprocessing*, as a SAT solver does. `derive` finds
//! equations that follow from the rules, `strengthen` keeps those that prune most, and `probe`
//! drops the root's candidates that fail at once. `settings` says when.
//!
//! `hybrid` runs the plain search first, which is quicker on an easy puzzle. On a large grid it
//! lends that search the derived `equations`. `candidates` turns the
//! search to finding the digits that occur in some solution.

// Each module uses only those in the paragraphs above it.
mod derive;
mod slice;
mod weights;

mod equations;
mod network;
mod settings;

mod propagator;
mod split;
mod stack;

mod sweep;

mod probe;
mod strengthen;

mod search;

mod candidates;
mod hybrid;

pub use derive::derived_equations;
pub(crate) use equations::with_derived_equations;
pub use hybrid::{FailureBudget, HybridSearch};
pub use search::{Round, SlicedSearch};
pub use settings::Settings;
