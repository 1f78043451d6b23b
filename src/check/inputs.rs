//! The derivation's generators as inputs of a law: how each is drawn, and how many solutions it has.

use itertools::Itertools;
use pearl_derivation::cases::knots::Slight;
use pearl_derivation::cases::midgames::Tour;
use pearl_derivation::cases::puzzles::marks;
use pearl_derivation::cases::{Case, Factors, FewBlanks, ManyBlanks, Midgame, oracle};

use crate::runner::Input;
use crate::show::Show;

macro_rules! matrix_input {
    ($($kind:ident),*) => {$(
        impl Show for $kind {
            fn show(&self) -> String {
                format!("m:\n{}", self.0.show())
            }
        }

        impl Input for $kind {
            fn solutions(&self) -> Option<usize> {
                oracle::count(&self.0)
            }
        }
    )*};
}

macro_rules! grid_input {
    ($($kind:ident),*) => {$(
        impl Show for $kind {
            fn show(&self) -> String {
                format!("g:\n{}", self.0.show())
            }
        }

        impl Input for $kind {
            fn solutions(&self) -> Option<usize> {
                oracle::count(&marks(&self.0))
            }
        }
    )*};
}

matrix_input!(Case, Slight, Midgame);
grid_input!(FewBlanks, ManyBlanks);

impl Show for Tour {
    fn show(&self) -> String {
        self.0.iter().map(Midgame::show).join("")
    }
}

impl Input for Tour {
    fn solutions(&self) -> Option<usize> {
        self.0.first()?.solutions()
    }
}

impl Show for Factors {
    fn show(&self) -> String {
        format!("xss = {:?}", self.0)
    }
}

impl Input for Factors {}
