//! An expression is a composition of atoms, and an atom is a head with arguments.
//!
//! Keeping a composition as a list makes `.` associative, and the empty list is its unit, `id`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use itertools::Itertools;

use super::mistake::Span;
use super::primitive::{PRIMITIVES, Primitive, Primitives};
use super::types::Type;

/// How deep brackets and definitions may nest.
pub const MOST_DEPTH: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Term(pub Vec<Atom>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Atom {
    pub head: Head,
    pub args: Vec<Term>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    Variable(char),
    Number(u64),
    /// A list literal of this length. Its items are the arguments.
    List(usize),
    Function(Function),
}

/// Compared by identity, so that a built-in law never applies to your own function of the same name.
#[derive(Clone, Debug)]
pub struct Function(pub Arc<Named>);

#[derive(Debug)]
pub struct Named {
    pub name: String,
    /// Every variable in it stands for any type.
    pub scheme: Type,
    pub body: Body,
    /// How many arguments it waits for.
    pub arity: usize,
    /// The primitives and the largest number that it reaches, and through how many definitions at most.
    pub uses: Primitives,
    pub largest: u64,
    pub depth: usize,
}

#[derive(Debug)]
pub enum Body {
    Primitive(Primitive),
    Defined { parameters: Vec<char>, term: Term },
}

/// `=` is the same value, and `~` the same outermost list up to order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Equal,
    UpToOrder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Equation {
    pub left: Term,
    pub sign: Sign,
    pub right: Term,
}

impl Term {
    pub fn of(head: Head, span: Span) -> Term {
        Term(vec![Atom { head, args: vec![], span }])
    }

    /// With one more argument. `(f . g) x` is `f (g x)`.
    pub fn applied_to(self, argument: Term) -> Term {
        self.0.into_iter().rfold(argument, |argument, mut atom| {
            atom.span = argument.span().map_or(atom.span, |span| atom.span.to(span));
            atom.args.push(argument);
            Term(vec![atom])
        })
    }

    /// The other way: `f (g x)` as `f . g` and `x`.
    pub fn unapplied(&self) -> (Term, &Term) {
        let [atom] = &self.0[..] else { return (Term::default(), self) };
        match atom.args.split_last().and_then(|(last, rest)| Some((atom.cut(rest.len())?, last))) {
            Some((outer, last)) => {
                let (inner, argument) = last.unapplied();
                (outer.after(inner), argument)
            }
            None => (Term::default(), self),
        }
    }

    /// `self . first`
    pub fn after(mut self, first: Term) -> Term {
        self.0.extend(first.0);
        self
    }

    /// With no `id` in it.
    pub fn normal(&self) -> Term {
        let atom = |atom: &Atom| {
            let is_id = atom.primitive() == Some(Primitive::Id);
            let head = if is_id { Term::default() } else { Term::of(atom.head.clone(), atom.span) };
            atom.args.iter().map(Term::normal).fold(head, Term::applied_to).0
        };
        Term(self.0.iter().flat_map(atom).collect())
    }

    /// Every atom, at any depth.
    pub fn atoms(&self) -> Vec<&Atom> {
        let inner = self.0.iter().flat_map(|atom| &atom.args).flat_map(Term::atoms);
        self.0.iter().chain(inner).collect()
    }

    pub fn variables(&self) -> Vec<char> {
        let letter = |atom: &Atom| if let Head::Variable(it) = atom.head { Some(it) } else { None };
        self.atoms().into_iter().filter_map(letter).sorted().dedup().collect()
    }

    /// The primitives that it names, itself or through a definition.
    pub fn uses(&self) -> Primitives {
        let functions = self.atoms().into_iter().filter_map(Atom::function);
        functions.fold(Primitives::default(), |all, function| all.and(function.uses))
    }

    /// The largest number in it, itself or through a definition.
    pub fn largest(&self) -> u64 {
        let number = |atom: &Atom| match &atom.head {
            Head::Number(number) => *number,
            Head::List(length) => *length as u64,
            Head::Function(function) => function.0.largest,
            Head::Variable(_) => 0,
        };
        self.atoms().into_iter().map(number).max().unwrap_or(0)
    }

    pub fn depth(&self) -> usize {
        self.0.iter().flat_map(|atom| &atom.args).map(|arg| 1 + arg.depth()).max().unwrap_or(0)
    }

    pub fn span(&self) -> Option<Span> {
        self.0.iter().map(|atom| atom.span).reduce(Span::to)
    }
}

impl Atom {
    pub fn function(&self) -> Option<&Named> {
        if let Head::Function(Function(named)) = &self.head { Some(named) } else { None }
    }

    pub fn primitive(&self) -> Option<Primitive> {
        self.function()?.primitive()
    }

    /// The head with only its first `count` arguments, unless that would cut a list literal.
    pub fn cut(&self, count: usize) -> Option<Term> {
        let args = self.args.get(..count)?.to_vec();
        let is_whole = !matches!(self.head, Head::List(length) if count < length);
        is_whole.then(|| Term(vec![Atom { head: self.head.clone(), args, span: self.span }]))
    }
}

impl Function {
    pub fn of(primitive: Primitive) -> Function {
        static ALL: LazyLock<Vec<Function>> = LazyLock::new(|| {
            let function = |&(primitive, name, signature): &(_, &str, _)| {
                let (scheme, body) = (Type::written(signature), Body::Primitive(primitive));
                let (arity, uses) = (scheme.uncurried().0.len(), Primitives::only(primitive));
                let name = name.into();
                Function(Arc::new(Named { name, scheme, body, arity, uses, largest: 0, depth: 0 }))
            };
            PRIMITIVES.iter().map(function).collect()
        });
        ALL[primitive as usize].clone()
    }
}

impl Named {
    pub fn primitive(&self) -> Option<Primitive> {
        if let Body::Primitive(primitive) = self.body { Some(primitive) } else { None }
    }
}

impl Equation {
    pub fn normal(&self) -> Equation {
        Equation { left: self.left.normal(), sign: self.sign, right: self.right.normal() }
    }

    /// `f (g x) = h x` as `f . g = h`, which says the same and fits more lines.
    pub fn point_free(self) -> Equation {
        let ((left, x), (right, y)) = (self.left.unapplied(), self.right.unapplied());
        let is_unused = |letter| [&left, &right].iter().all(|it| !it.variables().contains(letter));
        match &x.0[..] {
            [Atom { head: Head::Variable(letter), .. }] if x == y && is_unused(letter) => {
                Equation { left, sign: self.sign, right }
            }
            _ => self,
        }
    }

    pub fn reversed(&self) -> Equation {
        Equation { left: self.right.clone(), sign: self.sign, right: self.left.clone() }
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Function) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Function {}

impl Hash for Function {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { f.write_str("id") } else { self.0.iter().format(" . ").fmt(f) }
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = |atom: &Atom| if let Head::List(length) = atom.head { length } else { 0 };
        match &self.head {
            Head::Variable(letter) => write!(f, "{letter}"),
            Head::Number(number) => write!(f, "{number}"),
            Head::List(length) => write!(f, "[{}]", self.args[..*length].iter().format(", ")),
            Head::Function(function) => f.write_str(&function.0.name),
        }?;
        self.args[own(self)..].iter().try_for_each(|arg| match &arg.0[..] {
            [] => write!(f, " id"),
            [atom] if atom.args.len() == own(atom) => write!(f, " {atom}"),
            _ => write!(f, " ({arg})"),
        })
    }
}

impl fmt::Display for Sign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Sign::Equal { "=" } else { "~" })
    }
}

impl fmt::Display for Equation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.left, self.sign, self.right)
    }
}
