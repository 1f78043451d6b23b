//! Going through a whole value: to compare it, to evaluate it, or to see if it is a matrix.
//!
//! Each keeps the parts that are still to do in its own frame, and deals with one at a step.

use std::cmp::Ordering;

use pearl_derivation::grid::Shape;

use super::code::{COMPARING, COMPARISONS, FORCING, PROBING};
use super::heap::{Object, Word, as_int, atom, int, is_pointer, kind, truth};
use super::{Eval, Frame, Machine};
use crate::types::ConstructorId;

impl Machine {
    /// The two words on top, once both are values.
    #[inline(always)]
    pub(super) fn operands(&mut self) -> Eval<Option<(Word, Word)>> {
        let Some(left) = self.evaluated(self.stack.len() - 2)? else { return Ok(None) };
        Ok(self.evaluated(self.stack.len() - 1)?.map(|right| (left, right)))
    }

    #[inline(always)]
    pub(super) fn compare(&mut self, which: u32) -> Eval<()> {
        let Some((left, right)) = self.operands()? else { return Ok(()) };
        if is_pointer(left) || is_pointer(right) {
            self.open_frame(2);
            return self.go_to(COMPARING + which);
        }
        self.stack.truncate(self.stack.len() - 2);
        self.stack.push(verdict(which, (left as i64).cmp(&(right as i64))));
        Ok(())
    }

    pub(super) fn comparing(&mut self, which: u32) -> Eval<()> {
        let Some((left, right)) = self.operands()? else { return Ok(()) };
        self.stack.truncate(self.stack.len() - 2);
        let asks_only_equality = which < 2;
        let order = match (self.heap.object(left), self.heap.object(right)) {
            (Some(Object::Marks(a, x)), Some(Object::Marks(b, y)))
                if asks_only_equality && x == y =>
            {
                let (is_same, steps) = (a.cells().eq(b.cells()), a.shape().side() as u64);
                self.spend(steps)?;
                if is_same { Ordering::Equal } else { Ordering::Less }
            }
            (Some(Object::Big(_)), _) | (_, Some(Object::Big(_))) => {
                let (a, b) = (self.big(left), self.big(right));
                self.spend((a.bits() + b.bits()) / 1024)?;
                a.cmp(&b)
            }
            _ if !is_pointer(left) && !is_pointer(right) => (left as i64).cmp(&(right as i64)),
            _ => self.compare_constructors(left, right),
        };
        if order.is_ne() || self.stack.len() == self.base {
            self.give(verdict(which, order));
            return Ok(());
        }
        self.go_to(COMPARING + which)
    }

    /// If they are the same, their fields are still to compare.
    fn compare_constructors(&mut self, left: Word, right: Word) -> Ordering {
        let (left, right) = (self.unpacked(left), self.unpacked(right));
        let id =
            |word| if is_pointer(word) { self.heap.header(word).id() } else { (word >> 2) as u32 };
        let order = id(left).cmp(&id(right));
        if order.is_eq() {
            for (&a, &b) in self.heap.fields(left).iter().zip(self.heap.fields(right)).rev() {
                self.stack.extend([a, b]);
            }
        }
        order
    }

    /// Starts a frame that gives no value.
    fn begin(&mut self, function: u32, words: &[Word]) {
        self.frames.push(Frame {
            next: self.next as u32,
            base: self.base as u32,
            thunk: 0,
            pushes: false,
        });
        (self.next, self.base) = (function as usize, self.stack.len());
        self.stack.extend_from_slice(words);
    }

    pub(super) fn begin_forcing(&mut self) {
        self.begin(FORCING, &[self.stack[self.stack.len() - 1]]);
    }

    pub(super) fn forcing(&mut self) -> Eval<()> {
        let Some(word) = self.evaluated(self.stack.len() - 1)? else { return Ok(()) };
        self.pop();
        if is_pointer(word) && self.heap.header(word).kind() == kind::CONSTRUCTED {
            self.stack
                .extend(self.heap.fields(word).iter().rev().filter(|&&field| is_pointer(field)));
        }
        self.go_on(FORCING)
    }

    fn go_on(&mut self, function: u32) -> Eval<()> {
        if self.stack.len() > self.base {
            return self.go_to(function);
        }
        self.give(0);
        Ok(())
    }

    /// A part to probe is its layers, how many items of its list came before it, and itself.
    pub(super) fn begin_probing(&mut self, layers: u32) {
        self.begin(PROBING, &[int(layers.into()), 0, self.stack[self.base]]);
    }

    pub(super) fn probing(&mut self) -> Eval<()> {
        let Some(word) = self.evaluated(self.stack.len() - 1)? else { return Ok(()) };
        let [_, before, layers] =
            [self.pop(), self.pop(), self.pop()].map(|it| as_int(it).unwrap_or(0));
        if before as usize > Shape::MAX_SIDE {
            self.stack.truncate(self.base);
        } else if let Some((head, tail)) = self.heap.uncons(word) {
            if is_pointer(tail) {
                self.stack.extend([int(layers), int(before + 1), tail]);
            }
            if layers > 1 && is_pointer(head) {
                self.stack.extend([int(layers - 1), 0, head]);
            }
        }
        self.go_on(PROBING)
    }
}

fn verdict(which: u32, order: Ordering) -> Word {
    let place = (order as i8 + 1) as u32;
    match COMPARISONS[which as usize].1 {
        0 => atom(ConstructorId(ConstructorId::LT.0 + place)),
        bits => truth(bits >> place & 1 == 1),
    }
}
