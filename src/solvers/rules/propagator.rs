use pearl_derivation::grid::{Cell, Choices};

use super::fact::PreparedFact;

/// A prune for a rule over any number of cells: `prune_row`, for a rule of your own.
///
/// For a test `ok` on the digits of some cells, the most that can be pruned leaves
/// `support ok = map nub . transpose . filter ok . cp`. A propagator is any quicker function that
/// keeps at least that, and agrees with `ok` once each cell has one choice.
///
/// A constraint hands them to the solver through [`propagators`](super::Constraint::propagators).
/// `docs/rules.md` shows one.
pub trait Propagator: Send + Sync {
    /// The cells that it watches. The solver calls [`narrow`](Propagator::narrow) at the start, and
    /// then only when one of them has changed.
    fn watched(&self) -> Vec<Cell>;

    /// What is left of the choices of the watched cells, in their order. None comes in empty.
    ///
    /// To say that the rule cannot be kept, leave some cell no choice, or return an empty list. A
    /// digit that it adds is ignored. One pass is enough: it is woken by its own changes too.
    fn narrow(&self, choices: &[Choices]) -> Vec<Choices>;

    /// What messages call it, such as `the 10 cage at r1c1`.
    fn name(&self) -> &str {
        "a rule"
    }

    /// For a clue's own propagators: what lets the engine run them without a copy.
    #[doc(hidden)]
    fn prepared(&self) -> Option<&PreparedFact> {
        None
    }
}
