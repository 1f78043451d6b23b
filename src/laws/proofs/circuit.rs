//! Circuits of "and" and "not". Computing with their bits builds a formula in place of an answer.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use itertools::Itertools;

/// The output of a gate, or its negation: twice the number of the gate, plus one if it is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Wire(u32);

const FALSE: Wire = Wire(0);
const TRUE: Wire = Wire(1);

#[derive(Clone, Copy)]
pub(super) enum Gate {
    False,
    Input,
    And(Wire, Wire),
}

/// Gates, each after those that feed it. Asking twice for the same gate gives the same wire, which
/// is how a lemma can name a value from the middle of a computation.
///
/// It is in cells because a `Word` is `Copy`, and its operators have nowhere else to put a gate.
pub(super) struct Circuit {
    gates: RefCell<Vec<Gate>>,
    /// The "and" gate of each two wires that have one.
    made: RefCell<HashMap<(Wire, Wire), Wire>>,
}

/// A truth value that depends on the inputs of its circuit.
#[derive(Clone, Copy)]
pub(super) struct Bit<'c> {
    pub circuit: &'c Circuit,
    pub wire: Wire,
}

/// The value of every gate, for one choice of the inputs.
pub(super) struct Values(Vec<bool>);

impl Wire {
    pub(crate) fn gate(self) -> usize {
        self.0 as usize / 2
    }

    pub(crate) fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }
}

impl Circuit {
    pub fn new() -> Circuit {
        Circuit { gates: RefCell::new(vec![Gate::False]), made: RefCell::default() }
    }

    pub fn constant(&self, value: bool) -> Bit<'_> {
        Bit { circuit: self, wire: if value { TRUE } else { FALSE } }
    }

    pub fn input(&self) -> Bit<'_> {
        Bit { circuit: self, wire: self.add(Gate::Input) }
    }

    /// The "and" of them all. It makes a tree, since a chain of thousands would be too deep to
    /// follow by recursion.
    pub fn all<'c>(&'c self, bits: impl IntoIterator<Item = Bit<'c>>) -> Bit<'c> {
        bits.into_iter().tree_reduce(Bit::bitand).unwrap_or(self.constant(true))
    }

    pub fn any<'c>(&'c self, bits: impl IntoIterator<Item = Bit<'c>>) -> Bit<'c> {
        !self.all(bits.into_iter().map(Bit::not))
    }

    pub(crate) fn gate(&self, wire: Wire) -> Gate {
        self.gates.borrow()[wire.gate()]
    }

    /// Runs the circuit. `input` gives the value of an input from the number of its gate.
    pub fn run(&self, input: impl Fn(usize) -> bool) -> Values {
        let mut values = Values(vec![]);
        for (number, gate) in self.gates.borrow().iter().enumerate() {
            values.0.push(match *gate {
                Gate::False => false,
                Gate::Input => input(number),
                Gate::And(a, b) => values.of(a) && values.of(b),
            });
        }
        values
    }

    fn and(&self, a: Wire, b: Wire) -> Wire {
        match (a.min(b), a.max(b)) {
            (FALSE, _) => FALSE,
            (TRUE, b) => b,
            (a, b) if a == b => a,
            (a, b) if a == !b => FALSE,
            (a, b) => {
                *self.made.borrow_mut().entry((a, b)).or_insert_with(|| self.add(Gate::And(a, b)))
            }
        }
    }

    fn add(&self, gate: Gate) -> Wire {
        let mut gates = self.gates.borrow_mut();
        gates.push(gate);
        Wire(2 * (gates.len() as u32 - 1))
    }
}

impl Values {
    pub fn of(&self, wire: Wire) -> bool {
        self.0[wire.gate()] != wire.is_negated()
    }
}

impl Not for Wire {
    type Output = Wire;

    fn not(self) -> Wire {
        Wire(self.0 ^ 1)
    }
}

impl Not for Bit<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Bit { wire: !self.wire, ..self }
    }
}

impl BitAnd for Bit<'_> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Bit { wire: self.circuit.and(self.wire, other.wire), ..self }
    }
}

impl BitOr for Bit<'_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl BitXor for Bit<'_> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        (self | other) & !(self & other)
    }
}
