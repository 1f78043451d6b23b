//! The calculation of `pruneBy`, with each of its steps as a law, so that the proof itself runs.
//!
//! It shows, for each view `f`, that pruning by `f` loses no grid that passes the test by `f`.

use itertools::Itertools;

use super::pruning::solutions;
use crate::grid::{Choices, Digit, Filled, Matrix, Row, View, boxs, cols, rows};
use crate::laws::cases::Case;
use crate::laws::cases::knots::Slight;
use crate::laws::runner::Law;
use crate::laws::verdict::{each, equal, same_items, told_if};
use crate::{cp, expand, nodups, prune_by, prune_row};

/// Haskell uses one `f` at two types. Rust needs a pointer for each.
#[derive(Clone, Copy)]
struct F {
    choices: View<Choices>,
    grid: View<Digit>,
}

const VIEWS: [F; 3] = [
    F { choices: rows, grid: rows },
    F { choices: cols, grid: cols },
    F { choices: boxs, grid: boxs },
];

/// One line of the calculation.
#[derive(Clone, Copy)]
struct Line {
    /// Whether it lists its grids in the same order as the line above.
    in_order: bool,
    text: &'static str,
    value: fn(F, &Matrix<Choices>) -> Vec<Filled>,
}

const LINES: [Line; 10] = [
    Line {
        in_order: true,
        text: "filter (all nodups . f) . expand",
        value: |f, m| expand(m.clone()).filter(|g| all_nodups(&(f.grid)(g))).collect(),
    },
    // f is its own inverse.
    Line {
        in_order: true,
        text: "map f . filter (all nodups) . map f . expand",
        value: |f, m| map(f, map(f, expand(m.clone())).into_iter().filter(all_nodups)),
    },
    // Laws expand-cols and expand-boxs.
    Line {
        in_order: false,
        text: "map f . filter (all nodups) . expand . f",
        value: |f, m| map(f, expand((f.choices)(m)).filter(all_nodups)),
    },
    // The definition of expand.
    Line {
        in_order: true,
        text: "map f . filter (all nodups) . cp . map cp . f",
        value: |f, m| map(f, cp_map(cp_row, &(f.choices)(m)).filter(all_nodups)),
    },
    // Law cp-filter.
    Line {
        in_order: true,
        text: "map f . cp . map (filter nodups . cp) . f",
        value: |f, m| map(f, cp_map(nodups_cp_row, &(f.choices)(m))),
    },
    // Law prune-row: the one step that knows about Sudoku.
    Line {
        in_order: true,
        text: "map f . cp . map (filter nodups . cp . pruneRow) . f",
        value: |f, m| map(f, cp_map(|row| nodups_cp_row(&prune_row(row)), &(f.choices)(m))),
    },
    // Law cp-filter and the definition of expand, both backwards.
    Line {
        in_order: true,
        text: "map f . filter (all nodups) . expand . map pruneRow . f",
        value: |f, m| map(f, expand((f.choices)(m).map_rows(prune_row)).filter(all_nodups)),
    },
    // f is its own inverse.
    Line {
        in_order: true,
        text: "filter (all nodups . f) . map f . expand . map pruneRow . f",
        value: |f, m| {
            let grids = map(f, expand((f.choices)(m).map_rows(prune_row)));
            grids.into_iter().filter(|g| all_nodups(&(f.grid)(g))).collect()
        },
    },
    // Laws expand-cols and expand-boxs.
    Line {
        in_order: false,
        text: "filter (all nodups . f) . expand . f . map pruneRow . f",
        value: |f, m| {
            let pruned = (f.choices)(&(f.choices)(m).map_rows(prune_row));
            expand(pruned).filter(|g| all_nodups(&(f.grid)(g))).collect()
        },
    },
    // The definition of pruneBy.
    Line {
        in_order: true,
        text: "filter (all nodups . f) . expand . pruneBy f",
        value: |f, m| {
            let grids = expand(prune_by(f.choices, m));
            grids.filter(|g| all_nodups(&(f.grid)(g))).collect()
        },
    },
];

fn all_nodups(grid: &Filled) -> bool {
    grid.iter().all(nodups)
}

fn map(f: F, grids: impl Iterator<Item = Filled>) -> Vec<Filled> {
    grids.map(|grid| (f.grid)(&grid)).collect()
}

fn cp_row(row: &Row<Choices>) -> Vec<Row<Digit>> {
    cp(row.clone()).map(Row::from_iter).collect()
}

fn nodups_cp_row(row: &Row<Choices>) -> Vec<Row<Digit>> {
    cp_row(row).into_iter().filter(|row| nodups(row)).collect()
}

/// `cp . map g`
fn cp_map(
    g: impl Fn(&Row<Choices>) -> Vec<Row<Digit>>,
    m: &Matrix<Choices>,
) -> impl Iterator<Item = Filled> {
    cp(m.iter().map(g).collect_vec()).map(|rows| Matrix::from_rows(m.shape(), rows))
}

pub(super) fn laws() -> Vec<Law> {
    let split = Law::new(
        "calculation-0",
        "filter complete = filter (all nodups . boxs) . filter (all nodups . cols) \
         . filter (all nodups . rows)",
        |Case(m)| {
            let passes = |g: &Filled| VIEWS.iter().all(|f| all_nodups(&(f.grid)(g)));
            let in_turn = expand(m.clone()).filter(passes).collect();
            equal(("filter complete", solutions(m)), ("three filters", in_turn))?;
            told_if(!solutions(m).is_empty())
        },
    );
    let row =
        Law::new("prune-row", "filter nodups . cp = filter nodups . cp . pruneRow", |Case(m)| {
            each(m.iter().map(|row| {
                let pruned = prune_row(row);
                equal(("unpruned", nodups_cp_row(row)), ("pruned", nodups_cp_row(&pruned)))?;
                told_if(pruned != *row)
            }))
        });
    let steps = LINES.into_iter().tuple_windows().zip(1..).map(step);
    [row, split].into_iter().chain(steps).collect()
}

fn step(((above, below), number): ((Line, Line), usize)) -> Law {
    let sign = if below.in_order { '=' } else { '~' };
    let statement = format!("{} {sign} {}", above.text, below.text);
    Law::new(format!("calculation-{number}"), statement, move |Slight(m)| {
        each(VIEWS.map(|f| {
            let [left, right] = [above, below].map(|line| (line.text, (line.value)(f, m)));
            let told = !left.1.is_empty() && prune_by(f.choices, m) != *m;
            if below.in_order { equal(left, right) } else { same_items(left, right) }?;
            told_if(told)
        }))
    })
}
