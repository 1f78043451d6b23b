//! The lazy adapter from puzzles to their tallies, in order and in bounded memory.

use std::iter::Fuse;

use fearless_simd::Level;

use super::digits::Packed;
use super::job::{Goal, Job};
use super::scheduler::Scheduler;
use super::search::Start;
use super::vectors::MOST_LANES;
use crate::outcome::Tally;

/// How many puzzles may be read and not yet given out. One slow puzzle holds up no more than this.
const WINDOW: usize = 1024;

/// How many are read at a time. Stopping the lanes to read costs about as much as a sweep.
const READ_AHEAD: usize = 4 * MOST_LANES;

/// An iterator over the tally of each puzzle.
pub struct Tallies<Puzzles> {
    puzzles: Fuse<Puzzles>,
    scheduler: Box<Scheduler>,
}

impl<Puzzles: Iterator<Item: Start>> Tallies<Puzzles> {
    /// With the best vector instructions that this processor has.
    pub fn new(puzzles: Puzzles, goal: Goal) -> Self {
        Tallies::at_level(puzzles, goal, Level::new())
    }

    /// With the instructions of this level.
    pub fn at_level(puzzles: Puzzles, goal: Goal, level: Level) -> Self {
        Tallies { puzzles: puzzles.fuse(), scheduler: Box::new(Scheduler::new(goal, level)) }
    }

    /// Tops up the queue, and says whether it could be topped up again.
    fn read(&mut self) -> bool {
        let queue = &mut self.scheduler.queue;
        let before = queue.len();
        let wanted = READ_AHEAD.saturating_sub(queue.waiting()).min(WINDOW - before);
        let puzzles = self.puzzles.by_ref().take(wanted);
        queue.extend(puzzles.map(|puzzle| Job::new(puzzle.root())));
        queue.len() < WINDOW && queue.len() == before + wanted
    }
}

impl<Puzzles: Iterator<Item: Start>> Iterator for Tallies<Puzzles> {
    type Item = Tally<Packed>;

    fn next(&mut self) -> Option<Tally<Packed>> {
        while !self.scheduler.queue.first_is_done() {
            let more_to_come = self.read();
            if self.scheduler.queue.len() == 0 {
                return None;
            }
            self.scheduler.run(more_to_come);
        }
        self.scheduler.queue.give_out()
    }
}
