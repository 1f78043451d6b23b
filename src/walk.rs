//! The one lazy depth-first walk, which every searching solver runs on.
//!
//! A solver is a root state and a step. The walk yields every visit, not just the solutions, so
//! that node counts, traces and budgets are ordinary iterator adapters over it.

use std::iter::from_fn;

/// What a solver makes of one state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step<Answer, Children> {
    /// No solution lies below this state.
    Fail,
    /// This state is a solution.
    Done(Answer),
    /// Each solution below this state lies below exactly one of these.
    Split(Children),
}

/// One state of the walk, once it has been stepped.
pub(crate) struct Visit<Answer, Note = ()> {
    /// The number of splits above it.
    pub depth: usize,
    /// What became of it. A split gives the number of its children, which are visited next.
    pub step: Step<Answer, usize>,
    /// Whatever else the step had to say.
    pub note: Note,
}

impl<Answer, Note> Visit<Answer, Note> {
    pub fn answer(self) -> Option<Answer> {
        match self.step {
            Step::Done(answer) => Some(answer),
            Step::Fail | Step::Split(_) => None,
        }
    }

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
pub(crate) fn walk<
    State,
    Answer,
    Children: IntoIterator<Item = State, IntoIter: ExactSizeIterator>,
>(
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
pub(crate) fn walk_noting<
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
