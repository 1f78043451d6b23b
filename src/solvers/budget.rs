//! Bounding a walk.

use std::iter::from_fn;

use pearl_derivation::walk::Visit;

/// How many grids or nodes a solver may visit.
///
/// Taking `n` solutions does not bound time, since the next one may be far off. A budget does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(u64);

impl Budget {
    /// No bound.
    pub const UNLIMITED: Budget = Budget(u64::MAX);

    /// At most this many visits.
    pub const fn visits(visits: u64) -> Budget {
        Budget(visits)
    }

    /// The number of visits that it allows.
    #[doc(hidden)]
    pub fn most(self) -> u64 {
        self.0
    }

    /// The answers among `visits`, then [`GaveUp`] if there were more visits than the budget allows.
    #[doc(hidden)]
    pub fn spend<Answer>(
        self,
        mut visits: impl Iterator<Item = Visit<Answer>>,
    ) -> impl Iterator<Item = Result<Answer, GaveUp>> {
        let (mut visited, mut gave_up) = (0, false);
        from_fn(move || {
            while !gave_up {
                let visit = visits.next()?;
                if visited == self.0 {
                    gave_up = true;
                    return Some(Err(GaveUp { visited }));
                }
                visited += 1;
                if let Some(answer) = visit.answer() {
                    return Some(Ok(answer));
                }
            }
            None
        })
    }
}

/// The budget ran out. This says nothing about whether there are more solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("gave up after {visited} visits")]
#[non_exhaustive]
pub struct GaveUp {
    /// The grids or nodes visited.
    pub visited: u64,
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use pearl_derivation::walk::{Step, walk};

    use super::*;

    /// A binary tree numbered like a heap, whose odd leaves are answers.
    fn heap(n: u32) -> Step<u32, [u32; 2]> {
        match n {
            ..4 => Step::Split([2 * n, 2 * n + 1]),
            _ if n % 2 == 1 => Step::Done(n),
            _ => Step::Fail,
        }
    }

    #[test]
    fn a_budget_gives_up_only_if_a_visit_is_left() {
        let spend = |n| Budget::visits(n).spend(walk(1, heap));
        assert_eq!(spend(7).collect_vec(), [Ok(5), Ok(7)]);
        assert_eq!(spend(6).collect_vec(), [Ok(5), Err(GaveUp { visited: 6 })]);
        assert_eq!(spend(0).collect_vec(), [Err(GaveUp { visited: 0 })]);
    }
}
