//! The derivation, as an answer may use it. A function that would do the exercise in hand, itself or by
//! way of another, panics instead. A sheet knows this crate as `sudoku_pearl`.

use std::sync::OnceLock;

use pearl_derivation as real;
pub use pearl_derivation::{
    Cell, Choices, Digit, Filled, Grid, Matrix, ParseGridError, Row, Shape, ShapeError, View,
    choices, choices_comp, choices_map, cols, log10_space, nodups, rows, smallest_open,
};

type Marks = Matrix<Choices>;

/// Each exercise is marked in a process of its own, so this is set once, before any answer runs.
static EXERCISE: OnceLock<&str> = OnceLock::new();

/// The line by which the marker knows that an answer is not written yet.
pub const BLANK: &str = "@lab blank";

/// For the marker. Only the first call has any effect.
pub fn start_marking(exercise: &'static str) {
    EXERCISE.get_or_init(|| exercise);
}

/// Stands for an answer that is not written yet. It ends the marking of that exercise.
pub fn blank<T>(_arguments: impl Sized) -> T {
    println!("\n{BLANK}");
    std::process::exit(1)
}

#[track_caller]
fn refuse_in(exercises: &[&str], function: &str) {
    if let Some(exercise) = EXERCISE.get().filter(|it| exercises.contains(it)) {
        panic!("the library's {function} may not be used in the exercise {exercise}");
    }
}

/// Each function, after the exercises that it would do.
macro_rules! guarded {
    ($($exercises:expr => $name:ident [$($generic:tt)*] ($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[track_caller]
        pub fn $name<$($generic)*>($($argument: $type),*) -> $result {
            refuse_in(&$exercises, stringify!($name));
            real::$name($($argument),*)
        }
    )*};
}

const PRUNING: [&str; 2] = ["boxs", "prune-row"];
const ALL: [&str; 7] = ["cp", "expand", "boxs", "prune-row", "stable", "blocked", "expand1"];

guarded! {
    ["cp"] => cp [Factors: IntoIterator<Item = Factor>, Factor: IntoIterator<Item: Clone, IntoIter: Clone>] (factors: Factors) -> impl Iterator<Item = Vec<Factor::Item>> + Clone;
    ["cp"] => cp_rec [T: Clone] (factors: &[Vec<T>]) -> impl Iterator<Item = Vec<T>>;
    ["cp"] => cp_fold [T: Clone] (factors: &[Vec<T>]) -> impl Iterator<Item = Vec<T>>;
    ["cp", "expand"] => expand [] (matrix: Marks) -> impl Iterator<Item = Filled>;
    ["boxs"] => boxs [T: Clone] (matrix: &Matrix<T>) -> Matrix<T>;
    ["boxs"] => complete [] (grid: &Filled) -> bool;
    ["prune-row"] => prune_row [] (row: &Row<Choices>) -> Row<Choices>;
    PRUNING => prune_by [] (view: View<Choices>, matrix: &Marks) -> Marks;
    PRUNING => prune [] (matrix: &Marks) -> Marks;
    ["stable"] => stable [T: PartialEq] (f: impl Fn(&T) -> T, x: T) -> T;
    ["boxs", "blocked"] => blocked [] (matrix: &Marks) -> bool;
    ["expand1"] => expand1 [] (matrix: &Marks) -> Vec<Marks>;
    ALL => solve_naive [] (grid: &Grid) -> impl Iterator<Item = Filled> + use<>;
    ALL => solve_prune [] (grid: &Grid) -> impl Iterator<Item = Filled> + use<>;
    ALL => solve_stable [] (grid: &Grid) -> impl Iterator<Item = Filled> + use<>;
    ALL => solve_search [] (grid: &Grid) -> impl Iterator<Item = Filled> + use<>;
    ALL => search [] (matrix: Marks) -> impl Iterator<Item = Filled>;
    ALL => search_rec [] (matrix: Marks) -> impl Iterator<Item = Filled>;
    ALL => search_with [] (prune: impl Fn(&Marks) -> Marks, choose: impl Fn(&Marks) -> Option<Cell>, matrix: Marks) -> impl Iterator<Item = Filled>;
    ALL => search_nodes [] (prune: impl Fn(&Marks) -> Marks, choose: impl Fn(&Marks) -> Option<Cell>, matrix: Marks) -> impl Iterator<Item = Option<Filled>>;
}
