use std::sync::Arc;

use pearl_derivation::grid::{Cell, Choices, Digit, Grid, Shape};
use pearl_derivation::list::cp;

use super::{Constraint, Propagator};

/// It prunes once its cells can be filled in no more ways than this.
const FEW: usize = 4096;

/// A clue of your own, from its specification alone: some cells, and a test on their digits.
///
/// It prunes by [`support`] once few enough of its cells are open. So a long line prunes sooner if it
/// is given as several short clues.
///
/// ```
/// # use pearl_solvers::rules::{Classic, Custom};
/// # use pearl_solvers::engine::Rules;
/// # use pearl_derivation::{Cell, Grid, Shape};
/// let cells = [Cell::new(0, 0), Cell::new(0, 1)];
/// let product = Custom::new("the product of 6", cells, |ds| ds[0].get() * ds[1].get() == 6);
/// let shape = Shape::new(2, 2)?;
/// let rules = Rules::new(shape, (Classic, product))?;
/// assert_eq!(rules.solve(&Grid::blank(shape))?.count(), 48); // Those that start 23 or 32.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Custom {
    name: Arc<str>,
    cells: Vec<Cell>,
    ok: Arc<Test>,
}

type Test = dyn Fn(&[Digit]) -> bool + Send + Sync;

impl Custom {
    /// `ok` is given a digit for each cell, in order. Messages and explanations use the name.
    pub fn new(
        name: &str,
        cells: impl IntoIterator<Item = Cell>,
        ok: impl Fn(&[Digit]) -> bool + Send + Sync + 'static,
    ) -> Custom {
        Custom { name: name.into(), cells: cells.into_iter().collect(), ok: Arc::new(ok) }
    }
}

/// The most that a test on some cells can prune: `support ok = map nub . transpose . filter ok . cp`.
///
/// Every propagator keeps at least this. It is `prune_row` for any rule, and as slow as `cp`.
pub fn support(ok: &dyn Fn(&[Digit]) -> bool, choices: &[Choices]) -> Vec<Choices> {
    let add = |kept: Vec<Choices>, digits: Vec<Digit>| {
        kept.into_iter().zip(digits).map(|(kept, digit)| kept | Choices::only(digit)).collect()
    };
    cp(choices.to_vec()).filter(|digits| ok(digits)).fold(vec![Choices::NONE; choices.len()], add)
}

impl Propagator for Custom {
    fn watched(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn narrow(&self, choices: &[Choices]) -> Vec<Choices> {
        let ways = choices.iter().fold(1, |ways, cell| cell.len().saturating_mul(ways));
        if ways <= FEW { support(&*self.ok, choices) } else { choices.to_vec() }
    }

    fn name(&self) -> &str {
        &self.name
    }
}

impl Constraint for Custom {
    fn allows(&self, grid: &Grid, cell: Cell, digit: Digit) -> bool {
        let held = |&at: &Cell| if at == cell { Some(digit) } else { *grid.get(at)? };
        let digits: Option<Vec<Digit>> = self.cells.iter().map(held).collect();
        !self.cells.contains(&cell) || digits.is_none_or(|digits| (self.ok)(&digits))
    }

    fn propagators(&self, _shape: Shape) -> Vec<Box<dyn Propagator>> {
        vec![Box::new(self.clone())]
    }

    fn is_listed(&self) -> bool {
        true
    }
}
