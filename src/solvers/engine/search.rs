//! The plain search: prune a board, and then place a candidate or remove it.

use pearl_derivation::grid::{Choices, Matrix};
use pearl_derivation::walk::{Step, Visit, walk_noting};

use super::blame::Blame;
use super::board::Board;
use super::candidate::Candidate;
use super::prune::{Agenda, Failure, Pruning};
use super::restart::{Action, Ancestry, RestartPolicy, Restarts};
use super::rules::Rules;

/// How a node differs from its parent.
#[derive(Clone, Copy)]
pub enum Decision {
    Start,
    Place(Candidate),
    Remove(Candidate),
}

/// The walk from `cells`, which are the choices of each cell of the rules' shape.
///
/// It tries the lowest option first, until that has failed for long without a solution.
pub fn visits(rules: &Rules, cells: Vec<Choices>) -> impl Iterator<Item = Visit<Board>> + use<> {
    visits_with(rules, cells, RestartPolicy::LATE, |_| 0, |_, _| ())
}

/// [`visits_with`] early restarts, for a caller to whom any solution is as good as the first.
pub fn visits_with_early_restarts<Rank: FnMut(Candidate) -> u64>(
    rules: &Rules,
    cells: Vec<Choices>,
    rank: Rank,
) -> impl Iterator<Item = Visit<Board>> + use<Rank> {
    visits_with(rules, cells, RestartPolicy::EARLY, rank, |_, _| ())
}

/// [`visits_with`] no restarts, so that the nodes make one tree and `rank` alone orders the options.
pub fn visits_without_restarts<Note, Rank, Noting>(
    rules: &Rules,
    cells: Vec<Choices>,
    rank: Rank,
    note: Noting,
) -> impl Iterator<Item = Visit<Board, Note>> + use<Note, Rank, Noting>
where
    Rank: FnMut(Candidate) -> u64,
    Noting: Fn(Decision, &Board) -> Note,
{
    visits_with(rules, cells, RestartPolicy::NEVER, rank, note)
}

/// The walk from `cells`. A split tries first an option that `rank` puts lowest, and `note` sees
/// each node once it is pruned.
pub fn visits_with<Note, Rank, Noting>(
    rules: &Rules,
    cells: Vec<Choices>,
    policy: RestartPolicy,
    mut rank: Rank,
    note: Noting,
) -> impl Iterator<Item = Visit<Board, Note>> + use<Note, Rank, Noting>
where
    Rank: FnMut(Candidate) -> u64,
    Noting: Fn(Decision, &Board) -> Note,
{
    let mut search = PlainSearch::new(rules, cells, policy);
    let board = Board::full(rules.plan());
    walk_noting(
        Node { board, branch: Decision::Start, ancestry: Ancestry::ROOT },
        move |mut node| {
            let is_alive = search.prune(&mut node);
            let note = note(node.branch, &node.board);
            (if is_alive { search.split(node, &mut rank) } else { Step::Fail }, note)
        },
    )
}

/// The board at the root of the walk, unless the walk fails there.
pub fn settled(rules: &Rules, cells: Vec<Choices>) -> Option<Board> {
    let (mut board, mut agenda) = (Board::full(rules.plan()), Agenda::new(rules));
    let mut pruning = Pruning::new(rules, &mut board, &mut agenda);
    pruning.start(&cells);
    pruning.settle().ok()?;
    Some(board)
}

/// The choices that are left at the root of the walk. If it fails there, no cell has any.
pub fn pruned(rules: &Rules, marks: &Matrix<Choices>) -> Matrix<Choices> {
    match settled(rules, marks.cells().copied().collect()) {
        Some(board) => board.marks(rules.shape()),
        None => marks.map(|_| Choices::NONE),
    }
}

/// The parent's board, and the branch that is yet to be taken on it.
struct Node {
    board: Board,
    branch: Decision,
    ancestry: Ancestry,
}

/// What the walk carries from one node to the next.
struct PlainSearch {
    rules: Rules,
    /// The choices at the root.
    cells: Vec<Choices>,
    agenda: Agenda,
    blame: Blame,
    restarts: Restarts,
}

impl PlainSearch {
    fn new(rules: &Rules, cells: Vec<Choices>, policy: RestartPolicy) -> PlainSearch {
        PlainSearch {
            rules: rules.clone(),
            cells,
            agenda: Agenda::new(rules),
            blame: Blame::new(rules.plan().all_open.len()),
            restarts: Restarts::new(policy),
        }
    }

    /// Takes the node's branch, and prunes its board. False if that fails, or a restart skips it.
    fn prune(&mut self, node: &mut Node) -> bool {
        let mut pruning = Pruning::new(&self.rules, &mut node.board, &mut self.agenda);
        match (self.restarts.action(node.ancestry), node.branch) {
            (Action::Skip, _) => return false,
            (Action::SplitAgain, _) => {}
            (_, Decision::Start) => pruning.start(&self.cells),
            (_, Decision::Place(guess)) => pruning.place(guess),
            (Action::Proceed, Decision::Remove(guess)) => pruning.remove(guess),
            (Action::BreakSymmetry, Decision::Remove(guess)) => pruning.remove_symmetric(guess),
        }
        match pruning.settle() {
            Ok(()) => return true,
            Err(Failure::Unmet(need)) => self.blame.add(need),
            Err(Failure::Propagator(number)) => {
                for &cell in &self.rules.watchers().propagators[number].cells {
                    self.blame.add(cell);
                }
            }
        }
        self.restarts.count_failure();
        false
    }

    /// Guesses an option on a pruned board. If no need is open, the board is a solution.
    fn split(
        &mut self,
        Node { board, ancestry, .. }: Node,
        rank: &mut dyn FnMut(Candidate) -> u64,
    ) -> Step<Board, [Node; 2]> {
        let Some(need) = self.blame.tightest(&board) else {
            self.restarts.count_solution();
            return Step::Done(board);
        };
        let options = board.options(self.rules.plan(), need);
        let guess = options.min_by_key(|&option| (rank(option), self.restarts.tie_break()));
        let guess = guess.expect("an open need has options");
        let [first, second] = self.restarts.children(ancestry);
        Step::Split([
            Node { board: board.clone(), branch: Decision::Place(guess), ancestry: first },
            Node { board, branch: Decision::Remove(guess), ancestry: second },
        ])
    }
}
