//! A small machine that reads the digits of some cells in turn, and accepts or rejects them.

use std::sync::Arc;

use pearl_derivation::grid::{Cell, Choices, Digit};
use rustc_hash::FxHashMap;

use super::diagram::{Diagram, Move};

/// What a machine remembers.
type State = (i64, i64);

#[derive(Clone)]
pub struct Machine {
    pub cells: Vec<Cell>,
    /// The lengths of runs of cells, from the first on, that some other rule keeps from repeating.
    pub runs: Vec<usize>,
    step: Arc<dyn Fn(State, usize, i64) -> Option<State> + Send + Sync>,
    accepts: Arc<dyn Fn(State) -> bool + Send + Sync>,
}

/// The most moves for a diagram.
#[derive(Clone, Copy)]
pub struct MoveLimits {
    /// For one that remembers the digits used in each run.
    pub remembering: usize,
    /// For one that does not.
    pub forgetting: usize,
}

/// The moves from the states before one cell to those after it, each numbered from 0.
struct Layer {
    states: usize,
    moves: Vec<Move>,
}

impl Machine {
    /// It starts in `(0, 0)`. `step` takes a state, a place and the digit there, and `None` rejects.
    pub fn new(
        cells: Vec<Cell>,
        step: impl Fn(State, usize, i64) -> Option<State> + Send + Sync + 'static,
    ) -> Machine {
        Machine { cells, runs: Vec::new(), step: Arc::new(step), accepts: Arc::new(|_| true) }
    }

    /// It accepts only if it ends in such a state.
    pub fn ending(self, accepts: impl Fn(State) -> bool + Send + Sync + 'static) -> Machine {
        Machine { accepts: Arc::new(accepts), ..self }
    }

    /// It may take all its cells to differ.
    pub fn distinct(self) -> Machine {
        let runs = vec![self.cells.len()];
        self.in_runs(runs)
    }

    pub(crate) fn in_runs(self, runs: Vec<usize>) -> Machine {
        Machine { runs, ..self }
    }

    /// Every accepted reading of these choices, unless that takes more than `most` moves.
    ///
    /// Within a run it also remembers the digits used, so as not to repeat one. That prunes more, and
    /// takes far more states.
    pub(crate) fn unrolled(
        &self,
        choices: &dyn Fn(Cell) -> Choices,
        most: usize,
    ) -> Option<Diagram> {
        let mut states = vec![((0, 0), Choices::NONE)];
        let (mut layers, mut size, mut numbers) = (Vec::new(), 0, FxHashMap::default());
        for (at, &cell) in self.cells.iter().enumerate() {
            let (mut next, mut moves, remembers) = (Vec::new(), Vec::new(), self.remembers(at));
            let digits = choices(cell);
            for (from, &(state, used)) in (0..).zip(&states) {
                for digit in digits - used {
                    let Some(state) = (self.step)(state, at, digit.get() as i64) else { continue };
                    let used = if remembers { used | Choices::only(digit) } else { Choices::NONE };
                    let to = *numbers.entry((state, used)).or_insert_with(|| {
                        next.push((state, used));
                        next.len() as u32 - 1
                    });
                    moves.push(Move { from, digit, to });
                }
                if size + moves.len() > most {
                    return None;
                }
            }
            size += moves.len();
            layers.push(Layer { states: states.len(), moves });
            numbers.clear();
            states = next;
        }
        let ends = states.into_iter().map(|(state, used)| (self.accepts)(state).then_some(used));
        Some(smallest(layers, ends.collect()))
    }

    /// As [`unrolled`](Machine::unrolled), forgetting its runs if they take too many moves. Repeats
    /// are then left to the groups, and less is pruned.
    pub(crate) fn diagram(
        &self,
        choices: &dyn Fn(Cell) -> Choices,
        limits: MoveLimits,
    ) -> Option<Diagram> {
        let forgetful = || self.clone().in_runs(Vec::new()).unrolled(choices, limits.forgetting);
        self.unrolled(choices, limits.remembering).or_else(forgetful)
    }

    /// Whether the digit at this place matters later: to its run, or as part of a whole set.
    fn remembers(&self, at: usize) -> bool {
        let mut ends = (1..=self.runs.len()).map(|count| self.runs[..count].iter().sum::<usize>());
        self.runs == [self.cells.len()]
            || ends.find(|&end| end > at).is_some_and(|end| end > at + 1)
    }
}

/// Works back from the ends, dropping each state that leads to none and merging those that act alike.
fn smallest(layers: Vec<Layer>, ends: Vec<Option<Choices>>) -> Diagram {
    let (mut sets, mut renamed) = (Vec::new(), Vec::new());
    for end in ends {
        renamed.push(end.map(|set| {
            let number = sets.iter().position(|&known| known == set).unwrap_or(sets.len());
            if number == sets.len() {
                sets.push(set);
            }
            number as u32
        }));
    }
    let mut kept = Vec::new();
    for Layer { states, moves } in layers.into_iter().rev() {
        let onward = |it: &Move| Some((it.from, (it.digit, renamed[it.to as usize]?)));
        let (froms, onward): (Vec<u32>, Vec<(Digit, u32)>) =
            moves.iter().filter_map(onward).unzip();
        let (mut numbers, mut moves, mut rest) = (FxHashMap::default(), Vec::new(), &onward[..]);
        renamed = vec![None; states];
        for state in froms.chunk_by(u32::eq) {
            let (own, from) = (rest.split_off(..state.len()).unwrap_or(&[]), numbers.len() as u32);
            renamed[state[0] as usize] = Some(*numbers.entry(own).or_insert_with(|| {
                moves.extend(own.iter().map(|&(digit, to)| Move { from, digit, to }));
                from
            }));
        }
        kept.push((numbers.len(), moves));
    }
    Diagram::new(kept.into_iter().rev(), sets)
}
