//! The machine's memory, with Cheney's copying collector.
//!
//! It is a vector of words, so its size is known exactly, cycles are freed, and nothing recurses when a
//! long list is dropped.

use num_bigint::BigInt;
use pearl_derivation::grid::{Filled, Marks};

use super::Fault;
use crate::data::Labels;
use crate::types::ConstructorId;

/// A number, a character, a constructor with no fields, or the address of a cell. The two low bits say which.
pub(super) type Word = u64;

const POINTER: Word = 1;
pub(super) const CHAR: Word = 2;
pub(super) const ATOM: Word = 3;

pub(super) const NIL: Word = atom(ConstructorId::NIL);
pub(super) const TRUE: Word = atom(ConstructorId::TRUE);

pub(super) const fn atom(id: ConstructorId) -> Word {
    (id.0 as Word) << 2 | ATOM
}

pub(super) fn int(number: i64) -> Word {
    (number << 2) as Word
}

pub(super) fn character(c: char) -> Word {
    Word::from(c) << 2 | CHAR
}

pub(super) fn truth(truth: bool) -> Word {
    atom(ConstructorId::of(truth))
}

pub(super) fn as_int(word: Word) -> Option<i64> {
    (word & 3 == 0).then_some(word as i64 >> 2)
}

pub(super) fn as_char(word: Word) -> Option<char> {
    char::from_u32((word >> 2) as u32).filter(|_| word & 3 == CHAR)
}

pub(super) fn is_pointer(word: Word) -> bool {
    word & 3 == POINTER
}

/// What a cell is. Its first word holds this, its number of fields, and an `id`.
pub(super) mod kind {
    /// The id is the constructor.
    pub const CONSTRUCTED: u8 = 0;
    /// The id is a function, and the fields are too few arguments for it.
    pub const PARTIAL: u8 = 1;
    /// The id is an object. A matrix has one field, for its lists once they have been asked for.
    pub const OBJECT: u8 = 2;
    /// The id is a function, and the fields are all its arguments. From here on a cell is no value yet.
    pub const THUNK: u8 = 3;
    /// A thunk that is being run. It has let go of its arguments.
    pub const BLACKHOLE: u8 = 4;
    /// A thunk that had no value. The id is an object, which says why.
    pub const FAILED: u8 = 5;
    /// A thunk that has been run. Its field is the value.
    pub const INDIRECTION: u8 = 6;
    /// During a collection, the id is the new address.
    pub const MOVED: u8 = 7;
}

#[derive(Clone, Copy)]
pub(super) struct Header(u64);

impl Header {
    fn new(kind: u8, size: usize, id: u32) -> Header {
        Header(u64::from(kind) | (size as u64) << 8 | u64::from(id) << 32)
    }

    pub fn kind(self) -> u8 {
        self.0 as u8
    }

    pub fn size(self) -> usize {
        (self.0 as u32 >> 8) as usize
    }

    pub fn id(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// What is kept as Rust has it.
#[derive(Default)]
pub(super) enum Object {
    #[default]
    Gone,
    Big(BigInt),
    Grid(Filled, Labels),
    Marks(Marks, Labels),
    Stream(Box<Stream>),
    Fault(Fault),
}

/// The nodes of a Rust `expand` or `search` that are still to come.
pub(super) struct Stream {
    pub nodes: Box<dyn Iterator<Item = Option<Filled>>>,
    pub labels: Labels,
    pub source: super::Rust,
    pub steps_each: u64,
    pub has_begun: bool,
}

impl Object {
    /// About how many words it holds.
    fn weight(&self) -> usize {
        match self {
            Object::Big(number) => 16 + number.bits() as usize / 64,
            Object::Grid(grid, _) => 128 + grid.shape().area() / 4,
            Object::Marks(marks, _) => 128 + marks.shape().area(),
            Object::Stream(stream) => 1024 + 8 * stream.steps_each as usize,
            Object::Fault(Fault::Undefined(cause)) => 16 + cause.len() / 8,
            _ => 16,
        }
    }
}

#[derive(Default)]
pub(super) struct Heap {
    words: Vec<Word>,
    objects: Vec<Object>,
    weight_of_objects: usize,
}

impl Heap {
    /// How many words are in use.
    pub fn size(&self) -> usize {
        self.words.len() + self.weight_of_objects
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.objects.clear();
        self.weight_of_objects = 0;
    }

    #[inline(always)]
    pub fn allocate(&mut self, kind: u8, id: u32, fields: &[Word]) -> Word {
        let address = self.words.len() as Word;
        let header = Header::new(kind, fields.len(), id).0;
        // Most cells are small, and a copy of known length needs no call.
        match *fields {
            [a] => self.words.extend_from_slice(&[header, a]),
            [a, b] => self.words.extend_from_slice(&[header, a, b]),
            [a, b, c] => self.words.extend_from_slice(&[header, a, b, c]),
            _ => {
                self.words.push(header);
                self.words.extend_from_slice(fields);
            }
        }
        address << 2 | POINTER
    }

    pub fn cons(&mut self, head: Word, tail: Word) -> Word {
        self.allocate(kind::CONSTRUCTED, ConstructorId::CONS.0, &[head, tail])
    }

    pub fn list(&mut self, items: &[Word]) -> Word {
        items.iter().rfold(NIL, |tail, &head| self.cons(head, tail))
    }

    pub fn keep(&mut self, object: Object) -> u32 {
        self.weight_of_objects += object.weight();
        self.objects.push(object);
        self.objects.len() as u32 - 1
    }

    pub fn boxed(&mut self, object: Object) -> Word {
        let id = self.keep(object);
        self.allocate(kind::OBJECT, id, &[0])
    }

    #[inline(always)]
    pub fn header(&self, pointer: Word) -> Header {
        Header(self.words[(pointer >> 2) as usize])
    }

    #[inline(always)]
    pub fn field(&self, pointer: Word, at: usize) -> Word {
        self.words[(pointer >> 2) as usize + 1 + at]
    }

    #[inline(always)]
    pub fn fields(&self, pointer: Word) -> &[Word] {
        let start = (pointer >> 2) as usize + 1;
        &self.words[start..start + self.header(pointer).size()]
    }

    /// Makes a cell into another, of one field.
    #[inline(always)]
    pub fn overwrite(&mut self, pointer: Word, kind: u8, id: u32, field: Word) {
        let address = (pointer >> 2) as usize;
        self.words[address..address + 2].copy_from_slice(&[Header::new(kind, 1, id).0, field]);
    }

    /// The object of a cell that has one.
    pub fn object(&self, word: Word) -> Option<&Object> {
        let has_one =
            is_pointer(word) && matches!(self.header(word).kind(), kind::OBJECT | kind::FAILED);
        has_one.then(|| &self.objects[self.header(word).id() as usize])
    }

    pub fn object_mut(&mut self, pointer: Word) -> &mut Object {
        let id = self.header(pointer).id();
        &mut self.objects[id as usize]
    }

    #[inline(always)]
    pub fn follow(&self, mut word: Word) -> Word {
        while is_pointer(word) && self.header(word).kind() == kind::INDIRECTION {
            word = self.field(word, 0);
        }
        word
    }

    /// Whether it needs no evaluation.
    #[inline(always)]
    pub fn is_value(&self, word: Word) -> bool {
        !is_pointer(word) || self.header(word).kind() < kind::THUNK
    }

    /// The head and tail of a list that is known to have them.
    pub fn uncons(&self, word: Word) -> Option<(Word, Word)> {
        let is_cons = is_pointer(word)
            && self.header(word).0 == Header::new(kind::CONSTRUCTED, 2, ConstructorId::CONS.0).0;
        is_cons.then(|| (self.field(word, 0), self.field(word, 1)))
    }

    /// Keeps only what the roots reach. `spare` is the other half of the memory.
    pub fn collect<'r>(&mut self, spare: &mut Heap, roots: impl Iterator<Item = &'r mut Word>) {
        for root in roots {
            *root = self.evacuate(*root, spare);
        }
        let mut scanned = 0;
        while scanned < spare.words.len() {
            let size = Header(spare.words[scanned]).size();
            for at in scanned + 1..=scanned + size {
                spare.words[at] = self.evacuate(spare.words[at], spare);
            }
            scanned += 1 + size;
        }
        std::mem::swap(self, spare);
        spare.clear();
    }

    fn evacuate(&mut self, word: Word, new: &mut Heap) -> Word {
        let word = self.follow(word);
        if !is_pointer(word) {
            return word;
        }
        let header = self.header(word);
        let id = match header.kind() {
            kind::MOVED => return Word::from(header.id()) << 2 | POINTER,
            kind::OBJECT | kind::FAILED => new.keep(std::mem::take(self.object_mut(word))),
            _ => header.id(),
        };
        let moved = new.allocate(header.kind(), id, self.fields(word));
        self.words[(word >> 2) as usize] = Header::new(kind::MOVED, 0, (moved >> 2) as u32).0;
        moved
    }
}
