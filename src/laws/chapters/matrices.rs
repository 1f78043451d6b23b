//! Laws of `choices`, `expand` and the three views.

use itertools::Itertools;
use quickcheck::{Arbitrary, Gen};

use crate::grid::{Cell, Choices, Digit, Filled, Matrix, Shape, View, boxs, cols, rows};
use crate::laws::cases::knots::Slight;
use crate::laws::cases::random::{pick, shape_among};
use crate::laws::cases::{Case, FewBlanks};
use crate::laws::runner::{Input, Law};
use crate::laws::show::Show;
use crate::laws::verdict::{Verdict, equal, require, same_items, told_if};
use crate::{choices_comp, choices_map, expand};

/// A matrix of random sets, with boxes of any shape up to 3x4.
#[derive(Clone)]
struct Jumble(Matrix<Choices>);

impl Arbitrary for Jumble {
    fn arbitrary(g: &mut Gen) -> Jumble {
        let shape = shape_among(g, &[(2, 2), (3, 2), (2, 3), (3, 3), (4, 3), (3, 4), (5, 1)]);
        let set = |_| (0..2).map(|_| pick(g, shape.digits())).collect();
        Jumble(Matrix::from_cells(shape, &shape.cells().map(set).collect_vec()))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Jumble>> {
        let held = self.0.entries().filter(|(_, set)| !set.is_empty());
        let emptied = held.map(|(cell, _)| Jumble(self.0.update(cell, Choices::NONE)));
        Box::new(emptied.collect_vec().into_iter())
    }
}

impl Show for Jumble {
    fn show(&self) -> String {
        format!("m:\n{}", self.0.show())
    }
}

impl Input for Jumble {}

pub(super) fn laws() -> Vec<Law> {
    let nil = Jumble(Matrix::from_rows(Shape::EMPTY, []));
    vec![
        Law::new("choices", "choicesComp = choicesMap", |FewBlanks(g)| {
            equal(("choicesComp g", choices_comp(g)), ("choicesMap g", choices_map(g)))?;
            told_if(g.cells().contains(&None))
        }),
        Law::new("expand-once", "expand m lists each assignment of m once", expand_once),
        Law::on_each("expand-nil", "expand [] = [[]]", vec![nil], |Jumble(m)| {
            let one = vec![Filled::from_rows(Shape::EMPTY, [])];
            equal(("expand []", expand(m.clone()).collect()), ("[[]]", one))?;
            told_if(true)
        }),
        involution("rows", rows),
        involution("cols", cols),
        involution("boxs", boxs),
        Law::new("cols-indexed", "cols m !! j !! i = m !! i !! j", |Jumble(m)| {
            let indexed = Matrix::from_fn(m.shape(), |cell| m[Cell::new(cell.col, cell.row)]);
            equal(("cols m", cols(m)), ("by index", indexed))?;
            told_if(cols(m) != *m)
        }),
        Law::new("boxs-indexed", "boxs m !! b !! k = cell k of box b of m", |Jumble(m)| {
            equal(("boxs m", boxs(m)), ("by index", indexed_boxs(m)))?;
            told_if(boxs(m) != *m)
        }),
        expand_view("cols", cols, cols),
        expand_view("boxs", boxs, boxs),
    ]
}

fn involution(name: &str, view: View<Choices>) -> Law {
    let statement = format!("{name} . {name} = id");
    Law::new(format!("{name}-involution"), statement, move |Jumble(m)| {
        equal(("twice", view(&view(m))), ("m", m.clone()))?;
        told_if(!m.cells().all_equal())
    })
}

fn expand_view(name: &str, before: View<Choices>, after: View<Digit>) -> Law {
    let statement = format!("map {name} . expand ~ expand . {name}");
    Law::new(format!("expand-{name}"), statement, move |Slight(m)| {
        let viewed = expand(m.clone()).map(|grid| after(&grid)).collect_vec();
        let told = viewed.len() > 1;
        same_items(("viewed after", viewed), ("viewed before", expand(before(m)).collect()))?;
        told_if(told)
    })
}

/// Distinct assignments, as many as there are, can only be all of them.
fn expand_once(Case(m): &Case) -> Verdict {
    let grids = expand(m.clone()).collect_vec();
    let assigns = |grid: &Filled| m.cells().zip(grid.cells()).all(|(set, &d)| set.contains(d));
    require(grids.iter().all(assigns), || "A grid has a digit that is no choice.".into())?;
    require(grids.iter().all_unique(), || "A grid comes twice.".into())?;
    equal(("grids", grids.len()), ("assignments", m.cells().map(|set| set.len()).product()))?;
    told_if(grids.len() > 1)
}

fn indexed_boxs(m: &Matrix<Choices>) -> Matrix<Choices> {
    let (width, height) = (m.shape().width(), m.shape().height());
    Matrix::from_fn(m.shape(), |Cell { row: b, col: k }| {
        m[Cell::new(b / height * height + k / width, b % height * width + k % width)]
    })
}
