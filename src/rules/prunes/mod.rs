//! Quick stand-ins for `support ok`, one for each shape of fact.
//!
//! Each narrows the choices of its cells in place, a bit a digit. None comes in empty, and unless
//! it reports failure, none goes out empty.

mod automaton;
mod cases;
mod linear;
mod sum;

use fearless_simd::{Level, dispatch};

pub(crate) use automaton::Automaton;
pub(crate) use cases::{Case, Cases, combinations};
pub(crate) use linear::Linear;
use sum::Sum;

use crate::grid::Choices;

#[derive(Clone)]
pub(crate) enum Prune {
    Cases(Cases),
    Sum(Sum),
    Automaton(Automaton),
}

impl Prune {
    /// `None` if the fact cannot hold. Otherwise, some digits that must be among the cells.
    #[inline]
    pub fn narrow(&self, level: Level, cells: &mut [u32]) -> Option<Choices> {
        match self {
            Prune::Cases(cases) => dispatch!(level, simd => cases.narrow(simd, cells)),
            Prune::Sum(sum) => dispatch!(level, _ => sum.narrow(cells)).map(|()| Choices::NONE),
            Prune::Automaton(reader) => reader.narrow(cells).map(|()| Choices::NONE),
        }
    }
}

impl From<Cases> for Prune {
    fn from(cases: Cases) -> Prune {
        Prune::Cases(cases)
    }
}

impl From<Automaton> for Prune {
    fn from(reader: Automaton) -> Prune {
        Prune::Automaton(reader)
    }
}
