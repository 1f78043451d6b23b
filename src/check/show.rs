//! Drawing the values in a counterexample.

use itertools::Itertools;
use pearl_derivation::grid::draw::boxed_grid;
use pearl_derivation::grid::{Cell, Choices, Digit, Filled, Grid, Matrix, Row};

use crate::blocks;

/// A value that can be drawn in a counterexample.
pub trait Show {
    /// The drawing, which may take several lines.
    fn show(&self) -> String;

    /// Where it differs from `other`, if that is not plain to see.
    fn contrast(&self, _other: &Self) -> String {
        String::new()
    }
}

/// Two named values next to each other, or one above the other if that would be too wide.
pub fn side_by_side<T: Show>(left: (&str, &T), right: (&str, &T)) -> String {
    blocks::side_by_side((left.0, &left.1.show()), (right.0, &right.1.show()))
}

impl Show for Matrix<Choices> {
    fn show(&self) -> String {
        format!("{self}\n")
    }

    fn contrast(&self, other: &Self) -> String {
        let pairs = self.entries().zip(other.cells());
        let differing = pairs.filter(|((_, mine), theirs)| mine != theirs);
        let told = differing.map(|((cell, mine), theirs)| format!("{cell} ({mine}, {theirs})"));
        format!("They differ at {}.\n", told.take(6).join(", "))
    }
}

impl Show for Grid {
    fn show(&self) -> String {
        boxed_grid(self)
    }
}

/// One line, since these come in lists.
impl Show for Filled {
    fn show(&self) -> String {
        self.iter().map(|row| row.iter().join("")).join(" ")
    }
}

impl<T: Show + PartialEq> Show for Vec<T> {
    fn show(&self) -> String {
        listed(self.iter().take(MOST_LISTED).map(T::show).collect(), self.len())
    }

    fn contrast(&self, other: &Self) -> String {
        if self.len() != other.len() {
            return format!("They have {} and {} items.\n", self.len(), other.len());
        }
        let first = self.iter().zip(other).position(|(mine, theirs)| mine != theirs);
        first.map(|index| format!("They first differ at item {}.\n", index + 1)).unwrap_or_default()
    }
}

/// How many items of a list are shown, or half as many if each needs a line.
const MOST_LISTED: usize = 12;

/// The first items of a list of this length.
fn listed(mut items: Vec<String>, length: usize) -> String {
    let needs_lines = items.iter().any(|item| item.contains([' ', '\n']));
    if needs_lines {
        items.truncate(MOST_LISTED / 2);
    }
    if length > items.len() {
        items.push(format!("(and {} more)", length - items.len()));
    }
    if needs_lines { items.join("\n") } else { format!("[{}]", items.join(",")) }
}

impl<T: Show + PartialEq + Clone> Show for Row<T> {
    fn show(&self) -> String {
        format!("[{}]", self.iter().map(T::show).join(","))
    }
}

macro_rules! show_as_displayed {
    ($($kind:ty),*) => {$(
        impl Show for $kind {
            fn show(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

show_as_displayed!(bool, u8, u32, u64, usize, i32, f64, String, Digit, Choices, Cell);

impl<T: Show> Show for Option<T> {
    fn show(&self) -> String {
        self.as_ref().map_or("Nothing".into(), T::show)
    }
}

/// Any value, shown as Rust's `Debug` does.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Plain<T>(pub T);

impl<T: std::fmt::Debug> Show for Plain<T> {
    fn show(&self) -> String {
        format!("{:?}", self.0)
    }
}
