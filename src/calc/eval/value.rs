//! What an expression evaluates to.

use std::fmt;
use std::rc::Rc;

use itertools::Itertools;
use pearl_derivation::grid::{Choices, Digit, Filled, Grid, Matrix, Row, Shape};

use crate::primitive::Primitive;
use crate::term::Function;

/// Why there is no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The budget of time or memory ran out.
    GaveUp,
    /// `stable` found no fixed point.
    Restless,
    /// A function was given what it is not defined for.
    Undefined(String),
}

pub type Eval<T> = Result<T, Fault>;

/// A value whose lists may not have been made yet.
#[derive(Clone)]
pub enum Value {
    Number(u64),
    Bool(bool),
    /// A list of lists like any other, left as `expand` made it until its rows are asked for.
    Grid(Rc<Filled>),
    Node(Rc<Node>),
}

pub struct Node {
    pub kind: Kind,
    pub parts: Vec<Value>,
    /// Dropping a value recurses this deep.
    pub depth: usize,
}

#[derive(Clone)]
pub enum Kind {
    List,
    Composition,
    /// A function and its arguments so far. With all of them it is a lazy list, which is made afresh
    /// each time that it is read.
    Call(Function),
    /// A function of this many arguments from outside the language, such as a random one.
    Foreign(usize, Rc<Foreign>),
}

pub type Foreign = dyn Fn(&[Value]) -> Eval<Value>;

impl Value {
    pub fn node(kind: Kind, parts: Vec<Value>) -> Value {
        let depth = 1 + parts.iter().map(Value::depth).max().unwrap_or(0);
        Value::Node(Rc::new(Node { kind, parts, depth }))
    }

    pub fn primitive(primitive: Primitive, args: Vec<Value>) -> Value {
        Value::node(Kind::Call(Function::of(primitive)), args)
    }

    pub fn list(items: impl IntoIterator<Item = Value>) -> Value {
        Value::node(Kind::List, items.into_iter().collect())
    }

    pub fn depth(&self) -> usize {
        if let Value::Node(node) = self { node.depth } else { 0 }
    }

    pub fn number(&self) -> u64 {
        if let Value::Number(number) = self { *number } else { 0 }
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Value::Bool(true))
    }

    pub fn digits(digits: impl IntoIterator<Item = Digit>) -> Value {
        Value::list(digits.into_iter().map(|digit| Value::Number(digit.get() as u64)))
    }

    pub fn row(row: &Row<Choices>) -> Value {
        Value::list(row.iter().copied().map(Value::digits))
    }

    pub fn marks(marks: &Matrix<Choices>) -> Value {
        Value::list(marks.iter().map(Value::row))
    }
}

/// A value that has been made in full, and so can be compared and shown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Data {
    Number(u64),
    Bool(bool),
    List(Vec<Data>),
}

impl Data {
    pub fn items(&self) -> &[Data] {
        if let Data::List(items) = self { items } else { &[] }
    }

    pub fn value(&self) -> Value {
        match self {
            Data::Number(number) => Value::Number(*number),
            Data::Bool(truth) => Value::Bool(*truth),
            Data::List(items) => Value::list(items.iter().map(Data::value)),
        }
    }

    pub fn of_digit(digit: Digit) -> Data {
        Data::Number(digit.get() as u64)
    }

    pub fn of_choices(choices: &Choices) -> Data {
        Data::List(choices.into_iter().map(Data::of_digit).collect())
    }

    pub fn of_matrix<T: Clone>(matrix: &Matrix<T>, cell: impl Fn(&T) -> Data) -> Data {
        Data::List(matrix.iter().map(|row| Data::List(row.iter().map(&cell).collect())).collect())
    }

    /// A blank is 0.
    pub fn of_grid(grid: &Grid) -> Data {
        Data::of_matrix(grid, |cell| cell.map_or(Data::Number(0), Data::of_digit))
    }

    pub fn as_grid(&self, shape: Shape) -> Option<Grid> {
        self.as_matrix(shape, |cell| {
            cell.as_digit().map(Some).or((*cell == Data::Number(0)).then_some(None))
        })
    }

    pub fn as_marks(&self, shape: Shape) -> Option<Matrix<Choices>> {
        self.as_matrix(shape, |cell| cell.items().iter().map(Data::as_digit).collect())
    }

    fn as_digit(&self) -> Option<Digit> {
        if let Data::Number(number) = self { Digit::new((*number).try_into().ok()?) } else { None }
    }

    fn as_matrix<T: Clone>(
        &self,
        shape: Shape,
        cell: impl Fn(&Data) -> Option<T>,
    ) -> Option<Matrix<T>> {
        let rows = self.items().iter().map(|row| row.items().iter().map(&cell).collect());
        square(shape, rows.collect::<Option<_>>()?)
    }
}

/// A list of lists has no boxes, so it gets those of `usual` if it is of that size.
pub fn square<T: Clone>(usual: Shape, rows: Vec<Vec<T>>) -> Option<Matrix<T>> {
    let shape = shape_of_side(usual, rows.len())?;
    rows.iter()
        .all(|row| row.len() == rows.len())
        .then(|| Matrix::from_cells(shape, &rows.concat()))
}

pub fn shape_of_side(usual: Shape, side: usize) -> Option<Shape> {
    match side {
        0 => Some(Shape::EMPTY),
        _ if side == usual.side() => Some(usual),
        _ => Shape::for_side(side).or(Shape::new(side, 1)).ok(),
    }
}

/// As Haskell shows it.
impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Data::Number(number) => write!(f, "{number}"),
            Data::Bool(truth) => f.write_str(if *truth { "True" } else { "False" }),
            Data::List(items) => write!(f, "[{}]", items.iter().format(",")),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Fault::GaveUp => "gave up: this takes too much time or memory",
            Fault::Restless => "gave up: stable finds no fixed point",
            Fault::Undefined(cause) => cause,
        })
    }
}
