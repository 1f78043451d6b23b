//! Cutting a text into items, so that a fault in one costs no other.

use pearl_haskell::mistake::Checked;
use pearl_haskell::syntax::tree::{Declaration, Name};
use pearl_haskell::syntax::{Class, Parser, Token};

use super::script::is_sign;

const DECLARING: [&str; 10] =
    ["def", "data", "newtype", "type", "import", "infix", "infixl", "infixr", "class", "instance"];

/// An item starts in column 1, and goes on over indented lines. A book also puts the steps of a
/// calculation in column 1, or indents only its first line.
pub fn items<'t>(tokens: &'t [Token<'t>], source: &str) -> Vec<&'t [Token<'t>]> {
    let (mut all, mut start, mut has_a_sign) = (Vec::new(), 0, false);
    for (at, token) in tokens.iter().enumerate().skip(1) {
        let before = &tokens[at - 1];
        has_a_sign |= is_sign(before);
        let is_informal = !is_declaration(&tokens[start..])
            && !["law", "theorem", "lemma"].contains(&tokens[start].text);
        let after_a_gap = || source[before.span.end..token.span.start].matches('\n').count() > 1;
        let goes_on = is_sign(token) || before.text == "}" && is_informal;
        let is_first_line = is_informal
            && has_a_sign
            && token.starts_line
            && after_a_gap()
            && !["by", "case"].contains(&token.text);
        if !goes_on && (token.column == 1 || is_first_line) {
            all.push(&tokens[start..at]);
            (start, has_a_sign) = (at, false);
        }
    }
    all.extend(tokens.get(start..).filter(|rest| !rest.is_empty()));
    all
}

/// Whether the item that these tokens start with is Haskell's, and no law or theorem.
pub fn is_declaration(tokens: &[Token]) -> bool {
    let is_name = |token: &&Token| {
        matches!(token.class, Class::Variable | Class::Operator)
            || [",", "(", ")"].contains(&token.text)
    };
    let names = tokens.iter().take(16).take_while(is_name).count();
    let is_signature = tokens.get(names).is_some_and(|it| it.text == "::")
        && (names == 1
            || tokens.get(1).is_some_and(|it| it.text == ",")
            || names == 3 && tokens[2].text == ")");
    DECLARING.contains(&tokens[0].text) || is_signature
}

fn without_def<'t>(item: &'t [Token<'t>]) -> &'t [Token<'t>] {
    if item[0].text == "def" && item.len() > 1 { &item[1..] } else { item }
}

pub fn declaration(item: &[Token]) -> Checked<Declaration> {
    let mut parser = Parser::new(without_def(item));
    let declaration = parser.top_declaration()?;
    parser
        .end()
        .map_err(|mistake| mistake.advising("Each item starts in column 1."))
        .map(|()| declaration)
}

/// The function that a declaration is about.
pub fn defined_name(item: &[Token]) -> Option<Name> {
    match declaration(item) {
        Ok(Declaration::Fixity(_, names)) => names.into_iter().next(),
        _ => Parser::new(without_def(item)).defined_name(),
    }
}
