//! Smaller data of the same type.

use std::rc::Rc;

use itertools::Itertools;
use pearl_derivation::cases::puzzles::{givens, marks};
use pearl_derivation::cases::shrink::nearby;
use pearl_derivation::grid::Shape;
use pearl_haskell::data::Data;
use pearl_haskell::types::Type;

use super::plan::Plan;
use crate::literals::labels;

type Smaller = Box<dyn Iterator<Item = Data>>;

/// Past this length a list only loses runs from its ends, since each try costs as much as it is long.
const LONG: usize = 50;

pub(super) fn smaller(data: &Data, it: &Type, shape: Shape, plan: &Rc<Plan>) -> Smaller {
    let labels = labels(it, plan.blank);
    if let Some(m) = it.is_marks().then(|| data.as_marks(shape)).flatten() {
        return Box::new(nearby(&m).map(move |m| labels.marks(&m)));
    }
    if let Some(grid) = it.is_grid().then(|| data.as_grid(shape)).flatten() {
        let grids = nearby(&marks(&grid)).map(givens).filter(move |it| *it != grid).dedup();
        return Box::new(grids.map(move |grid| labels.grid(&grid)));
    }
    if it.is_marks() {
        return fewer_choices(data.clone());
    }
    match (data, it.cell(), it.item()) {
        (&Data::Int(number), ..) => {
            let nearer = std::iter::successors(Some(number), |gap| Some(gap / 2))
                .take_while(|&gap| gap != 0);
            Box::new(nearer.map(move |gap| Data::Int(number - gap)))
        }
        // A square keeps its rows, and they their cells.
        (Data::List(rows), Some(cell), _) => {
            let (side, cells) =
                (rows.len(), rows.iter().flat_map(Data::items).cloned().collect_vec());
            let square = move |cells: Vec<Data>| {
                Data::List(cells.chunks(side).map(|row| Data::List(row.to_vec())).collect())
            };
            Box::new(one_changed(&cells, vec![cell.clone(); cells.len()], shape, plan).map(square))
        }
        (Data::List(items), _, Some(item)) => {
            let changeable = if items.len() > LONG { 0 } else { items.len() };
            Box::new(
                shorter(items.clone())
                    .chain(one_changed(items, vec![item.clone(); changeable], shape, plan))
                    .map(Data::List),
            )
        }
        (&Data::Constructed(id, ref fields), ..) => {
            let types = plan.datatypes.fields(id, it);
            let parts = fields
                .iter()
                .zip(&types)
                .filter(|(_, of)| *of == it)
                .map(|(part, _)| part.clone())
                .collect_vec();
            Box::new(
                parts.into_iter().chain(
                    one_changed(fields, types, shape, plan)
                        .map(move |fields| Data::Constructed(id, fields)),
                ),
            )
        }
        _ => Box::new(std::iter::empty()),
    }
}

/// A matrix with untidy choices, less one of those. Its digits stay digits.
fn fewer_choices(matrix: Data) -> Smaller {
    let (side, cells) =
        (matrix.items().len(), matrix.items().iter().flat_map(Data::items).cloned().collect_vec());
    let choices = cells.iter().enumerate().flat_map(|(cell, it)| {
        (0..it.items().len()).filter(|_| it.items().len() > 1).map(move |at| (cell, at))
    });
    Box::new(choices.collect_vec().into_iter().map(move |(cell, at)| {
        let mut cells = cells.clone();
        cells[cell] =
            Data::List([&cells[cell].items()[..at], &cells[cell].items()[at + 1..]].concat());
        Data::List(cells.chunks(side).map(|row| Data::List(row.to_vec())).collect())
    }))
}

/// Without one run of its items, the longest runs first.
fn shorter(items: Vec<Data>) -> impl Iterator<Item = Vec<Data>> {
    let length = items.len();
    let runs = std::iter::successors(Some(length), |run| Some(run / 2)).take_while(|&run| run > 0);
    let starts = move |run: usize| {
        (0..=length - run)
            .filter(move |&at| at == length - run || at == 0 || length <= LONG && at % run == 0)
    };
    runs.flat_map(move |run| starts(run).map(move |at| (at, run)))
        .map(move |(at, run)| [&items[..at], &items[at + run..]].concat())
}

/// With one of the parts that have a type made smaller.
pub(super) fn one_changed(
    parts: &[Data],
    types: Vec<Type>,
    shape: Shape,
    plan: &Rc<Plan>,
) -> Box<dyn Iterator<Item = Vec<Data>>> {
    let (parts, plan): (Rc<[Data]>, _) = (parts.into(), plan.clone());
    Box::new(types.into_iter().enumerate().flat_map(move |(at, it)| {
        let parts = parts.clone();
        smaller(&parts[at], &it, shape, &plan)
            .map(move |new| [&parts[..at], &[new], &parts[at + 1..]].concat())
    }))
}
