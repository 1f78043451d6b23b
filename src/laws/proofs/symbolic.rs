//! A `Word` of sixteen wires. Running the shipped `sweep` on these turns it into a circuit.

use std::array::from_fn;
use std::collections::HashSet;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use pearl_solvers::lanes::word::Word;

use super::circuit::{Bit, Circuit, Values};

/// The bits of a `u16`, lowest first.
#[derive(Clone, Copy)]
pub(super) struct Symbolic<'c>(pub [Bit<'c>; 16]);

impl<'c> Symbolic<'c> {
    /// Any word with no bits but the lowest `width`.
    pub fn unknown(circuit: &'c Circuit, width: usize) -> Self {
        Symbolic(from_fn(|i| if i < width { circuit.input() } else { circuit.constant(false) }))
    }

    pub fn value(self, values: &Values) -> u16 {
        (0..16).map(|i| u16::from(values.of(self.0[i].wire)) << i).sum()
    }

    pub fn is_empty(self) -> Bit<'c> {
        !self.circuit().any(self.0)
    }

    pub fn is(self, bits: u16) -> Bit<'c> {
        (self ^ self.all(bits)).is_empty()
    }

    pub(crate) fn is_subset_of(self, other: Self) -> Bit<'c> {
        (self & !other).is_empty()
    }

    /// `<`, as numbers. The highest bit in which they differ decides.
    pub fn is_below(self, other: Self) -> Bit<'c> {
        let pairs = self.0.into_iter().zip(other.0);
        pairs.fold(self.circuit().constant(false), |below, (a, b)| majority(!a, b, below))
    }

    /// Whether `count` or more of its bits are set.
    pub(crate) fn has_at_least(self, count: usize) -> Bit<'c> {
        let mut at_least: Vec<_> = (0..=count).map(|n| self.circuit().constant(n == 0)).collect();
        for bit in self.0 {
            for n in (1..=count).rev() {
                at_least[n] = at_least[n] | at_least[n - 1] & bit;
            }
        }
        at_least[count]
    }

    fn circuit(self) -> &'c Circuit {
        self.0[0].circuit
    }

    fn only_if(self, condition: Bit<'c>) -> Self {
        Symbolic(self.0.map(|bit| bit & condition))
    }

    fn zip(self, other: Self, mut f: impl FnMut(Bit<'c>, Bit<'c>) -> Bit<'c>) -> Self {
        Symbolic(from_fn(|i| f(self.0[i], other.0[i])))
    }
}

fn majority<'c>(a: Bit<'c>, b: Bit<'c>, c: Bit<'c>) -> Bit<'c> {
    a & b | (a | b) & c
}

/// `rest` and `single` are the trait's own, so they are proved with the sweep.
impl Word for Symbolic<'_> {
    fn all(self, bits: u16) -> Self {
        Symbolic(from_fn(|i| self.circuit().constant(bits >> i & 1 == 1)))
    }

    fn plus(self, other: Self) -> Self {
        let mut carry = self.circuit().constant(false);
        self.zip(other, |a, b| {
            let sum = a ^ b ^ carry;
            carry = majority(a, b, carry);
            sum
        })
    }

    fn least(self, other: Self) -> Self {
        let below = self.is_below(other);
        self.only_if(below) | other.only_if(!below)
    }

    fn if_empty(self, value: Self) -> Self {
        value.only_if(self.is_empty())
    }
}

impl Not for Symbolic<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Symbolic(self.0.map(Bit::not))
    }
}

impl BitAnd for Symbolic<'_> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, Bit::bitand)
    }
}

impl BitOr for Symbolic<'_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, Bit::bitor)
    }
}

impl BitXor for Symbolic<'_> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        self.zip(other, Bit::bitxor)
    }
}

/// Runs the circuit with these values in these unknown words.
pub(super) fn run_with<'c>(
    circuit: &'c Circuit,
    words: impl IntoIterator<Item = (Symbolic<'c>, u16)>,
) -> Values {
    let set = |(word, value): (Symbolic<'c>, u16)| {
        (0..16).filter(move |i| value >> i & 1 == 1).map(move |i| word.0[i].wire.gate())
    };
    let set: HashSet<usize> = words.into_iter().flat_map(set).collect();
    circuit.run(|input| set.contains(&input))
}
