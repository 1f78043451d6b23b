//! The random cases that the laws are tried on.
#![cfg(feature = "laws")]

use itertools::Itertools;
use quickcheck::{Arbitrary, Gen};
use sudoku_pearl::laws::{Case, Config, FewBlanks, Law, ManyBlanks, Midgame, told_if};
use sudoku_pearl::prune;

#[test]
fn every_generator_yields_unsolvable_unique_and_multiple_cases() {
    for law in [
        Law::new("Case", "", |_: &Case| told_if(true)),
        Law::new("Midgame", "", |_: &Midgame| told_if(true)),
        Law::new("FewBlanks", "", |_: &FewBlanks| told_if(true)),
        Law::new("ManyBlanks", "", |_: &ManyBlanks| told_if(true)),
    ] {
        let mix = law.check(Config::default()).mix;
        assert!(mix.unsolvable.min(mix.unique).min(mix.multiple) >= 10, "{}: {mix:?}", law.name());
    }
}

#[test]
fn every_box_shape_up_to_side_16_comes_up() {
    let shapes =
        (0..2000).map(|seed| Case::arbitrary(&mut Gen::from_size_and_seed(24, seed)).0.shape());
    assert_eq!(shapes.unique().take(19).count(), 19);
}

#[test]
fn midgames_have_wide_cells_even_when_prune_has_stalled() {
    let wide = Law::new("wide", "", |Midgame(m)| {
        told_if(prune(m) == *m && m.cells().any(|cell| cell.len() > 5))
    });
    assert!(wide.check(Config::default()).told >= 10);
}
