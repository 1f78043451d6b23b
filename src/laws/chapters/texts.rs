//! The laws of reading and writing.

use itertools::Itertools;
use pearl_check::runner::{Input, Law};
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, told_if};
use pearl_derivation::cases::random::{Origin, below, one_in, pick, shape_among};
use pearl_derivation::grid::{Cell, Choices, Shape};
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
        let large_labels = [
            Labels::FromOne(Upper),
            Labels::FromOne(Lower),
            Labels::FromZero(Upper),
            Labels::Letters(Upper),
            Labels::Numbers,
        ];
        let labels = if shape.side() > 9 { pick(g, large_labels) } else { Labels::default() };
        let regions = if one_in(g, 4) { Regions::new(jigsaw(g, shape)).ok() } else { None };
        // Irregular regions take the place of the boxes, which become whole rows.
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
        |Written(p)| is_read_back(p),
    )]
}

fn is_read_back(p: &Puzzle) -> Verdict {
    let has_usual_boxes = p.regions.is_none() && Shape::for_side(p.shape.side()) == Ok(p.shape);
    for layout in [Layout::Grid, Layout::Line, Layout::Compact] {
        // Only a drawing shows other boxes or regions.
        if layout == Layout::Grid || has_usual_boxes {
            let again = reads_as(p, &p.write(layout))?;
            reads_as(p, &again.write(Layout::Preserve))?;
        }
    }
    told_if(true)
}

/// The puzzle in `text`, if it has the cells, the labels and the groups that are expected.
fn reads_as(expected: &Puzzle, text: &str) -> Result<Puzzle, String> {
    let puzzle = read_one(text)?;
    if puzzle.cells != expected.cells
        || puzzle.labels != expected.labels
        || groups(&puzzle) != groups(expected)
    {
        return Err(format!("{text}is read as\n{}", puzzle.write(Layout::Grid)));
    }
    Ok(puzzle)
}

/// The cells of each row, column, and box or region, in a fixed order.
pub(super) fn groups(p: &Puzzle) -> Vec<Vec<Cell>> {
    let groups = p.clone().with_clues([]).constraint().groups(p.shape);
    let mut groups = groups.iter().map(|group| group.cells().to_vec()).collect_vec();
    groups.sort();
    groups.dedup();
    groups
}

pub(super) fn read_one(text: &str) -> Result<Puzzle, String> {
    let only = read(text).exactly_one().map_err(|_| format!("{text}is not one puzzle"))?;
    only.map_err(|error| format!("{text}is refused: {error}"))
}
