//! Between the heap and [`Data`].

use num_bigint::BigInt;

use super::code::ASKING;
use super::heap::{ATOM, NIL, Object, Word, as_char, as_int, atom, character, int, kind};
use super::{Eval, Fault, Machine};
use crate::data::Data;
use crate::types::ConstructorId;

/// A value shares its parts on the heap, and `Data` does not.
const MOST_PARTS: usize = 4_000_000;
/// Lists may be as long as they like, but all that is done with `Data` recurses this deep.
const MOST_DEPTH: usize = 1000;

impl Machine {
    pub(super) fn built(&mut self, data: &Data) -> Word {
        match data {
            Data::Int(number) => int(*number),
            Data::Big(number) => self.heap.boxed(Object::Big(BigInt::clone(number))),
            Data::Char(c) => character(*c),
            Data::List(items) => items.iter().rfold(NIL, |tail, item| {
                let head = self.built(item);
                self.heap.cons(head, tail)
            }),
            Data::Constructed(id, fields) if fields.is_empty() => atom(*id),
            Data::Constructed(id, fields) => {
                let fields: Vec<_> = fields.iter().map(|it| self.built(it)).collect();
                self.heap.allocate(kind::CONSTRUCTED, id.0, &fields)
            }
            Data::Function { number, arity } => {
                self.heap.allocate(kind::PARTIAL, ASKING + arity - 1, &[int((*number).into())])
            }
        }
    }

    /// A value that has been evaluated in full.
    pub(super) fn data(&mut self, word: Word) -> Eval<Data> {
        let mut parts = 0;
        let data = self.read(word, 0, &mut parts)?;
        self.spend(parts as u64 / 2).map(|()| data)
    }

    fn read(&self, word: Word, depth: usize, parts: &mut usize) -> Eval<Data> {
        let word = self.heap.follow(word);
        *parts += 1;
        if depth > MOST_DEPTH || *parts > MOST_PARTS {
            return Err(Fault::GaveUp);
        }
        if let Some(small) = as_int(word).map(Data::Int).or(as_char(word).map(Data::Char)) {
            return Ok(small);
        }
        if word == NIL || self.heap.uncons(word).is_some() {
            return self.read_list(word, depth, parts);
        }
        if word & 3 == ATOM {
            return Ok(Data::Constructed(ConstructorId((word >> 2) as u32), vec![]));
        }
        if let Some(object) = self.heap.object(word) {
            return Ok(read_object(object, parts));
        }
        let header = self.heap.header(word);
        if header.kind() != kind::CONSTRUCTED {
            return Ok(Data::Function { number: u32::MAX, arity: 1 });
        }
        let mut fields = Vec::new();
        for &field in self.heap.fields(word) {
            fields.push(self.read(field, depth + 1, parts)?);
        }
        Ok(Data::Constructed(ConstructorId(header.id()), fields))
    }

    fn read_list(&self, mut list: Word, depth: usize, parts: &mut usize) -> Eval<Data> {
        let mut items = Vec::new();
        while let Some((head, tail)) = self.heap.uncons(list) {
            items.push(self.read(head, depth + 1, parts)?);
            list = self.heap.follow(tail);
        }
        // A matrix can be the tail of a longer list of rows.
        if let Some(Data::List(rows)) = self.heap.object(list).map(|it| read_object(it, parts)) {
            items.extend(rows);
        }
        Ok(Data::List(items))
    }

    pub(super) fn asking(&mut self) -> Eval<()> {
        let question = self.pop();
        let (Data::Constructed(_, parts), Some(oracle)) = (self.data(question)?, &mut self.oracle)
        else {
            return Err(Fault::undefined("a function has no definition"));
        };
        let number = if let Data::Int(number) = parts[0] { number as u32 } else { 0 };
        let (answer, before) = (oracle(number, &parts[1..]), self.heap.size());
        let answer = self.built(&answer);
        self.stack.push(answer);
        self.spend(10 + (self.heap.size() - before) as u64)
    }
}

fn read_object(object: &Object, parts: &mut usize) -> Data {
    let (data, size) = match object {
        Object::Big(number) => (Data::Big(Box::new(number.clone())), number.bits() as usize / 4),
        Object::Grid(grid, labels) => {
            (Data::of_matrix(grid, &|&digit| labels.cell(Some(digit))), grid.shape().area())
        }
        Object::Marks(marks, labels) => (labels.marks(marks), 4 * marks.shape().area()),
        _ => (Data::List(vec![]), 0),
    };
    *parts += size;
    data
}
