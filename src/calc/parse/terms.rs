//! The grammar of an expression.

use super::{KEYWORDS, Parsed, Parser};
use crate::mistake::nearest;
use crate::term::{Atom, Function, Head, MOST_DEPTH, Term};
use crate::tokens::Token;

/// The words and symbols in one expression.
const MOST_TOKENS: usize = 4000;

impl Parser<'_> {
    /// `APPLICATION . APPLICATION ...`, where an application is one or more operands.
    pub(super) fn term(&mut self) -> Parsed<Term> {
        let (mut atoms, before) = (Vec::new(), self.rest.len());
        loop {
            let mut application = self.operand()?;
            while self.rest.first().is_some_and(|it| it.is_word() || "([".contains(it.text)) {
                application = application.applied_to(self.operand()?);
                self.within_limits(application.depth(), before)?;
            }
            atoms.extend(application.0);
            self.within_limits(0, before)?;
            if !self.eat(".") {
                return Ok(Term(atoms));
            }
        }
    }

    fn operand(&mut self) -> Parsed<Term> {
        let first = self.take("an expression", |it| it.is_word() || "([".contains(it.text))?;
        if first.is_word() {
            return Ok(Term::of(self.head(&first)?, first.span));
        }
        self.depth += 1;
        self.within_limits(self.depth, self.rest.len())?;
        let term = if first.text == "(" {
            let inner = self.term()?;
            self.take("`)`", |it| it.text == ")").map(|_| inner)?
        } else {
            let args = self.list("]", Parser::term)?;
            Term(vec![Atom { head: Head::List(args.len()), args, span: first.span.to(self.end) }])
        };
        self.depth -= 1;
        Ok(term)
    }

    pub(super) fn within_limits(&self, depth: usize, tokens_before: usize) -> Parsed<()> {
        let cause = match tokens_before - self.rest.len() {
            _ if depth > MOST_DEPTH => format!("this nests over {MOST_DEPTH} deep"),
            MOST_TOKENS.. => format!("this expression has over {MOST_TOKENS} words and symbols"),
            _ => return Ok(()),
        };
        Err(self.end.mistake(cause))
    }

    pub(super) fn head(&self, word: &Token) -> Parsed<Head> {
        match (word.letter(), &self.alias) {
            (Some(letter), Some((alias, it))) if letter == *alias => Ok(Head::Function(it.clone())),
            (Some(letter), _) => Ok(Head::Variable(letter)),
            _ if word.text.bytes().all(|byte| byte.is_ascii_digit()) => word
                .text
                .parse()
                .map(Head::Number)
                .map_err(|_| word.span.mistake("too large a number")),
            _ => self.function(word).map(Head::Function),
        }
    }

    pub(super) fn function(&self, word: &Token) -> Parsed<Function> {
        if self.defining == Some(word.text) {
            return Err(word.span.mistake("a definition cannot be recursive"));
        }
        self.theory.functions.get(word.text).cloned().ok_or_else(|| {
            let names = self.theory.functions.keys().map(String::as_str);
            let guess = match word.text {
                text if KEYWORDS.contains(&text) => " here; an item starts in column 1".into(),
                "True" | "False" => "; `null []` is true, and `single []` false".into(),
                "xs" | "ys" | "zs" | "xss" | "yss" => "; a variable is a single letter".into(),
                text => nearest(text, names.chain(KEYWORDS)),
            };
            word.span.mistake(format!("nothing is called `{}`{guess}", word.text))
        })
    }
}
