//! Values as a person would have them: matrices drawn, and long lists cut short.

use itertools::Itertools;
use pearl_derivation::grid::draw::boxed_grid;
use pearl_derivation::grid::{Marks, Shape};
use pearl_derivation::naive::choices;

use super::eval::value::Data;
use super::types::Type;

/// A value that is a matrix or a list of them, for those who can draw more than text.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The first few.
    pub matrices: Vec<Marks>,
    /// How many there are, if it is a list.
    pub length: Option<usize>,
    /// Whether they are grids, in which a cell with every choice stands for a blank.
    pub are_grids: bool,
}

pub fn figure(data: &Data, it: &Type, shape: Shape) -> Option<Figure> {
    const MOST: usize = 6;
    let is_matrix = |it: &Type| it.is_marks() || it.is_grid();
    let (items, it, length) = match is_matrix(it) {
        true => (std::slice::from_ref(data), it, None),
        false => (data.items(), it.item().filter(|it| is_matrix(it))?, Some(data.items().len())),
    };
    let matrix = |data: &Data| {
        let marks =
            if it.is_marks() { data.as_marks(shape)? } else { choices(&data.as_grid(shape)?) };
        let digits = marks.shape().digits();
        let fits = !digits.is_empty() && marks.cells().all(|cell| cell.is_subset(digits));
        fits.then_some(marks)
    };
    let matrices = items.iter().take(MOST).map(matrix).collect::<Option<_>>()?;
    Some(Figure { matrices, length, are_grids: !it.is_marks() })
}

/// `data`, which has the type `it`, showing at most `most` items of a list.
pub fn drawn(data: &Data, it: &Type, shape: Shape, most: usize) -> String {
    if let Some(marks) = data.as_marks(shape).filter(|m| it.is_marks() && m.shape().side() > 0) {
        return marks.to_string();
    }
    if let Some(grid) = data.as_grid(shape).filter(|g| it.is_grid() && g.shape().side() > 0) {
        return boxed_grid(&grid).trim_end().into();
    }
    let (Some(item), items @ [_, ..]) = (it.item(), data.items()) else { return data.to_string() };
    let is_matrix = item.is_grid() || item.is_marks();
    if !is_matrix && data.to_string().len() <= most.saturating_mul(12) {
        return data.to_string();
    }
    // Grids come in long lists, so there each takes one line.
    let show = |data: &Data| match data.as_grid(shape).filter(|_| item.is_grid()) {
        Some(grid) => grid
            .to_string()
            .chars()
            .chunks(grid.shape().side().max(1))
            .into_iter()
            .map(String::from_iter)
            .join(" "),
        None => drawn(data, item, shape, most),
    };
    let more = (items.len() > most).then(|| format!("(and {} more)", items.len() - most));
    let lines = items.iter().take(most).map(show).chain(more).collect_vec();
    match is_matrix || item.item().is_some() {
        true => lines.join("\n"),
        false => format!("[{}]", lines.join(",")),
    }
}
