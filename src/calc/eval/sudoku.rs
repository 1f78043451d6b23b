//! The primitives that know about Sudoku. Each turns its lists into a matrix and calls the crate's
//! own function. A cell's choices are a set there, so their order and any repeats are lost.

use std::rc::Rc;

use itertools::Itertools;
use pearl_derivation::grid::{
    Choices, Digit, Filled, Grid, Marks, Matrix, Row, Shape, View, boxs, cols, rows,
};
use pearl_derivation::naive::{choices, choices_comp, choices_map, complete, expand};
use pearl_derivation::pruned::{prune, prune_by, prune_row};
use pearl_derivation::search::{self, blocked, expand1, search_rec};
use pearl_derivation::search_with::search_nodes;
use pearl_derivation::walk::{Visit, walk};

use super::value::{Eval, Fault, Kind, Value, shape_of_side, square};
use super::{Machine, Turns};
use crate::primitive::Primitive;

impl Machine {
    pub(super) fn sudoku(&self, primitive: Primitive, args: &[Value]) -> Eval<Value> {
        let last = &args[args.len() - 1];
        let marks = || self.marks(primitive, last);
        let pruned = |prune: &dyn Fn(&Marks) -> Marks| {
            let (before, after) = marks().map(|before| (before.clone(), prune(&before)))?;
            self.note(primitive, before != after);
            Ok(Value::marks(&after))
        };
        let noted = |truth| {
            self.note(primitive, truth);
            Value::Bool(truth)
        };
        Ok(match primitive {
            Primitive::Strips => self.runs(last, Shape::width)?,
            Primitive::Bands => self.runs(last, Shape::height)?,
            Primitive::Choices => Value::marks(&choices(&self.grid(primitive, last)?)),
            Primitive::ChoicesMap => Value::marks(&choices_map(&self.grid(primitive, last)?)),
            Primitive::ChoicesComp => Value::marks(&choices_comp(&self.grid(primitive, last)?)),
            Primitive::Complete => noted(self.filled(last)?.is_some_and(|grid| complete(&grid))),
            Primitive::Blocked => noted(blocked(&marks()?)),
            Primitive::Prune => pruned(&prune)?,
            Primitive::PruneBy => match view_in(&args[0]) {
                Some(view) => pruned(&|marks| prune_by(view, marks))?,
                None => self.prune_by_any(&args[0], last)?,
            },
            Primitive::PruneRow => self.prune_row(last)?,
            Primitive::Expand1 => {
                let parts = expand1(&marks()?);
                self.note(primitive, parts.len() > 1);
                Value::list(parts.iter().map(Value::marks))
            }
            _ => self.viewed(primitive, last)?,
        })
    }

    pub(super) fn sudoku_list(&self, primitive: Primitive, matrix: &Value) -> Eval<Turns> {
        let marks = self.marks(primitive, matrix)?;
        let area = marks.shape().area() as u64;
        let nodes = |marks: &Marks| walk(marks.clone(), search::step).map(Visit::answer);
        let visits: Box<dyn Iterator<Item = Option<Filled>>> = match primitive {
            Primitive::Expand => Box::new(expand(marks).map(Some)),
            Primitive::Search => Box::new(nodes(&marks)),
            // The recursion can have no budget, so the walk goes ahead of it.
            Primitive::SearchRec => {
                let mut recursion = search_rec(marks.clone());
                let asks = nodes(&marks).map(|it| it.is_some()).chain([true]);
                Box::new(asks.map(move |ask| ask.then(|| recursion.next()).flatten()))
            }
            _ => {
                let first_open = |m: &Marks| m.entries().find(|it| it.1.len() > 1).map(|it| it.0);
                Box::new(search_nodes(prune, first_open, marks))
            }
        };
        let cost = if primitive == Primitive::Expand { 8 + area / 6 } else { 12 * area };
        let machine = self.clone();
        self.note(primitive, false);
        Ok(Box::new(visits.enumerate().map(move |(earlier, grid)| {
            machine.note(primitive, earlier > 0);
            machine.0.visited.set(machine.visited() + 1);
            machine.spend(cost).map(|()| grid.map(|grid| Value::Grid(Rc::new(grid))))
        })))
    }

    fn viewed(&self, primitive: Primitive, matrix: &Value) -> Eval<Value> {
        if let (Value::Grid(grid), Some(view)) = (matrix, view(primitive)) {
            self.spend(grid.shape().area() as u64)?;
            return Ok(Value::Grid(Rc::new(view(grid))));
        }
        let matrix = self.square(primitive, matrix, |cell| Ok(cell.clone()))?;
        let viewed = view(primitive).unwrap_or(rows)(&matrix);
        Ok(Value::list(viewed.iter().map(|row| Value::list(row.iter().cloned()))))
    }

    /// A row cut into runs as long as its boxes are wide, or high.
    fn runs(&self, row: &Value, length: fn(Shape) -> usize) -> Eval<Value> {
        let items = self.each(row, |item| self.held(item))?;
        let shape = shape_of_side(self.0.shape, items.len()).unwrap_or(self.0.shape);
        Ok(Value::list(items.chunks(length(shape).max(1)).map(|run| Value::list(run.to_vec()))))
    }

    fn prune_row(&self, row: &Value) -> Eval<Value> {
        let before = Row::from_iter(self.each(row, |cell| self.choices(cell))?);
        let after = prune_row(&before);
        self.note(Primitive::PruneRow, before != after);
        Ok(Value::row(&after))
    }

    /// Rust's `prune_by` takes only a view that is known when it is compiled.
    fn prune_by_any(&self, f: &Value, matrix: &Value) -> Eval<Value> {
        let rows = self.each(&self.apply(f, matrix.clone())?, |row| self.prune_row(row))?;
        self.apply(f, Value::list(rows))
    }

    fn marks(&self, taker: Primitive, matrix: &Value) -> Eval<Marks> {
        self.square(taker, matrix, |cell| self.choices(cell))
    }

    fn grid(&self, taker: Primitive, grid: &Value) -> Eval<Grid> {
        self.square(taker, grid, |cell| (cell.number() > 0).then(|| digit(cell)).transpose())
    }

    /// The grid, unless it has a blank.
    pub fn filled(&self, grid: &Value) -> Eval<Option<Filled>> {
        if let Value::Grid(grid) = grid {
            return Ok(Some(Filled::clone(grid)));
        }
        let grid = self.grid(Primitive::Complete, grid)?;
        let digits: Option<Vec<_>> = grid.cells().copied().collect();
        Ok(digits.map(|digits| Matrix::from_cells(grid.shape(), &digits)))
    }

    fn choices(&self, cell: &Value) -> Eval<Choices> {
        Ok(self.each(cell, digit)?.into_iter().collect())
    }

    fn square<T: Clone>(
        &self,
        taker: Primitive,
        matrix: &Value,
        cell: impl Fn(&Value) -> Eval<T>,
    ) -> Eval<Matrix<T>> {
        let rows = self.each(matrix, |row| self.each(row, &cell))?;
        let lengths = rows.iter().map(Vec::len).take(9).collect_vec();
        square(self.0.shape, rows).ok_or_else(|| {
            let name = taker.name();
            Fault::Undefined(format!("{name} needs a square, but has rows of lengths {lengths:?}"))
        })
    }
}

fn digit(value: &Value) -> Eval<Digit> {
    let digit = value.number().try_into().ok().and_then(Digit::new);
    digit.ok_or_else(|| Fault::Undefined(format!("{} is no digit", value.number())))
}

fn view<T: Clone>(primitive: Primitive) -> Option<View<T>> {
    match primitive {
        Primitive::Rows => Some(rows),
        Primitive::Cols => Some(cols),
        Primitive::Boxs => Some(boxs),
        _ => None,
    }
}

fn view_in(function: &Value) -> Option<View<Choices>> {
    let Value::Node(node) = function else { return None };
    if let Kind::Call(function) = &node.kind { view(function.0.primitive()?) } else { None }
}
