//! Running a term, lazily and within a budget.
//!
//! The type checker has been over every term, so a number is never where a list should be.

mod lists;
mod sudoku;
pub mod value;

use std::cell::Cell;
use std::iter::{from_fn, once};
use std::rc::Rc;

use itertools::Itertools;
use pearl_derivation::grid::Shape;

use self::value::{Data, Eval, Fault, Kind, Value};
use super::primitive::{Primitive, Primitives};
use super::term::{Atom, Body, Head, Term};

/// How deep calls and lazy lists may nest before the stack is in danger.
const MOST_NESTING: usize = 250;

/// What it costs to keep one number or list in memory, where one step costs 1.
const RENT: u64 = 8;

/// A lazy list. `None` is a turn in which `filter` or `search` found nothing, so that whoever reads
/// the list keeps control.
pub type Turns = Box<dyn Iterator<Item = Eval<Option<Value>>>>;

/// One evaluation. Its lazy lists all draw on one budget, so the meters are shared; nothing else is.
#[derive(Clone)]
pub struct Machine(Rc<Meters>);

struct Meters {
    shape: Shape,
    fuel: Cell<u64>,
    nesting: Cell<usize>,
    visited: Cell<u64>,
    /// The functions that could have done something, and those that did.
    called: Cell<Primitives>,
    busy: Cell<Primitives>,
}

impl Machine {
    /// Squares of this shape's side get its boxes.
    pub fn new(shape: Shape, fuel: u64) -> Machine {
        let (fuel, (nesting, visited, called, busy)) = (Cell::new(fuel), Default::default());
        Machine(Rc::new(Meters { shape, fuel, nesting, visited, called, busy }))
    }

    pub fn eval(&self, term: &Term, variables: &[(char, Value)]) -> Eval<Value> {
        self.nested(|| match &term.0[..] {
            [atom] => self.atom(atom, variables),
            atoms => {
                let stages = atoms.iter().map(|atom| self.atom(atom, variables));
                self.built(Kind::Composition, stages.try_collect()?)
            }
        })
    }

    fn atom(&self, atom: &Atom, variables: &[(char, Value)]) -> Eval<Value> {
        let args: Vec<_> = atom.args.iter().map(|arg| self.eval(arg, variables)).try_collect()?;
        let head = match &atom.head {
            Head::List(_) => return self.built(Kind::List, args),
            Head::Number(number) => Value::Number(*number),
            Head::Function(function) => self.call(Kind::Call(function.clone()), vec![])?,
            Head::Variable(letter) => match variables.iter().find(|it| it.0 == *letter) {
                Some((_, value)) => value.clone(),
                None => return Err(Fault::Undefined(format!("{letter} has no value"))),
            },
        };
        args.into_iter().try_fold(head, |function, arg| self.apply(&function, arg))
    }

    pub fn apply(&self, function: &Value, argument: Value) -> Eval<Value> {
        let Value::Node(node) = function else { return Ok(argument) };
        let unary = match &node.kind {
            Kind::Call(function) if function.0.arity == 1 => function.0.primitive(),
            _ => None,
        };
        self.nested(|| match (&node.kind, unary) {
            (Kind::Composition, _) => {
                node.parts.iter().try_rfold(argument, |it, f| self.apply(f, it))
            }
            // The commonest call, which needs no list of arguments.
            (_, Some(primitive)) if !is_lazy(primitive) => self.strictly(primitive, &[argument]),
            (kind, _) => self.call(kind.clone(), [&node.parts[..], &[argument]].concat()),
        })
    }

    /// Runs a function if it has all its arguments, unless it gives a lazy list.
    fn call(&self, kind: Kind, args: Vec<Value>) -> Eval<Value> {
        match &kind {
            Kind::Foreign(arity, run) if args.len() == *arity => run(&args),
            Kind::Call(function) if args.len() == function.0.arity => match &function.0.body {
                Body::Defined { parameters, term } => {
                    self.eval(term, &parameters.iter().copied().zip(args).collect_vec())
                }
                Body::Primitive(primitive) if is_lazy(*primitive) => self.built(kind, args),
                Body::Primitive(primitive) => self.strictly(*primitive, &args),
            },
            _ => self.built(kind, args),
        }
    }

    fn built(&self, kind: Kind, parts: Vec<Value>) -> Eval<Value> {
        self.spend(parts.len() as u64 * RENT / 2)?;
        Some(Value::node(kind, parts)).filter(|it| it.depth() <= MOST_NESTING).ok_or(Fault::GaveUp)
    }

    pub fn turns(&self, list: &Value) -> Turns {
        let mut turns =
            self.nested(|| self.opened(list)).unwrap_or_else(|it| Box::new(once(Err(it))));
        let machine = self.clone();
        Box::new(from_fn(move || machine.nested(|| turns.next().transpose()).transpose()))
    }

    fn opened(&self, list: &Value) -> Eval<Turns> {
        let node = match list {
            Value::Node(node) => node.clone(),
            Value::Grid(grid) => {
                return Ok(listed(
                    grid.iter().map(|row| Value::digits(row.iter().copied())).collect_vec(),
                ));
            }
            _ => return Ok(listed([])),
        };
        match &node.kind {
            Kind::Call(function) => match function.0.primitive() {
                Some(primitive) => self.lazily(primitive, &node.parts),
                None => Ok(listed([])),
            },
            _ => Ok(listed((0..node.parts.len()).map(move |at| node.parts[at].clone()))),
        }
    }

    fn items(&self, list: &Value) -> impl Iterator<Item = Eval<Value>> + use<> {
        self.turns(list).filter_map(Result::transpose)
    }

    /// Applies `f` to every item, and keeps the results.
    fn each<T>(&self, list: &Value, f: impl Fn(&Value) -> Eval<T>) -> Eval<Vec<T>> {
        let kept = |item: &Value| self.spend(RENT).and_then(|()| f(item));
        match list {
            Value::Node(node) if matches!(node.kind, Kind::List) => {
                node.parts.iter().map(kept).collect()
            }
            _ => self.items(list).map(|item| kept(&item?)).collect(),
        }
    }

    /// An item to keep for later. A grid is far smaller as lists, and a list pays for all that is in it.
    fn held(&self, value: &Value) -> Eval<Value> {
        match value {
            Value::Grid(_) => Ok(self.force(value)?.value()),
            Value::Node(node) => {
                self.spend(RENT)?;
                node.parts
                    .iter()
                    .try_for_each(|it| self.spend(RENT).and(self.held(it).map(drop)))?;
                Ok(value.clone())
            }
            _ => Ok(value.clone()),
        }
    }

    /// Makes all of a value.
    pub fn force(&self, value: &Value) -> Eval<Data> {
        match value {
            Value::Number(number) => Ok(Data::Number(*number)),
            Value::Bool(truth) => Ok(Data::Bool(*truth)),
            Value::Grid(grid) => {
                self.spend(RENT * grid.shape().area() as u64)?;
                Ok(Data::of_matrix(grid, |&digit| Data::of_digit(digit)))
            }
            Value::Node(node) => match &node.kind {
                Kind::Call(function) if node.parts.len() < function.0.arity => Err(incomparable()),
                Kind::Composition | Kind::Foreign(..) => Err(incomparable()),
                _ => self.nested(|| self.each(value, |item| self.force(item))).map(Data::List),
            },
        }
    }

    fn nested<T>(&self, work: impl FnOnce() -> Eval<T>) -> Eval<T> {
        let nesting = self.0.nesting.get();
        self.spend(if nesting < MOST_NESTING { 1 } else { u64::MAX })?;
        self.0.nesting.set(nesting + 1);
        let result = work();
        self.0.nesting.set(nesting);
        result
    }

    fn spend(&self, fuel: u64) -> Eval<()> {
        let left = self.0.fuel.get().checked_sub(fuel);
        self.0.fuel.set(left.unwrap_or(0));
        left.map(drop).ok_or(Fault::GaveUp)
    }

    pub fn fuel(&self) -> u64 {
        self.0.fuel.get()
    }

    pub fn refuel(&self, fuel: u64) {
        self.0.fuel.set(fuel);
    }

    /// The grids that `expand` has made, and the nodes that `search` has visited.
    pub fn visited(&self) -> u64 {
        self.0.visited.get()
    }

    fn note(&self, primitive: Primitive, did_something: bool) {
        let add = |set: &Cell<Primitives>| set.set(set.get().and(Primitives::only(primitive)));
        add(&self.0.called);
        if did_something {
            add(&self.0.busy);
        }
    }

    pub fn was_called(&self, primitive: Primitive) -> bool {
        self.0.called.get().contains(primitive)
    }

    /// Whether this function of Bird's ran and never did anything: a prune removed no choice, `stable`
    /// had no work for a second pass, `complete` met no solution, or a search did not split.
    pub fn was_idle(&self, primitive: Primitive) -> bool {
        self.0.called.get().contains(primitive) && !self.0.busy.get().contains(primitive)
    }
}

fn listed(items: impl IntoIterator<Item = Value, IntoIter: 'static>) -> Turns {
    Box::new(items.into_iter().map(|item| Ok(Some(item))))
}

fn incomparable() -> Fault {
    Fault::Undefined("functions cannot be compared or shown".into())
}

fn is_lazy(primitive: Primitive) -> bool {
    use Primitive::*;
    matches!(
        primitive,
        Map | Filter
            | Concat
            | Take
            | ZipWith
            | Cp
            | CpRec
            | CpFold
            | Expand
            | Search
            | SearchRec
            | SearchFirst
    )
}
