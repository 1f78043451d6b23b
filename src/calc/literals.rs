//! What a user's own definitions give away about the puzzles that they take.

use pearl_haskell::data::{Data, Labels};
use pearl_haskell::program::Program;
use pearl_haskell::program::expr::Expr;
use pearl_haskell::types::{Type, TypeId};

/// The literals of some expressions, and of the user's definitions that they use.
pub struct Literals {
    pub all: Vec<Data>,
    /// Whether any of the user's definitions is used.
    pub has_own_code: bool,
}

impl Literals {
    pub fn of(exprs: &[&Expr], program: &Program) -> Literals {
        let own = program.reached_from(exprs).into_iter().filter(|&it| !program.is_built_in(it));
        let own: Vec<_> = own.filter_map(|it| program[it].value()).collect();
        let mut all: Vec<Data> =
            exprs.iter().chain(&own).flat_map(|it| it.literals()).cloned().collect();
        all.sort();
        all.dedup();
        Literals { all, has_own_code: !own.is_empty() }
    }

    /// The character that the code seems to take for a blank. Hutton has `'.'`, and Bird `'0'`.
    pub fn blank(&self) -> char {
        let is_used = |blank: &char| {
            self.all.iter().any(|it| {
                *it == Data::Char(*blank)
                    || it.items().len() < 4 && it.items().contains(&Data::Char(*blank))
            })
        };
        Labels::BLANKS.into_iter().find(is_used).unwrap_or(Labels::BLANKS[0])
    }

    /// The side that the code seems to be written for: its last digit, or else its box size.
    pub fn side(&self) -> Option<usize> {
        let signs = [
            (Data::Char('9'), 9),
            (Data::Int(9), 9),
            (Data::Char('4'), 4),
            (Data::Char('6'), 6),
            (Data::Int(4), 4),
            (Data::Int(6), 6),
            (Data::Int(3), 9),
            (Data::Int(2), 4),
        ];
        signs
            .into_iter()
            .find(|(sign, _)| self.has_own_code && self.all.contains(sign))
            .map(|it| it.1)
    }
}

/// How the digits in a value of this type are written.
pub fn labels(it: &Type, blank: char) -> Labels {
    if it.has(&|part| part.is(TypeId::CHAR)) { Labels::Chars(blank) } else { Labels::Numbers }
}
