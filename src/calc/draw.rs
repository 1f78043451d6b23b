//! Values as a person would have them: matrices drawn, and long lists cut short.

use itertools::Itertools;

use super::eval::value::Data;
use super::types::Type;
use crate::grid::Shape;
use crate::text::draw::boxed;

/// `data`, which has the type `it`, showing at most `most` items of a list.
pub fn drawn(data: &Data, it: &Type, shape: Shape, most: usize) -> String {
    if let Some(marks) = data.as_marks(shape).filter(|m| it.is_marks() && m.shape().side() > 0) {
        return marks.to_string();
    }
    if let Some(grid) = data.as_grid(shape).filter(|g| it.is_grid() && g.shape().side() > 0) {
        let label = |cell: &Option<_>| cell.as_ref().map_or(".".into(), ToString::to_string);
        return boxed(&grid.map(label)).trim_end().into();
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
