//! Haskell's types, with one addition.
//!
//! In Haskell a list of grids and a matrix of choices are both `[[[Digit]]]`, so `prune . expand`
//! has a type. Here a list also has a *role*: it is a line of a square, or a cell's choices. Most
//! functions do not care, and leave the role a variable.

use std::iter::Peekable;

use itertools::Itertools;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Variable(usize),
    /// A variable of a theorem's statement, which its lines may not narrow.
    Rigid(usize),
    Int,
    Bool,
    /// The role of a row, and of a matrix's list of rows.
    Line,
    /// The role of a cell's choices.
    Set,
    /// A role, and the type of the items.
    List(Box<[Type; 2]>),
    Function(Box<[Type; 2]>),
}

impl Type {
    pub fn list(role: Type, item: Type) -> Type {
        Type::List(Box::new([role, item]))
    }

    pub fn function(from: Type, to: Type) -> Type {
        Type::Function(Box::new([from, to]))
    }

    /// Reads a built-in signature. `List r a` is a list with the role `r`, and `[a]` one with any.
    pub fn written(text: &str) -> Type {
        let spaced = ["(", ")", "[", "]"]
            .iter()
            .fold(text.to_owned(), |text, bracket| text.replace(bracket, &format!(" {bracket} ")));
        arrows(&mut spaced.split_whitespace().enumerate().peekable())
    }

    /// What it takes, one argument after another, and what it gives in the end.
    pub fn uncurried(&self) -> (Vec<&Type>, &Type) {
        let Type::Function(parts) = self else { return (vec![], self) };
        let (later, result) = parts[1].uncurried();
        ([&parts[0]].into_iter().chain(later).collect(), result)
    }

    pub fn item(&self) -> Option<&Type> {
        if let Type::List(parts) = self { Some(&parts[1]) } else { None }
    }

    /// The type of its items, if it is a list in this role.
    pub fn item_as(&self, role: Type) -> Option<&Type> {
        self.item().filter(|_| matches!(self, Type::List(parts) if parts[0] == role))
    }

    /// The `a` of `Matrix a`.
    pub fn cell(&self) -> Option<&Type> {
        self.item_as(Type::Line)?.item_as(Type::Line)
    }

    pub fn is_grid(&self) -> bool {
        self.cell() == Some(&Type::Int)
    }

    pub fn is_choices(&self) -> bool {
        self.item_as(Type::Set).is_some()
    }

    /// Whether it is `Matrix Choices`.
    pub fn is_marks(&self) -> bool {
        self.cell().is_some_and(Type::is_choices)
    }

    /// It and every type inside it, apart from roles.
    pub fn parts(&self) -> Vec<&Type> {
        let inner = match self {
            Type::List(parts) => &parts[1..],
            Type::Function(parts) => &parts[..],
            _ => &[],
        };
        [self].into_iter().chain(inner.iter().flat_map(Type::parts)).collect()
    }

    pub fn holds_a_function(&self) -> bool {
        self.parts().iter().any(|part| matches!(part, Type::Function(_)))
    }
}

/// Types as a message writes them, with one set of letters for their variables.
pub fn shown<const N: usize>(types: [&Type; N]) -> [String; N] {
    let is_variable = |it: &&Type| matches!(it, Type::Variable(_) | Type::Rigid(_));
    let variables = types.iter().flat_map(|it| it.parts()).filter(is_variable);
    let variables = variables.unique_by(|it| format!("{it:?}")).collect_vec();
    types.map(|it| show(it, &variables))
}

fn show(it: &Type, variables: &[&Type]) -> String {
    let bracketed = |inner: &Type, when: &str| match show(inner, variables) {
        text if text.contains(when) && inner.item().is_none() => format!("({text})"),
        text if when == " " && text.contains(when) && !text.starts_with('[') => format!("({text})"),
        text => text,
    };
    match (it, it.cell(), it.item_as(Type::Line)) {
        _ if it.is_grid() => "Grid".into(),
        _ if it.is_choices() => "Choices".into(),
        (_, Some(cell), _) => format!("Matrix {}", bracketed(cell, " ")),
        (_, _, Some(item)) => format!("Row {}", bracketed(item, " ")),
        (Type::List(parts), ..) => format!("[{}]", show(&parts[1], variables)),
        (Type::Function(parts), ..) => {
            format!("{} -> {}", bracketed(&parts[0], "->"), show(&parts[1], variables))
        }
        _ => match variables.iter().position(|&variable| variable == it) {
            Some(index) => char::from(b'a' + (index % 26) as u8).into(),
            None => format!("{it:?}"),
        },
    }
}

fn arrows<'a>(words: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>) -> Type {
    let from = single(words);
    match words.next_if(|(_, word)| *word == "->") {
        Some(_) => Type::function(from, arrows(words)),
        None => from,
    }
}

fn single<'a>(words: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>) -> Type {
    let row = |item| Type::list(Type::Line, item);
    let (position, word) = words.next().expect("a built-in signature is whole");
    match word {
        "(" | "[" => {
            let (inner, _closing) = (arrows(words), words.next());
            if word == "(" { inner } else { Type::list(Type::Variable(256 + position), inner) }
        }
        "Int" => Type::Int,
        "Bool" => Type::Bool,
        "List" => Type::list(single(words), single(words)),
        "Row" => row(single(words)),
        "Matrix" => row(row(single(words))),
        "Grid" => row(row(Type::Int)),
        "Choices" => Type::list(Type::Set, Type::Int),
        letter => Type::Variable(letter.as_bytes()[0].into()),
    }
}
