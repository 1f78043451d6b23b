//! The laws of reading and writing.

use itertools::Itertools;
use pearl_check::runner::{Input, Law};
use pearl_check::show::Show;
use pearl_check::verdict::told_if;
use pearl_derivation::cases::random::{Origin, below, one_in, pick, shape_among};
use pearl_derivation::grid::{Choices, Shape};
use pearl_formats::labels::LetterCase::{Lower, Upper};
use pearl_formats::{Labels, Layout, Puzzle, read};
use pearl_solvers::rules::Regions;
use quickcheck::{Arbitrary, Gen};

use crate::cases::ruled::jigsaw;

/// A puzzle of any size, in any labels, perhaps with pencil marks or irregular regions.
#[derive(Clone)]
struct Written(Puzzle);

impl Arbitrary for Written {
    fn arbitrary(g: &mut Gen) -> Written {
        let shape = shape_among(
            g,
            &[(2, 2), (3, 2), (2, 3), (4, 2), (3, 3), (3, 3), (5, 2), (3, 4), (4, 4)],
        );
        let (grid, all, marked) = (Origin::new(g, shape).filled(), shape.digits(), one_in(g, 4));
        // The first row is whole and the second has a blank, so the text shows every label it has.
        let cells = grid.entries().map(|(cell, &digit)| match below(g, 2) {
            _ if cell.row == 0 => Choices::only(digit),
            0 if (cell.row, cell.col) != (1, 0) => Choices::only(digit),
            _ if marked => {
                Choices::from_iter([digit, pick(g, all), pick(g, all - Choices::only(digit))])
            }
            _ => all,
        });
        let puzzle = Puzzle::new(shape, cells.collect());
        let large = [
            Labels::FromOne(Upper),
            Labels::FromOne(Lower),
            Labels::FromZero(Upper),
            Labels::Letters(Upper),
            Labels::Numbers,
        ];
        let labels = if shape.side() > 9 { pick(g, large) } else { Labels::default() };
        let regions = one_in(g, 4).then(|| Regions::new(jigsaw(g, shape)).ok()).flatten();
        let rows_only = Shape::new(shape.side(), 1).ok().filter(|_| regions.is_some());
        Written(Puzzle { labels, shape: rows_only.unwrap_or(shape), regions, ..puzzle })
    }
}

impl Show for Written {
    fn show(&self) -> String {
        self.0.write(Layout::Grid)
    }
}

impl Input for Written {}

pub(super) fn laws() -> Vec<Law> {
    vec![Law::new(
        "read-write",
        "read (write layout p) = [p], for each layout that can hold p",
        |Written(p)| {
            let usual = p.regions.is_none() && Shape::for_side(p.shape.side()) == Ok(p.shape);
            let layouts = [Layout::Grid, Layout::Line, Layout::Compact];
            layouts[..if usual { 3 } else { 1 }].iter().try_for_each(|&layout| {
                let again = reads_as(p, &p.write(layout))?;
                reads_as(p, &again.write(Layout::Preserve)).map(drop)
            })?;
            told_if(true)
        },
    )]
}

/// What must survive: the cells, how they are written, and which of them share a box or region.
fn essence(p: &Puzzle) -> (Vec<Choices>, Labels, Vec<Vec<pearl_derivation::Cell>>) {
    let groups = p.constraint().groups(p.shape).into_iter().map(|group| group.cells().to_vec());
    (p.cells.clone(), p.labels, groups.sorted().dedup().collect())
}

fn reads_as(expected: &Puzzle, text: &str) -> Result<Puzzle, String> {
    let puzzle = read_one(text)?;
    match essence(&puzzle) == essence(expected) {
        true => Ok(puzzle),
        false => Err(format!("{text}is read as\n{}", puzzle.write(Layout::Grid))),
    }
}

pub(super) fn read_one(text: &str) -> Result<Puzzle, String> {
    let only = read(text).exactly_one().map_err(|_| format!("{text}is not one puzzle"))?;
    only.map_err(|error| format!("{text}is refused: {error}"))
}
