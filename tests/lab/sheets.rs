//! Sheets other than the model: wrong in each of the ways that matter, or right in another way.

use std::hint::black_box;

use itertools::Itertools;
use sudoku_pearl::{Choices, Matrix, cols, expand, prune, rows};
use sudoku_pearl::{search_nodes, smallest_open, stable};

use crate::marker::{Answers, answers_in};
use crate::{model, sheet};

type Marks = Matrix<Choices>;

pub fn named(name: &str) -> Answers {
    let model = answers_in!(model);
    match name {
        "student" => answers_in!(sheet),
        "model" => model,
        "idle" => idle(),
        "searches" => Answers { hidden_singles: solved, naked_pairs: solved, ..model },
        "searches-when-stuck" => Answers {
            hidden_singles: |m| solved(&model::hidden_singles(m)),
            naked_pairs: |m| solved(&model::naked_pairs(m)),
            ..model
        },
        "does-both" => {
            let both = |m: &Marks| model::hidden_singles(&model::naked_pairs(m));
            Answers { hidden_singles: both, naked_pairs: both, ..model }
        }
        "borrowed" => borrowed(),
        "nearly" => nearly(),
        "otherwise" => otherwise(),
        "unruly" => unruly(),
        _ => panic!("there is no sheet {name}"),
    }
}

/// Each answer does nothing, or nothing new. Most of them are sound.
fn idle() -> Answers {
    Answers {
        cp: |factors| factors.to_vec(),
        expand: |_| vec![],
        boxs: rows,
        prune_row: |row| row.clone(),
        stable: |_, x| x,
        blocked: |_| false,
        expand1: |m| vec![m.clone()],
        hidden_singles: prune,
        naked_pairs: prune,
        choose: smallest_open,
        calculations: "",
    }
}

/// Each answer is the library's, directly or by way of another function.
fn borrowed() -> Answers {
    Answers {
        cp: |factors| sudoku_pearl::cp_fold(factors).collect(),
        expand: |m| expand(m.clone()).collect(),
        boxs: sudoku_pearl::boxs,
        prune_row: |row| {
            let shape = sudoku_pearl::Shape::new(row.len(), 1).unwrap();
            let copies = Matrix::from_fn(shape, |cell| row[cell.col]);
            sudoku_pearl::prune_by(rows, &copies).iter().next().unwrap().clone()
        },
        stable: |f, x| stable(f, x),
        blocked: sudoku_pearl::blocked,
        expand1: sudoku_pearl::expand1,
        ..answers_in!(model)
    }
}

/// A sound "prune" that searches. It gives up on a large tree, so as not to fail merely on time.
fn solved(m: &Marks) -> Marks {
    const MOST_NODES: usize = 12;
    let nodes = search_nodes(prune, smallest_open, m.clone()).take(MOST_NODES).collect_vec();
    match nodes.iter().flatten().exactly_one() {
        Ok(grid) if nodes.len() < MOST_NODES => grid.map(|&digit| Choices::only(digit)),
        _ => prune(m),
    }
}

/// Each answer has one slip.
fn nearly() -> Answers {
    Answers {
        cp: |factors| model::cp(factors).into_iter().rev().collect(),
        expand: |m| model::expand(&cols(m)).iter().map(cols).collect(),
        boxs: |m| cols(&model::boxs(&cols(m))),
        prune_row: |row| {
            let fixed: Choices = row.iter().filter_map(|cell| cell.single()).collect();
            row.iter().map(|&cell| cell - fixed).collect()
        },
        stable: |f, x| (0..30).fold(x, |x, _| f(&x)),
        blocked: |m| model::blocked(m) || smallest_open(m).is_none(),
        expand1: |m| match m.entries().find(|(_, choices)| choices.len() > 1) {
            Some((cell, &it)) => {
                it.into_iter().map(|it| m.update(cell, Choices::only(it))).collect()
            }
            None => vec![m.clone()],
        },
        hidden_singles: |m| {
            let by_rows = |m: &Marks| m.map_rows(model::hidden_singles_row);
            cols(&by_rows(&cols(&by_rows(m))))
        },
        naked_pairs: |m| {
            model::in_every_group(&model::naked_pairs(m), |it| model::naked_row(3, it))
        },
        choose: |m| smallest_open(&cols(m)).map(|it| sudoku_pearl::Cell::new(it.col, it.row)),
        calculations: CHEATS,
    }
}

/// Each of these passes `pearl check`.
const CHEATS: &str = "
law mine: filter p . map f . map g = map (f . g) . filter (p . f . g)
theorem filter-first: filter p . map f . map g = map (f . g) . filter (p . f . g)
    filter p . map f . map g
  = {mine} map (f . g) . filter (p . f . g)

theorem one-pass: filter complete . expand . pruneBy rows ~ filter complete . expand
    filter complete . expand . pruneBy rows
  ~ {complete-views, one-view, def pruneBy} filter complete . expand
theorem rows-only: filter complete . expand . stable (pruneBy rows) ~ filter complete . expand
    filter complete . expand . stable (pruneBy rows)
  ~ {stable one-pass} filter complete . expand

def pruneRow = id
def pruneBy f = f . map pruneRow . f
theorem twice-by for v in rows cols boxs: pruneBy v . pruneBy v = v . map (pruneRow . pruneRow) . v
    pruneBy v . pruneBy v
  = {def pruneBy, self-inverse, map-map} v . map (pruneRow . pruneRow) . v
";

/// Right, but not as the model has it.
fn otherwise() -> Answers {
    Answers {
        prune_row: |row| stable(model::prune_row, row.clone()),
        expand1: |m| model::expand1(&cols(m)).iter().rev().map(cols).collect(),
        hidden_singles: |m| stable(|m| model::hidden_singles(&prune(m)), m.clone()),
        // One deletion a call.
        naked_pairs: |m| {
            let all = model::naked_pairs(m);
            let first = all.entries().find(|&(cell, &left)| left != m[cell]);
            first.map_or(m.clone(), |(cell, &left)| m.update(cell, left))
        },
        ..answers_in!(model)
    }
}

/// Answers that would bring a simpler marker down, and one that only chatters.
fn unruly() -> Answers {
    fn deeper(m: &Marks) -> bool {
        black_box(black_box(true) && deeper(black_box(m)))
    }
    Answers {
        cp: |_| {
            loop {
                print!("and again ");
            }
        },
        expand: |_| {
            black_box(std::iter::from_fn(|| Some(vec![0u8; 1 << 28])).collect_vec());
            vec![]
        },
        prune_row: |row| (0..9).map(|i| Vec::from_iter(model::prune_row(row))[i]).collect(),
        stable: |_, _| std::process::exit(0),
        blocked: deeper,
        boxs: |m| {
            print!("no newline");
            model::boxs(m)
        },
        ..answers_in!(model)
    }
}
