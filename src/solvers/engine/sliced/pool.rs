//! Boards that wait their turn, at a bit a candidate.

use super::circuit::{FALSE, Slot};

/// What the search remembers about a board.
#[derive(Clone, Copy)]
pub(super) struct Note {
    /// The need that its last guess was in.
    pub guess: u16,
    /// The candidate that it was set up to hold, if any.
    pub aim: Slot,
}

impl Note {
    pub const NONE: Note = Note { guess: 0, aim: FALSE };
}

/// A stack of boards, laid end to end.
#[derive(Clone)]
pub(super) struct Pool {
    /// The words that a board takes.
    width: usize,
    words: Vec<u64>,
    pub notes: Vec<Note>,
}

impl Pool {
    pub fn new(width: usize) -> Pool {
        Pool { width, words: Vec::new(), notes: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.notes.len()
    }

    #[inline(always)]
    pub fn board(&self, index: usize) -> &[u64] {
        &self.words[index * self.width..][..self.width]
    }

    pub fn boards(&self) -> impl Iterator<Item = (&[u64], Note)> {
        self.words.chunks_exact(self.width).zip(self.notes.iter().copied())
    }

    /// Gives the new top board, to change.
    #[inline(always)]
    pub fn push(&mut self, board: &[u64], note: Note) -> &mut [u64] {
        let start = self.words.len();
        self.notes.push(note);
        self.words.extend_from_slice(board);
        &mut self.words[start..]
    }

    pub fn replace(&mut self, index: usize, board: &[u64]) {
        self.words[index * self.width..][..self.width].copy_from_slice(board);
    }

    pub fn truncate(&mut self, len: usize) {
        self.notes.truncate(len);
        self.words.truncate(len * self.width);
    }

    /// Those whose index and note pass a test.
    pub fn those(&self, keep: &dyn Fn(usize, Note) -> bool) -> Pool {
        let mut kept = Pool::new(self.width);
        for (_, (board, note)) in self.boards().enumerate().filter(|(at, it)| keep(*at, it.1)) {
            kept.push(board, note);
        }
        kept
    }

    /// Brings this many from the bottom to the top.
    pub fn raise(&mut self, count: usize) {
        self.notes.rotate_left(count);
        self.words.rotate_left(count * self.width);
    }

    /// Takes from every board the candidates that `allowed` lacks.
    pub fn restrict(&mut self, allowed: &[u64]) {
        for board in self.words.chunks_exact_mut(self.width) {
            board.iter_mut().zip(allowed).for_each(|(word, allowed)| *word &= allowed);
        }
    }
}

#[inline(always)]
pub(super) fn holds(board: &[u64], slot: Slot) -> bool {
    board[usize::from(slot / 64)] >> (slot % 64) & 1 == 1
}

#[inline(always)]
pub(super) fn remove_if(board: &mut [u64], slot: Slot, is_removed: bool) {
    board[usize::from(slot / 64)] &= !(u64::from(is_removed) << (slot % 64));
}

/// The number of its candidates.
#[inline(always)]
pub(super) fn size(board: &[u64]) -> u32 {
    board.iter().map(|word| word.count_ones()).sum()
}
