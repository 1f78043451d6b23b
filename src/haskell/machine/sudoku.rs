//! Calling the derivation's Rust in place of `Sudoku.hs`, where the two are known to agree: on a square
//! whose cells have digits of its own, distinct and in order. Anything else is left to the Haskell.

use pearl_derivation::grid::{Choices, Digit, Filled, Grid, Marks, Matrix, Row, View, boxs, cols};
use pearl_derivation::list::nodups;
use pearl_derivation::naive::{choices_comp, choices_map, complete, expand};
use pearl_derivation::pruned::{prune, prune_row};
use pearl_derivation::search::{self, blocked, expand1, search_rec};
use pearl_derivation::search_with::search_nodes;
use pearl_derivation::walk::{Visit, walk};

use super::code::{Rust, STREAMING};
use super::heap::{
    NIL, Object, Stream, Word, as_char, as_int, character, int, is_pointer, kind, truth,
};
use super::{Eval, Machine};
use crate::data::{Data, Labels, shape_of_side};

/// A result has no blank, so which character would stand for one does not matter.
const CHARS: Labels = Labels::Chars('.');

impl Machine {
    pub(super) fn rust(&mut self, function: Rust) -> Eval<()> {
        let argument = self.heap.follow(self.stack[self.base]);
        let Some((result, side)) = self.called(function, argument) else { return Ok(()) };
        let area = (side * side) as u64;
        self.spend(match function {
            Rust::Prune | Rust::Expand1 => 100 + 6 * area,
            Rust::Complete => 10 + area / 2,
            Rust::Nodups => side as u64,
            Rust::PruneRow | Rust::BoxHeight => 10 + 2 * side as u64,
            _ => 30 + 2 * area,
        })?;
        if matches!(self.heap.object(result), Some(Object::Stream(_))) {
            self.stack[self.base] = result;
            return self.go_to(STREAMING);
        }
        self.give(result);
        Ok(())
    }

    /// The result, and the side of the argument.
    fn called(&mut self, function: Rust, argument: Word) -> Option<(Word, usize)> {
        Some(match function {
            Rust::BoxHeight => (as_int(argument) == Some(self.shape.side() as i64))
                .then(|| (int(self.shape.height() as i64), 0))?,
            Rust::Cols | Rust::Boxs => self.viewed(function, argument)?,
            Rust::ChoicesMap | Rust::ChoicesComp => {
                let (grid, labels) = self.grid(argument)?;
                let marks = if function == Rust::ChoicesMap {
                    choices_map(&grid)
                } else {
                    choices_comp(&grid)
                };
                (self.heap.boxed(Object::Marks(marks, labels)), grid.shape().side())
            }
            Rust::Complete => {
                let judged = |grid: &Filled| (complete(grid), grid.shape().side());
                let (is_complete, side) = match self.heap.object(argument) {
                    Some(Object::Grid(grid, _)) => judged(grid),
                    _ => judged(&self.filled(argument)?),
                };
                (truth(self.record(function, is_complete)), side)
            }
            Rust::Nodups => {
                let items =
                    self.items(argument).filter(|items| !items.iter().any(|&it| is_pointer(it)))?;
                (truth(nodups(&items)), items.len())
            }
            Rust::PruneRow => {
                let mut labels = Labels::Numbers;
                let cells =
                    self.items(argument)?.into_iter().map(|cell| self.choices(cell, &mut labels));
                let row: Row<Choices> = cells.collect::<Option<_>>()?;
                let pruned = prune_row(&row);
                self.record(function, pruned != row);
                (self.row_of_choices(&pruned, labels), row.len())
            }
            _ => {
                let (marks, labels) = self.marks(argument)?;
                let side = marks.shape().side();
                (self.on_marks(function, marks, labels), side)
            }
        })
    }

    fn record(&mut self, function: Rust, is_busy: bool) -> bool {
        self.called |= 1 << function as u16;
        self.busy |= u16::from(is_busy) << function as u16;
        is_busy
    }

    fn on_marks(&mut self, function: Rust, marks: Marks, labels: Labels) -> Word {
        let area = marks.shape().area() as u64;
        let visits = |marks: Marks| walk(marks, search::step).map(Visit::answer);
        let nodes: Box<dyn Iterator<Item = Option<Filled>>> = match function {
            Rust::Blocked => return truth(self.record(function, blocked(&marks))),
            Rust::Prune => {
                let pruned = prune(&marks);
                self.record(function, pruned != marks);
                return self.heap.boxed(Object::Marks(pruned, labels));
            }
            Rust::Expand1 => {
                let parts: Vec<_> = expand1(&marks)
                    .into_iter()
                    .map(|it| self.heap.boxed(Object::Marks(it, labels)))
                    .collect();
                self.record(function, parts.len() > 1);
                return self.heap.list(&parts);
            }
            Rust::Expand => Box::new(expand(marks).map(Some)),
            Rust::Search => Box::new(visits(marks)),
            // The recursion can have no budget, so the walk goes ahead of it.
            Rust::SearchRec => {
                let mut recursion = search_rec(marks.clone());
                let asks = visits(marks).map(|it| it.is_some()).chain([true]);
                Box::new(asks.map(move |ask| ask.then(|| recursion.next()).flatten()))
            }
            _ => Box::new(search_nodes(
                prune,
                |m: &Marks| m.entries().find(|it| it.1.len() > 1).map(|it| it.0),
                marks,
            )),
        };
        self.record(function, false);
        let steps_each = if function == Rust::Expand { 10 + area / 6 } else { 200 + 20 * area };
        self.heap.boxed(Object::Stream(Box::new(Stream {
            nodes,
            labels,
            source: function,
            steps_each,
            has_begun: false,
        })))
    }

    /// Takes the next node from the stream in slot 0, and says whether there was one.
    pub(super) fn streaming(&mut self) -> Eval<bool> {
        let cell = self.stack[self.base];
        let Object::Stream(stream) = self.heap.object_mut(cell) else {
            unreachable!("only a stream is streamed")
        };
        let Some(node) = stream.nodes.next() else {
            self.give(NIL);
            return Ok(false);
        };
        let (labels, source, steps) = (stream.labels, stream.source, stream.steps_each);
        let is_later = std::mem::replace(&mut stream.has_begun, true);
        self.record(source, is_later);
        self.spend(steps)?;
        match node {
            None => self.next = STREAMING as usize,
            Some(grid) => {
                let (grid, rest) = (
                    self.heap.boxed(Object::Grid(grid, labels)),
                    self.heap.allocate(kind::THUNK, STREAMING, &[cell]),
                );
                let list = self.heap.cons(grid, rest);
                self.give(list);
            }
        }
        Ok(true)
    }

    fn viewed(&mut self, function: Rust, argument: Word) -> Option<(Word, usize)> {
        fn view<T: Clone>(function: Rust) -> View<T> {
            if function == Rust::Cols { cols } else { boxs }
        }
        let (object, side) = match self.heap.object(argument) {
            Some(Object::Grid(grid, labels)) => {
                (Object::Grid(view(function)(grid), *labels), grid.shape().side())
            }
            Some(Object::Marks(marks, labels)) => {
                (Object::Marks(view(function)(marks), *labels), marks.shape().side())
            }
            _ => {
                let viewed = view(function)(&self.square(argument, &mut Some)?);
                let rows: Vec<_> = viewed
                    .iter()
                    .map(|row| self.heap.list(&Vec::from_iter(row.iter().copied())))
                    .collect();
                return Some((self.heap.list(&rows), rows.len()));
            }
        };
        Some((self.heap.boxed(object), side))
    }

    /// A matrix as lists, which are made when they are first asked for. Anything else is as it was.
    #[inline(always)]
    pub(super) fn unpacked(&mut self, word: Word) -> Word {
        if is_pointer(word) && self.heap.header(word).kind() == kind::OBJECT {
            self.unpack(word)
        } else {
            word
        }
    }

    #[inline(never)]
    fn unpack(&mut self, cell: Word) -> Word {
        if self.heap.field(cell, 0) == 0 {
            let object = std::mem::take(self.heap.object_mut(cell));
            let rows: Vec<_> = match &object {
                Object::Grid(grid, labels) => grid
                    .iter()
                    .map(|row| self.row_of_digits(row.iter().copied(), *labels))
                    .collect(),
                Object::Marks(marks, labels) => {
                    marks.iter().map(|row| self.row_of_choices(row, *labels)).collect()
                }
                _ => vec![],
            };
            *self.heap.object_mut(cell) = object;
            self.fuel = self.fuel.saturating_sub((rows.len() * rows.len() / 2) as u64);
            let lists = self.heap.list(&rows);
            self.heap.overwrite(cell, kind::OBJECT, self.heap.header(cell).id(), lists);
        }
        self.heap.field(cell, 0)
    }

    fn row_of_digits(&mut self, digits: impl Iterator<Item = Digit>, labels: Labels) -> Word {
        let (mut words, mut count) = ([0; 32], 0);
        for digit in digits {
            words[count] = if labels == Labels::Numbers {
                int(digit.get() as i64)
            } else {
                character(digit.label())
            };
            count += 1;
        }
        self.heap.list(&words[..count])
    }

    fn row_of_choices(&mut self, row: &Row<Choices>, labels: Labels) -> Word {
        let cells: Vec<_> =
            row.iter().map(|cell| self.row_of_digits(cell.into_iter(), labels)).collect();
        self.heap.list(&cells)
    }

    /// The items of a list that is evaluated to its end, and is no longer than a row can be.
    fn items(&self, list: Word) -> Option<Vec<Word>> {
        let (mut items, mut rest) = (Vec::with_capacity(16), self.heap.follow(list));
        while let Some((head, tail)) = self.heap.uncons(rest).filter(|_| items.len() < 32) {
            items.push(self.heap.follow(head));
            rest = self.heap.follow(tail);
        }
        (rest == NIL).then_some(items)
    }

    fn square<T: Clone>(
        &self,
        matrix: Word,
        cell: &mut dyn FnMut(Word) -> Option<T>,
    ) -> Option<Matrix<T>> {
        let (rows, mut cells) = (self.items(matrix)?, Vec::new());
        for &row in &rows {
            for word in self.items(row).filter(|it| it.len() == rows.len())? {
                cells.push(cell(word)?);
            }
        }
        Some(Matrix::from_cells(shape_of_side(self.shape, rows.len())?, &cells))
    }

    fn choices(&self, cell: Word, labels: &mut Labels) -> Option<Choices> {
        let (mut choices, mut last, mut rest) = (Choices::NONE, None, cell);
        while let Some((head, tail)) = self.heap.uncons(rest) {
            let digit = digit_or_blank(self.heap.follow(head), labels)?
                .filter(|&digit| Some(digit) > last)?;
            (choices, last, rest) =
                (choices | Choices::only(digit), Some(digit), self.heap.follow(tail));
        }
        (rest == NIL).then_some(choices)
    }

    fn marks(&self, matrix: Word) -> Option<(Marks, Labels)> {
        if let Some(Object::Marks(marks, labels)) = self.heap.object(matrix) {
            return Some((marks.clone(), *labels));
        }
        let mut labels = Labels::Numbers;
        let marks = self.square(matrix, &mut |cell| self.choices(cell, &mut labels))?;
        let are_its_own = marks.cells().all(|cell| cell.is_subset(marks.shape().digits()));
        are_its_own.then_some((marks, labels))
    }

    fn grid(&self, matrix: Word) -> Option<(Grid, Labels)> {
        let mut labels = Labels::Numbers;
        let grid = self.square(matrix, &mut |cell| digit_or_blank(cell, &mut labels))?;
        let are_its_own = grid.cells().flatten().all(|digit| digit.get() <= grid.shape().side());
        are_its_own.then_some((grid, labels))
    }

    fn filled(&self, matrix: Word) -> Option<Filled> {
        self.square(matrix, &mut |cell| digit_or_blank(cell, &mut Labels::Numbers)?)
            .filter(Filled::has_own_digits)
    }
}

/// It also tells `labels` if the digits are characters.
fn digit_or_blank(word: Word, labels: &mut Labels) -> Option<Option<Digit>> {
    let Some(c) = as_char(word) else { return Data::Int(as_int(word)?).as_cell() };
    *labels = CHARS;
    Data::Char(c).as_cell()
}
