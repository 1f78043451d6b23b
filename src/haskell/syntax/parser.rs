//! Going through tokens, under Haskell's rule of layout.

use super::tokens::{Class, Token};
use super::tree::Name;
use crate::mistake::{Checked, Mistake, Span};

/// Each level takes some of the stack, which is small in a browser.
const MOST_NESTING: usize = 64;

#[derive(Clone)]
pub struct Parser<'a> {
    rest: &'a [Token<'a>],
    /// The last token that was taken.
    pub(super) last: Span,
    /// The column of the block that is being read. A line that starts there or further left ends an item.
    margin: usize,
    /// How many tokens were left at the start of the item, whose first token stands on the margin.
    item_start: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    pub fn new(rest: &'a [Token<'a>]) -> Parser<'a> {
        let start = rest.first().map_or(0, |token| token.span.start);
        Parser { rest, last: Span { start, end: start }, margin: 0, item_start: 0, nesting: 0 }
    }

    /// The tokens that have not been taken.
    pub fn rest(&self) -> &'a [Token<'a>] {
        self.rest
    }

    /// Fails if any token is left.
    pub fn end(&self) -> Checked<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.unexpected("")) }
    }

    /// The next token of this item.
    pub(super) fn peek(&self) -> Option<&'a Token<'a>> {
        let is_offside = |token: &Token| token.starts_line && token.column <= self.margin;
        self.rest.first().filter(|token| self.rest.len() == self.item_start || !is_offside(token))
    }

    pub(super) fn sees(&self, text: &str) -> bool {
        self.peek().is_some_and(|token| token.text == text)
    }

    pub(super) fn sees_a(&self, class: Class) -> bool {
        self.peek().is_some_and(|token| token.class == class)
    }

    /// The caller has seen that there is one.
    pub(super) fn advance(&mut self) -> Name {
        let token = &self.rest[0];
        (self.rest, self.last) = (&self.rest[1..], token.span);
        Name { text: token.text.into(), span: token.span }
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.sees(text);
        if is_next {
            self.advance();
        }
        is_next
    }

    pub(super) fn expect(&mut self, text: &str) -> Checked<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    pub(super) fn name(&mut self, class: Class, what: &str) -> Checked<Name> {
        if self.sees_a(class) { Ok(self.advance()) } else { Err(self.unexpected(what)) }
    }

    /// Takes the bracket that closes the one at `opening`.
    pub(super) fn close(&mut self, opening: Span, closing: &str) -> Checked<()> {
        match self.peek() {
            None => Err(opening.mistake(format!("this bracket is never closed with `{closing}`"))),
            Some(_) => self.expect(closing),
        }
    }

    /// The mistake of not finding `wanted`, which is empty where anything else would have done.
    pub(super) fn unexpected(&self, wanted: &str) -> Mistake {
        let Some(token) = self.peek().or(self.rest.first().filter(|_| wanted.is_empty())) else {
            let mistake = self.last.mistake(format!("expected {wanted} after this"));
            return match self.rest {
                [] => mistake,
                _ => mistake.advising("If the next line goes on from here, indent it further."),
            };
        };
        let found = token.text;
        let mistake = match (&token.class, wanted) {
            (Class::Stray(why), _) => return token.span.mistake(*why),
            (_, "") => token.span.mistake(format!("`{found}` was not expected here")),
            _ => token.span.mistake(format!("expected {wanted}, not `{found}`")),
        };
        match found {
            "=" => mistake.advising(
                "To compare two values, write `==`. To start a definition, line it up with the one above.",
            ),
            ")" | "]" if wanted.is_empty() => mistake.advising("No bracket is open."),
            "where" => mistake.advising("`where` belongs to a definition. In an expression, use `let`."),
            _ if token.starts_line => mistake.advising("Is this line indented as it should be?"),
            _ => mistake,
        }
    }

    /// One or more items with `separator` between them.
    pub(super) fn separated<T>(
        &mut self,
        separator: &str,
        item: fn(&mut Self) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn nested<T>(&mut self, part: fn(&mut Self) -> Checked<T>) -> Checked<T> {
        if self.nesting == MOST_NESTING {
            return Err(self.last.mistake(format!("this nests over {MOST_NESTING} deep")));
        }
        self.nesting += 1;
        let parsed = part(self);
        self.nesting -= 1;
        parsed
    }

    /// Items that are lined up in one column, or stand in braces with semicolons.
    pub(super) fn block(&mut self, item: &mut dyn FnMut(&mut Self) -> Checked<()>) -> Checked<()> {
        let Some(first) = self.peek() else { return Ok(()) };
        let (outer, has_braces) = (self.margin, self.eat("{"));
        self.margin = if has_braces { 0 } else { first.column };
        loop {
            while self.rest.first().is_some_and(|token| token.text == ";") {
                self.advance();
            }
            let Some(next) = self.rest.first() else { break };
            let is_offside = next.starts_line && next.column < self.margin;
            if is_offside || ["in", "where", "}", ")"].contains(&next.text) {
                break;
            }
            self.item_start = self.rest.len();
            item(self)?;
            let is_lined_up = |it: &Token| it.starts_line && it.column == self.margin;
            if !self.rest.first().is_some_and(|it| it.text == ";" || is_lined_up(it)) {
                break;
            }
        }
        if has_braces {
            self.close(first.span, "}")?;
        }
        (self.margin, self.item_start) = (outer, 0);
        Ok(())
    }

    pub(super) fn skip_item(&mut self) {
        while self.peek().is_some() {
            self.advance();
        }
    }
}
