use std::fmt;

use itertools::Itertools;
use pearl_derivation::grid::{Cell, Digit, Grid};

use super::parts::each_once;
use super::{Constraint, Group, GroupName, Pair, clues};

/// Givens that break a rule as they stand. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clash {
    /// Two cells of a group hold the same digit.
    Repeat([Cell; 2], Digit, GroupName),
    /// Two cells hold digits that the named rule forbids together.
    Related([(Cell, Digit); 2], String),
    /// These givens break the clue of this name. With none, nothing could keep it.
    Broken(Vec<(Cell, Digit)>, String),
    /// This digit is too large for the grid, or a constraint that lists no group or pair for it does
    /// not allow it here.
    Disallowed(Cell, Digit),
}

impl Clash {
    /// The first clash among the givens, if there is one.
    pub(crate) fn among(
        grid: &Grid,
        groups: &[Group],
        pairs: &[Pair],
        unlisted: Option<&(dyn Constraint + 'static)>,
    ) -> Option<Clash> {
        let given = |cell: Cell| Some((cell, (*grid.get(cell)?)?));
        let repeat = groups.iter().find_map(|group| {
            let givens = group.cells().iter().copied().filter_map(given);
            let [a, b] = givens.array_combinations().find(|[a, b]| a.1 == b.1)?;
            Some(Clash::Repeat([a.0, b.0], a.1, group.name().clone()))
        });
        let related = || {
            pairs.iter().find_map(|pair| {
                let (a, b) = (given(pair.cells[0])?, given(pair.cells[1])?);
                let forbidden = pair.relation.forbids(a.1, b.1);
                forbidden.then(|| match pair.of_clue {
                    true => Clash::Broken(vec![a, b], pair.name()),
                    false => Clash::Related([a, b], pair.rule.to_string()),
                })
            })
        };
        let broken = || {
            let clue = clues(unlisted?).into_iter().find(|clue| !clue.check(grid))?;
            let hopeless = !clue.check(&Grid::blank(grid.shape()));
            let cells = if hopeless { Vec::new() } else { each_once(clue.cells(grid.shape())) };
            Some(Clash::Broken(cells.into_iter().filter_map(given).collect(), clue.to_string()))
        };
        let disallowed = || {
            let check = unlisted?;
            let (cell, digit) = grid.givens().find(|&(cell, _)| !check.check_cell(grid, cell))?;
            Some(Clash::Disallowed(cell, digit))
        };
        let too_large = || {
            let found = grid.givens().find(|&(_, digit)| !grid.shape().digits().contains(digit));
            found.map(|(cell, digit)| Clash::Disallowed(cell, digit))
        };
        repeat.or_else(too_large).or_else(related).or_else(broken).or_else(disallowed)
    }

    /// The sentence, with digits written by `label`.
    #[doc(hidden)]
    pub fn told(&self, label: impl Fn(Digit) -> String) -> String {
        match self {
            Clash::Repeat([a, b], digit, group) => {
                format!("{a} and {b} both hold {} in {group}", label(*digit))
            }
            Clash::Related([(a, x), (b, y)], rule) => {
                let (x, y) = (label(*x), label(*y));
                format!("{x} at {a} and {y} at {b} break the {rule} rule")
            }
            Clash::Broken(givens, clue) => {
                let told =
                    givens.iter().map(|&(cell, digit)| format!("{} at {cell}", label(digit)));
                match &told.collect_vec()[..] {
                    [] => format!("no digits can keep {clue}"),
                    [one] => format!("{one} breaks {clue}"),
                    [some @ .., last] => format!("{} and {last} break {clue}", some.join(", ")),
                }
            }
            Clash::Disallowed(cell, digit) => {
                format!("the rules do not allow {} at {cell}", label(*digit))
            }
        }
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.told(|digit| digit.to_string()))
    }
}
