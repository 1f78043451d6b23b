//! Types, and how they are inferred.
//!
//! A list's type has a *tag* beside its item, which says whether the list is the rows of a square.
//! Tags spread by unification but never clash, so they refuse no program. They only decide what a law
//! is about: `cols . cols = id` is a law of squares.

// Each module uses only those above it.
mod datatypes;

mod printing;
mod unifier;

use std::sync::Arc;

pub use datatypes::{Constructor, ConstructorId, Datatype, Datatypes};
pub use unifier::{Clash, Unifier};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(pub(crate) u32);

impl TypeId {
    pub const INT: TypeId = TypeId(0);
    pub const CHAR: TypeId = TypeId(1);
    pub const FUNCTION: TypeId = TypeId(2);
    pub const SQUARE: TypeId = TypeId(3);
    pub const ANY_LENGTH: TypeId = TypeId(4);
    pub const LIST: TypeId = TypeId(5);
    /// The tuples come between.
    pub const BOOL: TypeId = TypeId(21);

    fn is_tag(self) -> bool {
        self == TypeId::SQUARE || self == TypeId::ANY_LENGTH
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// A variable of the [`Scheme`] around it.
    Variable(u32),
    /// A cell of a [`Unifier`].
    Unknown(u32),
    Named(TypeId, Arc<[Type]>),
}

/// A set of the classes that can be derived. `Int` is the only number, so `Num a` means that `a` is `Int`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(u8);

impl Classes {
    const NAMES: [&str; 6] = ["Eq", "Ord", "Show", "Enum", "Bounded", "Read"];
    pub const ENUM: Classes = Classes(8);
    /// What a tuple has if its parts have.
    const STRUCTURAL: Classes = Classes(0b110111);
    /// Those whose functions cannot be told from their arguments alone.
    pub const OF_THE_TYPE: Classes = Classes(0b111100);

    /// The class of this name, with what it implies.
    pub(crate) fn named(name: &str) -> Option<Classes> {
        let at = Classes::NAMES.iter().position(|&it| it == name)?;
        Some(Classes(1 << at | u8::from(name == "Ord")))
    }

    pub(crate) fn and(self, other: Classes) -> Classes {
        Classes(self.0 | other.0)
    }

    pub fn has_any(self, other: Classes) -> bool {
        self.0 & other.0 != 0
    }

    /// The names of those that `other` lacks. Ord stands for Eq too.
    fn beyond(self, other: Classes) -> impl Iterator<Item = &'static str> {
        let bits = self.0 & !other.0;
        let bits = bits & !(bits >> 1 & 1);
        (0..Classes::NAMES.len()).filter(move |at| bits >> at & 1 == 1).map(|at| Classes::NAMES[at])
    }
}

/// A type for all values of its variables, each in its classes.
#[derive(Clone, Debug)]
pub struct Scheme {
    pub classes: Vec<Classes>,
    pub body: Type,
}

impl Type {
    pub fn plain(id: TypeId) -> Type {
        Type::Named(id, Arc::new([]))
    }

    pub fn function(from: Type, to: Type) -> Type {
        Type::Named(TypeId::FUNCTION, Arc::new([from, to]))
    }

    pub(crate) fn tagged_list(tag: Type, item: Type) -> Type {
        Type::Named(TypeId::LIST, Arc::new([tag, item]))
    }

    pub fn list(item: Type) -> Type {
        Type::tagged_list(Type::plain(TypeId::ANY_LENGTH), item)
    }

    pub fn matrix(cell: Type) -> Type {
        Type::tagged_list(Type::plain(TypeId::SQUARE), Type::list(cell))
    }

    pub fn id(&self) -> Option<TypeId> {
        if let Type::Named(id, _) = self { Some(*id) } else { None }
    }

    pub fn is(&self, id: TypeId) -> bool {
        self.id() == Some(id)
    }

    pub fn arguments(&self) -> &[Type] {
        if let Type::Named(_, arguments) = self { arguments } else { &[] }
    }

    /// The type of its items, if it is a list.
    pub fn item(&self) -> Option<&Type> {
        self.arguments().get(1).filter(|_| self.is(TypeId::LIST))
    }

    /// The type of its cells, if it is a square.
    pub fn cell(&self) -> Option<&Type> {
        self.item()?.item().filter(|_| self.arguments()[0].is(TypeId::SQUARE))
    }

    /// Whether its values can be Sudoku digits. A variable is tried as `Int`.
    pub fn is_digit(&self) -> bool {
        self.id().is_none_or(|id| id == TypeId::INT || id == TypeId::CHAR)
    }

    pub fn is_grid(&self) -> bool {
        self.cell().is_some_and(Type::is_digit)
    }

    /// Whether it is a matrix of choices.
    pub fn is_marks(&self) -> bool {
        self.cell().and_then(Type::item).is_some_and(Type::is_digit)
    }

    /// What it takes and gives, if it is a function.
    pub fn arrow(&self) -> Option<(&Type, &Type)> {
        self.is(TypeId::FUNCTION).then(|| (&self.arguments()[0], &self.arguments()[1]))
    }

    /// All that it takes, and what it gives in the end.
    pub fn uncurried(&self) -> (Vec<&Type>, &Type) {
        let (mut takes, mut gives) = (Vec::new(), self);
        while let Some((from, to)) = gives.arrow() {
            takes.push(from);
            gives = to;
        }
        (takes, gives)
    }

    /// Whether it, or any part of it, is `wanted`.
    pub fn has(&self, wanted: &dyn Fn(&Type) -> bool) -> bool {
        wanted(self) || self.arguments().iter().any(|it| it.has(wanted))
    }

    /// The same, with each outermost part that `change` has an answer for replaced.
    pub fn replacing(&self, change: &mut dyn FnMut(&Type) -> Option<Type>) -> Type {
        change(self).unwrap_or_else(|| match self {
            Type::Named(id, parts) if !parts.is_empty() => {
                Type::Named(*id, parts.iter().map(|it| it.replacing(change)).collect())
            }
            _ => self.clone(),
        })
    }

    /// The same, with these types for its variables.
    pub fn with(&self, types: &[Type]) -> Type {
        self.replacing(&mut |it| {
            if let Type::Variable(at) = it { types.get(*at as usize).cloned() } else { None }
        })
    }

    /// The same, with no list said to be a square.
    pub fn untagged(&self) -> Type {
        self.replacing(&mut |it| it.is(TypeId::SQUARE).then(|| Type::plain(TypeId::ANY_LENGTH)))
    }

    /// The same, with every tag decided. Only a list of lists is a square, and not inside other data.
    pub fn with_closed_tags(&self) -> Type {
        let Type::Named(id, parts) = self else { return self.clone() };
        match (self.item(), self.cell()) {
            (_, Some(cell)) => Type::matrix(cell.with_closed_tags()),
            (Some(item), _) => Type::list(item.with_closed_tags()),
            _ => {
                let whole = Type::Named(*id, parts.iter().map(Type::with_closed_tags).collect());
                if *id == TypeId::FUNCTION { whole } else { whole.untagged() }
            }
        }
    }

    /// How many parts it has, counting no further than just past `most`.
    pub fn size(&self, most: usize) -> usize {
        let mut size = 1;
        for part in self.arguments() {
            size += if size > most { 0 } else { part.size(most - size) };
        }
        size
    }
}
