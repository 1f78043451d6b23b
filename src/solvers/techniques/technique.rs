//! The techniques by name, and how hard each is.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

/// A way that people solve. Those that need the solution to be unique act only once that is proved, so
/// every step holds in every solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// The last empty cell of a group.
    FullHouse,
    /// A digit has one place left in a group.
    HiddenSingle,
    /// A cell has one candidate left.
    NakedSingle,
    /// A digit's places in a box all see the same cells outside it.
    Pointing,
    /// A digit's places in a line all see the same cells outside it.
    Claiming,
    /// Two cells of a group hold only two digits.
    NakedPair,
    /// In two rows a digit keeps to two columns, or the other way round.
    XWing,
    /// Two digits keep to two cells of a group.
    HiddenPair,
    /// Three cells of a group hold only three digits.
    NakedTriple,
    /// An X-wing of three lines.
    Swordfish,
    /// Three digits keep to three cells of a group.
    HiddenTriple,
    /// A digit has two places in each of two parallel lines, and one end of each lines up.
    Skyscraper,
    /// A digit has two places in a row and two in a column, and one end of each shares a box.
    TwoStringKite,
    /// A chain of three cells with two candidates each.
    XyWing,
    /// A chain on one digit.
    XChain,
    /// An XY-wing whose middle cell holds the third digit too.
    XyzWing,
    /// Two cells with the same two candidates, joined by the two places of one of them.
    WWing,
    /// Four cells of a group hold only four digits.
    NakedQuad,
    /// An X-wing of four lines.
    Jellyfish,
    /// Four digits keep to four cells of a group.
    HiddenQuad,
    /// A chain of cells with two candidates each.
    XyChain,
    /// Any chain that alternates "at least one is true" with "at most one is true".
    Aic,
    /// What follows from both candidates of a cell.
    ForcingCell,
    /// What follows from both places of a digit in a group.
    ForcingUnit,
    /// Trial and error: a candidate that leads to a contradiction is false.
    Contradiction,
    /// A clue rules a candidate out. So may a propagator, or a total that follows from the cages.
    Clue,
    /// An X-wing but for some fins, which removes only what the fins see too.
    FinnedXWing,
    /// A finned X-wing of three lines.
    FinnedSwordfish,
    /// A finned X-wing of four lines.
    FinnedJellyfish,
    /// In a box a digit keeps to a row and a column, and it has two places in a line that crosses one.
    EmptyRectangle,
    /// A chain whose nodes may be groups of candidates, and whose links may be almost locked sets.
    GroupedAic,
    /// Two almost locked sets, of which only one can hold some digit.
    AlsXz,
    /// A chain of three almost locked sets.
    AlsXyWing,
    /// Any chain of almost locked sets.
    AlsChain,
    /// Four cells may not keep to two digits that they could swap, if there is only one solution.
    UniqueRectangle,
    /// A unique rectangle of six to fourteen cells.
    UniqueLoop,
    /// A bivalue universal grave: nor may all the open cells keep to two digits that they could swap.
    Bug,
    /// Trial and error with assumptions inside the assumption, if there is only one solution.
    NestedContradiction,
}

/// No technique has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the techniques are {}", Technique::ALL.iter().join(", "))]
#[non_exhaustive]
pub struct ParseTechniqueError;

/// An estimate of difficulty on the scale of SukakuExplainer, from 1.0 up. It prints with one decimal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(
    /// In tenths.
    pub(super) u8,
);

/// A band of ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Level {
    /// Singles
    Easy,
    /// Locked candidates and naked pairs
    Medium,
    /// Other subsets, fish, wings, uniqueness, and short chains on one digit
    Hard,
    /// Other chains, and larger finned fish
    Expert,
    /// Chains of groups or of almost locked sets, forcing, or trial and error
    Extreme,
}

impl Technique {
    /// Every technique, easiest first.
    pub const ALL: &[Technique] = &[
        Technique::FullHouse,
        Technique::HiddenSingle,
        Technique::NakedSingle,
        Technique::Pointing,
        Technique::Claiming,
        Technique::Clue,
        Technique::NakedPair,
        Technique::XWing,
        Technique::HiddenPair,
        Technique::NakedTriple,
        Technique::Swordfish,
        Technique::HiddenTriple,
        Technique::Skyscraper,
        Technique::TwoStringKite,
        Technique::XyWing,
        Technique::XChain,
        Technique::EmptyRectangle,
        Technique::FinnedXWing,
        Technique::GroupedAic,
        Technique::XyzWing,
        Technique::UniqueRectangle,
        Technique::UniqueLoop,
        Technique::NakedQuad,
        Technique::Jellyfish,
        Technique::HiddenQuad,
        Technique::AlsXz,
        Technique::Bug,
        Technique::XyChain,
        Technique::WWing,
        Technique::Aic,
        Technique::FinnedSwordfish,
        Technique::FinnedJellyfish,
        Technique::AlsXyWing,
        Technique::ForcingCell,
        Technique::ForcingUnit,
        Technique::AlsChain,
        Technique::Contradiction,
        Technique::NestedContradiction,
    ];

    /// Singles, locked candidates and clues: the prune of the `groups` rung (law `basics-groups`).
    #[doc(hidden)]
    pub const BASIC: &[Technique] = {
        use Technique::*;
        &[FullHouse, HiddenSingle, NakedSingle, Pointing, Claiming, Clue]
    };

    /// Whether it argues from there being only one solution. Then it is no prune.
    pub fn needs_uniqueness(self) -> bool {
        matches!(self, Technique::UniqueRectangle | Technique::UniqueLoop | Technique::Bug)
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Technique::FullHouse => "full-house",
            Technique::HiddenSingle => "hidden-single",
            Technique::NakedSingle => "naked-single",
            Technique::Pointing => "pointing",
            Technique::Claiming => "claiming",
            Technique::NakedPair => "naked-pair",
            Technique::XWing => "x-wing",
            Technique::HiddenPair => "hidden-pair",
            Technique::NakedTriple => "naked-triple",
            Technique::Swordfish => "swordfish",
            Technique::HiddenTriple => "hidden-triple",
            Technique::Skyscraper => "skyscraper",
            Technique::TwoStringKite => "two-string-kite",
            Technique::XyWing => "xy-wing",
            Technique::XChain => "x-chain",
            Technique::XyzWing => "xyz-wing",
            Technique::WWing => "w-wing",
            Technique::NakedQuad => "naked-quad",
            Technique::Jellyfish => "jellyfish",
            Technique::HiddenQuad => "hidden-quad",
            Technique::XyChain => "xy-chain",
            Technique::Aic => "aic",
            Technique::ForcingCell => "forcing-cell",
            Technique::ForcingUnit => "forcing-unit",
            Technique::Contradiction => "contradiction",
            Technique::Clue => "clue",
            Technique::FinnedXWing => "finned-x-wing",
            Technique::FinnedSwordfish => "finned-swordfish",
            Technique::FinnedJellyfish => "finned-jellyfish",
            Technique::EmptyRectangle => "empty-rectangle",
            Technique::GroupedAic => "grouped-aic",
            Technique::AlsXz => "als-xz",
            Technique::AlsXyWing => "als-xy-wing",
            Technique::AlsChain => "als-chain",
            Technique::UniqueRectangle => "unique-rectangle",
            Technique::UniqueLoop => "unique-loop",
            Technique::Bug => "bug",
            Technique::NestedContradiction => "nested-contradiction",
        }
    }
}

impl Rating {
    /// The rating as a number.
    pub fn get(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// The band that it lies in.
    pub fn level(self) -> Level {
        match self.0 {
            ..=23 => Level::Easy,
            24..=30 => Level::Medium,
            31..=64 => Level::Hard,
            65..=80 => Level::Expert,
            _ => Level::Extreme,
        }
    }
}

impl FromStr for Technique {
    type Err = ParseTechniqueError;

    fn from_str(name: &str) -> Result<Technique, ParseTechniqueError> {
        let named = Technique::ALL.iter().find(|technique| technique.name() == name);
        named.copied().ok_or(ParseTechniqueError)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.get())
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
