//! The random cases that the laws are tried on, and the solver that aims them.
#![cfg(feature = "laws")]

use itertools::Itertools;
use quickcheck::{Arbitrary, Gen};
use sudoku_pearl::laws::probes::oracle_solutions;
use sudoku_pearl::laws::{Case, Config, FewBlanks, Law, ManyBlanks, Midgame, equal, told_if};
use sudoku_pearl::{Grid, Shape, choices, complete, expand, prune};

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

#[test]
fn the_oracle_agrees_with_the_specification() {
    let law = Law::new("oracle", "", |Case(m)| {
        let found = oracle_solutions(m, 99).unwrap().into_iter().sorted().collect_vec();
        equal(
            ("found", found),
            ("specified", expand(m.clone()).filter(complete).sorted().collect()),
        )?;
        told_if(true)
    });
    let report = law.check(Config::default());
    assert!(report.ok(), "{report}");
    let blank = choices(&Grid::blank(Shape::new(2, 2).unwrap()));
    assert_eq!(oracle_solutions(&blank, 999).unwrap().len(), 288);
}
