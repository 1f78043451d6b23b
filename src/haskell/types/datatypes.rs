//! The table of types and their constructors.

use std::ops::Range;
use std::sync::Arc;

use super::{Classes, Scheme, Type, TypeId};
use crate::syntax::tree::{Fixity, Grouping};

/// Those of one type are numbered in a row, so their order is that of `compare`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstructorId(pub(crate) u32);

impl ConstructorId {
    pub const NIL: ConstructorId = ConstructorId(0);
    pub const CONS: ConstructorId = ConstructorId(1);
    pub const FALSE: ConstructorId = ConstructorId(17);
    pub const TRUE: ConstructorId = ConstructorId(18);
    /// EQ and GT follow it.
    pub(crate) const LT: ConstructorId = ConstructorId(19);

    pub fn tuple(size: usize) -> Option<ConstructorId> {
        (size != 1 && size <= 15).then(|| ConstructorId(size.max(1) as u32 + 1))
    }

    pub fn of(truth: bool) -> ConstructorId {
        if truth { ConstructorId::TRUE } else { ConstructorId::FALSE }
    }
}

#[derive(Clone, Debug)]
pub struct Constructor {
    pub name: Arc<str>,
    pub owner: TypeId,
    /// Their variables are the parameters of the owner.
    pub fields: Vec<Type>,
    pub fixity: Fixity,
}

#[derive(Clone, Debug)]
pub struct Datatype {
    pub name: Arc<str>,
    pub parameters: usize,
    pub(crate) constructors: Range<u32>,
    pub(crate) classes: Classes,
}

#[derive(Clone, Debug)]
pub struct Datatypes {
    pub(crate) types: Vec<Datatype>,
    pub(crate) constructors: Vec<Constructor>,
}

impl Datatypes {
    /// Those that no `data` can declare.
    pub(crate) fn primitive() -> Datatypes {
        let mut all = Datatypes { types: vec![], constructors: vec![] };
        let mut add = |name: &str, parameters, classes, constructors: Vec<(&str, Vec<Type>)>| {
            let (owner, first) = (TypeId(all.types.len() as u32), all.constructors.len() as u32);
            for (name, fields) in constructors {
                all.constructors.push(Constructor {
                    name: name.into(),
                    owner,
                    fields,
                    fixity: Fixity(Grouping::Right, 5),
                });
            }
            let constructors = first..all.constructors.len() as u32;
            all.types.push(Datatype { name: name.into(), parameters, constructors, classes });
        };
        let every = Classes::STRUCTURAL.and(Classes::ENUM);
        add("Int", 0, every, vec![]);
        add("Char", 0, every, vec![]);
        add("->", 2, Classes::default(), vec![]);
        add("square", 0, every, vec![]);
        add("any length", 0, every, vec![]);
        let cons = vec![Type::Variable(1), Type::list(Type::Variable(1))];
        add("[]", 2, Classes(0b100111), vec![("[]", vec![]), (":", cons)]);
        for size in (0..=15).filter(|&size| size != 1) {
            let name = format!("({})", vec![""; size].join(","));
            let fields = (0..size as u32).map(Type::Variable).collect();
            add(&name, size, Classes::STRUCTURAL, vec![(&name, fields)]);
        }
        all
    }

    pub fn constructors_of(
        &self,
        id: TypeId,
    ) -> impl Iterator<Item = ConstructorId> + Clone + use<> {
        self[id].constructors.clone().map(ConstructorId)
    }

    /// The types of a constructor's fields, in a value of the type `whole`.
    pub fn fields(&self, id: ConstructorId, whole: &Type) -> Vec<Type> {
        self[id].fields.iter().map(|field| field.with(whole.arguments())).collect()
    }

    /// A constructor's type as a function.
    pub fn scheme(&self, id: ConstructorId) -> Scheme {
        let Constructor { owner, fields, .. } = &self[id];
        let count = self[*owner].parameters;
        let whole = Type::Named(*owner, (0..count as u32).map(Type::Variable).collect());
        let body = fields.iter().rfold(whole, |gives, field| Type::function(field.clone(), gives));
        Scheme { classes: vec![Classes::default(); count], body }
    }

    /// Whether a value of this type can hold a function.
    pub fn holds_a_function(&self, it: &Type) -> bool {
        self.reaches(it, TypeId::FUNCTION)
    }

    /// Whether induction is sound for a type. It needs a finite value, and may not be defined through a
    /// function of itself, as in `data D = D (D -> Bool)`.
    pub fn is_inductive(&self, id: TypeId) -> bool {
        let fields_reach = |wanted| {
            self.constructors_of(id)
                .flat_map(|it| &self[it].fields)
                .any(|it| self.reaches(it, wanted))
        };
        let is_primitive = (TypeId::LIST.0..=TypeId::BOOL.0).contains(&id.0);
        is_primitive
            || self.base_constructor(id).is_some()
                && !(fields_reach(id) && fields_reach(TypeId::FUNCTION))
    }

    /// Whether `wanted` is in a type, or in the fields of any type that is in it.
    fn reaches(&self, it: &Type, wanted: TypeId) -> bool {
        let (mut seen, mut pending) = (vec![false; self.types.len()], vec![it]);
        while let Some(next) = pending.pop() {
            pending.extend(next.arguments());
            if let Some(id) = next.id().filter(|id| !seen[id.0 as usize]) {
                seen[id.0 as usize] = true;
                pending.extend(self.constructors_of(id).flat_map(|it| &self[it].fields));
            }
        }
        seen[wanted.0 as usize]
    }

    /// A constructor with which the type has a finite value. `data Stream = Cons Int Stream` has none.
    pub fn base_constructor(&self, id: TypeId) -> Option<ConstructorId> {
        let mut bases: Vec<Option<ConstructorId>> = vec![None; self.types.len()];
        loop {
            let is_new = |&it: &ConstructorId| {
                bases[self[it].owner.0 as usize].is_none()
                    && self[it].fields.iter().all(|field| self.is_finite(field, &bases))
            };
            let found: Vec<_> =
                (0..self.constructors.len() as u32).map(ConstructorId).filter(is_new).collect();
            if found.is_empty() || bases[id.0 as usize].is_some() {
                return bases[id.0 as usize];
            }
            for it in found.into_iter().rev() {
                bases[self[it].owner.0 as usize] = Some(it);
            }
        }
    }

    fn is_finite(&self, it: &Type, bases: &[Option<ConstructorId>]) -> bool {
        let Some(id) = it.id().filter(|&id| !self[id].constructors.is_empty()) else { return true };
        bases[id.0 as usize].is_some_and(|base| {
            self[base].fields.is_empty()
                || it.arguments().iter().all(|it| self.is_finite(it, bases))
        })
    }
}

impl std::ops::Index<TypeId> for Datatypes {
    type Output = Datatype;

    fn index(&self, id: TypeId) -> &Datatype {
        &self.types[id.0 as usize]
    }
}

impl std::ops::Index<ConstructorId> for Datatypes {
    type Output = Constructor;

    fn index(&self, id: ConstructorId) -> &Constructor {
        &self.constructors[id.0 as usize]
    }
}
