//! The boards that wait their turn. Each is a few words, with a bit for each slot that it holds.

use super::network::{FALSE, Slot};

/// How a board came to be.
#[derive(Clone, Copy)]
pub(super) struct History {
    /// The need that was last split on the way to it.
    pub last_split: u16,
    /// The candidate that it was set up to test, or [`FALSE`] if there is none.
    pub assumed: Slot,
}

impl History {
    pub const NONE: History = History { last_split: 0, assumed: FALSE };
}

/// A stack of boards, laid end to end.
pub(super) struct BoardStack {
    /// The words that a board takes.
    width: usize,
    words: Vec<u64>,
    pub histories: Vec<History>,
}

impl BoardStack {
    pub fn new(width: usize) -> BoardStack {
        BoardStack { width, words: Vec::new(), histories: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.histories.len()
    }

    #[inline(always)]
    pub fn board(&self, index: usize) -> &[u64] {
        &self.words[index * self.width..][..self.width]
    }

    /// Pushes a copy of a board, and gives that copy to change.
    #[inline(always)]
    pub fn push(&mut self, board: &[u64], history: History) -> &mut [u64] {
        let start = self.words.len();
        self.histories.push(history);
        self.words.extend_from_slice(board);
        &mut self.words[start..]
    }

    pub fn replace(&mut self, index: usize, board: &[u64]) {
        self.words[index * self.width..][..self.width].copy_from_slice(board);
    }

    pub fn truncate(&mut self, len: usize) {
        self.histories.truncate(len);
        self.words.truncate(len * self.width);
    }

    /// A stack of the boards whose index and history pass a test.
    pub(crate) fn filtered(&self, keep: &dyn Fn(usize, History) -> bool) -> BoardStack {
        let mut kept = BoardStack::new(self.width);
        for (index, &history) in self.histories.iter().enumerate() {
            if keep(index, history) {
                kept.push(self.board(index), history);
            }
        }
        kept
    }

    /// Brings this many boards from the bottom to the top.
    pub(crate) fn rotate(&mut self, count: usize) {
        self.histories.rotate_left(count);
        self.words.rotate_left(count * self.width);
    }

    /// Takes from every board the candidates that `allowed` lacks.
    pub(crate) fn restrict(&mut self, allowed: &[u64]) {
        for board in self.words.chunks_exact_mut(self.width) {
            for (word, allowed) in board.iter_mut().zip(allowed) {
                *word &= allowed;
            }
        }
    }
}

#[inline(always)]
pub(super) fn holds(board: &[u64], slot: Slot) -> bool {
    board[usize::from(slot / 64)] >> (slot % 64) & 1 == 1
}

/// It has no branch, since the condition is hard to foresee.
#[inline(always)]
pub(super) fn remove_if(board: &mut [u64], slot: Slot, is_removed: bool) {
    board[usize::from(slot / 64)] &= !(u64::from(is_removed) << (slot % 64));
}

/// The number of a board's candidates.
#[inline(always)]
pub(super) fn size(board: &[u64]) -> u32 {
    board.iter().map(|word| word.count_ones()).sum()
}
