//! Running an expression by need, within a budget of steps and of memory.
//!
//! The machine keeps its own stack and heap, so no program can overflow Rust's, and it can pause. The
//! type checker has been over every expression, so a number is never where a list should be.

// Each module uses only those above it, and the machine below.
mod code;
mod heap;

mod linking;

mod compiler;
mod control;

mod conversion;
mod primitives;
mod structures;
mod sudoku;

mod running;

use std::fmt;
use std::sync::Arc;

use code::{APPLYING, STOP};
pub use code::{Code, MOST_ARITY, Rust};
use heap::{Heap, Word, kind};
pub use linking::Library;
use pearl_derivation::grid::Shape;

use crate::data::Data;

/// How many items of a stage are kept.
pub const NOTED: usize = 3;

/// Why there is no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The budget of steps or of memory ran out.
    GaveUp,
    /// A value was needed to compute itself.
    Circular,
    /// No clause applied, or `error` was called. One pointer keeps every result small.
    Undefined(Arc<String>),
}

pub type Eval<T> = Result<T, Fault>;

/// Why the machine has paused.
pub enum Event {
    Done(Data),
    /// `expand` has made a grid, or a search has come to a node.
    Visit,
    /// The program has given out a value on its way.
    Emitted(Data),
}

/// What each [`Data::Function`] gives, from its number and its arguments.
pub type Oracle = Box<dyn FnMut(u32, &[Data]) -> Data>;

/// Where to go on when a function returns.
#[derive(Clone, Copy)]
struct Frame {
    next: u32,
    base: u32,
    /// The thunk that is to hold the value, or 0.
    thunk: Word,
    /// Whether the value is pushed. If not, the instruction at `next` finds it through the thunk.
    pushes: bool,
}

/// The first items of a stage, and how many it has given.
#[derive(Clone, Default)]
struct Notes {
    first: Vec<Word>,
    count: u64,
}

pub struct Machine {
    code: Arc<Code>,
    heap: Heap,
    spare: Heap,
    /// The size of the heap at which it is next collected.
    collect_at: usize,
    stack: Vec<Word>,
    frames: Vec<Frame>,
    /// The next instruction, and the first slot of its frame.
    next: usize,
    base: usize,
    /// The thunk of each function that is a constant, or 0.
    constants: Vec<Word>,
    notes: Vec<Notes>,
    /// A bit for each Rust function that was called, and for each that then did something.
    called: u16,
    busy: u16,
    pauses_at_visits: bool,
    /// The steps that are left.
    pub fuel: u64,
    /// A square of this side has these boxes.
    pub shape: Shape,
    pub oracle: Option<Oracle>,
}

impl Machine {
    pub fn new(code: Arc<Code>, shape: Shape, fuel: u64) -> Machine {
        Machine {
            code,
            heap: Heap::default(),
            spare: Heap::default(),
            collect_at: 0,
            stack: vec![],
            frames: vec![],
            next: 0,
            base: 0,
            constants: vec![],
            notes: vec![],
            called: 0,
            busy: 0,
            pauses_at_visits: false,
            fuel,
            shape,
            oracle: None,
        }
    }

    /// The value of the expression on these arguments. Nothing is left of an earlier run.
    pub fn value(&mut self, arguments: &[Data]) -> Eval<Data> {
        self.start(arguments);
        self.finish()
    }

    /// Gets ready for [`resume`](Self::resume).
    pub fn start(&mut self, arguments: &[Data]) {
        self.heap.clear();
        self.constants.clear();
        self.constants.resize(self.code.functions.len(), 0);
        (self.notes, self.called, self.busy, self.collect_at) = (vec![], 0, 0, running::LEAST_HEAP);
        let mut whole = self.heap.allocate(kind::THUNK, self.code.entry, &[0]);
        if !arguments.is_empty() {
            let mut words: Vec<_> = arguments.iter().map(|it| self.built(it)).collect();
            words.push(whole);
            whole = self.heap.allocate(kind::THUNK, APPLYING, &words);
        }
        self.aim_at(whole);
    }

    /// Runs to the next event. There is none after a fault, or after [`Event::Done`].
    pub fn resume(&mut self) -> Eval<Event> {
        self.pauses_at_visits = true;
        self.run()
    }

    fn aim_at(&mut self, word: Word) {
        (self.stack, self.next, self.base) = (vec![word], STOP as usize, 0);
        self.frames.clear();
        self.begin_forcing();
    }

    fn finish(&mut self) -> Eval<Data> {
        self.pauses_at_visits = false;
        loop {
            if let Event::Done(data) = self.run()? {
                return Ok(data);
            }
        }
    }

    /// How many items a stage has given, and the first few of them, which may take more fuel.
    pub fn noted(&mut self, stage: usize) -> (u64, Eval<Data>) {
        let Notes { first, count } = self.notes.get(stage).cloned().unwrap_or_default();
        let list = self.heap.list(&first);
        self.aim_at(list);
        (count, self.finish())
    }

    pub fn was_called(&self, function: Rust) -> bool {
        self.called >> function as u16 & 1 == 1
    }

    /// Whether it did something: removed a choice, split a cell, or said yes.
    pub fn was_busy(&self, function: Rust) -> bool {
        self.busy >> function as u16 & 1 == 1
    }

    #[inline(always)]
    fn spend(&mut self, steps: u64) -> Eval<()> {
        let left = self.fuel.checked_sub(steps);
        self.fuel = left.unwrap_or(0);
        if left.is_some() { Ok(()) } else { Err(Fault::GaveUp) }
    }
}

impl Fault {
    pub fn undefined(cause: impl Into<String>) -> Fault {
        Fault::Undefined(Arc::new(cause.into()))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Fault::GaveUp => "gave up: this takes too much time or memory",
            Fault::Circular => "gave up: a value is needed to compute itself",
            Fault::Undefined(cause) => cause,
        })
    }
}
