//! The random cases that the laws are tried on.
//!
//! Uniformly random grids are all unsolvable, and every law about solutions holds of them for
//! nothing. So each case starts from a solved grid, and is loosened and sometimes spoiled.

pub(super) mod games;
pub(super) mod knots;
mod lists;
pub(super) mod midgames;
pub(super) mod oracle;
pub(super) mod puzzles;
pub(super) mod random;
pub(super) mod ruled;
pub(super) mod shrink;
pub(super) mod sum;

pub use knots::Case;
pub use lists::Factors;
pub use midgames::Midgame;
pub use puzzles::{FewBlanks, ManyBlanks};

#[cfg(test)]
pub(super) mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::laws::runner::{Config, Input, run};
    use crate::laws::told_if;

    pub(in crate::laws) fn assert_mixed<I: Input>() {
        let mix = run(Config::default().inputs(), |_: &I| told_if(true)).mix;
        assert!(mix.unsolvable.min(mix.unique).min(mix.multiple) >= 10, "{mix:?}");
    }

    #[test]
    fn every_generator_yields_unsolvable_unique_and_multiple_cases() {
        assert_mixed::<Case>();
        assert_mixed::<Midgame>();
        assert_mixed::<FewBlanks>();
        assert_mixed::<ManyBlanks>();
        assert_mixed::<ruled::Ruled>();
        assert_mixed::<games::Game>();
    }

    #[test]
    fn every_box_shape_up_to_side_16_comes_up() {
        let cases = Config::default().with_cases(2000).inputs();
        assert_eq!(cases.map(|Case(m)| m.shape()).unique().count(), 19);
    }

    #[test]
    fn midgames_have_wide_cells_even_when_prune_has_stalled() {
        let stalled = Config::default().inputs().filter(|Midgame(m)| crate::prune(m) == *m);
        let wide = stalled.filter(|Midgame(m)| m.cells().any(|cell| cell.len() > 5));
        assert!(wide.count() >= 10);
    }
}
