//! Asking a SAT solver whether a wire can be false. It is believed only with a certificate.

use std::collections::{HashMap, HashSet};

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::certificate::{Checker, Literal};
use super::circuit::{Circuit, Gate, Values, Wire};

/// How often the solver may start afresh on one question before it gives up. A count, unlike a time,
/// is the same on every machine.
const RESTARTS: usize = 100;

/// A solver that is told of a gate only when a question depends on it.
pub(super) struct Sat<'c> {
    circuit: &'c Circuit,
    /// Gates that it takes for inputs. That only adds cases, so what always holds here always does.
    opaque: HashSet<usize>,
    /// The variable of each gate that it has been told of.
    literals: HashMap<usize, Lit>,
    solver: Solver<Log>,
    /// It has been given the same clauses as the solver.
    checker: Checker,
}

/// What the solver has done since it was last asked.
#[derive(Default)]
struct Log {
    /// It is stopped after [`RESTARTS`].
    restarts: usize,
    learnt: Vec<Vec<Literal>>,
}

impl<'c> Sat<'c> {
    pub fn new(circuit: &'c Circuit, opaque: impl IntoIterator<Item = Wire>) -> Sat<'c> {
        let opaque = opaque.into_iter().map(Wire::gate).collect();
        let solver = Solver::new(SolverOpts::default(), Log::default());
        Sat { circuit, opaque, literals: HashMap::new(), solver, checker: Checker::default() }
    }

    /// The wires whose conjunction is this one, split as far as they go.
    pub(crate) fn conjuncts(&self, wire: Wire) -> Vec<Wire> {
        let (mut found, mut seen, mut stack) = (vec![], HashSet::new(), vec![wire]);
        while let Some(wire) = stack.pop() {
            if !seen.insert(wire) {
                continue;
            }
            match self.gate(wire) {
                Gate::And(a, b) if !wire.is_negated() => stack.extend([b, a]),
                _ => found.push(wire),
            }
        }
        found
    }

    /// Takes a fact as true. Each of its conjuncts is an "or" of some wires, which makes one clause.
    pub fn assume(&mut self, fact: Wire) {
        for conjunct in self.conjuncts(fact) {
            let clause: Vec<_> =
                self.conjuncts(!conjunct).into_iter().map(|wire| self.literal(!wire)).collect();
            self.add(&clause);
        }
    }

    /// Whether it shows that `goal` is true whenever all that is assumed is.
    pub(crate) fn proves(&mut self, goal: Wire) -> bool {
        if self.can_deny(goal) != lbool::FALSE {
            return false;
        }
        let (learnt, goal) =
            (std::mem::take(&mut self.solver.cb_mut().learnt), plain(&self.literal(goal)));
        learnt.iter().all(|clause| self.checker.derive(clause)) && self.checker.derive(&[goal])
    }

    /// The circuit run on inputs that make `goal` false, if it finds any.
    pub fn counterexample(&mut self, goal: Wire) -> Option<Values> {
        if self.can_deny(goal) != lbool::TRUE {
            return None;
        }
        let is_true = |&literal| self.solver.value_lit(literal) == lbool::TRUE;
        Some(self.circuit.run(|input| self.literals.get(&input).is_some_and(is_true)))
    }

    /// Whether `goal` can be false. The answer is neither true nor false if the solver gives up.
    fn can_deny(&mut self, goal: Wire) -> lbool {
        let denied = self.literal(!goal);
        self.solver.cb_mut().restarts = 0;
        self.solver.solve_limited(&[denied])
    }

    fn gate(&self, wire: Wire) -> Gate {
        match self.circuit.gate(wire) {
            Gate::And(..) if self.opaque.contains(&wire.gate()) => Gate::Input,
            gate => gate,
        }
    }

    /// Tseitin's encoding: a variable for each gate, and clauses that tie it to what feeds it.
    fn literal(&mut self, wire: Wire) -> Lit {
        let known = self.literals.get(&wire.gate()).copied();
        let output = known.unwrap_or_else(|| self.encode(wire));
        if wire.is_negated() { !output } else { output }
    }

    fn encode(&mut self, wire: Wire) -> Lit {
        let output = Lit::new(self.solver.new_var_default(), true);
        self.literals.insert(wire.gate(), output);
        match self.gate(wire) {
            Gate::Input => {}
            Gate::False => self.add(&[!output]),
            Gate::And(a, b) => {
                let (a, b) = (self.literal(a), self.literal(b));
                self.add(&[!output, a]);
                self.add(&[!output, b]);
                self.add(&[output, !a, !b]);
            }
        }
        output
    }

    fn add(&mut self, clause: &[Lit]) {
        self.checker.assume(&clause.iter().map(plain).collect::<Vec<_>>());
        self.solver.add_clause_reuse(&mut clause.to_vec());
    }
}

fn plain(literal: &Lit) -> Literal {
    Literal::new(literal.var().idx() as usize, literal.sign())
}

impl Callbacks for Log {
    fn on_restart(&mut self) {
        self.restarts += 1;
    }

    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind != ClauseKind::Axiom {
            self.learnt.push(clause.iter().map(plain).collect());
        }
    }

    fn stop(&self) -> bool {
        self.restarts > RESTARTS
    }
}
