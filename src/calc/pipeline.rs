//! An expression that is run on puzzles: for its value, stage by stage, or as a rung.

use std::cell::RefCell;
use std::iter::{from_fn, repeat_with};
use std::rc::Rc;

use itertools::Itertools;

use super::draw::drawn;
use super::eval::Machine;
use super::eval::value::{Data, Eval, Fault, Kind, Value};
use super::infer::Signature;
use super::mistake::Mistake;
use super::parse::{expression, only_variables};
use super::primitive::Primitive;
use super::rewrite::filled;
use super::term::{Atom, Body, Term};
use super::theory::Theory;
use super::types::{Type, shown};
use crate::grid::{Choices, Digit, Matrix, Shape, log10_space};
use crate::solve::Rung;
use crate::walk::{Step, Visit};

type Marks = Matrix<Choices>;

/// A few seconds, or about 200 MB.
const FUEL: u64 = 60_000_000;

/// How many items of a lazy list a stage shows.
const SHOWN: usize = 3;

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

/// A stage of a pipeline, and a drawing of what came out of it.
pub struct Stage {
    pub name: String,
    pub value: String,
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

    /// What each stage gave, from the first to run, and the value in the end. A lazy list shows only
    /// what the later stages asked of it.
    pub fn staged(&self, puzzle: &Marks) -> (Vec<Stage>, Eval<Data>) {
        let (shape, atoms) = (puzzle.shape(), &self.stages.0);
        let machine = Machine::new(shape, FUEL);
        let types = (0..atoms.len())
            .map(|at| Signature::applied(&Term(atoms[at..].to_vec()), self.takes.as_ref()?));
        let types = types.map(|it| it.unwrap_or(Type::Int)).collect_vec();
        let watches: Rc<[RefCell<Watch>]> = atoms.iter().map(|_| Default::default()).collect();
        let watched = |at: usize, value: Value| {
            if !is_lazy_list(&types[at], &value) {
                *watches[at].borrow_mut() = Watch::Whole(value.clone());
                return value;
            }
            *watches[at].borrow_mut() = Watch::Lazy(vec![], 0);
            let watches = watches.clone();
            let spy = move |item: &[Value]| Ok(watches[at].borrow_mut().saw(&item[0]));
            let spy = Value::node(Kind::Foreign(1, Rc::new(spy)), vec![]);
            Value::primitive(Primitive::Map, vec![spy, value])
        };
        let result = self.run(&machine, atoms, puzzle, watched).and_then(|it| machine.force(&it));
        let seen = watches.iter().map(RefCell::take).collect_vec();
        let stages = seen.iter().zip(atoms).zip(&types).rev().filter_map(|((watch, atom), it)| {
            Some(Stage { name: atom.to_string(), value: watch.drawn(it, shape)? })
        });
        (stages.collect(), result)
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

    /// A rung that visits the grids that its `expand` makes, or the nodes of its `search`. If it meets
    /// a fault it ends, and tells `report`.
    pub fn rung(&self, report: impl Fn(Fault) + Clone + 'static) -> Result<Rung, Mistake> {
        if !self.is_function()
            || !self.gives.item().is_some_and(|it| {
                it.is_grid() || it.item().and_then(Type::item) == Some(&Type::Int)
            })
        {
            let [gives] = shown([&self.gives]);
            let cause = format!("a rung takes a puzzle and gives [Grid], but this gives {gives}");
            return Err(self.term.span().unwrap_or_default().mistake(cause));
        }
        let (visiting, sizing) = (self.clone(), self.clone());
        Ok(Rung::from_visits(
            self.term.to_string(),
            move |puzzle| Box::new(visiting.visits(puzzle, report.clone())),
            move |puzzle| sizing.log10_space(puzzle),
        ))
    }

    fn visits<Report: Fn(Fault)>(
        &self,
        puzzle: &Marks,
        report: Report,
    ) -> impl Iterator<Item = Visit<Vec<Digit>>> + use<Report> {
        let machine = Machine::new(puzzle.shape(), FUEL);
        let list = self.run(&machine, &self.term.0, puzzle, |_, value| value);
        let mut turns = list.map(|list| machine.turns(&list));
        let mut counted = 0;
        let turn = move || {
            let found =
                turns.as_mut().map_err(|it| it.clone()).and_then(|it| it.next().transpose());
            let solution =
                |grid| machine.filled(&grid)?.ok_or(Fault::Undefined("a grid has blanks".into()));
            let found =
                found.and_then(|turn| turn.map(|it| it.map(solution).transpose()).transpose());
            machine.refuel(FUEL);
            let (found, new) =
                (found.map_err(&report).ok()?, machine.visited().saturating_sub(counted));
            let solution = if new == 0 { found? } else { found.flatten() };
            let misses = new.saturating_sub(solution.is_some().into());
            counted += misses + u64::from(solution.is_some());
            let done = solution.map(|grid| Step::Done(grid.cells().copied().collect()));
            Some(repeat_with(|| Step::Fail).take(misses as usize).chain(done))
        };
        from_fn(turn).flatten().map(|step| Visit { depth: 0, step, note: () })
    }

    /// The size of the one matrix that it expands, if there is just one.
    fn log10_space(&self, puzzle: &Marks) -> Option<f64> {
        let at =
            self.stages.0.iter().rposition(|atom| atom.primitive() == Some(Primitive::Expand))?;
        let machine = Machine::new(puzzle.shape(), FUEL);
        let matrix = self.run(&machine, &self.stages.0[at + 1..], puzzle, |_, value| value).ok()?;
        Some(log10_space(&machine.force(&matrix).ok()?.as_marks(puzzle.shape())?))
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
        (Some(Body::Primitive(Primitive::PruneBy)), Some(law)) => {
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

/// A matrix is small, and is shown whole.
fn is_lazy_list(it: &Type, value: &Value) -> bool {
    let is_call = matches!(value, Value::Node(node) if matches!(node.kind, Kind::Call(_)));
    is_call && it.item_as(Type::Line).is_none()
}

#[derive(Default)]
enum Watch {
    #[default]
    NeverRan,
    Whole(Value),
    /// The first items that were asked for, and how many were.
    Lazy(Vec<Value>, u64),
}

impl Watch {
    fn saw(&mut self, item: &Value) -> Value {
        if let Watch::Lazy(first, count) = self {
            first.extend((first.len() < SHOWN).then(|| item.clone()));
            *count += 1;
        }
        item.clone()
    }

    fn drawn(&self, it: &Type, shape: Shape) -> Option<String> {
        let draw = |value: &Value| match Machine::new(shape, FUEL / 50).force(value) {
            Ok(data) => drawn(&data, it, shape, 3 * SHOWN),
            Err(Fault::GaveUp) => "(too large to show)".into(),
            Err(fault) => format!("({fault})"),
        };
        Some(match self {
            Watch::NeverRan => return None,
            Watch::Whole(value) => draw(value),
            Watch::Lazy(_, 0) => "a lazy list, of which no item was made".into(),
            Watch::Lazy(first, count) => {
                let more = if *count > SHOWN as u64 { "\n..." } else { "" };
                let made =
                    if *count == 1 { "1 item was".into() } else { format!("{count} items were") };
                format!(
                    "a lazy list, of which {made} made\n{}{more}",
                    draw(&Value::list(first.clone()))
                )
            }
        })
    }
}
