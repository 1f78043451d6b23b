//! Drawing the values in a counterexample.

use itertools::Itertools;
use pearl_derivation::grid::draw::boxed_grid;
use pearl_derivation::grid::{Cell, Choices, Digit, Filled, Grid, Matrix, Row};

use crate::blocks::{beside, indented};

/// A value that can be drawn in a counterexample.
pub trait Show {
    /// The drawing, which may take several lines.
    fn show(&self) -> String;

    /// Where it differs from `other`, if that is not plain to see.
    fn contrast(&self, _other: &Self) -> String {
        String::new()
    }
}

pub fn side_by_side<T: Show>(left: (&str, &T), right: (&str, &T)) -> String {
    let [left, right] = [left, right].map(|(name, value)| format!("{name}:\n{}", value.show()));
    let wide = beside(&left, 4, &right);
    match wide.lines().all(|line| line.chars().count() <= 96) {
        true => wide,
        false => indented(0, &left) + &indented(0, &right),
    }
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
        const SHOWN: usize = 6;
        let items = self.iter().take(2 * SHOWN).map(T::show).collect_vec();
        let (gap, shown) = match items.iter().any(|item| item.contains([' ', '\n'])) {
            true => ("\n", SHOWN),
            false => (",", 2 * SHOWN),
        };
        let more = (self.len() > shown).then(|| format!("(and {} more)", self.len() - shown));
        let list = items.into_iter().take(shown).chain(more).join(gap);
        if gap == "," { format!("[{list}]") } else { list }
    }

    fn contrast(&self, other: &Self) -> String {
        match self.iter().zip(other).position(|(mine, theirs)| mine != theirs) {
            _ if self.len() != other.len() => {
                format!("They have {} and {} items.\n", self.len(), other.len())
            }
            Some(index) => format!("They first differ at item {}.\n", index + 1),
            None => String::new(),
        }
    }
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
