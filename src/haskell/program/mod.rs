//! A program: typed definitions, and the names that are in scope after them.

// Each module uses only those above it.
mod components;
pub mod expr;
mod primitives;

mod signatures;

mod resolver;

mod bindings;
mod operators;
mod patterns;

mod checker;

mod inference;
mod type_declarations;

mod loading;

mod library;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

pub use checker::Checker;
use expr::{Expr, Global};
pub use library::library;
pub use primitives::Primitive;
pub use resolver::{Resolver, is_variable};

use crate::syntax::tree::Fixity;
use crate::types::{ConstructorId, Datatypes, Scheme, Type};

#[derive(Debug)]
pub struct Definition {
    pub name: Arc<str>,
    pub scheme: Scheme,
    pub body: Body,
    pub fixity: Fixity,
    /// The definitions that it names.
    pub mentions: Vec<Global>,
    /// Those that it calls and that call it, itself too. Empty if it is not recursive.
    pub cycle: Arc<[Global]>,
}

#[derive(Debug)]
pub enum Body {
    Haskell(Expr),
    Primitive(Primitive),
    /// It may not be used, for this reason.
    Unusable(Arc<str>),
}

/// A datatype or a synonym: how many parameters it has, and what it stands for.
#[derive(Clone)]
struct TypeName(usize, Type);

/// A value: adding to it gives a new program, in which the old definitions keep their numbers.
#[derive(Clone)]
pub struct Program {
    definitions: Vec<Arc<Definition>>,
    pub datatypes: Arc<Datatypes>,
    values: HashMap<Arc<str>, Global>,
    constructors: HashMap<Arc<str>, ConstructorId>,
    types: HashMap<Arc<str>, TypeName>,
    /// The library's definitions by name, even if they are now hidden.
    built_in: Arc<HashMap<Arc<str>, Global>>,
    /// How many definitions are the library's.
    library_size: u32,
    /// How many variables the definitions have.
    locals: u32,
    /// A module that was imported and that we lack. An unknown name may be one of its.
    missing_module: Option<Arc<str>>,
}

impl Program {
    /// What a name means now.
    pub fn named(&self, name: &str) -> Option<Global> {
        self.values.get(name).copied()
    }

    /// What a name means in the library. It must have one.
    pub fn built_in(&self, name: &str) -> Global {
        let found = self.built_in.get(name).or(self.values.get(name));
        *found.unwrap_or_else(|| panic!("the library defines {name}"))
    }

    /// What `Runtime.hs` runs in place of a function of the library.
    pub(crate) fn quicker(&self, name: &str) -> Option<Global> {
        self.built_in.get(&*format!("runtime'{name}")).copied()
    }

    pub fn is_built_in(&self, global: Global) -> bool {
        global.0 < self.library_size
    }

    /// The names that are in scope, in the order of their definitions.
    pub fn names(&self) -> Vec<(Global, &str)> {
        let names: BTreeSet<_> =
            self.values.iter().map(|(name, &global)| (global, &**name)).collect();
        names.into_iter().collect()
    }

    /// The built-in names that have been given a new meaning since `earlier`.
    pub fn hidden_since(&self, earlier: &Program) -> Vec<&str> {
        let added = self.definitions[earlier.definitions.len()..].iter().map(|it| &*it.name);
        added.filter(|name| earlier.named(name).is_some_and(|it| self.is_built_in(it))).collect()
    }

    /// Each name of `earlier` that means one of the user's values, constructors or types here, and did not there.
    pub fn redefined_since<'a>(&self, earlier: &'a Program) -> BTreeSet<&'a str> {
        let is_new =
            |name: &str, old| self.named(name).is_some_and(|it| it != old && !self.is_built_in(it));
        let values = earlier.values.iter().filter(|(name, old)| is_new(name, **old)).map(|it| it.0);
        let constructors =
            earlier.constructors.iter().filter(|it| self.constructors.get(it.0) != Some(it.1));
        let types = earlier
            .types
            .iter()
            .filter(|it| self.types.get(it.0).map(|new| &new.1) != Some(&it.1.1));
        values
            .chain(constructors.map(|it| it.0))
            .chain(types.map(|it| it.0))
            .map(|it| &**it)
            .collect()
    }

    /// The same definitions, with only the names of `earlier` in scope, and these besides.
    pub fn with_scope_of(&self, earlier: &Program, besides: &[Global]) -> Program {
        let mut values = earlier.values.clone();
        values.extend(besides.iter().map(|&it| (self[it].name.clone(), it)));
        let (definitions, datatypes) = (self.definitions.clone(), self.datatypes.clone());
        Program { definitions, datatypes, locals: self.locals, values, ..earlier.clone() }
    }

    /// The definitions that these expressions use, directly or not.
    pub fn reached_from(&self, exprs: &[&Expr]) -> BTreeSet<Global> {
        let parts = exprs.iter().flat_map(|expr| expr.parts());
        let (mut reached, mut pending): (BTreeSet<_>, Vec<_>) =
            (BTreeSet::new(), parts.filter_map(Expr::global).collect());
        while let Some(global) = pending.pop() {
            if reached.insert(global) {
                pending.extend(&self[global].mentions);
            }
        }
        reached
    }
}

impl Definition {
    pub fn value(&self) -> Option<&Expr> {
        if let Body::Haskell(value) = &self.body { Some(value) } else { None }
    }
}

impl std::ops::Index<Global> for Program {
    type Output = Definition;

    fn index(&self, global: Global) -> &Definition {
        &self.definitions[global.0 as usize]
    }
}
