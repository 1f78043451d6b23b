//! The search, in rounds: sweep the top boards of the stack once, and put back what is left of them.
//!
//! After its sweep a board has failed, is solved, goes back for another sweep, or is split in two. A
//! *node* is a board that failed, was solved or was split.

use std::iter::repeat_with;
use std::sync::Arc;

use fearless_simd::dispatch;
use pearl_derivation::grid::{Choices, Digit};
use pearl_derivation::walk::{Step, Visit};

use super::network::Network;
use super::probe::probed;
use super::propagator::SlicedPropagator;
use super::settings::Settings;
use super::slice::LANES;
use super::split::Splitter;
use super::stack::{BoardStack, History, holds, remove_if, size};
use super::strengthen::{add_equations, enlarge_line_diagrams};
use super::sweep::SlicedBoards;
use crate::engine::rules::Rules;
use crate::engine::search::settled;
use crate::random::Random;

/// On a larger grid a dive is so deep that the boards that wait would take gigabytes.
const LONGEST_SIDE: usize = 16;

/// The most moves for the diagram of a clue. A sweep has no rougher prune to use in its place.
const MOST_MOVES: usize = 1 << 21;

/// The search probes and restarts only up to this busy round, which allows the first three
/// inprocessings. A later restart would throw away too much, and threads have to wait for the last.
const LAST_RESTART: u64 = 256;

/// It does not restart once it has found more solutions than this, since it has to remember them
/// all.
const MOST_REMEMBERED: usize = 32;

/// The most times that the root is probed in a row. Each time costs about as much as eight rounds.
const MOST_PROBES: u64 = 8;

/// A board is split once a sweep takes no more than this many candidates from it. Waiting for a
/// fixed point would cost more sweeps than it saves nodes.
const NEARLY_STABLE: u32 = 8;

/// What one round came to.
pub struct Round {
    /// The boards that it finished with: those that failed, were split, or were solved.
    pub nodes: usize,
    pub solutions: Vec<Vec<Digit>>,
}

impl Round {
    /// A visit for each node. The stack keeps no tree, so they have no depth and none is a split.
    pub fn visits(self) -> impl Iterator<Item = Visit<Vec<Digit>>> {
        let others = repeat_with(|| Step::Fail).take(self.nodes - self.solutions.len());
        let steps = others.chain(self.solutions.into_iter().map(Step::Done));
        steps.map(|step| Visit { depth: 0, step, note: () })
    }
}

/// An iterator over rounds.
pub struct SlicedSearch {
    pub(super) settings: Settings,
    pub(super) network: Arc<Network>,
    /// One for each fact of the clues, and then one for each derived equation.
    propagators: Vec<Arc<SlicedPropagator>>,
    /// A board that holds every solution.
    pub(super) root: Vec<u64>,
    pub(super) stack: BoardStack,
    boards: SlicedBoards,
    splitter: Splitter,
    /// Of the boards that have been split since the last inprocessing.
    sample: Sample,
    /// Whether it might yet go back to the root.
    pub(super) may_restart: bool,
    /// The solutions that it could come to a second time, and must not give twice.
    found: Vec<Vec<Digit>>,
    busy_rounds: u64,
    /// The number of busy rounds that brings the next inprocessing.
    next_inprocessing: u64,
    /// The rounds since the last solution, or since it last turned to its oldest boards.
    stalled_rounds: u64,
    stall_limit: u64,
}

impl SlicedSearch {
    /// Whether the rules have clues, and nothing that is beyond a sweep or too large for one. A
    /// propagator or a constraint of the user's own can only be run on one board at a time.
    pub fn takes(rules: &Rules) -> bool {
        let side = rules.shape().side();
        let Some(facts) = rules.watchers().facts() else { return false };
        side <= LONGEST_SIDE
            && rules.plan().all_open.len() <= u16::MAX.into()
            && !rules.clues().is_empty()
            && facts.iter().all(|fact| fact.size_at_most(side) <= MOST_MOVES)
    }

    /// For rules that it [`takes`](SlicedSearch::takes). It passes over the solutions already
    /// `found`.
    pub fn new(rules: &Rules, cells: &[Choices], found: Vec<Vec<Digit>>) -> SlicedSearch {
        SlicedSearch { found, ..SlicedSearch::with_settings(rules, cells, Settings::default()) }
    }

    /// A search for all the solutions, with these thresholds.
    pub fn with_settings(rules: &Rules, cells: &[Choices], settings: Settings) -> SlicedSearch {
        let network = Network::new(rules, settled(rules, cells.to_vec()));
        let mut propagators = Vec::new();
        for fact in rules.watchers().facts().unwrap_or_default() {
            propagators.push(Arc::new(SlicedPropagator::for_fact(&network, fact)));
        }
        let mut search = SlicedSearch::without_boards(Arc::new(network), propagators, settings);
        search.start_from_root();
        search
    }

    fn without_boards(
        network: Arc<Network>,
        propagators: Vec<Arc<SlicedPropagator>>,
        settings: Settings,
    ) -> SlicedSearch {
        SlicedSearch {
            settings,
            propagators,
            root: network.root_board(),
            stack: BoardStack::new(network.words()),
            boards: SlicedBoards::new(&network),
            splitter: Splitter::new(&network),
            sample: Sample::new(network.words()),
            may_restart: true,
            found: Vec::new(),
            busy_rounds: 0,
            next_inprocessing: settings.first_inprocessing,
            stalled_rounds: 0,
            stall_limit: settings.stall_limit,
            network,
        }
    }

    fn start_from_root(&mut self) {
        self.stack.truncate(0);
        self.stack.push(&self.root, History::NONE);
    }

    /// Gives away every other board that waits, if both halves can fill the lanes. A search that may
    /// restart keeps them all, since it would come to the other's solutions again.
    pub fn share(&mut self) -> Option<SlicedSearch> {
        if self.may_restart || self.stack.len() < 2 * LANES {
            return None;
        }
        let (network, propagators) = (self.network.clone(), self.propagators.clone());
        let other = SlicedSearch {
            root: self.root.clone(),
            stack: self.stack.filtered(&|index, _| index % 2 == 1),
            splitter: self.splitter.clone(),
            may_restart: false,
            found: self.found.clone(),
            busy_rounds: self.busy_rounds,
            next_inprocessing: self.next_inprocessing,
            ..SlicedSearch::without_boards(network, propagators, self.settings)
        };
        self.stack = self.stack.filtered(&|index, _| index % 2 == 0);
        Some(other)
    }

    fn round(&mut self) -> Round {
        let is_busy = self.stack.len() >= self.settings.busy_boards;
        self.boards.load(&self.stack, self.stack.len().saturating_sub(LANES));
        self.boards.sweep(&self.network, &self.propagators);
        // Ranking the needs takes a sort, which is worth doing often only while the blame is young.
        let period = if self.busy_rounds < 64 { 2 } else { 8 };
        if self.busy_rounds.is_multiple_of(period) && (is_busy || !self.splitter.has_ranking()) {
            self.splitter.revise(&self.network, &mut self.boards.failures);
        }
        self.busy_rounds += u64::from(is_busy);
        dispatch!(self.boards.level, _ => self.put_back())
    }

    /// Replaces the top boards of the stack by what the sweep has made of them.
    #[inline(always)]
    fn put_back(&mut self) -> Round {
        let SlicedSearch { network, boards, stack, splitter, .. } = self;
        let filled = splitter.choose(network, &boards.open, boards.alive);
        let taken = stack.len().min(LANES);
        let histories = stack.histories[stack.len() - taken..].to_vec();
        stack.truncate(stack.len() - taken);
        boards.transpose();
        // With lanes to spare, another sweep costs nothing.
        let tolerance = if taken < LANES { 0 } else { NEARLY_STABLE };

        let mut round = Round { nodes: taken, solutions: Vec::new() };
        let mut board = vec![0; network.words()];
        for (lane, history) in histories.into_iter().enumerate() {
            if !boards.alive.has(lane) {
                if let Some(failures) = boards.failures.get_mut(usize::from(history.last_split)) {
                    *failures += network.weights.last_split;
                }
                continue;
            }
            boards.unload(lane, &mut board);
            let (is_filled, lost) = (filled.has(lane), boards.sizes[lane] - size(&board));
            if is_filled && lost == 0 {
                round.solutions.push(network.digits(&board));
            } else if !is_filled && lost <= tolerance {
                self.sample.offer(&board);
                let history = History { last_split: splitter.chosen[lane], ..history };
                push_children(network, &board, history, stack);
            } else {
                round.nodes -= 1;
                stack.push(&board, history);
            }
        }
        round
    }

    /// Strengthens the prune, with an effort in proportion to the time so far. The early guesses
    /// were made without the new equations, so it may then take them all back.
    fn inprocess(&mut self) {
        let SlicedSearch { settings, network, propagators, busy_rounds, .. } = self;
        if *busy_rounds == settings.first_inprocessing {
            enlarge_line_diagrams(network, propagators);
        }
        let sample = std::mem::replace(&mut self.sample, Sample::new(network.words()));
        let added = add_equations(network, propagators, &sample.boards, *busy_rounds as usize + 8);
        if *busy_rounds <= LAST_RESTART {
            let passes = MOST_PROBES.min(1 + *busy_rounds / 16);
            self.root = probed(network, propagators, &self.root, passes);
            self.stack.restrict(&self.root);
        }
        // Only sums give equations.
        let could_add_enough = network.has_sums || settings.equations_for_restart == 0;
        if self.may_restart && added >= settings.equations_for_restart {
            self.start_from_root();
        }
        self.may_restart &= could_add_enough && self.busy_rounds < LAST_RESTART;
        self.next_inprocessing *= 4;
    }

    /// One unlucky guess can cost hours, so after long without a solution the oldest boards go
    /// first.
    fn rotate_if_stalled(&mut self, round: &Round) {
        self.stalled_rounds = if round.solutions.is_empty() { self.stalled_rounds + 1 } else { 0 };
        if self.stalled_rounds >= self.stall_limit {
            self.stack.rotate(self.stack.len().min(LANES));
            self.stalled_rounds = 0;
            self.stall_limit += self.stall_limit / 4;
        }
    }

    /// Leaves only the solutions that are new, and remembers them if a restart could bring them
    /// again.
    fn drop_repeats(&mut self, solutions: &mut Vec<Vec<Digit>>) {
        solutions.retain(|solution| !self.found.contains(solution));
        self.may_restart &= self.found.len() + solutions.len() <= MOST_REMEMBERED;
        if self.may_restart {
            self.found.extend_from_slice(solutions);
        }
    }
}

impl Iterator for SlicedSearch {
    type Item = Round;

    fn next(&mut self) -> Option<Round> {
        if self.stack.len() == 0 {
            return None;
        }
        if self.busy_rounds == self.next_inprocessing {
            self.inprocess();
        }
        let mut round = self.round();
        self.rotate_if_stalled(&round);
        self.drop_repeats(&mut round.solutions);
        Some(round)
    }
}

/// Splits the need that `history` names. It pushes the board without that need's first option, and
/// then the board with only that option, which is thus searched first.
#[inline(always)]
fn push_children(network: &Network, board: &[u64], history: History, stack: &mut BoardStack) {
    let options = &network.needs[history.last_split.into()];
    let first = options.iter().position(|&option| holds(board, option)).unwrap_or(0);
    remove_if(stack.push(board, history), options[first], true);
    let guessed = stack.push(board, history);
    for &option in &options[first + 1..] {
        remove_if(guessed, option, true);
    }
}

/// A fair sample of as many boards as there are lanes: Vitter's reservoir.
struct Sample {
    boards: BoardStack,
    offered: u64,
    random: Random,
}

impl Sample {
    fn new(width: usize) -> Sample {
        Sample { boards: BoardStack::new(width), offered: 0, random: Random::new(0) }
    }

    fn offer(&mut self, board: &[u64]) {
        self.offered += 1;
        let place = self.random.word() % self.offered;
        if self.boards.len() < LANES {
            self.boards.push(board, History::NONE);
        } else if place < LANES as u64 {
            self.boards.replace(place as usize, board);
        }
    }
}
