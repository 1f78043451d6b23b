//! Laws of the search of 512 boards at a time, on grids too loose for the specification to list.

use itertools::Itertools;
use pearl_check::runner::{Input, Law, run};
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, require, same_items, told_if};
use pearl_derivation::cases::random::{Origin, below, shape_among};
use pearl_derivation::grid::{Choices, Filled, Matrix};
use pearl_solvers::engine::sliced::{Settings, SlicedSearch};
use quickcheck::{Arbitrary, Gen};

use crate::cases::clued::{Clued, clue_for};

pub(super) fn laws() -> Vec<Law> {
    let sharing = "a search that is shared out whenever it can be ~ the same search alone";
    vec![
        Law::new(
            "sliced-confirms",
            "a board that a sweep has just filled is given only if it keeps every rule",
            confirms,
        ),
        Law::checked_by("sliced-shares", sharing, |config| {
            run(config.with_cases(config.cases().div_ceil(25)).inputs(), shares)
        }),
    ]
}

/// A 6x6 with only its first row given, and some clues.
#[derive(Clone)]
struct Loose(Clued);

impl Loose {
    /// `None` if the search does not take these clues.
    fn search(&self, clues: usize) -> Option<SlicedSearch> {
        let case =
            Clued { clues: self.0.clues.iter().take(clues).cloned().collect(), ..self.0.clone() };
        let (rules, cells) = (case.rules(), case.marks.cells().copied().collect_vec());
        SlicedSearch::takes(&rules)
            .then(|| SlicedSearch::with_settings(&rules, &cells, Settings::default()))
    }

    fn grids(&self, solutions: &[Vec<pearl_derivation::Digit>]) -> Vec<Filled> {
        solutions.iter().map(|digits| Matrix::from_cells(self.0.marks.shape(), digits)).collect()
    }
}

/// A sweep can fill a cell after the clue that forbids it has had its turn.
fn confirms(case: &Loose) -> Verdict {
    let found = case
        .search(usize::MAX)
        .into_iter()
        .flatten()
        .flat_map(|round| round.solutions)
        .take(2000)
        .collect_vec();
    let rules = case.0.rules();
    for grid in case.grids(&found) {
        require(rules.satisfied_by(&grid), || format!("It gives {}.", grid.show()))?;
    }
    told_if(found.len() > 1)
}

/// One clue leaves enough solutions to fill the lanes twice over.
fn shares(case: &Loose) -> Verdict {
    let alone =
        case.search(1).into_iter().flatten().flat_map(|round| round.solutions).collect_vec();
    let (mut searches, mut shared, mut count) = (Vec::from_iter(case.search(1)), Vec::new(), 0);
    while let Some(mut search) = searches.pop() {
        count += 1;
        while let Some(round) = search.next() {
            shared.extend(round.solutions);
            searches.extend(search.share());
        }
    }
    if !shared.iter().sorted().eq(alone.iter().sorted()) {
        same_items(("shared", case.grids(&shared)), ("alone", case.grids(&alone)))?;
    }
    told_if(count > 1)
}

impl Arbitrary for Loose {
    fn arbitrary(g: &mut Gen) -> Loose {
        let shape = shape_among(g, &[(3, 2), (2, 3)]);
        let (grid, cells) = (Origin::new(g, shape).filled(), shape.cells().collect_vec());
        let marks = Matrix::from_fn(shape, |cell| {
            if cell.row == 0 { Choices::only(grid[cell]) } else { shape.digits() }
        });
        Loose(Clued {
            clues: (0..7 + below(g, 5)).map(|_| clue_for(g, &grid, &cells)).collect(),
            marks,
        })
    }
}

impl Show for Loose {
    fn show(&self) -> String {
        self.0.show()
    }
}

impl Input for Loose {}
