//! What a solver does, as a lazy list of frames. It watches the solvers' own steps on their own walk.

use std::iter::{from_fn, once};
use std::rc::Rc;

use pearl_derivation::grid::{Cell, Choices, Digit, Filled, Marks, View, boxs, cols, rows};
use pearl_derivation::list::{passes, stable};
use pearl_derivation::pruned::{prune, prune_by};
use pearl_derivation::search;
use pearl_derivation::search_with::decide_with;
use pearl_derivation::walk::{Step, Visit, walk_noting};

use super::causes::{Because, Replayer};
use super::dead_end::{DeadEnd, dead_ends};
use super::ending::Ending;
use super::rung::Shared;
use super::solver::{solutions_among, tested_grids};
use crate::budget::{Budget, GaveUp};
use crate::engine::Rules;
use crate::engine::{self, Branch};
use crate::solve::{Solver, Unsupported};

/// The views of one pass, in the order that `prune` takes them.
const VIEWS: [(&str, View<Choices>); 3] = [("rows", rows), ("cols", cols), ("boxs", boxs)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The matrix that it all starts from.
    Choices,
    /// One view of a pass of `prune`. Passes count from 1 at each node.
    PruneBy {
        pass: usize,
        view: &'static str,
    },
    /// A whole pass of a prune that is not ours.
    Pass(usize),
    /// One more pass would change nothing.
    Stable,
    /// A child of a split, in which this cell holds this digit.
    Guess(Cell, Digit),
    /// A child of a split, in which it does not.
    Exclude(Cell, Digit),
    /// What the prune of `groups` removes for one reason.
    Because(Because),
    /// That prune ends, because it fails or because no reason removes any more.
    Settled {
        fails: bool,
    },
    /// With what is wrong, if that can be pointed at.
    Blocked(Vec<DeadEnd>),
    /// The node splits into this many, at this cell.
    Split(usize, Option<Cell>),
    Solution,
    /// `filter complete . expand` has tested every grid.
    Exhausted,
    GaveUp(GaveUp),
    /// The last frame of a trace that has been [`closed`](super::ending::closed).
    End(Ending),
}

#[derive(Clone, Debug)]
pub struct Frame {
    /// The node of the search that it belongs to, numbered from 0 in the order of the walk.
    pub node: usize,
    pub depth: usize,
    /// The node that the search has had to go back to, to come here.
    pub back_to: Option<usize>,
    pub event: Event,
    pub before: Marks,
    pub after: Marks,
}

pub(crate) type Frames = Box<dyn Iterator<Item = Frame>>;

/// An event, and the matrix after it.
type Moment = (Event, Marks);

/// The rungs that have a matrix to show at each step.
pub const TRACED: [Solver; 5] =
    [Solver::Naive, Solver::Prune, Solver::Stable, Solver::Search, Solver::Groups];

/// The rung to trace if none is named: Bird's own, where it can take the rules.
pub fn usual_solver(rules: &Rules) -> Solver {
    if rules.is_classic() { Solver::Search } else { Solver::Groups }
}

/// The frames of `solver` on `marks`. The budget is for the grids of an enumerating rung; the frames
/// of a search are bounded by taking only so many.
pub fn trace(
    solver: Solver,
    rules: &Rules,
    marks: &Marks,
    budget: Budget,
) -> Result<Frames, Unsupported> {
    solver.accepts(rules)?;
    let pruning: Vec<Moment> = match solver {
        Solver::Naive => vec![],
        Solver::Prune => pass(1, marks),
        Solver::Stable => to_stable(marks),
        Solver::Search => {
            return Ok(frames(rules, marks, search_nodes(marks, search::step, to_stable)));
        }
        Solver::Groups => return Ok(frames(rules, marks, groups_nodes(rules, marks))),
        _ => return Err(Unsupported::Trace(solver)),
    };
    Ok(enumeration(marks, pruning, solver.leaves(rules, marks), budget))
}

/// The frames of a rung that prunes `marks` to `pruned` in one go, and expands that.
pub(super) fn expanding(pruned: Marks, marks: &Marks, budget: Budget) -> Frames {
    enumeration(marks, vec![(Event::Pass(1), pruned.clone())], pruned, budget)
}

/// The frames of `search_with`.
pub(super) fn searching(
    prune: Shared<Marks>,
    choose: Shared<Option<Cell>>,
    marks: &Marks,
) -> Frames {
    let watched = prune.clone();
    let step = move |marks| decide_with(&*choose, &stable(&*prune, marks));
    let pruning = move |marks: &Marks| {
        let all: Vec<Marks> = passes(&*watched, marks.clone()).collect();
        let last = (Event::Stable, all[all.len() - 1].clone());
        (1..).map(Event::Pass).zip(all.into_iter().skip(1)).chain([last]).collect()
    };
    frames(&Rules::classic(marks.shape()), marks, search_nodes(marks, step, pruning))
}

fn enumeration(marks: &Marks, pruning: Vec<Moment>, left: Marks, budget: Budget) -> Frames {
    let found = solutions_among(tested_grids(left.clone()), left.shape(), budget);
    let moments = once((Event::Choices, marks.clone())).chain(pruning).chain(tested(left, found));
    Box::new(linked(0, 0, None, marks.clone(), moments))
}

fn pass(pass: usize, marks: &Marks) -> Vec<Moment> {
    let by_view = |marks: &mut Marks, (name, view)| {
        *marks = prune_by(view, marks);
        Some((Event::PruneBy { pass, view: name }, marks.clone()))
    };
    VIEWS.into_iter().scan(marks.clone(), by_view).collect()
}

fn to_stable(marks: &Marks) -> Vec<Moment> {
    let all: Vec<Marks> = passes(prune, marks.clone()).collect();
    let (last, changing) = all.split_last().expect("the passes start with the matrix");
    let each = (1..).zip(changing).flat_map(|(number, marks)| pass(number, marks));
    each.chain([(Event::Stable, last.clone())]).collect()
}

fn tested(
    left: Marks,
    mut found: impl Iterator<Item = Result<Filled, GaveUp>>,
) -> impl Iterator<Item = Moment> {
    let mut ended = false;
    from_fn(move || {
        let moment = match found.next() {
            _ if ended => return None,
            Some(Ok(grid)) => return Some((Event::Solution, grid.map(|&d| Choices::only(d)))),
            Some(Err(gave_up)) => (Event::GaveUp(gave_up), left.clone()),
            None => (Event::Exhausted, left.clone()),
        };
        ended = true;
        Some(moment)
    })
}

/// How a node came from its parent's pruned matrix, and what pruning it then did.
type Story = Box<dyn FnOnce(&Marks) -> Vec<Moment>>;

type Nodes = Box<dyn Iterator<Item = Visit<(), Story>>>;

fn search_nodes(
    marks: &Marks,
    step: impl Fn(Marks) -> Step<Filled, Vec<Marks>> + 'static,
    pruning: impl Fn(&Marks) -> Vec<Moment> + 'static,
) -> Nodes {
    let visits = walk_noting(marks.clone(), move |marks| (step(marks.clone()), marks));
    Box::new(visits.map(move |visit| {
        let Visit { depth, step, note: marks } = visit.map(drop);
        let pruning = pruning(&marks);
        let story = move |parent: &Marks| {
            // A child differs from its parent in the one cell that was split, and the root in none.
            let split = marks.shape().cells().find(|&cell| parent[cell] != marks[cell]);
            let guess = split.and_then(|cell| Some(Event::Guess(cell, marks[cell].single()?)));
            once((guess.unwrap_or(Event::Choices), marks)).chain(pruning).collect()
        };
        Visit { depth, step, note: Box::new(story) as Story }
    }))
}

fn groups_nodes(rules: &Rules, marks: &Marks) -> Nodes {
    let (shape, cells) = (marks.shape(), marks.cells().copied().collect());
    let note = move |made: Branch, board: &engine::Board| (made, board.marks(shape));
    let (visits, replayer) =
        (engine::steered(rules, cells, |_| 0, note), Rc::new(Replayer::new(rules)));
    Box::new(visits.map(move |visit| {
        let Visit { depth, step, note: (made, pruned) } = visit.map(drop);
        let (replayer, fails) = (replayer.clone(), matches!(step, Step::Fail));
        let story = move |parent: &Marks| {
            let first = moved(made, parent);
            let reasons = replayer.replayed(&first.1, &pruned, fails).into_iter();
            let reasons = reasons.map(|(because, after)| (Event::Because(because), after));
            let told: Vec<Moment> = once(first).chain(reasons).collect();
            let last = told[told.len() - 1].1.clone();
            told.into_iter().chain([(Event::Settled { fails }, last)]).collect()
        };
        Visit { depth, step, note: Box::new(story) as Story }
    }))
}

fn moved(made: Branch, parent: &Marks) -> Moment {
    let (Branch::Place(candidate) | Branch::Remove(candidate)) = made else {
        return (Event::Choices, parent.clone());
    };
    let (cell, digit) = (parent.shape().cell(candidate.cell()), candidate.digit());
    match made {
        Branch::Place(_) => (Event::Guess(cell, digit), parent.update(cell, Choices::only(digit))),
        _ => {
            (Event::Exclude(cell, digit), parent.update(cell, parent[cell] - Choices::only(digit)))
        }
    }
}

/// Tells each node's story, keeping the nodes on the path down to it with their pruned matrices.
fn frames(rules: &Rules, root: &Marks, nodes: Nodes) -> Frames {
    let rules = rules.clone();
    let tell = move |path: &mut Vec<(usize, Marks)>, (node, visit): (usize, Visit<(), Story>)| {
        let is_return = path.len() > visit.depth + 1;
        path.truncate(visit.depth + 1);
        let (above, parent) = path[visit.depth].clone();
        let moments = (visit.note)(&parent);
        let pruned = moments.last()?.1.clone();
        path.push((node, pruned.clone()));
        let verdict = match visit.step {
            Step::Fail => Event::Blocked(dead_ends(&rules, &pruned)),
            Step::Done(()) => Event::Solution,
            Step::Split(children) => Event::Split(children, None),
        };
        let moments = moments.into_iter().chain([(verdict, pruned)]);
        Some(linked(node, visit.depth, is_return.then_some(above), parent, moments))
    };
    let mut all = nodes.enumerate().scan(vec![(0, root.clone())], tell).flatten().peekable();
    // A walk does not say where it splits, but its next node shows it.
    Box::new(from_fn(move || {
        let mut frame = all.next()?;
        if let Event::Split(_, at) = &mut frame.event
            && let Some(Event::Guess(cell, _)) = all.peek().map(|next| &next.event)
        {
            *at = Some(*cell);
        }
        Some(frame)
    }))
}

/// Gives each moment the matrix that came before it.
fn linked(
    node: usize,
    depth: usize,
    mut back_to: Option<usize>,
    first: Marks,
    moments: impl Iterator<Item = Moment>,
) -> impl Iterator<Item = Frame> {
    moments.scan(first, move |current, (event, after)| {
        let before = current.clone();
        // Each solution of an enumeration is picked from the same matrix.
        if event != Event::Solution {
            *current = after.clone();
        }
        Some(Frame { node, depth, back_to: back_to.take(), event, before, after })
    })
}
