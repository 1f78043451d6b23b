//! The specification of exact cover.

use itertools::Itertools;
use pearl_derivation::list::cp;

use super::table::{OptionTable, agree};

/// `solve = filter exact . subsets`
pub fn solve(table: &OptionTable) -> impl Iterator<Item = Vec<usize>> {
    subsets(table.usable()).filter(|chosen| exact(table, chosen))
}

/// Each option is out or in: `subsets = map concat . cp . map (\x -> [[], [x]])`.
fn subsets(options: impl Iterator<Item = usize>) -> impl Iterator<Item = Vec<usize>> {
    cp(options.map(|option| [None, Some(option)]))
        .map(|picks| picks.into_iter().flatten().collect())
}

/// Each primary item is held within its bounds, and any two uses of a secondary one agree.
fn exact(table: &OptionTable, chosen: &[usize]) -> bool {
    (0..table.items).all(|item| {
        let uses = chosen
            .iter()
            .flat_map(|&option| &table.options[option])
            .filter(|it| it.index() == item);
        match table.bounds.get(item) {
            Some(bounds) => (bounds.least..=bounds.most).contains(&(uses.count() as u32)),
            None => uses.array_combinations().all(|[one, other]| agree(one.colour, other.colour)),
        }
    })
}
