//! A proof by lemmas. The lemmas are only hints: a bad one can fail, but cannot prove a falsehood.

use std::collections::HashSet;

use super::circuit::{Bit, Values, Wire};
use super::sat::Sat;

/// That `then` holds for all inputs for which `given` does.
#[derive(Clone, Copy)]
pub(super) struct Claim<'c> {
    pub given: Bit<'c>,
    pub then: Bit<'c>,
}

/// Why a claim was not proved.
pub(super) enum Unproved {
    /// With these values the claim is false.
    Refuted(Values),
    /// The example does not meet the hypothesis, so it may be that nothing does.
    Vacuous,
    /// The lemmas do not reach it, but no counterexample was found.
    Undecided,
}

/// What came of trying to prove a claim.
pub(super) struct Attempt {
    /// The questions that the SAT solver was asked.
    pub queries: usize,
    pub failure: Option<Unproved>,
}

/// What has been shown to follow from a claim's hypothesis. Only a solver's answer adds to it.
pub(super) struct Proof {
    known: HashSet<Wire>,
    /// What a lemma could not show. A counterexample to the claim is likely to be one to this too.
    stuck: Option<Wire>,
    queries: usize,
}

/// Where to look for inputs that meet a hypothesis.
pub(super) struct Example<'c> {
    /// A run of the circuit that should meet it.
    pub values: Values,
    /// Conditions that keep a search close to that run, the closest first.
    pub surroundings: Vec<Bit<'c>>,
}

/// Proves `claim` by way of `lemmas`, or else looks for a counterexample.
pub(super) fn prove<'c>(
    claim: Claim<'c>,
    example: &Example<'c>,
    lemmas: impl FnOnce(&mut Proof) -> Option<()>,
) -> Attempt {
    let mut proof = Proof { known: conjuncts(claim.given).collect(), stuck: None, queries: 0 };
    let is_proved = lemmas(&mut proof).is_some() && proof.knows(claim.then);
    let failure = if !example.values.of(claim.given.wire) {
        Some(Unproved::Vacuous)
    } else if is_proved {
        None
    } else {
        Some(proof.refutation(claim, example).map_or(Unproved::Undecided, Unproved::Refuted))
    };
    Attempt { queries: proof.queries, failure }
}

impl Proof {
    /// Shows `goal` from facts that are known, one conjunct at a time. The solver does not see how
    /// the `opaque` bits are computed, which keeps the question small. `None` if it fails.
    pub fn lemma(&mut self, goal: Bit, from: &[Bit], opaque: &[Bit]) -> Option<()> {
        let mut sat = Sat::new(goal.circuit, opaque.iter().map(|bit| bit.wire));
        for &fact in from {
            if !self.knows(fact) {
                return None;
            }
            sat.assume(fact.wire);
        }
        for conjunct in sat.conjuncts(goal.wire) {
            self.queries += 1;
            if !sat.proves(conjunct) {
                self.stuck = Some(conjunct);
                return None;
            }
        }
        self.known.extend(conjuncts(goal));
        Some(())
    }

    fn knows(&self, fact: Bit) -> bool {
        let truth = fact.circuit.constant(true).wire;
        conjuncts(fact).all(|wire| wire == truth || self.known.contains(&wire))
    }

    /// A lemma may fail on values that its opaque bits never take. Nothing is opaque here, so a
    /// counterexample is a real one.
    fn refutation<'c>(&mut self, claim: Claim<'c>, example: &Example<'c>) -> Option<Values> {
        let circuit = claim.then.circuit;
        let unproved = conjuncts(claim.then).filter(|wire| !self.known.contains(wire));
        let unproved = circuit.all(unproved.map(|wire| Bit { circuit, wire }));
        let likely = self.stuck.map(|wire| unproved | Bit { circuit, wire });
        for surrounding in &example.surroundings {
            let mut sat = Sat::new(circuit, []);
            sat.assume(surrounding.wire);
            sat.assume(claim.given.wire);
            for goal in likely.into_iter().chain([unproved]) {
                self.queries += 1;
                if let Some(values) = sat.counterexample(goal.wire) {
                    return Some(values);
                }
            }
        }
        None
    }
}

fn conjuncts(fact: Bit) -> impl Iterator<Item = Wire> {
    Sat::new(fact.circuit, []).conjuncts(fact.wire).into_iter()
}
