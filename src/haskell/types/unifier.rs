//! Solving equations between types, with levels for generalisation.

use std::sync::Arc;

use super::printing::Printer;
use super::{Classes, Datatypes, Scheme, Type, TypeId};

/// A few definitions can make a type of astronomical size, so its parts and depth are limited.
const MOST_PARTS: usize = 5000;
const MOST_DEPTH: usize = 200;

/// Why two types cannot be made the same.
#[derive(Clone, Debug)]
pub enum Clash {
    Different,
    /// One would have to hold itself.
    Circular,
    /// This type is not in this class.
    NoInstance(&'static str, Type),
    TooLarge,
}

#[derive(Clone)]
enum Cell {
    Free {
        level: u32,
        classes: Classes,
    },
    /// A variable of a signature, which stands for every type and so equals only itself.
    Rigid {
        level: u32,
        classes: Classes,
        name: Arc<str>,
    },
    Bound(Type),
}

pub struct Unifier<'a> {
    datatypes: &'a Datatypes,
    cells: Vec<Cell>,
    /// How many definitions are open. An unknown that belongs to no outer one can be generalised.
    pub(crate) level: u32,
    /// The parts that the present operation has visited.
    visited: usize,
}

type Solved<T> = Result<T, Clash>;

impl<'a> Unifier<'a> {
    pub fn new(datatypes: &'a Datatypes) -> Unifier<'a> {
        Unifier { datatypes, cells: vec![], level: 0, visited: 0 }
    }

    fn add(&mut self, cell: Cell) -> Type {
        self.cells.push(cell);
        Type::Unknown(self.cells.len() as u32 - 1)
    }

    pub fn fresh(&mut self) -> Type {
        self.fresh_in(Classes::default())
    }

    pub(crate) fn fresh_in(&mut self, classes: Classes) -> Type {
        self.add(Cell::Free { level: self.level, classes })
    }

    pub fn rigid(&mut self, classes: Classes, name: &str) -> Type {
        self.add(Cell::Rigid { level: self.level, classes, name: name.into() })
    }

    /// How many unknowns have been made, as a measure of the memory in use.
    pub(crate) fn size(&self) -> usize {
        self.cells.len()
    }

    /// The scheme with new unknowns for its variables, and for the tags that say nothing.
    pub fn instance(&mut self, scheme: &Scheme) -> Type {
        let unknowns: Vec<_> =
            scheme.classes.iter().map(|&classes| self.fresh_in(classes)).collect();
        self.instance_at(&scheme.body, &unknowns)
    }

    pub fn instance_at(&mut self, body: &Type, variables: &[Type]) -> Type {
        body.replacing(&mut |part| match part {
            Type::Variable(at) => Some(variables[*at as usize].clone()),
            _ => part.is(TypeId::ANY_LENGTH).then(|| self.fresh()),
        })
    }

    /// The type with its outermost part as far as it is known.
    pub fn head(&self, it: &Type) -> Type {
        let mut it = it;
        while let Type::Unknown(at) = it
            && let Cell::Bound(bound) = &self.cells[*at as usize]
        {
            it = bound;
        }
        it.clone()
    }

    fn visit(&mut self, depth: usize) -> Solved<()> {
        self.visited += 1;
        if self.visited > MOST_PARTS || depth > MOST_DEPTH { Err(Clash::TooLarge) } else { Ok(()) }
    }

    pub fn unify(&mut self, a: &Type, b: &Type) -> Solved<()> {
        self.visited = 0;
        self.unify_at(a, b, 0)
    }

    fn unify_at(&mut self, a: &Type, b: &Type, depth: usize) -> Solved<()> {
        self.visit(depth)?;
        let (a, b) = (self.head(a), self.head(b));
        if matches!((&a, &b), (Type::Unknown(x), Type::Unknown(y)) if x == y) {
            return Ok(());
        }
        // Binding the later unknown to the earlier keeps chains of bindings short.
        let is_later = matches!((&a, &b), (Type::Unknown(x), Type::Unknown(y)) if x > y);
        for (unknown, other) in if is_later { [(&a, &b), (&b, &a)] } else { [(&b, &a), (&a, &b)] } {
            if let Type::Unknown(at) = *unknown
                && let Cell::Free { level, classes } = self.cells[at as usize]
            {
                self.prepare(other, (at, level, classes), depth)?;
                self.cells[at as usize] = Cell::Bound(other.clone());
                return Ok(());
            }
        }
        match (&a, &b) {
            (Type::Named(x, _), Type::Named(y, _)) if x.is_tag() && y.is_tag() => Ok(()),
            (Type::Named(x, xs), Type::Named(y, ys)) if x == y => {
                xs.iter().zip(ys.iter()).try_for_each(|(x, y)| self.unify_at(x, y, depth + 1))
            }
            _ => Err(Clash::Different),
        }
    }

    /// Makes a type fit to be the value of an unknown, which has this number, level and classes.
    fn prepare(&mut self, it: &Type, unknown: (u32, u32, Classes), depth: usize) -> Solved<()> {
        self.visit(depth)?;
        let ((number, outer, wanted), it) = (unknown, self.head(it));
        let has = match &it {
            Type::Unknown(at) if *at == number => return Err(Clash::Circular),
            Type::Unknown(at) => match &mut self.cells[*at as usize] {
                Cell::Free { level, classes } => {
                    (*level, *classes) = (outer.min(*level), classes.and(wanted));
                    wanted
                }
                Cell::Rigid { level, classes, .. } if *level <= outer => *classes,
                _ => return Err(Clash::Different),
            },
            Type::Named(id, _) => self.datatypes[*id].classes,
            Type::Variable(_) => return Err(Clash::Different),
        };
        if let Some(class) = wanted.beyond(has).next() {
            return Err(Clash::NoInstance(class, it));
        }
        for (at, part) in it.arguments().iter().enumerate() {
            let is_tag = at == 0 && it.is(TypeId::LIST);
            self.prepare(
                part,
                (number, outer, if is_tag { Classes::default() } else { wanted }),
                depth + 1,
            )?;
        }
        Ok(())
    }

    /// The type with all that is known of it filled in.
    pub fn resolved(&mut self, it: &Type) -> Solved<Type> {
        self.visited = 0;
        self.resolved_at(it, 0)
    }

    fn resolved_at(&mut self, it: &Type, depth: usize) -> Solved<Type> {
        self.visit(depth)?;
        Ok(match self.head(it) {
            Type::Named(id, parts) if !parts.is_empty() => Type::Named(
                id,
                parts.iter().map(|it| self.resolved_at(it, depth + 1)).collect::<Solved<_>>()?,
            ),
            head => head,
        })
    }

    /// The type, for all values of the unknowns that belong to definitions that are now closed.
    pub fn generalised(&mut self, it: &Type) -> Solved<Scheme> {
        let (mut unknowns, mut all_classes) = (Vec::new(), Vec::new());
        let body = self.resolved(it)?.replacing(&mut |part| {
            let Type::Unknown(at) = *part else { return None };
            let Cell::Free { level, classes } = self.cells[at as usize] else { return None };
            if level > self.level && !unknowns.contains(&at) {
                unknowns.push(at);
                all_classes.push(classes);
            }
            unknowns.iter().position(|&it| it == at).map(|it| Type::Variable(it as u32))
        });
        Ok(Scheme { classes: all_classes, body })
    }

    pub(crate) fn is_rigid(&self, it: &Type) -> bool {
        matches!(self.head(it), Type::Unknown(at) if matches!(self.cells[at as usize], Cell::Rigid { .. }))
    }

    /// Types as they stand, for a message.
    pub fn shown<const N: usize>(&mut self, types: [&Type; N]) -> [String; N] {
        let types = types.map(|it| self.resolved(it));
        let mut named = Vec::new();
        for it in types.iter().flatten() {
            it.replacing(&mut |part| {
                if let Type::Unknown(at) = part
                    && let Cell::Rigid { name, .. } = &self.cells[*at as usize]
                {
                    named.push((part.clone(), name.to_string()));
                }
                None
            });
        }
        let mut printer = Printer::new(self.datatypes, named);
        types.map(|it| it.map_or_else(|_| "a huge type".into(), |it| printer.show(&it, 0)))
    }
}
