//! A zoo of prunes for `check_prune` to judge. Each technique is one function: with no slip it is
//! right and must pass, and with any slip it must be caught on every seed.

mod board;
mod fish;
mod locked;
mod singles;
mod subsets;
mod uniqueness;
mod wings;

use std::fmt::Debug;
use std::iter::successors;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use pearl_check::prune::keeps_each;
use pearl_derivation::cases::midgames::Tour;
use quickcheck::{Arbitrary, Gen, QuickCheck};

use self::board::{Board, Removal, after_prune};
use sudoku_pearl::laws::{Case, Config};
use sudoku_pearl::prune;
use sudoku_pearl::stable;
use sudoku_pearl::{Choices, Grid, Matrix};
use sudoku_pearl::{choices, complete, expand};

type Technique<Slip> = fn(&Board, Option<Slip>) -> Vec<Removal>;

/// Makes a module of tests for each technique: two for the right twin, and one for each slip.
macro_rules! zoo {
    ($($name:ident: $module:ident::$technique:ident, $($slip:ident)*;)*) => {$(
        mod $name {
            use super::$module::{Slip, $technique};

            #[test]
            fn the_right_twin_passes() {
                super::assert_passes($technique);
            }

            #[test]
            fn the_right_twin_removes_more_than_prune() {
                super::assert_fires($technique);
            }

            $(#[test]
            #[allow(non_snake_case, reason = "the test is named after its slip")]
            fn $slip() {
                super::assert_caught($technique, Slip::$slip);
            })*
        }
    )*};
}

zoo! {
    hidden_single: singles::hidden, OpenCellsOnly ReadsFiveChoices NineCells SquareBoxes;
    naked_subset: subsets::naked, TripleFromTwo QuadFromThree ReadsTooFew;
    hidden_subset: subsets::hidden, TripleFromTwo QuadFromThree ReadsTooFew;
    pointing: locked::pointing, FirstTwoPlaces FirstAndLastPlace OpenCellsOnly;
    claiming: locked::claiming, FirstTwoPlaces OpenCellsOnly TurnedBoxes;
    x_wing: fish::x_wing, OneLineTooMany IgnoresFin SkipsLastCell;
    swordfish: fish::swordfish, OneLineTooMany IgnoresFin SkipsLastCell;
    xy_wing: wings::xy, SeesOnePincer LoosePincer EqualPincers;
    xyz_wing: wings::xyz, SeesOnePincer LoosePincer ForgetsPivot;
    w_wing: wings::w, LoosePincer WeakLink;
    unique_rectangle: uniqueness::rectangle, AssumesUnique FourBoxes HalfACorner;
    bug: uniqueness::bug, AssumesUnique Backwards ChecksOneRow;
}

fn assert_passes<Slip>(technique: Technique<Slip>) {
    assert!(keeps_solutions(&|m| after_prune(m, |it| technique(it, None)), 1));
}

fn assert_caught<Slip: Copy + Debug>(technique: Technique<Slip>, slip: Slip) {
    let wrong = |m: &Matrix<Choices>| after_prune(m, |it| technique(it, Some(slip)));
    let missed: Vec<u64> =
        (1..=SEEDS as u64).filter(|&seed| keeps_solutions(&wrong, seed)).collect();
    assert!(missed.is_empty(), "{slip:?} passes with the seeds {missed:?}");
}

/// With nothing but QuickCheck's own runner and its hundred tests.
#[test]
fn the_public_case_catches_a_triple_from_two_cells() {
    fn keeps(Case(m): Case) -> bool {
        let pruned = after_prune(&m, |it| subsets::naked(it, Some(subsets::Slip::TripleFromTwo)));
        expand(pruned).filter(complete).eq(expand(m).filter(complete))
    }
    for seed in 1..=10 {
        let mut quickcheck = QuickCheck::new().rng(Gen::from_size_and_seed(100, seed));
        assert!(quickcheck.quicktest(keeps as fn(Case) -> bool).is_err(), "seed {seed}");
    }
}

const SEEDS: usize = 5;

/// The part `keeps_solutions` of `check_prune`, on its own cases. Making each once for the whole zoo,
/// and shrinking nothing, takes seconds where the whole checks take minutes.
fn keeps_solutions(prune: &dyn Fn(&Matrix<Choices>) -> Matrix<Choices>, seed: u64) -> bool {
    static TOURS: [[OnceLock<Tour>; 200]; SEEDS] =
        [const { [const { OnceLock::new() }; 200] }; SEEDS];
    let sources = Config::default().with_seed(seed).sources();
    TOURS[seed as usize - 1].iter().zip(sources).all(|(tour, mut g)| {
        let tour = tour.get_or_init(|| Tour::arbitrary(&mut g));
        matches!(catch_unwind(AssertUnwindSafe(|| keeps_each(prune, tour))), Ok(Ok(_)))
    })
}

/// A twin that never fired would pass for nothing.
fn assert_fires<Slip>(technique: Technique<Slip>) {
    assert!(stalled().any(|m| after_prune(&m, |it| technique(it, None)) != m));
}

/// Each position where `prune` stalls as real puzzles are solved by singles and locked candidates.
fn stalled() -> impl Iterator<Item = Matrix<Choices>> {
    let basics = |it: &Board| {
        [singles::hidden(it, None), locked::pointing(it, None), locked::claiming(it, None)].concat()
    };
    let next = move |m: &Matrix<Choices>| {
        Some(stable(prune, after_prune(m, basics))).filter(|next| next != m)
    };
    let puzzles = include_str!("../../../data/minimal.txt").lines().chain([REACHES_A_BUG]);
    let starts = puzzles.map(|line| stable(prune, choices(&line.parse::<Grid>().unwrap())));
    starts.flat_map(move |start| successors(Some(start), next))
}

/// None of `minimal.txt` reaches a BUG+1.
const REACHES_A_BUG: &str =
    "..9....62......4.......6.18....3..9....1..3....485..7.3.1.74.8.8...1.7...46.....9";
