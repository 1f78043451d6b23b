//! Types as Haskell writes them.

use itertools::Itertools;

use super::{Classes, Datatypes, Scheme, Type, TypeId};

/// Gives letters to variables in the order in which they are met.
pub(super) struct Printer<'a> {
    datatypes: &'a Datatypes,
    named: Vec<(Type, String)>,
}

impl<'a> Printer<'a> {
    /// `named` has the variables that the user has given names.
    pub(super) fn new(datatypes: &'a Datatypes, named: Vec<(Type, String)>) -> Printer<'a> {
        Printer { datatypes, named }
    }

    /// At `level` 1 a function gets brackets, and at 2 anything with an argument.
    pub(super) fn show(&mut self, it: &Type, level: u8) -> String {
        let Type::Named(id, parts) = it else { return self.letter(it) };
        let name = &self.datatypes[*id].name;
        let (text, own) = match (it.cell(), it.item(), it.arrow()) {
            (Some(cell), ..) => (format!("Matrix {}", self.show(cell, 2)), 1),
            (_, Some(item), _) if item.is(TypeId::CHAR) => ("String".into(), 2),
            (_, Some(item), _) => (format!("[{}]", self.show(item, 0)), 2),
            (.., Some((from, to))) => {
                (format!("{} -> {}", self.show(from, 1), self.show(to, 0)), 0)
            }
            _ if name.starts_with('(') => {
                (format!("({})", parts.iter().map(|it| self.show(it, 0)).join(", ")), 2)
            }
            _ if parts.is_empty() => (name.to_string(), 2),
            _ => (format!("{name} {}", parts.iter().map(|it| self.show(it, 2)).join(" ")), 1),
        };
        if own < level { format!("({text})") } else { text }
    }

    fn letter(&mut self, variable: &Type) -> String {
        if let Some((_, name)) = self.named.iter().find(|it| it.0 == *variable) {
            return name.clone();
        }
        let mut letters = ('a'..='z').map(String::from);
        let free = letters.find(|letter| self.named.iter().all(|it| it.1 != *letter));
        let name = free.unwrap_or_else(|| format!("t{}", self.named.len()));
        self.named.push((variable.clone(), name.clone()));
        name
    }
}

impl Datatypes {
    /// Types that share their variables.
    pub fn show_types(&self, types: &[&Type]) -> Vec<String> {
        let mut printer = Printer::new(self, vec![]);
        types.iter().map(|it| printer.show(it, 0)).collect()
    }

    pub fn show_scheme(&self, Scheme { classes, body }: &Scheme) -> String {
        let mut printer = Printer::new(self, vec![]);
        let body = printer.show(body, 0);
        let mut context = Vec::new();
        for (variable, letter) in &printer.named {
            if let Type::Variable(at) = variable {
                let names = classes[*at as usize].beyond(Classes::default());
                context.extend(names.map(|class| format!("{class} {letter}")));
            }
        }
        match &context[..] {
            [] => body,
            [only] => format!("{only} => {body}"),
            _ => format!("({}) => {body}", context.join(", ")),
        }
    }
}
