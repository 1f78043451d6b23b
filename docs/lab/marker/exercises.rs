//! The list of exercises. A new one needs a line in each of the three items here.

use pearl_derivation::{Cell, Choices, Filled, Matrix, Row};

use super::{Exercise, Marks, basics, calculations, splitting, techniques};

pub type Cp = fn(&[Vec<u8>]) -> Vec<Vec<u8>>;
pub type Stable = fn(&dyn Fn(&Marks) -> Marks, Marks) -> Marks;

/// A sheet as a value, so that one marker serves the student's and those of the tests.
#[derive(Clone, Copy)]
pub struct Answers {
    pub cp: Cp,
    pub expand: fn(&Marks) -> Vec<Filled>,
    pub boxs: fn(&Matrix<Cell>) -> Matrix<Cell>,
    pub prune_row: fn(&Row<Choices>) -> Row<Choices>,
    pub stable: Stable,
    pub blocked: fn(&Marks) -> bool,
    pub expand1: fn(&Marks) -> Vec<Marks>,
    pub hidden_singles: fn(&Marks) -> Marks,
    pub naked_pairs: fn(&Marks) -> Marks,
    pub choose: fn(&Marks) -> Option<Cell>,
    pub calculations: &'static str,
}

/// The [`Answers`] that a module defines.
macro_rules! answers_in {
    ($sheet:ident) => {
        $crate::marker::Answers {
            cp: $sheet::cp,
            expand: $sheet::expand,
            boxs: $sheet::boxs,
            prune_row: $sheet::prune_row,
            stable: $sheet::stable,
            blocked: $sheet::blocked,
            expand1: $sheet::expand1,
            hidden_singles: $sheet::hidden_singles,
            naked_pairs: $sheet::naked_pairs,
            choose: $sheet::choose,
            calculations: $sheet::CALCULATIONS,
        }
    };
}
pub(crate) use answers_in;

pub(super) fn all(answers: Answers) -> Vec<Exercise> {
    let exercise = |name, checks| Exercise { name, checks };
    let theorem = |name| exercise(name, calculations::theorem(answers.calculations, name));
    vec![
        exercise("cp", basics::cp(answers.cp)),
        exercise("expand", basics::expand(answers.expand)),
        exercise("boxs", basics::boxs(answers.boxs)),
        exercise("prune-row", techniques::prune_row(answers.prune_row)),
        exercise("stable", basics::stable(answers.stable)),
        exercise("blocked", basics::blocked(answers.blocked)),
        exercise("expand1", splitting::expand1(answers.expand1)),
        exercise("hidden-singles", techniques::hidden_singles(answers.hidden_singles)),
        exercise("naked-pairs", techniques::naked_pairs(answers.naked_pairs)),
        exercise("choose", splitting::choose(answers.choose)),
        theorem("filter-first"),
        theorem("twice-by"),
        theorem("rows-only"),
    ]
}
