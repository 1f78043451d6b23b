//! An expression that is run on puzzles: for its value, stage by stage, or as a rung.

mod rung;
pub mod stages;

use itertools::Itertools;
use pearl_derivation::grid::{Choices, Marks, Shape};

use super::eval::Machine;
use super::eval::value::{Data, Eval, Fault, Value};
use super::infer::Signature;
use super::mistake::Mistake;
use super::parse::{expression, only_variables};
use super::primitive::Primitive;
use super::rewrite::filled;
use super::term::{Atom, Body, Term};
use super::theory::Theory;
use super::types::{Type, shown};

/// A few seconds, or about 200 MB.
const FUEL: u64 = 60_000_000;

#[derive(Clone)]
pub struct Pipeline {
    /// With `pruneBy` and any definitions unfolded, so that each part is a stage.
    stages: Term,
    /// As it was written.
    term: Term,
    /// What it is applied to, if it is a function.
    takes: Option<Type>,
    pub gives: Type,
}

impl Pipeline {
    pub fn new(source: &str, theory: &Theory) -> Result<Pipeline, Mistake> {
        let term = expression(source, theory)?;
        only_variables(&term, &[], "defined; only a law can have variables")?;
        let whole = Signature::of(&term)?.value;
        let fault = |cause: &str| {
            let [it] = shown([&whole]);
            term.span().unwrap_or_default().mistake(format!("{cause}, but this is {it}"))
        };
        let (takes, gives) = match whole.uncurried() {
            (takes, gives) if takes.len() > 1 || gives.holds_a_function() => {
                return Err(fault("a function cannot be shown"));
            }
            (takes, gives) if takes.is_empty() => (None, gives.clone()),
            _ => {
                let applied = |kind| {
                    Some((Type::written(kind), Signature::applied(&term, &Type::written(kind))?))
                };
                let (takes, gives) =
                    applied("Grid").or_else(|| applied("Matrix Choices")).ok_or_else(|| {
                        fault("a function is given a puzzle, as a Grid or a Matrix Choices")
                    })?;
                (Some(takes), gives)
            }
        };
        let stages = match takes {
            Some(_) => Term(term.0.iter().flat_map(|atom| unfolded(atom, theory)).collect()),
            None => term.clone(),
        };
        Ok(Pipeline { stages, term, takes, gives })
    }

    pub fn is_function(&self) -> bool {
        self.takes.is_some()
    }

    /// The value of an expression that is no function.
    pub fn constant(&self) -> Eval<Data> {
        let machine = Machine::new(Shape::CLASSIC, FUEL);
        machine.force(&machine.eval(&self.term, &[])?)
    }

    pub fn on(&self, puzzle: &Marks) -> Eval<Data> {
        let machine = Machine::new(puzzle.shape(), FUEL);
        machine.force(&self.run(&machine, &self.term.0, puzzle, |_, value| value)?)
    }

    /// Feeds the puzzle to the last of `atoms`, and what each gives, through `watch`, to the one before.
    fn run(
        &self,
        machine: &Machine,
        atoms: &[Atom],
        puzzle: &Marks,
        watch: impl Fn(usize, Value) -> Value,
    ) -> Eval<Value> {
        let is_plain = |cell: &Choices| cell.len() == 1 || *cell == puzzle.shape().digits();
        let (atoms, start) = match atoms {
            _ if self.takes.as_ref().is_some_and(Type::is_marks) => (atoms, Value::marks(puzzle)),
            _ if puzzle.cells().all(is_plain) => {
                (atoms, Data::of_grid(&puzzle.map(|cell| cell.single())).value())
            }
            // Pencil marks are choices already.
            [later @ .., first] if first.primitive() == Some(Primitive::Choices) => {
                (later, watch(later.len(), Value::marks(puzzle)))
            }
            _ => {
                return Err(Fault::Undefined(
                    "a Grid cannot hold these pencil marks; start with choices".into(),
                ));
            }
        };
        atoms.iter().enumerate().try_rfold(start, |value, (at, atom)| {
            let function = machine.eval(&Term(vec![atom.clone()]), &[])?;
            Ok(watch(at, machine.apply(&function, value)?))
        })
    }
}

/// `pruneBy f` as its three parts, and a name for a composition as that composition.
fn unfolded(atom: &Atom, theory: &Theory) -> Vec<Atom> {
    match (atom.function().map(|it| &it.body), theory.number("def-pruneBy")) {
        (Some(Body::Defined { parameters, term }), _)
            if parameters.is_empty() && atom.args.is_empty() =>
        {
            term.0.clone()
        }
        (Some(Body::Primitive(Primitive::PruneBy)), Some(law)) if atom.args.len() == 1 => {
            let law = &theory.facts[law].equations[0];
            filled(
                &law.right,
                &law.left.variables().into_iter().zip(atom.args.clone()).collect_vec(),
            )
            .0
        }
        _ => vec![atom.clone()],
    }
}
