//! Expressions whose names have been looked up.

use std::sync::{Arc, OnceLock};

use crate::data::Data;
use crate::mistake::Span;
use crate::types::{ConstructorId, Scheme, Type};

/// A definition's number in its [`Program`](super::Program).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Global(pub(crate) u32);

/// A variable's number. No two binders of one program have the same, so none can be captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Local(pub u32);

/// A variable and its name.
pub type Binder = (Local, Arc<str>);

#[derive(Clone, Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: Arc<Kind>,
}

#[derive(Debug)]
pub enum Kind {
    Local(Local),
    Global(Global),
    /// A primitive such as `show` or `minBound`, which needs the type that it has here.
    Overloaded(Global, Arc<OnceLock<Type>>),
    Constructor(ConstructorId),
    /// A number, a character or a string.
    Literal(Data),
    List(Vec<Expr>),
    Apply(Expr, Vec<Expr>),
    /// A lambda, or the clauses of the function with this name. With no patterns it is a guarded value.
    Function(Option<Arc<str>>, Vec<Clause>),
    Case(Expr, Vec<Clause>),
    If([Expr; 3]),
    Let(Vec<Group>, Expr),
    Comprehension(Expr, Vec<Qualifier>),
    Typed(Expr, Signature),
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub patterns: Vec<Pattern>,
    pub wheres: Vec<Group>,
    pub arms: Vec<(Vec<Qualifier>, Expr)>,
}

#[derive(Clone, Debug)]
pub enum Qualifier {
    Test(Expr),
    From(Pattern, Expr),
    Let(Vec<Group>),
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub span: Span,
    /// The variables that name the whole of what it matches.
    pub names: Vec<Binder>,
    pub test: Test,
}

#[derive(Clone, Debug)]
pub enum Test {
    Anything,
    /// A number or a character.
    Literal(Data),
    Constructor(ConstructorId, Vec<Pattern>),
}

/// Local definitions that use each other. Each group uses only those before it.
#[derive(Clone, Debug)]
pub struct Group {
    pub bindings: Vec<Binding>,
    pub is_recursive: bool,
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub local: Local,
    pub name: Arc<str>,
    pub signature: Option<Signature>,
    pub value: Expr,
}

/// A type as the user has declared it, with the names of its variables.
#[derive(Clone, Debug)]
pub struct Signature {
    pub scheme: Scheme,
    pub(crate) names: Vec<Arc<str>>,
}

impl Pattern {
    pub fn new(test: Test) -> Pattern {
        Pattern { span: Span::default(), names: vec![], test }
    }

    pub fn variable(local: Local) -> Pattern {
        Pattern { names: vec![(local, "x".into())], ..Pattern::new(Test::Anything) }
    }

    /// Its variables, from left to right.
    pub fn variables(&self) -> Vec<Binder> {
        let mut variables = self.names.clone();
        if let Test::Constructor(_, fields) = &self.test {
            variables.extend(fields.iter().flat_map(Pattern::variables));
        }
        variables
    }
}

impl Clause {
    /// One with no guard and no `where`.
    pub fn plain(patterns: Vec<Pattern>, value: Expr) -> Clause {
        Clause { patterns, wheres: vec![], arms: vec![(vec![], value)] }
    }
}

impl From<Kind> for Expr {
    fn from(kind: Kind) -> Expr {
        Expr::at(Span::default(), kind)
    }
}

impl Expr {
    pub fn at(span: Span, kind: Kind) -> Expr {
        Expr { span, kind: Arc::new(kind) }
    }

    pub fn applied_to(&self, arguments: Vec<Expr>) -> Expr {
        let span = arguments.iter().fold(self.span, |span, it| span.to(it.span));
        match &*self.kind {
            _ if arguments.is_empty() => self.clone(),
            Kind::Apply(function, earlier) => {
                Expr::at(span, Kind::Apply(function.clone(), [earlier.clone(), arguments].concat()))
            }
            _ => Expr::at(span, Kind::Apply(self.clone(), arguments)),
        }
    }

    pub fn lambda(parameters: &[Local], body: Expr) -> Expr {
        let patterns = parameters.iter().map(|&it| Pattern::variable(it)).collect();
        Expr::at(body.span, Kind::Function(None, vec![Clause::plain(patterns, body)]))
    }

    pub fn global(&self) -> Option<Global> {
        if let Kind::Global(global) | Kind::Overloaded(global, _) = *self.kind {
            Some(global)
        } else {
            None
        }
    }

    /// What is applied, and to what.
    pub fn spine(&self) -> (&Expr, &[Expr]) {
        if let Kind::Apply(function, arguments) = &*self.kind {
            (function, arguments)
        } else {
            (self, &[])
        }
    }

    /// It and every expression in it.
    pub fn parts(&self) -> Vec<&Expr> {
        let (mut all, mut done) = (vec![self], 0);
        while let Some(&next) = all.get(done) {
            next.push_children(&mut all);
            done += 1;
        }
        all
    }

    pub(crate) fn push_children<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let values =
            |groups: &'a [Group]| groups.iter().flat_map(|it| &it.bindings).map(|it| &it.value);
        let push_qualifiers = |qualifiers: &'a [Qualifier], all: &mut Vec<&'a Expr>| {
            for qualifier in qualifiers {
                match qualifier {
                    Qualifier::Test(expr) | Qualifier::From(_, expr) => all.push(expr),
                    Qualifier::Let(groups) => all.extend(values(groups)),
                }
            }
        };
        match &*self.kind {
            Kind::List(items) => all.extend(items),
            Kind::If(parts) => all.extend(parts),
            Kind::Apply(function, arguments) => all.extend([function].into_iter().chain(arguments)),
            Kind::Let(groups, body) => all.extend(values(groups).chain([body])),
            Kind::Case(part, _) | Kind::Typed(part, _) => all.push(part),
            Kind::Comprehension(item, qualifiers) => {
                all.push(item);
                push_qualifiers(qualifiers, all);
            }
            _ => {}
        }
        for clause in self.clauses() {
            all.extend(values(&clause.wheres));
            for (guard, value) in &clause.arms {
                push_qualifiers(guard, all);
                all.push(value);
            }
        }
    }

    pub(crate) fn clauses(&self) -> &[Clause] {
        if let Kind::Function(_, clauses) | Kind::Case(_, clauses) = &*self.kind {
            clauses
        } else {
            &[]
        }
    }

    /// The local definitions in it.
    pub fn groups(&self) -> Vec<&Group> {
        let mut all = Vec::new();
        for part in self.parts() {
            let mut qualifiers: Vec<_> =
                part.clauses().iter().flat_map(|it| &it.arms).flat_map(|it| &it.0).collect();
            match &*part.kind {
                Kind::Let(groups, _) => all.extend(groups),
                Kind::Comprehension(_, own) => qualifiers.extend(own),
                _ => all.extend(part.clauses().iter().flat_map(|it| &it.wheres)),
            }
            all.extend(
                qualifiers
                    .into_iter()
                    .flat_map(|it| if let Qualifier::Let(groups) = it { &groups[..] } else { &[] }),
            );
        }
        all
    }

    /// The literals in it and in its clauses' patterns.
    pub fn literals(&self) -> Vec<&Data> {
        let (mut literals, mut patterns) = (Vec::new(), Vec::new());
        for part in self.parts() {
            if let Kind::Literal(literal) = &*part.kind {
                literals.push(literal);
            }
            patterns.extend(part.clauses().iter().flat_map(|clause| &clause.patterns));
        }
        while let Some(pattern) = patterns.pop() {
            match &pattern.test {
                Test::Literal(literal) => literals.push(literal),
                Test::Constructor(_, fields) => patterns.extend(fields),
                Test::Anything => {}
            }
        }
        literals
    }
}
