//! The laws, by chapter. Those of Bird's rungs are the texts in `src/derivation/laws`.

mod bounds;
mod changes;
mod clue_texts;
mod clues;
mod cover;
mod files;
mod lanes;
mod making;
mod reasons;
mod rules;
mod sliced;
mod techniques;
pub mod tempting;
mod texts;

use pearl_calc::built_in::File;
use pearl_calc::chapters::{bird, haskell, kernel};
use pearl_check::runner::Law;

/// The laws on one subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chapter {
    /// Lists, and the Cartesian product.
    Lists,
    /// `choices`, `expand` and the three views.
    Matrices,
    /// The derivation, step by step.
    Calculation,
    /// `prune` and `stable`.
    Pruning,
    /// `search`.
    Search,
    /// The kernel that accepts proofs, and the Rust functions against their Haskell.
    Checker,
    /// Constraints, and the `groups` rung.
    Rules,
    /// Setters' clues.
    Clues,
    /// `candidates`, the generator and traces.
    Making,
    /// Exact cover.
    Cover,
    /// Human techniques.
    Techniques,
    /// The `lanes` rung.
    Lanes,
    /// Reading and writing.
    Text,
    /// Laws of Bird's rungs that look true and are not.
    Tempting,
}

impl Chapter {
    /// In the order of the derivation, and then the tempting false laws.
    pub const ALL: &[Chapter] = &[
        Chapter::Lists,
        Chapter::Matrices,
        Chapter::Calculation,
        Chapter::Pruning,
        Chapter::Search,
        Chapter::Checker,
        Chapter::Rules,
        Chapter::Clues,
        Chapter::Making,
        Chapter::Cover,
        Chapter::Techniques,
        Chapter::Lanes,
        Chapter::Text,
        Chapter::Tempting,
    ];

    /// Those about the first four rungs.
    pub const BIRD: &[Chapter] = &[
        Chapter::Lists,
        Chapter::Matrices,
        Chapter::Calculation,
        Chapter::Pruning,
        Chapter::Search,
        Chapter::Tempting,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Chapter::Lists => "lists",
            Chapter::Matrices => "matrices",
            Chapter::Calculation => "calculation",
            Chapter::Pruning => "pruning",
            Chapter::Search => "search",
            Chapter::Checker => "checker",
            Chapter::Rules => "rules",
            Chapter::Clues => "clues",
            Chapter::Making => "making",
            Chapter::Cover => "cover",
            Chapter::Techniques => "techniques",
            Chapter::Lanes => "lanes",
            Chapter::Text => "text",
            Chapter::Tempting => "tempting",
        }
    }

    /// Its laws.
    pub fn laws(self) -> Vec<Law> {
        match self {
            Chapter::Lists => bird::laws(File::Lists),
            Chapter::Matrices => bird::laws(File::Matrices),
            Chapter::Calculation => {
                bird::laws(File::Derivation).into_iter().chain(bird::numbered_steps()).collect()
            }
            Chapter::Checker => kernel::laws().into_iter().chain(haskell::laws()).collect(),
            Chapter::Pruning => bird::laws(File::Pruning),
            Chapter::Search => bird::laws(File::Search),
            Chapter::Rules => rules::laws(),
            Chapter::Clues => {
                [clues::laws(), bounds::laws(), sliced::laws()].into_iter().flatten().collect()
            }
            Chapter::Making => making::laws(),
            Chapter::Cover => cover::laws(),
            Chapter::Techniques => techniques::laws().into_iter().chain(reasons::laws()).collect(),
            Chapter::Lanes => lanes::laws(),
            Chapter::Text => [texts::laws(), clue_texts::laws(), changes::laws(), files::laws()]
                .into_iter()
                .flatten()
                .collect(),
            Chapter::Tempting => tempting::laws(),
        }
    }
}

/// The laws of [every chapter](Chapter::ALL).
pub fn all() -> Vec<Law> {
    Chapter::ALL.iter().flat_map(|chapter| chapter.laws()).collect()
}
