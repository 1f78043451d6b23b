//! Checking a SAT solver's answer, by the clauses that it learnt on the way: a DRUP certificate.
//!
//! A clause follows from the others if to deny it leads to a contradiction by unit propagation alone.
//! This file shares no code with the solver.

use std::ops::Not;

/// Twice a variable's number, and one more if it is denied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(usize);

impl Literal {
    pub fn new(variable: usize, is_true: bool) -> Literal {
        Literal(2 * variable + usize::from(!is_true))
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}

#[derive(Default)]
pub(super) struct Checker {
    /// The first two literals of each are watched. It can force nothing until one of those is false.
    clauses: Vec<Vec<Literal>>,
    /// For each literal, the clauses that watch it.
    watchers: Vec<Vec<usize>>,
    is_true: Vec<bool>,
    /// The literals that are true, in the order in which they became so.
    trail: Vec<Literal>,
    is_contradictory: bool,
}

impl Checker {
    /// Takes a clause as given.
    pub fn assume(&mut self, clause: &[Literal]) {
        self.make_room(clause);
        let mut open: Vec<_> = clause.iter().copied().filter(|&it| !self.holds(!it)).collect();
        open.sort_unstable();
        open.dedup();
        if open.len() < 2 {
            self.is_contradictory |= open.is_empty() || !self.propagate(&open);
            return;
        }
        for literal in &open[..2] {
            self.watchers[literal.0].push(self.clauses.len());
        }
        self.clauses.push(open);
    }

    /// Whether a clause follows. If it does, it is known from now on.
    pub fn derive(&mut self, clause: &[Literal]) -> bool {
        self.make_room(clause);
        let (known, denied): (_, Vec<_>) =
            (self.trail.len(), clause.iter().map(|&it| !it).collect());
        let follows = self.is_contradictory || !self.propagate(&denied);
        for literal in self.trail.drain(known..) {
            self.is_true[literal.0] = false;
        }
        if follows {
            self.assume(clause);
        }
        follows
    }

    fn make_room(&mut self, clause: &[Literal]) {
        let size = clause.iter().map(|it| (it.0 | 1) + 1).fold(self.is_true.len(), usize::max);
        self.is_true.resize(size, false);
        self.watchers.resize(size, vec![]);
    }

    fn holds(&self, literal: Literal) -> bool {
        self.is_true[literal.0]
    }

    /// Whether it can be true.
    fn set(&mut self, literal: Literal) -> bool {
        if !self.holds(literal) && !self.holds(!literal) {
            self.is_true[literal.0] = true;
            self.trail.push(literal);
        }
        self.holds(literal)
    }

    /// Makes the literals true, and all that they force. It says whether that met no contradiction.
    fn propagate(&mut self, literals: &[Literal]) -> bool {
        let mut done = self.trail.len();
        let mut is_consistent = literals.iter().all(|&it| self.set(it));
        while is_consistent && done < self.trail.len() {
            is_consistent = self.visit_watchers(!self.trail[done]);
            done += 1;
        }
        is_consistent
    }

    /// Each clause that watches a literal which has become false finds another to watch, or forces its last.
    ///
    /// This is nearly all the time of a check, and the crate is optimised for size, so it has no closures.
    fn visit_watchers(&mut self, falsified: Literal) -> bool {
        let mut list = std::mem::take(&mut self.watchers[falsified.0]);
        let (watchers, mut next, mut is_consistent) = (&mut list[..], 0, true);
        let mut staying = watchers.len();
        while is_consistent && next < staying {
            let at = watchers[next];
            match rewatch(&mut self.clauses[at], falsified, &self.is_true) {
                Watch::Satisfied => next += 1,
                Watch::Forces(last) => (is_consistent, next) = (self.set(last), next + 1),
                Watch::Moved(other) => {
                    self.watchers[other.0].push(at);
                    staying -= 1;
                    watchers[next] = watchers[staying];
                }
            }
        }
        list.truncate(staying);
        self.watchers[falsified.0] = list;
        is_consistent
    }
}

enum Watch {
    Satisfied,
    Moved(Literal),
    Forces(Literal),
}

fn rewatch(clause: &mut [Literal], falsified: Literal, is_true: &[bool]) -> Watch {
    if clause[0].0 == falsified.0 {
        (clause[0], clause[1]) = (clause[1], falsified);
    }
    if is_true[clause[0].0] {
        return Watch::Satisfied;
    }
    let mut other = 2;
    while other < clause.len() && is_true[clause[other].0 ^ 1] {
        other += 1;
    }
    if other == clause.len() {
        return Watch::Forces(clause[0]);
    }
    (clause[1], clause[other]) = (clause[other], falsified);
    Watch::Moved(clause[1])
}

#[cfg(test)]
mod tests {
    use pearl_derivation::cases::random::{below, one_in};
    use quickcheck::Gen;

    use super::*;

    fn clause(literals: &[i32]) -> Vec<Literal> {
        literals.iter().map(|&it| Literal::new(it.unsigned_abs() as usize, it > 0)).collect()
    }

    /// Whether the certificate shows that three variables cannot take any of their eight values.
    fn refutes(certificate: &[&[i32]]) -> bool {
        let mut checker = Checker::default();
        for signs in 0..8 {
            checker.assume(&clause(
                &[1, 2, 3].map(|it| if signs >> (it - 1) & 1 == 1 { -it } else { it }),
            ));
        }
        certificate.iter().all(|it| checker.derive(&clause(it))) && checker.derive(&[])
    }

    #[test]
    fn a_certificate_is_accepted_and_a_damaged_one_refused() {
        assert!(refutes(&[&[1, 2], &[1], &[2]]));
        assert!(!refutes(&[&[1], &[2]]));
        assert!(!refutes(&[&[1, 2], &[-1], &[2]]));
        assert!(!refutes(&[&[1, 2], &[1]]));
    }

    #[test]
    fn whatever_is_derived_holds_in_every_model() {
        let mut derived = 0;
        for seed in 0..300 {
            let mut g = Gen::from_size_and_seed(8, seed);
            let mut random = || {
                Vec::from_iter(
                    (0..2 + below(&mut g, 3))
                        .map(|_| Literal::new(below(&mut g, 6), one_in(&mut g, 2))),
                )
            };
            let (given, mut checker): (Vec<_>, _) =
                ((0..14).map(|_| random()).collect(), Checker::default());
            given.iter().for_each(|it| checker.assume(it));
            let holds = |clause: &[Literal], bits: usize| {
                clause.iter().any(|it| bits >> (it.0 / 2) & 1 != it.0 % 2)
            };
            for claim in (0..20).map(|_| random()).filter(|it| checker.derive(it)) {
                assert!(
                    (0..64)
                        .all(|bits| holds(&claim, bits) || !given.iter().all(|it| holds(it, bits))),
                    "{given:?} {claim:?}"
                );
                derived += 1;
            }
        }
        assert!((1000..5000).contains(&derived), "{derived}");
    }
}
