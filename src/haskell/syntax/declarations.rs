//! The grammar of definitions and of files.

use super::expressions::joined;
use super::parser::Parser;
use super::tokens::Class;
use super::tree::{
    Clause, DataDeclaration, Declaration, Fixity, Form, Grouping, Import, Name, Phrase, Piece,
    TypePhrase,
};
use crate::mistake::Checked;

impl Parser<'_> {
    /// All the declarations of a file.
    pub fn module(mut self) -> Checked<Vec<Declaration>> {
        if self.eat("module") {
            while !self.eat("where") {
                self.peek().ok_or_else(|| self.unexpected("`where`"))?;
                self.advance();
            }
        }
        let mut declarations = Vec::new();
        self.block(&mut |parser| {
            declarations.push(parser.top_declaration()?);
            Ok(())
        })?;
        self.end().map(|()| declarations)
    }

    /// A declaration of any kind. A definition that is outside the language is passed over.
    pub fn top_declaration(&mut self) -> Checked<Declaration> {
        match self.peek().map_or("", |token| token.text) {
            "import" => return self.import(),
            "type" => return self.synonym(),
            "data" | "newtype" => return self.data(),
            word @ ("class" | "instance") => {
                let mistake = self.advance().span.outside(&format!("`{word}`"));
                return Err(mistake.advising("`deriving` gives Eq, Ord, Show, Enum and Bounded."));
            }
            _ => {}
        }
        let start = self.clone();
        match self.declaration() {
            Err(mistake) if mistake.is_outside => {
                *self = start;
                let Ok(Some((name, _))) = self.infix().map(defined) else { return Err(mistake) };
                self.skip_item();
                Ok(Declaration::Outside(name, mistake))
            }
            parsed => parsed,
        }
    }

    /// The name that a clause defines, even if the rest of it cannot be read.
    pub fn defined_name(mut self) -> Option<Name> {
        defined(self.infix().ok()?).map(|(name, _)| name)
    }

    pub(super) fn local_declarations(&mut self) -> Checked<Vec<Declaration>> {
        let mut declarations = Vec::new();
        self.block(&mut |parser| {
            declarations.push(parser.nested(Parser::declaration)?);
            Ok(())
        })?;
        Ok(declarations)
    }

    fn declaration(&mut self) -> Checked<Declaration> {
        for (word, grouping) in
            [("infixl", Grouping::Left), ("infixr", Grouping::Right), ("infix", Grouping::Neither)]
        {
            if self.eat(word) {
                return self.fixity(grouping);
            }
        }
        let left = self.infix()?;
        if let (Form::Name(first), true) = (&*left.form, self.sees(",") || self.sees("::")) {
            let mut names = vec![first.clone()];
            while self.eat(",") {
                let phrase = self.infix()?;
                let Form::Name(name) = *phrase.form else {
                    return Err(phrase.span.mistake("expected a name"));
                };
                names.push(name);
            }
            self.expect("::")?;
            return Ok(Declaration::Signature(names, self.signature()?));
        }
        if matches!(&*left.form, Form::Infix(pieces) if is_type_after_one_colon(pieces))
            && !self.sees("=")
        {
            return Err(left.span.mistake("a signature has two colons, as in `size :: Int`"));
        }
        Ok(match defined(left.clone()) {
            Some((name, patterns)) => Declaration::Clause(name, self.clause(patterns, "=")?),
            None => Declaration::Pattern(left, self.clause(vec![], "=")?),
        })
    }

    /// What follows the patterns: a value or guarded values, each after `sign`, and any `where`.
    pub(super) fn clause(&mut self, patterns: Vec<Phrase>, sign: &str) -> Checked<Clause> {
        let mut arms = Vec::new();
        while self.eat("|") {
            let guard = self.separated(",", Parser::qualifier)?;
            self.expect(sign)?;
            arms.push((guard, self.expression()?));
        }
        if arms.is_empty() {
            self.expect(sign)?;
            if self.sees("|") {
                return Err(self.last.mistake(format!(
                    "with guards, `{sign}` comes after each guard and not before"
                )));
            }
            arms.push((vec![], self.expression()?));
        }
        let wheres = if self.eat("where") { self.local_declarations()? } else { vec![] };
        Ok(Clause { patterns, arms, wheres })
    }

    fn fixity(&mut self, grouping: Grouping) -> Checked<Declaration> {
        let mut level = 9;
        if self.sees_a(Class::Number) {
            let Name { text, span } = self.advance();
            level = text
                .parse()
                .ok()
                .filter(|&it| it <= 9)
                .ok_or_else(|| span.mistake("a precedence is from 0 to 9"))?;
        }
        let names = self.separated(",", |parser| {
            parser.operator()?.ok_or_else(|| parser.unexpected("an operator"))
        })?;
        Ok(Declaration::Fixity(Fixity(grouping, level), names))
    }

    fn import(&mut self) -> Checked<Declaration> {
        self.advance();
        let is_qualified = self.eat("qualified");
        let module = self.name(Class::Constructor, "a module")?;
        let qualifier =
            if self.eat("as") { self.name(Class::Constructor, "a name")? } else { module.clone() };
        let is_hiding = self.eat("hiding");
        let (has_list, mut lists_group) = (self.sees("("), false);
        while self.peek().is_some() {
            lists_group |= &*self.advance().text == "group";
        }
        let brings_group = !is_qualified
            && &*module.text == "Data.List"
            && (!has_list || lists_group != is_hiding);
        Ok(Declaration::Import(Import { module, qualifier, brings_group }))
    }

    /// A keyword, a new type's name, its parameters and `=`.
    fn type_heading(&mut self) -> Checked<(Name, Vec<Name>)> {
        self.advance();
        let (name, mut parameters) =
            (self.name(Class::Constructor, "a name with a capital")?, Vec::new());
        while self.sees_a(Class::Variable) {
            parameters.push(self.advance());
        }
        self.expect("=").map(|()| (name, parameters))
    }

    fn synonym(&mut self) -> Checked<Declaration> {
        let (name, parameters) = self.type_heading()?;
        Ok(Declaration::Synonym(name, parameters, self.type_phrase()?))
    }

    fn data(&mut self) -> Checked<Declaration> {
        let (name, parameters) = self.type_heading()?;
        let constructors = self.separated("|", Parser::constructor)?;
        let mut deriving = Vec::new();
        if self.eat("deriving") {
            let TypePhrase(name, listed) = self.applied_type()?;
            deriving = if name.text.starts_with('(') {
                listed.into_iter().map(|it| it.0).collect()
            } else {
                vec![name]
            };
        }
        Ok(Declaration::Data(DataDeclaration { name, parameters, constructors, deriving }))
    }

    fn constructor(&mut self) -> Checked<(Name, Vec<TypePhrase>)> {
        let first = self.applied_type()?;
        if self.sees("{") {
            return Err(first.0.span.outside("a record"));
        }
        let (name, fields) = match self.operator()? {
            Some(operator) => (operator, vec![first, self.applied_type()?]),
            None => (first.0, first.1),
        };
        if !name.is_constructor() || name.text.starts_with('(') {
            return Err(name.span.mistake("a constructor starts with a capital, or with `:`"));
        }
        Ok((name, fields))
    }
}

fn is_type_after_one_colon(pieces: &[Piece]) -> bool {
    matches!(pieces, [_, Piece::Operator(colon), _] if &*colon.text == ":")
}

/// The function that the left of a clause defines, and its patterns.
fn defined(left: Phrase) -> Option<(Name, Vec<Phrase>)> {
    match *left.form {
        Form::Name(name) if !name.is_constructor() => Some((name, vec![])),
        Form::Apply(function, patterns) => {
            let function = match *function.form {
                Form::Tuple(mut inner) if inner.len() == 1 => inner.remove(0),
                _ => function,
            };
            let (name, earlier) = defined(function)?;
            Some((name, earlier.into_iter().chain(patterns).collect()))
        }
        Form::Infix(mut pieces) => {
            let at = pieces
                .iter()
                .position(|it| matches!(it, Piece::Operator(name) if !name.is_constructor()))?;
            let right = pieces.split_off(at + 1);
            let Piece::Operator(name) = pieces.pop()? else { return None };
            Some((name, vec![joined(pieces), joined(right)]))
        }
        _ => None,
    }
}
