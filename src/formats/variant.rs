//! The rules that are asked for by name, on top of a puzzle's own.

use pearl_solvers::engine::{Rules, RulesError};
use pearl_solvers::rules::{Clue, Constraint, Diagonals, Mark, Relative};

use super::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Variant {
    /// No repeats on the two long diagonals
    Diagonals,
    /// No equal digits a knight's move apart
    AntiKnight,
    /// No equal digits a king's move apart
    AntiKing,
    /// No consecutive digits in cells that share an edge
    NonConsecutive,
}

impl Variant {
    pub const NAMED: [(&str, Variant); 4] = [
        ("diagonals", Variant::Diagonals),
        ("anti-knight", Variant::AntiKnight),
        ("anti-king", Variant::AntiKing),
        ("non-consecutive", Variant::NonConsecutive),
    ];

    pub fn clues(self) -> Vec<Clue> {
        match self {
            Variant::Diagonals => vec![Clue::FallingDiagonal, Clue::RisingDiagonal],
            Variant::AntiKnight => vec![Clue::AntiKnight],
            Variant::AntiKing => vec![Clue::AntiKing],
            Variant::NonConsecutive => vec![Clue::Unmarked(Mark::White(1), vec![])],
        }
    }

    fn constraint(self) -> Box<dyn Constraint> {
        match self {
            Variant::Diagonals => Box::new(Diagonals),
            Variant::AntiKnight => Box::new(Relative::knights_move()),
            Variant::AntiKing => Box::new(Relative::kings_move()),
            Variant::NonConsecutive => Box::new(Relative::non_consecutive()),
        }
    }
}

impl Puzzle {
    /// Its own rules, and these.
    #[doc(hidden)]
    pub fn rules(&self, variants: &[Variant]) -> Result<Rules, RulesError> {
        // In a fixed order, so that no answer depends on how they were asked for.
        let chosen = Variant::NAMED.iter().filter(|(_, it)| variants.contains(it));
        let added: Vec<_> = chosen.map(|(_, variant)| variant.constraint()).collect();
        Rules::new(self.shape(), (self.constraint(), added))
    }
}
