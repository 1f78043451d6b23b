//! The walk over boards: prune, then place a candidate or remove it.

use itertools::Either;
use pearl_derivation::grid::{Choices, Digit, Filled, Grid, Matrix};
use pearl_derivation::naive::choices;
use pearl_derivation::walk::{Step, Visit, walk_noting};

use super::blame::Blame;
use super::board::Board;
use super::plan::Candidate;
use super::prune::{Agenda, Failure, Pruning};
use super::restart::{Lineage, Restarts, Turn};
use super::rules::Rules;
use super::sliced::{Hunt, Round};

/// The solutions under the classic rules, lazily.
///
/// Law `groups-search`: the same grids as [`solve_search`](crate::solve_search). It prepares the
/// rules at each call; for many puzzles, or for other rules, use [`Rules::solve`].
pub fn solve_groups(grid: &Grid) -> impl Iterator<Item = Filled> + use<> {
    solutions(&Rules::classic(grid.shape()), &choices(grid))
}

pub fn solutions(rules: &Rules, marks: &Matrix<Choices>) -> impl Iterator<Item = Filled> + use<> {
    let shape = rules.shape();
    let found = nodes(rules, marks.cells().copied().collect()).filter_map(Visit::answer);
    found.map(move |digits| Matrix::from_cells(shape, &digits))
}

/// Each node of the fastest search for these rules, with a solution's digits in reading order.
pub fn nodes(
    rules: &Rules,
    cells: Vec<Choices>,
) -> impl Iterator<Item = Visit<Vec<Digit>>> + use<> {
    let area = cells.len();
    match Hunt::new(rules, &cells) {
        Some(search) => Either::Left(search.flat_map(Round::visits)),
        None => {
            Either::Right(visits(rules, cells).map(move |it| it.map(|board| board.digits(area))))
        }
    }
}

/// The walk from `cells`, which are the choices of each cell of the rules' shape.
///
/// It is [`steered`], lowest option first, until that has failed for long without a solution.
pub fn visits(rules: &Rules, cells: Vec<Choices>) -> impl Iterator<Item = Visit<Board>> + use<> {
    search(rules, cells, Restarts::late(), |_| 0, |_, _| ())
}

/// A walk that restarts early, for a caller to whom any solution is as good as the first. A split
/// tries first an option that `rank` puts lowest.
pub fn restless<Rank: FnMut(Candidate) -> u64>(
    rules: &Rules,
    cells: Vec<Choices>,
    rank: Rank,
) -> impl Iterator<Item = Visit<Board>> + use<Rank> {
    search(rules, cells, Restarts::early(), rank, |_, _| ())
}

/// A walk that restarts as often as it can.
pub fn hasty(rules: &Rules, cells: Vec<Choices>) -> impl Iterator<Item = Visit<Board>> + use<> {
    search(rules, cells, Restarts::hasty(), |_| 0, |_, _| ())
}

/// A walk that never restarts. A split tries first the option that `rank` puts lowest, and `note`
/// sees each node once it is pruned.
///
/// The puzzles of a seed depend on its every node and every call of `rank`, so neither may change.
pub fn steered<Note, Rank, Noting>(
    rules: &Rules,
    cells: Vec<Choices>,
    rank: Rank,
    note: Noting,
) -> impl Iterator<Item = Visit<Board, Note>> + use<Note, Rank, Noting>
where
    Rank: FnMut(Candidate) -> u64,
    Noting: Fn(Branch, &Board) -> Note,
{
    search(rules, cells, Restarts::never(), rank, note)
}

/// The board at the root of the walk, unless the walk fails there.
pub fn settled(rules: &Rules, cells: Vec<Choices>) -> Option<Board> {
    let (mut board, mut agenda) = (Board::full(rules.plan()), Agenda::new(rules));
    let mut pruning = Pruning::new(rules, &mut board, &mut agenda);
    pruning.start(&cells);
    pruning.settle().ok().map(|()| board)
}

/// The choices that are left at the root of the walk. If it fails there, no cell has any.
pub fn pruned(rules: &Rules, marks: &Matrix<Choices>) -> Matrix<Choices> {
    let board = settled(rules, marks.cells().copied().collect());
    board.map_or_else(|| marks.map(|_| Choices::NONE), |board| board.marks(rules.shape()))
}

/// How a node differs from its parent.
#[derive(Clone, Copy)]
pub enum Branch {
    Start,
    Place(Candidate),
    Remove(Candidate),
}

fn search<Note, Rank, Noting>(
    rules: &Rules,
    cells: Vec<Choices>,
    mut restarts: Restarts,
    mut rank: Rank,
    note: Noting,
) -> impl Iterator<Item = Visit<Board, Note>> + use<Note, Rank, Noting>
where
    Rank: FnMut(Candidate) -> u64,
    Noting: Fn(Branch, &Board) -> Note,
{
    let rules = rules.clone();
    let root = Board::full(rules.plan());
    let mut agenda = Agenda::new(&rules);
    let mut blame = Blame::new(root.open.len());
    walk_noting((root, Branch::Start, Lineage::ROOT), move |(mut board, branch, lineage)| {
        let mut pruning = Pruning::new(&rules, &mut board, &mut agenda);
        match (restarts.turn(lineage), branch) {
            (Turn::Abandon, _) => return (Step::Fail, note(branch, &board)),
            (Turn::Retry, _) => {}
            (_, Branch::Start) => pruning.start(&cells),
            (_, Branch::Place(guess)) => pruning.place(guess),
            (Turn::Generalise, Branch::Remove(guess)) => pruning.remove_with_twins(guess),
            (Turn::Proceed, Branch::Remove(guess)) => pruning.remove(guess),
        }
        let settled = pruning.settle();
        let note = note(branch, &board);
        let step = match settled.map(|()| blame.tightest(&board)) {
            Err(failure) => {
                match failure {
                    Failure::Unmet(need) => blame.add(need),
                    Failure::Propagator(number) => {
                        rules.watchers().propagators[number]
                            .cells
                            .iter()
                            .for_each(|&it| blame.add(it));
                    }
                }
                restarts.failed();
                Step::Fail
            }
            Ok(None) => {
                restarts.solved();
                Step::Done(board)
            }
            Ok(Some(need)) => {
                let options = board.options(rules.plan(), need);
                let guess = options.min_by_key(|&option| (rank(option), restarts.tie_break()));
                let guess = guess.expect("it is open");
                let [first, second] = restarts.children(lineage);
                Step::Split([
                    (board.clone(), Branch::Place(guess), first),
                    (board, Branch::Remove(guess), second),
                ])
            }
        };
        (step, note)
    })
}
