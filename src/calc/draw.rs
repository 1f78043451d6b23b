//! Values as a person would have them: matrices drawn, and long lists cut short.

use itertools::Itertools;
use pearl_derivation::grid::draw::boxed_grid;
use pearl_derivation::grid::{Marks, Shape};
use pearl_derivation::naive::choices;
use pearl_haskell::data::Data;
use pearl_haskell::types::{Datatypes, Type};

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

/// A value with a name, as text and perhaps as a figure.
#[derive(Clone, Debug)]
pub struct Exhibit {
    pub name: String,
    pub text: String,
    pub figure: Option<Figure>,
}

/// What is needed to draw a value. A square of this side has these boxes.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub datatypes: &'a Datatypes,
    pub shape: Shape,
}

impl Pen<'_> {
    /// It shows at most `most` items of a list.
    pub fn exhibit(self, name: &str, data: &Data, it: &Type, most: usize) -> Exhibit {
        Exhibit {
            name: name.into(),
            text: self.drawn(data, it, most),
            figure: self.figure(data, it),
        }
    }

    fn figure(self, data: &Data, it: &Type) -> Option<Figure> {
        const MOST: usize = 6;
        let is_matrix = |it: &Type| it.is_marks() || it.is_grid();
        let (items, it, length) = match is_matrix(it) {
            true => (std::slice::from_ref(data), it, None),
            false => {
                (data.items(), it.item().filter(|it| is_matrix(it))?, Some(data.items().len()))
            }
        };
        let matrix = |data: &Data| {
            if it.is_marks() {
                return data
                    .as_marks(self.shape)
                    .filter(|m| m.cells().all(|cell| cell.is_subset(m.shape().digits())));
            }
            Some(choices(&data.as_grid(self.shape)?))
                .filter(|m| m.cells().all(|cell| !cell.is_empty()))
        };
        let matrices = items.iter().take(MOST).map(matrix).collect::<Option<_>>()?;
        Some(Figure { matrices, length, are_grids: !it.is_marks() })
    }

    pub fn drawn(self, data: &Data, it: &Type, most: usize) -> String {
        if let Some(marks) = it.is_marks().then(|| data.as_marks(self.shape)).flatten() {
            return marks.to_string();
        }
        if let Some(grid) = it.is_grid().then(|| data.as_grid(self.shape)).flatten() {
            return boxed_grid(&grid).trim_end().into();
        }
        let plain = || self.datatypes.show(data, it);
        let (Some(item), items @ [first, ..]) = (it.item(), data.items()) else { return plain() };
        let has_lines = it.cell().is_some() || item.cell().is_some();
        if matches!(first, Data::Char(_))
            || !has_lines
                && items.len() <= most.saturating_mul(6)
                && plain().len() <= most.saturating_mul(12)
        {
            return plain();
        }
        // Grids come in long lists, so there each takes one line.
        let show = |data: &Data| match item.is_grid().then(|| data.as_grid(self.shape)).flatten() {
            Some(grid) => grid
                .to_string()
                .chars()
                .chunks(grid.shape().side())
                .into_iter()
                .map(String::from_iter)
                .join(" "),
            None => self.drawn(data, item, most),
        };
        let shown = if it.cell().is_some() { Shape::MAX_SIDE } else { most };
        let more = (items.len() > shown).then(|| format!("(and {} more)", items.len() - shown));
        let lines = items.iter().take(shown).map(show).chain(more).collect_vec();
        if item.item().is_some() { lines.join("\n") } else { format!("[{}]", lines.join(",")) }
    }
}
