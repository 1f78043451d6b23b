//! The search, in rounds: sweep the top boards of the pool once, and put back what is left of them.

use std::sync::Arc;

use fearless_simd::dispatch;
use pearl_derivation::grid::{Choices, Digit};
use pearl_derivation::walk::{Step, Visit};

use super::circuit::Circuit;
use super::pool::{Note, Pool, holds, remove_if, size};
use super::reader::Reader;
use super::slice::LANES;
use super::split::Splits;
use super::sweep::Boards;
use crate::engine::rules::Rules;
use crate::engine::search::settled;
use crate::random::Random;
use crate::rules::Prepared;

/// On a larger grid a dive is so deep that the boards that wait would take gigabytes.
const LONGEST_SIDE: usize = 16;

/// The most moves for the diagram of a clue.
const MOST_MOVES: usize = 1 << 21;

/// The round of the first lesson. Each later one comes after four times as many.
pub(super) const FIRST_LESSON: u64 = 16;

/// The round of the last lesson after which the search may start again from the root.
const LAST_RESTART: u64 = 256;

/// It does not start again once it has found this many solutions.
const FEW: usize = 32;

/// The rounds without a solution after which the search first turns to its oldest boards.
const DROUGHT: u64 = 200;

/// A round with fewer boards than this does not bring the next lesson nearer.
const BUSY: usize = LANES / 8;

/// A board is split once a sweep takes no more than this many candidates from it.
const CALM: u32 = 8;

/// The round after which a hasty search has its first lesson.
const HASTY_LESSON: u64 = 2;

/// What one round came to.
pub struct Round {
    /// The boards that it finished with: those that failed, were split, or were solved.
    pub nodes: usize,
    pub solutions: Vec<Vec<Digit>>,
}

impl Round {
    /// A visit for each node. The pool keeps no tree, so they have no depth and none is a split.
    pub fn visits(self) -> impl Iterator<Item = Visit<Vec<Digit>>> {
        let others = (self.solutions.len()..self.nodes).map(|_| Step::Fail);
        let steps = others.chain(self.solutions.into_iter().map(Step::Done));
        steps.map(|step| Visit { depth: 0, step, note: () })
    }
}

/// An iterator over rounds.
pub struct Search {
    pub(super) circuit: Arc<Circuit>,
    /// Those of the clues, and then those of derived equations.
    pub(super) readers: Vec<Arc<Reader>>,
    pub(super) boards: Boards,
    pub(super) pool: Pool,
    /// A board that holds every solution.
    pub(super) root: Vec<u64>,
    pub(super) splits: Splits,
    sample: Sample,
    /// The solutions that came before it last might start again, which it must not give twice.
    found: Vec<Vec<Digit>>,
    pub(super) may_restart: bool,
    pub(super) is_hasty: bool,
    /// Those that were busy.
    pub(super) rounds: u64,
    next_lesson: u64,
    /// The rounds since the last solution, and how many of them bring a turn to the oldest boards.
    drought: u64,
    patience: u64,
}

impl Search {
    /// Whether the rules have clues, and nothing that is beyond a sweep or too large for one.
    pub fn takes(rules: &Rules) -> bool {
        let side = rules.shape().side();
        let fits =
            |facts: Vec<&Prepared>| facts.iter().all(|it| it.size_at_most(side) <= MOST_MOVES);
        side <= LONGEST_SIDE
            && rules.plan().all_open.len() <= u16::MAX.into()
            && !rules.clues().is_empty()
            && rules.watchers().facts().is_some_and(fits)
    }

    /// For rules that it [`takes`](Search::takes). It passes over the solutions already `found`.
    pub fn new(rules: &Rules, cells: &[Choices], found: Vec<Vec<Digit>>) -> Search {
        let circuit = Circuit::new(rules, settled(rules, cells.to_vec()));
        let facts = rules.watchers().facts().into_iter().flatten();
        let readers = facts.map(|fact| Arc::new(circuit.reader_of(fact))).collect();
        let mut search = Search { found, ..Search::idle(readers, Arc::new(circuit)) };
        search.pool.push(&search.root, Note::NONE);
        search
    }

    /// The same, doing at once all that a long search does, so that a law can see it in a small one.
    pub fn hasty(self) -> Search {
        Search { is_hasty: true, next_lesson: HASTY_LESSON, patience: 4, ..self }
    }

    fn idle(readers: Vec<Arc<Reader>>, circuit: Arc<Circuit>) -> Search {
        Search {
            boards: Boards::new(&circuit),
            pool: Pool::new(circuit.words()),
            root: circuit.full(),
            splits: Splits::new(&circuit),
            sample: Sample::new(circuit.words()),
            found: Vec::new(),
            may_restart: true,
            is_hasty: false,
            rounds: 0,
            next_lesson: FIRST_LESSON,
            drought: 0,
            patience: DROUGHT,
            readers,
            circuit,
        }
    }

    /// Gives away half of the boards that wait, if there are enough and it will not start again.
    pub fn share(&mut self) -> Option<Search> {
        (!self.may_restart && self.pool.len() >= 2 * LANES).then_some(())?;
        let other = Search {
            pool: self.pool.those(&|index, _| index % 2 == 1),
            root: self.root.clone(),
            splits: self.splits.clone(),
            found: self.found.clone(),
            may_restart: false,
            rounds: self.rounds,
            next_lesson: self.next_lesson,
            ..Search::idle(self.readers.clone(), self.circuit.clone())
        };
        self.pool = self.pool.those(&|index, _| index % 2 == 0);
        Some(other)
    }

    fn round(&mut self) -> Round {
        let Search { circuit, boards, pool, splits, .. } = self;
        let is_busy = pool.len() >= BUSY || self.is_hasty;
        boards.load(pool, pool.len().saturating_sub(LANES));
        boards.sweep(circuit, &self.readers);
        if self.rounds.is_multiple_of(if self.rounds < 64 { 2 } else { 8 })
            && (is_busy || splits.is_new())
        {
            splits.revise(circuit, &mut boards.failures);
        }
        self.rounds += u64::from(is_busy);
        dispatch!(self.boards.level, _ => self.put_back())
    }

    /// A board that is still losing candidates fast goes back as it is, for another sweep.
    #[inline(always)]
    fn put_back(&mut self) -> Round {
        let Search { circuit, boards, pool, splits, .. } = self;
        let filled = splits.choose(circuit, &boards.open, boards.alive);
        let taken = pool.len().min(LANES);
        let notes = pool.notes[pool.len() - taken..].to_vec();
        pool.truncate(pool.len() - taken);
        boards.turn();
        // With lanes to spare, another sweep costs nothing.
        let calm = if taken < LANES { 0 } else { CALM };

        let mut round = Round { nodes: taken, solutions: Vec::new() };
        let mut board = vec![0; circuit.words()];
        for (lane, note) in notes.into_iter().enumerate() {
            if !boards.alive.has(lane) {
                if let Some(failures) = boards.failures.get_mut(usize::from(note.guess)) {
                    *failures += circuit.temper.guesses;
                }
                continue;
            }
            boards.unload(lane, &mut board);
            match (filled.has(lane), boards.sizes[lane] - size(&board)) {
                (true, 0) => round.solutions.push(circuit.digits(&board)),
                (false, lost) if lost <= calm => {
                    self.sample.offer(&board);
                    split(circuit, &board, Note { guess: splits.chosen[lane], ..note }, pool);
                }
                _ => {
                    round.nodes -= 1;
                    pool.push(&board, note);
                }
            }
        }
        round
    }

    /// Early guesses were made in ignorance, so after an early lesson that taught something, they are
    /// all taken back.
    fn have_lesson(&mut self) {
        let sample = std::mem::replace(&mut self.sample, Sample::new(self.circuit.words()));
        let learnt = self.learn(&sample.pool);
        if self.rounds <= LAST_RESTART {
            self.probe_root();
        }
        if (learnt || self.is_hasty) && self.may_restart {
            self.pool.truncate(0);
            self.pool.push(&self.root, Note::NONE);
        }
        self.may_restart &= (self.circuit.has_sums || self.is_hasty) && self.rounds < LAST_RESTART;
        self.next_lesson *= 4;
    }

    /// One unlucky guess can cost hours, so a long drought sends it to try some other corner first.
    fn mind_drought(&mut self, round: &Round) {
        self.drought = if round.solutions.is_empty() { self.drought + 1 } else { 0 };
        if self.drought >= self.patience {
            self.pool.raise(self.pool.len().min(LANES));
            (self.drought, self.patience) = (0, self.patience + self.patience / 4);
        }
    }
}

impl Iterator for Search {
    type Item = Round;

    fn next(&mut self) -> Option<Round> {
        if self.rounds == self.next_lesson && self.pool.len() > 0 {
            self.have_lesson();
        }
        (self.pool.len() > 0).then_some(())?;
        let mut round = self.round();
        self.mind_drought(&round);
        round.solutions.retain(|solution| !self.found.contains(solution));
        self.may_restart &= self.found.len() + round.solutions.len() <= FEW;
        if self.may_restart {
            self.found.extend_from_slice(&round.solutions);
        }
        Some(round)
    }
}

/// Pushes the board without the first option of the need that `note` names, and then with only that.
#[inline(always)]
fn split(circuit: &Circuit, board: &[u64], note: Note, pool: &mut Pool) {
    let options = &circuit.needs[note.guess.into()];
    let first = options.iter().position(|&option| holds(board, option)).unwrap_or(0);
    remove_if(pool.push(board, note), options[first], true);
    let guessed = pool.push(board, note);
    options[first + 1..].iter().for_each(|&option| remove_if(guessed, option, true));
}

/// A fair sample of the boards that have been split: Vitter's reservoir.
struct Sample {
    pool: Pool,
    offered: u64,
    random: Random,
}

impl Sample {
    fn new(width: usize) -> Sample {
        Sample { pool: Pool::new(width), offered: 0, random: Random::new(0) }
    }

    fn offer(&mut self, board: &[u64]) {
        self.offered += 1;
        match self.random.word() % self.offered {
            _ if self.pool.len() < LANES => drop(self.pool.push(board, Note::NONE)),
            place if place < LANES as u64 => self.pool.replace(place as usize, board),
            _ => {}
        }
    }
}
