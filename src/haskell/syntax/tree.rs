//! Haskell as it was written. A pattern is read as an expression, and told from one later.

use std::sync::Arc;

use num_bigint::BigInt;

use crate::mistake::{Mistake, Span};

#[derive(Clone, Debug)]
pub struct Name {
    pub text: Arc<str>,
    pub span: Span,
}

impl Name {
    pub fn is_constructor(&self) -> bool {
        let unqualified = self.text.rsplit('.').next().unwrap_or("");
        self.text.starts_with([':', '(']) || unqualified.starts_with(char::is_uppercase)
    }
}

#[derive(Clone, Debug)]
pub struct Phrase {
    pub span: Span,
    pub form: Box<Form>,
}

#[derive(Clone, Debug)]
pub enum Form {
    Name(Name),
    Wildcard,
    As(Name, Phrase),
    Number(BigInt),
    Char(char),
    Text(String),
    Apply(Phrase, Vec<Phrase>),
    /// Operands and operators in a row. They are grouped once the fixities are known.
    Infix(Vec<Piece>),
    LeftSection(Phrase, Name),
    RightSection(Name, Phrase),
    /// One item is only an expression in brackets.
    Tuple(Vec<Phrase>),
    List(Vec<Phrase>),
    Range(Phrase, Option<Phrase>, Option<Phrase>),
    Comprehension(Phrase, Vec<Qualifier>),
    Lambda(Vec<Phrase>, Phrase),
    Let(Vec<Declaration>, Phrase),
    If([Phrase; 3]),
    Case(Phrase, Vec<Clause>),
    Typed(Phrase, Signature),
}

#[derive(Clone, Debug)]
pub enum Piece {
    Operand(Phrase),
    Operator(Name),
    Minus(Span),
}

/// A part of a comprehension, or of a guard.
#[derive(Clone, Debug)]
pub enum Qualifier {
    Test(Phrase),
    From(Phrase, Phrase),
    Let(Vec<Declaration>),
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub patterns: Vec<Phrase>,
    /// Each guard, which may be empty, and its value.
    pub arms: Vec<(Vec<Qualifier>, Phrase)>,
    pub wheres: Vec<Declaration>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grouping {
    Left,
    Right,
    Neither,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fixity(pub Grouping, pub u8);

impl Default for Fixity {
    fn default() -> Fixity {
        Fixity(Grouping::Left, 9)
    }
}

#[derive(Clone, Debug)]
pub enum Declaration {
    Clause(Name, Clause),
    /// As in `(front, back) = splitAt n xs`.
    Pattern(Phrase, Clause),
    Signature(Vec<Name>, Signature),
    Fixity(Fixity, Vec<Name>),
    Synonym(Name, Vec<Name>, TypePhrase),
    Data(DataDeclaration),
    Import(Import),
    /// A definition that uses what this language lacks.
    Outside(Name, Mistake),
}

#[derive(Clone, Debug)]
pub struct DataDeclaration {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub constructors: Vec<(Name, Vec<TypePhrase>)>,
    pub deriving: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Import {
    pub module: Name,
    /// What stands before the dot of a qualified name.
    pub qualifier: Name,
    /// Whether it brings the name `group`, which means something else in Bird's books.
    pub brings_group: bool,
}

#[derive(Clone, Debug)]
pub struct Signature {
    /// Each class, and the variable that is in it.
    pub context: Vec<(Name, Name)>,
    pub body: TypePhrase,
}

/// A type's name and its arguments. The name of a list is `[]`, of a tuple `(,)` and of a function `->`.
#[derive(Clone, Debug)]
pub struct TypePhrase(pub Name, pub Vec<TypePhrase>);
