//! The exercises that have one right result, which the library's function of that name gives.

use itertools::{Itertools, iproduct};
use pearl_check::runner::Law;
use pearl_check::verdict::{equal, require, told_if};
use pearl_derivation as pearl;
use pearl_derivation::cases::{Case, Factors, ManyBlanks, Midgame};
use pearl_derivation::{Cell, Choices, Filled, Grid, Matrix, Shape, choices, prune, smallest_open};

use super::exercises::{Cp, Stable};
use super::{Check, Marks, Verdict};

pub(super) fn cp(yours: Cp) -> Vec<Check> {
    let agrees = move |factors: &[Vec<u8>]| {
        let (yours, wanted) = (yours(factors), pearl::cp(factors.to_vec()).collect_vec());
        require(yours == wanted, || format!("yours:  {yours:?}\nwanted: {wanted:?}"))
    };
    vec![
        Check::new("cp [] = [[]]", move |_| agrees(&[])),
        Check::new("cp [[1,2],[]] = []", move |_| agrees(&[vec![1, 2], vec![]])),
        Check::law(Law::new("cp", "lists every selection, in order", move |Factors(xss): &_| {
            agrees(xss)?;
            told_if(xss.len() > 1)
        })),
    ]
}

pub(super) fn expand(yours: fn(&Marks) -> Vec<Filled>) -> Vec<Check> {
    vec![Check::law(Law::new("expand", "lists every grid, in order", move |Case(m): &_| {
        let wanted = pearl::expand(m.clone()).collect_vec();
        equal(("yours", yours(m)), ("wanted", wanted))?;
        told_if(smallest_open(m).is_some())
    }))]
}

/// A function that works for any type of cell can only move them, so one matrix a shape decides it.
pub(super) fn boxs(yours: fn(&Matrix<Cell>) -> Matrix<Cell>) -> Vec<Check> {
    let check = move |shape: Shape| {
        let claim = format!("lays out boxes {} wide and {} high", shape.width(), shape.height());
        Check::new(&claim, move |_| {
            let cells = Matrix::from_fn(shape, |cell| cell);
            let (yours, wanted) = (yours(&cells), pearl::boxs(&cells));
            let drawn = |m: &Matrix<Cell>| m.iter().map(|row| row.iter().join(" ")).join("\n");
            require(yours.shape() == shape, || "The shape has changed.".into())?;
            require(yours == wanted, || {
                format!("yours:\n{}\nwanted:\n{}", drawn(&yours), drawn(&wanted))
            })
        })
    };
    shapes(&[(2, 2), (3, 2), (2, 3), (3, 3), (4, 3), (4, 4)]).map(check).collect()
}

pub(super) fn stable(yours: Stable) -> Vec<Check> {
    let agrees = move |f: fn(&Marks) -> Marks, m: Marks| {
        let wanted = pearl::stable(f, m.clone());
        equal(("yours", yours(&f, m.clone())), ("wanted", wanted.clone()))?;
        told_if(wanted != f(&m))
    };
    let drop_one_choice = |m: &Marks| match smallest_open(m) {
        Some(cell) => m.update(cell, m[cell].into_iter().skip(1).collect()),
        None => m.clone(),
    };
    vec![
        Check::law(Law::new("stable", "settles prune", move |ManyBlanks(grid): &_| {
            agrees(prune, choices(grid))
        })),
        Check::new("settles a function that drops one choice a pass, in 180 passes", move |_| {
            shapes(&[(3, 2)]).try_for_each(|it| agrees(drop_one_choice, open(it)).map(drop))
        }),
    ]
}

pub(super) fn blocked(yours: fn(&Marks) -> bool) -> Vec<Check> {
    let agrees = move |m: &Marks| {
        let wanted = pearl::blocked(m);
        require(yours(m) == wanted, || format!("yours: {}\nwanted: {wanted}", !wanted))
    };
    // Random matrices seldom have just one fault, and a second fault hides a missed one.
    let each = move |made: fn(Shape) -> Vec<Marks>| -> Verdict {
        let mut matrices = shapes(&[(2, 2), (3, 2), (2, 3)]).flat_map(made);
        matrices.try_for_each(|m| agrees(&m).map_err(|why| format!("m:\n{m}\n{why}")))
    };
    let one_empty =
        |shape: Shape| shape.cells().map(|cell| open(shape).update(cell, Choices::NONE)).collect();
    let two_fixed = |shape: Shape| {
        let last: Choices = shape.digits().into_iter().last().into_iter().collect();
        let pairs = iproduct!(shape.cells(), shape.cells()).filter(|(a, b)| a < b);
        pairs.map(|(a, b)| open(shape).update(a, last).update(b, last)).collect()
    };
    vec![
        Check::new("sees a cell with no choice", move |_| each(one_empty)),
        Check::new("sees a digit fixed twice, in a group only", move |_| each(two_fixed)),
        Check::law(Law::new("blocked", "sees nothing else", move |Midgame(m): &_| {
            agrees(m)?;
            told_if(!pearl::blocked(m))
        })),
    ]
}

pub(super) fn shapes(sizes: &[(usize, usize)]) -> impl Iterator<Item = Shape> {
    sizes.iter().map(|&(width, height)| Shape::new(width, height).expect("the side is below 32"))
}

fn open(shape: Shape) -> Marks {
    choices(&Grid::blank(shape))
}
