//! Rung 5: `search` for any rules, with a stronger prune and a better split.
//!
//! Bird's rungs know one kind of *need*: a cell needs a digit. A group with a cell for every digit
//! gives a second kind: a digit needs a place in it. Either way a need is a small set of candidates,
//! its *options*, of which exactly one is true. This rung treats all needs alike.

mod blame;
mod board;
mod plan;
mod prune;
mod rules;

pub use rules::{Rules, RulesError};

pub(crate) use board::Board;
pub(crate) use plan::{Candidate, Need, Plan};

use self::blame::Blame;
use self::prune::{Agenda, Pruning, Unmet};
use crate::derivation::naive::choices;
use crate::grid::{Choices, Filled, Grid, Matrix};
use crate::walk::{Step, Visit, walk_noting};

/// The solutions under the classic rules, lazily.
///
/// Law `groups-search`: the same grids as [`solve_search`](crate::solve_search). It prepares the
/// rules at each call; for many puzzles, or for other rules, use [`Rules::solve`].
pub fn solve_groups(grid: &Grid) -> impl Iterator<Item = Filled> + use<> {
    solutions(&Rules::classic(grid.shape()), &choices(grid))
}

pub(crate) fn solutions(
    rules: &Rules,
    marks: &Matrix<Choices>,
) -> impl Iterator<Item = Filled> + use<> {
    let shape = rules.shape();
    let boards = visits(rules, marks.cells().copied().collect()).filter_map(Visit::answer);
    boards.map(move |board| board.filled(shape))
}

/// The walk from `cells`, which are the choices of each cell of the rules' shape.
pub(crate) fn visits(
    rules: &Rules,
    cells: Vec<Choices>,
) -> impl Iterator<Item = Visit<Board>> + use<> {
    steered(rules, cells, |_| 0, |_, _| ())
}

/// The choices that are left at the root of the walk. If it fails there, no cell has any.
pub(crate) fn pruned(rules: &Rules, marks: &Matrix<Choices>) -> Matrix<Choices> {
    let board = settled(rules, marks.cells().copied().collect());
    board.map_or_else(|| marks.map(|_| Choices::NONE), |board| board.marks(rules.shape()))
}

/// What the prune makes of `board`, which it has already settled, once `candidate` is placed. `Err` is
/// the board as it stood when a need went unmet.
pub(crate) fn supposing(
    rules: &Rules,
    board: &Board,
    candidate: Candidate,
) -> Result<Board, Board> {
    let (mut board, mut agenda) = (board.clone(), Agenda::new(rules.plan()));
    if !board.holds(candidate) {
        return Err(board);
    }
    let mut pruning = Pruning::new(rules.plan(), &mut board, &mut agenda);
    pruning.place(candidate);
    if pruning.settle(rules.unlisted()).is_ok() { Ok(board) } else { Err(board) }
}

/// The board at the root of the walk, unless the walk fails there.
pub(crate) fn settled(rules: &Rules, cells: Vec<Choices>) -> Option<Board> {
    let root = steered(rules, cells, |_| 0, |_, board| board.clone()).next()?;
    (!matches!(root.step, Step::Fail)).then_some(root.note)
}

/// How a node differs from its parent.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    Start,
    Place(Candidate),
    Remove(Candidate),
}

/// [`visits`], where a split tries first the option that `rank` puts lowest, and `note` sees each
/// node once it is pruned.
pub(crate) fn steered<Note, Rank, Noting>(
    rules: &Rules,
    cells: Vec<Choices>,
    mut rank: Rank,
    note: Noting,
) -> impl Iterator<Item = Visit<Board, Note>> + use<Note, Rank, Noting>
where
    Rank: FnMut(Candidate) -> u64,
    Noting: Fn(Move, &Board) -> Note,
{
    let rules = rules.clone();
    let root = Board::full(rules.plan());
    let mut agenda = Agenda::new(rules.plan());
    let mut blame = Blame::new(root.open.len());
    walk_noting((root, Move::Start), move |(mut board, made)| {
        let plan = rules.plan();
        let mut pruning = Pruning::new(plan, &mut board, &mut agenda);
        match made {
            Move::Start => pruning.start(&cells),
            Move::Place(candidate) => pruning.place(candidate),
            Move::Remove(candidate) => pruning.remove(candidate),
        }
        let settled = pruning.settle(rules.unlisted());
        let note = note(made, &board);
        let step = match settled.map(|()| blame.tightest(&board)) {
            Err(Unmet(need)) => {
                blame.add(need);
                Step::Fail
            }
            Ok(None) => Step::Done(board),
            Ok(Some(need)) => {
                let options = board.options(plan, need);
                let guess = options.min_by_key(|&option| rank(option)).expect("it is open");
                Step::Split([(board.clone(), Move::Place(guess)), (board, Move::Remove(guess))])
            }
        };
        (step, note)
    })
}
