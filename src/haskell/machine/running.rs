//! The loop that carries out instructions, and how calls and thunks use the stack.

use super::code::{APPLYING, Code, Op, PROBING};
use super::heap::{Object, TRUE, Word, is_pointer, kind};
use super::{Eval, Event, Fault, Frame, Machine};

/// In words. A small heap stays in the cache.
pub(super) const LEAST_HEAP: usize = 1 << 16;
/// With the collector's other half and the stack, this comes to about 300 MB.
const MOST_LIVE: usize = 10 << 20;

impl Machine {
    pub(super) fn run(&mut self) -> Eval<Event> {
        let code = self.code.clone();
        loop {
            match self.steps(&code) {
                Err(fault) => self.unwind(fault)?,
                event => return event,
            }
        }
    }

    fn steps(&mut self, code: &Code) -> Eval<Event> {
        loop {
            let op = code.ops[self.next];
            self.next += 1;
            match op {
                Op::Copy(slot) => self.stack.push(self.stack[self.base + slot as usize]),
                Op::CopyTwo(a, b) => {
                    self.stack.push(self.stack[self.base + a as usize]);
                    self.stack.push(self.stack[self.base + b as usize]);
                }
                Op::Word(word) => self.stack.push(word),
                Op::Literal(at) => {
                    let literal = &code.literals[at as usize];
                    self.spend(literal.items().len() as u64)?;
                    let word = self.built(literal);
                    self.stack.push(word);
                }
                Op::Constant(function) => {
                    if self.constants[function as usize] == 0 {
                        self.constants[function as usize] =
                            self.heap.allocate(kind::THUNK, function, &[0]);
                    }
                    self.stack.push(self.constants[function as usize]);
                }
                Op::Construct(id, count) => self.gather(kind::CONSTRUCTED, id.0, count),
                Op::Partial(function, count) => self.gather(kind::PARTIAL, function, count),
                Op::Suspend(function, count) => self.gather(kind::THUNK, function, count),
                Op::Prepend => {
                    self.spend(1)?;
                    let (head, tail) = (self.pop(), self.pop());
                    self.stack.push(self.heap.cons(head, tail));
                }
                Op::Placeholder => self.stack.push(self.heap.allocate(kind::BLACKHOLE, 0, &[0])),
                Op::Fill(slot) => {
                    let (value, cell) = (self.pop(), self.stack[self.base + slot as usize]);
                    // `let x = x` stays a black hole.
                    if self.heap.follow(value) != cell {
                        self.heap.overwrite(cell, kind::INDIRECTION, 0, value);
                    }
                }
                Op::Call(function) => {
                    let function = code.functions[function as usize];
                    self.open_frame(function.arity as usize);
                    self.go_to(function.start)?;
                }
                Op::TailCall(function) => {
                    let function = code.functions[function as usize];
                    self.slide(self.base, function.arity as usize);
                    self.go_to(function.start)?;
                }
                Op::Apply(count) => {
                    self.open_frame(count as usize + 1);
                    self.next = APPLYING as usize;
                }
                Op::TailApply(count) => {
                    self.slide(self.base, count as usize + 1);
                    self.next = APPLYING as usize;
                }
                Op::Applying => self.applying(code)?,
                Op::Return => self.return_top()?,
                Op::Evaluate => drop(self.evaluated(self.stack.len() - 1)?),
                Op::Match { slot, constructor, otherwise } => {
                    let Some(word) = self.evaluated(self.base + slot as usize)? else { continue };
                    let word = self.unpacked(word);
                    if is_pointer(word) && self.heap.header(word).id() == constructor.0 {
                        push_all(&mut self.stack, self.heap.fields(word));
                    } else {
                        self.next = otherwise as usize;
                    }
                }
                Op::Is { slot, word, otherwise } => {
                    if self
                        .evaluated(self.base + slot as usize)?
                        .is_some_and(|it| it != i64::from(word) as Word)
                    {
                        self.next = otherwise as usize;
                    }
                }
                Op::Branch(otherwise) => {
                    if self.evaluated(self.stack.len() - 1)?.is_some() && self.pop() != TRUE {
                        self.next = otherwise as usize;
                    }
                }
                Op::Jump(to) => self.next = to as usize,
                Op::Truncate(depth) => self.stack.truncate(self.base + depth as usize),
                Op::Slide(depth) => self.slide(self.base + depth as usize, 1),
                Op::Fail(at) => {
                    return Err(Fault::undefined(String::from_iter(
                        code.literals[at as usize].chars(),
                    )));
                }
                Op::Arithmetic(operation) => self.arithmetic(operation)?,
                Op::Compare(which) => self.compare(which)?,
                Op::Comparing(which) => self.comparing(which)?,
                Op::Force => self.begin_forcing(),
                Op::Forcing => self.forcing()?,
                Op::Probe(layers) => self.begin_probing(layers),
                Op::Probing => self.probing()?,
                Op::Rust(function) => self.rust(function)?,
                Op::Asking => self.asking()?,
                Op::Streaming => {
                    if self.streaming()? && self.pauses_at_visits {
                        return Ok(Event::Visit);
                    }
                }
                Op::Primitive(primitive, it) => {
                    if let Some(event) = self.primitive(primitive, code.types.get(it as usize))? {
                        return Ok(event);
                    }
                }
                Op::Stop => return self.data(self.stack[0]).map(Event::Done),
            }
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Word {
        self.stack.pop().expect("the compiler counts the slots")
    }

    /// Makes a cell of the words on top.
    #[inline(always)]
    fn gather(&mut self, kind: u8, id: u32, count: u32) {
        let first = self.stack.len() - count as usize;
        let word = self.heap.allocate(kind, id, &self.stack[first..]);
        self.stack.truncate(first);
        self.stack.push(word);
    }

    /// Moves the words on top down to `to`.
    #[inline(always)]
    fn slide(&mut self, to: usize, count: usize) {
        let from = self.stack.len() - count;
        for at in 0..count {
            self.stack[to + at] = self.stack[from + at];
        }
        self.stack.truncate(to + count);
    }

    /// Starts a frame with the words on top. Its value will be pushed in their place.
    #[inline(always)]
    pub(super) fn open_frame(&mut self, count: usize) {
        self.frames.push(Frame {
            next: self.next as u32,
            base: self.base as u32,
            thunk: 0,
            pushes: true,
        });
        self.base = self.stack.len() - count;
    }

    /// One step. Here every live word is on the stack, so the heap can be collected.
    #[inline(always)]
    pub(super) fn go_to(&mut self, start: u32) -> Eval<()> {
        self.next = start as usize;
        self.spend(1)?;
        if self.heap.size() + self.stack.len() + 3 * self.frames.len() > self.collect_at {
            self.collect()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn collect(&mut self) -> Eval<()> {
        let thunks = self.frames.iter_mut().map(|frame| &mut frame.thunk);
        let notes = self.notes.iter_mut().flat_map(|notes| &mut notes.first);
        self.heap.collect(
            &mut self.spare,
            self.stack.iter_mut().chain(thunks).chain(&mut self.constants).chain(notes),
        );
        let live = self.heap.size() + self.stack.len() + 3 * self.frames.len();
        self.collect_at = (3 * live + LEAST_HEAP).min(MOST_LIVE * 3 / 2);
        if live > MOST_LIVE { Err(Fault::GaveUp) } else { self.spend(live as u64 / 8) }
    }

    /// The word at this place of the stack, if it is a value. If not its thunk is started, and the
    /// present instruction will run again.
    #[inline(always)]
    pub(super) fn evaluated(&mut self, at: usize) -> Eval<Option<Word>> {
        let word = self.stack[at];
        if self.heap.is_value(word) { Ok(Some(word)) } else { self.evaluate(at) }
    }

    fn evaluate(&mut self, at: usize) -> Eval<Option<Word>> {
        let word = self.heap.follow(self.stack[at]);
        self.stack[at] = word;
        if self.heap.is_value(word) {
            return Ok(Some(word));
        }
        self.frames.push(Frame {
            next: self.next as u32 - 1,
            base: self.base as u32,
            thunk: 0,
            pushes: false,
        });
        self.base = self.stack.len();
        self.enter(word).map(|()| None)
    }

    /// Runs a thunk in the present frame, which is empty.
    #[inline(always)]
    fn enter(&mut self, thunk: Word) -> Eval<()> {
        let header = self.heap.header(thunk);
        if header.kind() != kind::THUNK {
            return Err(if let Some(Object::Fault(fault)) = self.heap.object(thunk) {
                fault.clone()
            } else {
                Fault::Circular
            });
        }
        push_all(&mut self.stack, self.heap.fields(thunk));
        let frame = self.frames.last_mut().expect("a thunk is run for some frame");
        if frame.thunk == 0 {
            frame.thunk = thunk;
            self.heap.overwrite(thunk, kind::BLACKHOLE, 0, 0);
        } else {
            // The frame's own thunk will have the same value, so a chain of thunks takes no stack.
            self.heap.overwrite(thunk, kind::INDIRECTION, 0, frame.thunk);
        }
        self.go_to(self.code.functions[header.id() as usize].start)
    }

    #[inline(always)]
    fn return_top(&mut self) -> Eval<()> {
        let top = self.pop();
        let word = self.heap.follow(top);
        if !self.heap.is_value(word) {
            self.stack.truncate(self.base);
            return self.enter(word);
        }
        self.give(word);
        Ok(())
    }

    /// Returns a value from the present frame.
    #[inline(always)]
    pub(super) fn give(&mut self, value: Word) {
        let frame = self.frames.pop().expect("only a call returns");
        self.stack.truncate(self.base);
        if frame.thunk != 0 {
            self.heap.overwrite(frame.thunk, kind::INDIRECTION, 0, value);
        }
        if frame.pushes {
            self.stack.push(value);
        }
        (self.next, self.base) = (frame.next as usize, frame.base as usize);
    }

    /// The frame holds some arguments, and above them a function.
    fn applying(&mut self, code: &Code) -> Eval<()> {
        let Some(partial) = self.evaluated(self.stack.len() - 1)? else { return Ok(()) };
        self.pop();
        let (header, given) = (self.heap.header(partial), self.stack.len() - self.base);
        let function = code.functions[header.id() as usize];
        let wanted = function.arity as usize - header.size();
        if given > wanted {
            // The extra arguments wait in this frame for the function that the call gives.
            self.stack[self.base..].rotate_left(wanted);
            self.next = APPLYING as usize;
            self.open_frame(wanted);
        }
        let (earlier, end) = (self.heap.fields(partial), self.stack.len());
        push_all(&mut self.stack, earlier);
        for at in (self.base..end).rev() {
            self.stack[at + earlier.len()] = self.stack[at];
        }
        for (slot, &word) in self.stack[self.base..].iter_mut().zip(earlier) {
            *slot = word;
        }
        if given >= wanted {
            return self.go_to(function.start);
        }
        let longer = self.heap.allocate(kind::PARTIAL, header.id(), &self.stack[self.base..]);
        self.give(longer);
        Ok(())
    }

    /// Every thunk that was waiting for the failed one has failed too. A probe only looked ahead, so
    /// the function that made it goes on, and meets the fault again if it does need that part.
    #[cold]
    fn unwind(&mut self, fault: Fault) -> Eval<()> {
        while let Some(frame) = self.frames.pop() {
            if frame.thunk != 0 {
                let id = self.heap.keep(Object::Fault(fault.clone()));
                self.heap.overwrite(frame.thunk, kind::FAILED, id, 0);
            }
            if frame.next == PROBING && matches!(fault, Fault::Undefined(_)) {
                self.base = frame.base as usize;
                self.give(0);
                return Ok(());
            }
        }
        Err(fault)
    }
}

#[inline(always)]
fn push_all(stack: &mut Vec<Word>, words: &[Word]) {
    match *words {
        [] => {}
        [a] => stack.push(a),
        [a, b] => stack.extend_from_slice(&[a, b]),
        [a, b, c] => stack.extend_from_slice(&[a, b, c]),
        _ => stack.extend_from_slice(words),
    }
}
