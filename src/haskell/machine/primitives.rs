//! Arithmetic, enumerations, characters and text.

use num_bigint::BigInt;
use num_integer::Integer;

use super::heap::{ATOM, CHAR, Object, Word, as_char, as_int, atom, character, int, kind, truth};
use super::{Eval, Event, Fault, Machine, NOTED};
use crate::data::Data;
use crate::program::Primitive;
use crate::types::{ConstructorId, Type, TypeId};

/// About 300,000 digits.
const MOST_BITS: u64 = 1 << 20;

const UNIT: Word = atom(ConstructorId(2));
const NOTHING: Word = atom(ConstructorId(22));
const JUST: u32 = 23;

fn undefined<T>(cause: impl Into<String>) -> Eval<T> {
    Err(Fault::undefined(cause))
}

impl Primitive {
    /// What it gives for two numbers, if it is arithmetic and defined for them.
    pub fn on_numbers(self, a: &BigInt, b: &BigInt) -> Option<BigInt> {
        Some(match self {
            Primitive::Add => a + b,
            Primitive::Subtract => a - b,
            Primitive::Multiply => a * b,
            _ if b.bits() == 0 => return None,
            Primitive::Div => a.div_floor(b),
            Primitive::Mod => a.mod_floor(b),
            Primitive::Quot => a / b,
            Primitive::Rem => a % b,
            _ => return None,
        })
    }

    fn on_small_numbers(self, a: i64, b: i64) -> Option<i64> {
        let result = match self {
            Primitive::Add => a + b,
            Primitive::Subtract => a - b,
            Primitive::Multiply => a.checked_mul(b)?,
            _ if b == 0 => return None,
            Primitive::Div => Integer::div_floor(&a, &b),
            Primitive::Mod => a.mod_floor(&b),
            Primitive::Quot => a / b,
            _ => a % b,
        };
        Data::is_small(result).then_some(result)
    }
}

impl Machine {
    pub(super) fn big(&self, word: Word) -> BigInt {
        if let Some(Object::Big(number)) = self.heap.object(word) {
            number.clone()
        } else {
            (word as i64 >> 2).into()
        }
    }

    #[inline]
    pub(super) fn arithmetic(&mut self, operation: Primitive) -> Eval<()> {
        let Some((left, right)) = self.operands()? else { return Ok(()) };
        let small =
            as_int(left).zip(as_int(right)).and_then(|(a, b)| operation.on_small_numbers(a, b));
        let result = match small {
            Some(number) => int(number),
            None => self.big_arithmetic(operation, left, right)?,
        };
        self.stack.truncate(self.stack.len() - 2);
        self.stack.push(result);
        Ok(())
    }

    #[cold]
    fn big_arithmetic(&mut self, operation: Primitive, left: Word, right: Word) -> Eval<Word> {
        let (a, b) = (self.big(left), self.big(right));
        let (m, n) = (1 + a.bits() / 64, 1 + b.bits() / 64);
        let is_linear = matches!(operation, Primitive::Add | Primitive::Subtract);
        self.spend(8 + (m + n) / 4 + if is_linear { 0 } else { m * n / 16 })?;
        match operation.on_numbers(&a, &b) {
            None => undefined("a number was divided by zero"),
            Some(result) if result.bits() > MOST_BITS => Err(Fault::GaveUp),
            Some(result) => Ok(self.built(&Data::number(result))),
        }
    }

    /// Any primitive but arithmetic and comparison. `it` is its type, if it is overloaded.
    pub(super) fn primitive(
        &mut self,
        primitive: Primitive,
        it: Option<&Type>,
    ) -> Eval<Option<Event>> {
        let it = it.unwrap_or(&Type::Variable(0));
        let result = match primitive {
            Primitive::Visit => return Ok(self.pauses_at_visits.then_some(Event::Visit)),
            Primitive::Emit => {
                let item = self.pop();
                self.stack.push(UNIT);
                return self.data(item).map(|it| Some(Event::Emitted(it)));
            }
            Primitive::Note => {
                let (item, stage) = (self.pop(), self.pop());
                self.note(as_int(stage).unwrap_or(0) as usize, item)
            }
            Primitive::Shift => {
                let Some((places, value)) = self.operands()? else { return Ok(None) };
                self.stack.truncate(self.stack.len() - 2);
                match self.shifted(places, value)? {
                    Some(shifted) => self.heap.allocate(kind::CONSTRUCTED, JUST, &[shifted]),
                    None => NOTHING,
                }
            }
            Primitive::MinBound | Primitive::MaxBound => {
                self.bound(it, primitive == Primitive::MaxBound)?
            }
            _ => {
                let Some(argument) = self.evaluated(self.stack.len() - 1)? else { return Ok(None) };
                self.pop();
                self.unary(primitive, argument, it)?
            }
        };
        self.stack.push(result);
        Ok(None)
    }

    fn note(&mut self, stage: usize, item: Word) -> Word {
        self.notes.resize(self.notes.len().max(stage + 1), Default::default());
        let notes = &mut self.notes[stage];
        notes.first.extend((notes.first.len() < NOTED).then_some(item));
        notes.count += 1;
        UNIT
    }

    fn unary(&mut self, primitive: Primitive, argument: Word, it: &Type) -> Eval<Word> {
        let (takes, gives) = it.arrow().unwrap_or((it, it));
        let c = as_char(argument).unwrap_or_default();
        Ok(match primitive {
            Primitive::IsSpace => truth(c.is_whitespace() && !"\u{85}\u{2028}\u{2029}".contains(c)),
            Primitive::IsUpper => truth(c.is_uppercase()),
            Primitive::IsLower => truth(c.is_lowercase()),
            Primitive::IsAlpha => truth(c.is_alphabetic()),
            Primitive::ToUpper => character(c.to_uppercase().to_string().parse().unwrap_or(c)),
            Primitive::ToLower => character(c.to_lowercase().to_string().parse().unwrap_or(c)),
            Primitive::FromEnum if argument & 3 == CHAR => argument - CHAR,
            Primitive::FromEnum if argument & 3 == ATOM => {
                let owner = self.code.datatypes[ConstructorId((argument >> 2) as u32)].owner;
                argument - self.bound(&Type::plain(owner), false)?
            }
            Primitive::FromEnum => argument,
            Primitive::ToEnum if gives.is(TypeId::INT) => argument,
            Primitive::ToEnum => {
                let first = self.bound(gives, false)?;
                return self.shifted(argument, first)?.map_or_else(
                    || undefined("toEnum or chr was given a number out of range"),
                    Ok,
                );
            }
            Primitive::Show => {
                let (data, datatypes) = (self.data(argument)?, &self.code.datatypes);
                if datatypes.is_ambiguous(&data, takes) {
                    return undefined(
                        "show cannot tell an empty list from an empty string here; give it a type with no variables",
                    );
                }
                let text = datatypes.show(&data, takes);
                self.spend(text.len() as u64)?;
                self.built(&Data::text(&text))
            }
            _ => {
                let text: String = self.data(argument)?.chars().into_iter().take(100_000).collect();
                self.spend((text.len() * text.len() / 1000) as u64)?;
                return if primitive == Primitive::Read {
                    self.read_number(text.trim(), gives)
                } else {
                    undefined(text)
                };
            }
        })
    }

    fn read_number(&mut self, text: &str, it: &Type) -> Eval<Word> {
        match text.parse() {
            _ if !it.is(TypeId::INT) => undefined("read gives only an Int here"),
            Ok(number) if !text.contains(['+', '_']) => Ok(self.built(&Data::number(number))),
            _ => undefined("read was given what is no number"),
        }
    }

    /// The first or last value of a type.
    fn bound(&self, it: &Type, is_last: bool) -> Eval<Word> {
        let datatypes = &self.code.datatypes;
        let mut all = it.id().into_iter().flat_map(|id| datatypes.constructors_of(id));
        match if is_last { all.last() } else { all.next() } {
            Some(id) if datatypes[id].fields.is_empty() => Ok(atom(id)),
            _ if it.is(TypeId::CHAR) => Ok(character(if is_last { char::MAX } else { '\0' })),
            _ if it.is(TypeId::INT) => undefined("an Int has any size here, so it has no bound"),
            _ => undefined(
                "toEnum, minBound and maxBound need to know here which enumeration they give",
            ),
        }
    }

    /// The value so many places after this one.
    fn shifted(&mut self, places: Word, value: Word) -> Eval<Option<Word>> {
        if value & 3 < CHAR {
            let small = as_int(places)
                .zip(as_int(value))
                .and_then(|(a, b)| Primitive::Add.on_small_numbers(a, b));
            return small
                .map_or_else(
                    || self.big_arithmetic(Primitive::Add, places, value),
                    |it| Ok(int(it)),
                )
                .map(Some);
        }
        let own = (value >> 2) as u32;
        let Some(code) = as_int(places).and_then(|it| u32::try_from(it + i64::from(own)).ok())
        else {
            return Ok(None);
        };
        if value & 3 == CHAR {
            // Rust has no characters for the surrogates, so a range passes over them.
            return Ok(char::from_u32(if code == 0xd800 && own == 0xd7ff { 0xe000 } else { code })
                .map(character));
        }
        let datatypes = &self.code.datatypes;
        Ok(datatypes
            .constructors_of(datatypes[ConstructorId(own)].owner)
            .find(|it| it.0 == code)
            .map(atom))
    }
}
