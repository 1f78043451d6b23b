//! The one lazy depth-first walk, which every searching solver runs on.
//!
//! A solver is a root state and a step. The walk yields every visit, not just the solutions, so
//! that node counts, traces and budgets are ordinary iterator adapters over it.

use std::iter::from_fn;

/// What a solver makes of one state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step<Answer, Children> {
    /// No solution lies below this state.
    Fail,
    /// This state is a solution.
    Done(Answer),
    /// Each solution below this state lies below exactly one of these.
    Split(Children),
}

/// One state of the walk, once it has been stepped.
pub struct Visit<Answer, Note = ()> {
    /// The number of splits above it.
    pub depth: usize,
    /// What became of it. A split gives the number of its children, which are visited next.
    pub step: Step<Answer, usize>,
    /// Whatever else the step had to say.
    pub note: Note,
}

impl<Answer, Note> Visit<Answer, Note> {
    /// The solution, if this state is one.
    pub fn answer(self) -> Option<Answer> {
        match self.step {
            Step::Done(answer) => Some(answer),
            Step::Fail | Step::Split(_) => None,
        }
    }

    /// The same visit, with `f` applied to its solution.
    pub fn map<Other>(self, f: impl FnOnce(Answer) -> Other) -> Visit<Other, Note> {
        let step = match self.step {
            Step::Fail => Step::Fail,
            Step::Done(answer) => Step::Done(f(answer)),
            Step::Split(children) => Step::Split(children),
        };
        Visit { depth: self.depth, step, note: self.note }
    }
}

/// Visits `root` and all below it, parents before children, stepping a state only on demand.
pub fn walk<State, Answer, Children: IntoIterator<Item = State, IntoIter: ExactSizeIterator>>(
    root: State,
    mut step: impl FnMut(State) -> Step<Answer, Children>,
) -> impl Iterator<Item = Visit<Answer>> {
    walk_noting(
        root,
        #[inline(always)]
        move |state| (step(state), ()),
    )
}

/// [`walk`], for a step that also reports what it did.
///
/// The stack is explicit, so depth costs heap and cannot overflow the call stack.
pub fn walk_noting<
    State,
    Answer,
    Note,
    Children: IntoIterator<Item = State, IntoIter: ExactSizeIterator>,
>(
    root: State,
    mut step: impl FnMut(State) -> (Step<Answer, Children>, Note),
) -> impl Iterator<Item = Visit<Answer, Note>> {
    let mut root = Some(root);
    let mut stack: Vec<Children::IntoIter> = Vec::new();
    // Inlined, so that a caller compiled for other vector instructions takes the walk with it.
    from_fn(
        #[inline(always)]
        move || {
            let state = match root.take() {
                Some(root) => root,
                None => next_child(&mut stack)?,
            };
            let depth = stack.len();
            let (step, note) = step(state);
            let step = match step {
                Step::Fail => Step::Fail,
                Step::Done(answer) => Step::Done(answer),
                Step::Split(children) => {
                    let children = children.into_iter();
                    let count = children.len();
                    stack.push(children);
                    Step::Split(count)
                }
            };
            Some(Visit { depth, step, note })
        },
    )
}

/// The next child of the deepest split that has one left.
#[inline(always)]
fn next_child<Children: Iterator>(stack: &mut Vec<Children>) -> Option<Children::Item> {
    loop {
        match stack.last_mut()?.next() {
            Some(child) => return Some(child),
            None => stack.pop(),
        };
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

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
    fn parents_come_first_and_children_in_order() {
        let visits = walk_noting(1, |n| (heap(n), n)).map(|visit| (visit.note, visit.depth));
        let expected = [(1, 0), (2, 1), (4, 2), (5, 2), (3, 1), (6, 2), (7, 2)];
        assert_eq!(visits.collect_vec(), expected);
    }

    #[test]
    fn a_state_is_stepped_only_on_demand() {
        let step = |n| {
            assert_ne!(n, 3, "walked past the first answer");
            heap(n)
        };
        assert_eq!(walk(1, step).find_map(Visit::answer), Some(5));
    }

    #[test]
    fn depth_does_not_overflow_the_stack() {
        let step = |n: u32| match n {
            0 => Step::Done(()),
            _ => Step::Split([n - 1]),
        };
        assert_eq!(walk(1_000_000, step).last().unwrap().depth, 1_000_000);
    }
}
