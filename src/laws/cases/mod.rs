//! Random cases that need the later solvers: variant rules, clues, and positions of a game.

pub(super) mod clued;
pub(super) mod games;
pub(super) mod proper;
pub(super) mod ruled;
pub(super) mod sum;
