//! Terms of the lambda calculus, with de Bruijn's indices for bound variables so that none is captured.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pearl_haskell::data::Data;
use pearl_haskell::program::expr::{Global, Local};
use pearl_haskell::types::ConstructorId;
use rustc_hash::FxHasher;

#[derive(Clone, Debug)]
pub struct Term(Arc<Node>);

#[derive(Debug)]
struct Node {
    form: Form,
    hash: u64,
    size: u32,
    depth: u32,
    /// Each index that points out of the term is below this.
    loose: u32,
}

#[derive(Debug, PartialEq, Hash)]
pub enum Form {
    Variable(Local),
    Bound(u32),
    Constant(Constant),
    Apply(Term, Term),
    Lambda(Hint, Term),
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Constant {
    Global(Global),
    Constructor(ConstructorId),
    /// A number or a character.
    Literal(Data),
    /// `Match(C) e yes no` is `yes a b` if `e` is `C a b`, and otherwise `no`. So `if` is `Match(True)`.
    Match(ConstructorId),
    /// The unknown function that gives a value where no clause of this definition applies.
    Missing(Option<Global>),
    /// Where a step uses its reason. It is applied to a value for each variable of that.
    Use,
}

/// A name to print a bound variable by. It is no part of the term's meaning.
#[derive(Clone, Debug)]
pub struct Hint(pub Arc<str>);

impl Term {
    fn new(form: Form) -> Term {
        let mut hasher = FxHasher::default();
        form.hash(&mut hasher);
        let (size, depth, loose) = match &form {
            Form::Apply(Term(f), Term(x)) => {
                (f.size.saturating_add(x.size), f.depth.max(x.depth), f.loose.max(x.loose))
            }
            Form::Lambda(_, Term(body)) => (body.size, body.depth, body.loose.saturating_sub(1)),
            Form::Bound(index) => (0, 0, index + 1),
            _ => (0, 0, 0),
        };
        Term(Arc::new(Node {
            form,
            hash: hasher.finish(),
            size: size.saturating_add(1),
            depth: depth + 1,
            loose,
        }))
    }

    pub fn variable(local: Local) -> Term {
        Term::new(Form::Variable(local))
    }

    pub fn constructor(id: ConstructorId) -> Term {
        Constant::Constructor(id).into()
    }

    pub fn apply(&self, arguments: &[Term]) -> Term {
        arguments.iter().fold(self.clone(), |f, x| Term::new(Form::Apply(f, x.clone())))
    }

    /// The function of `local` whose body this is.
    pub fn lambda(&self, local: Local, name: &Arc<str>) -> Term {
        let bound = |part: &Term, depth| {
            (*part.form() == Form::Variable(local)).then(|| Term::new(Form::Bound(depth)))
        };
        self.shifted(1).rebuilt(0, &bound).under(Hint(name.clone()))
    }

    pub(super) fn under(self, hint: Hint) -> Term {
        Term::new(Form::Lambda(hint, self))
    }

    pub fn form(&self) -> &Form {
        &self.0.form
    }

    pub fn size(&self) -> u32 {
        self.0.size
    }

    pub(super) fn depth(&self) -> u32 {
        self.0.depth
    }

    pub(super) fn is_closed(&self) -> bool {
        self.0.loose == 0
    }

    /// An order of no meaning, for sorting.
    pub(super) fn rank(&self) -> u64 {
        self.0.hash
    }

    /// What is applied, and to what.
    pub fn spine(&self) -> (&Term, Vec<Term>) {
        let (mut head, mut arguments) = (self, Vec::new());
        while let Form::Apply(f, x) = head.form() {
            arguments.push(x.clone());
            head = f;
        }
        arguments.reverse();
        (head, arguments)
    }

    /// The constant that is applied, if one is.
    pub fn head(&self) -> Option<&Constant> {
        match self.form() {
            Form::Constant(constant) => Some(constant),
            Form::Apply(f, _) => f.head(),
            _ => None,
        }
    }

    /// How many of its parts are `wanted`.
    pub fn count(&self, wanted: &dyn Fn(&Term) -> bool) -> usize {
        usize::from(wanted(self))
            + match self.form() {
                Form::Apply(f, x) => f.count(wanted) + x.count(wanted),
                Form::Lambda(_, body) => body.count(wanted),
                _ => 0,
            }
    }

    pub fn mentions(&self, local: Local) -> bool {
        self.count(&|part| *part.form() == Form::Variable(local)) > 0
    }

    /// With each outermost part that `change` has an answer for replaced. It is told how many lambdas
    /// are round that part.
    fn rebuilt(&self, depth: u32, change: &dyn Fn(&Term, u32) -> Option<Term>) -> Term {
        let is_same = |a: &Term, b: &Term| Arc::ptr_eq(&a.0, &b.0);
        change(self, depth).unwrap_or_else(|| match self.form() {
            Form::Apply(f, x) => match (f.rebuilt(depth, change), x.rebuilt(depth, change)) {
                (g, y) if is_same(f, &g) && is_same(x, &y) => self.clone(),
                (g, y) => Term::new(Form::Apply(g, y)),
            },
            Form::Lambda(hint, body) => body.rebuilt(depth + 1, change).under(hint.clone()),
            _ => self.clone(),
        })
    }

    /// With its indices changed from `depth` up, and all else as it is.
    fn reindexed(&self, change: &dyn Fn(u32, u32) -> Term) -> Term {
        self.rebuilt(0, &|part, depth| match part.form() {
            _ if part.0.loose <= depth => Some(part.clone()),
            Form::Bound(index) => Some(change(*index, depth)),
            _ => None,
        })
    }

    /// As it must be written under so many more lambdas.
    fn shifted(&self, by: u32) -> Term {
        self.reindexed(&|index, _| Term::new(Form::Bound(index + by)))
    }

    /// The body of a lambda, with `value` for its variable.
    pub fn opened(&self, value: &Term) -> Term {
        self.reindexed(&|index, depth| {
            if index == depth { value.shifted(depth) } else { Term::new(Form::Bound(index - 1)) }
        })
    }

    /// With each part that is one of the first terms replaced by the second, all at once.
    pub fn replacing(&self, pairs: &[(Term, Term)]) -> Term {
        self.rebuilt(0, &|part, depth| {
            pairs.iter().find(|it| it.0 == *part).map(|it| it.1.shifted(depth))
        })
    }
}

impl From<Constant> for Term {
    fn from(constant: Constant) -> Term {
        Term::new(Form::Constant(constant))
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.hash == other.0.hash && self.0.form == other.0.form
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.hash);
    }
}

impl PartialEq for Hint {
    fn eq(&self, _: &Hint) -> bool {
        true
    }
}

impl Hash for Hint {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
