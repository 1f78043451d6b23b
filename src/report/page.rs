//! One self-contained web page that steps through a list of slides.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::grid::{Cell, Choices, Matrix};
use crate::text::Puzzle;
use crate::text::draw::printable;

pub(crate) struct Slide {
    pub heading: String,
    pub equation: String,
    pub detail: String,
    /// The choices in `before` and not in `after` are struck out.
    pub before: Matrix<Choices>,
    pub after: Matrix<Choices>,
    /// Cells that are drawn as pencil marks even if they have only one.
    pub unfilled: Vec<Cell>,
    /// The cells to draw attention to.
    pub pattern: Vec<Cell>,
    /// The number and depth of its node, if there is a search tree.
    pub node: Option<(usize, usize)>,
    pub fate: Option<Fate>,
}

#[derive(Clone, Copy)]
pub(crate) enum Fate {
    Blocked,
    Solved,
}

pub(crate) fn page(title: &str, puzzle: &Puzzle, slides: &[Slide], notice: Option<&str>) -> String {
    let shape = puzzle.shape();
    let data = json!({
        "title": printable(title),
        "notice": notice,
        "labels": shape.digits().into_iter().map(|digit| puzzle.labels.label(digit)).collect_vec(),
        "regions": shape.cells().map(|cell| puzzle.region_of(cell)).collect_vec(),
        "givens": puzzle.cells.iter().map(|cell| cell.len() == 1).collect_vec(),
        "slides": slides.iter().map(as_json).collect_vec(),
    });
    // With no `<` in it, nothing from the input can end the script element. The script itself only
    // ever sets `textContent`.
    let data = data.to_string().replace('<', "\\u003c");
    format!(
        include_str!("page/page.html"),
        style = include_str!("page/page.css"),
        script = include_str!("page/page.js"),
        data = data,
    )
}

fn as_json(slide: &Slide) -> Value {
    let masks = |marks: &Matrix<Choices>| marks.cells().map(|cell| cell.bits()).collect_vec();
    let indices =
        |cells: &[Cell]| cells.iter().map(|&cell| slide.after.shape().index(cell)).collect_vec();
    json!({
        "heading": slide.heading,
        "equation": slide.equation,
        "detail": slide.detail,
        "before": masks(&slide.before),
        "after": masks(&slide.after),
        "unfilled": indices(&slide.unfilled),
        "pattern": indices(&slide.pattern),
        "node": slide.node.map(|(node, _)| node),
        "depth": slide.node.map(|(_, depth)| depth),
        "fate": slide.fate.map(|fate| match fate {
            Fate::Blocked => "blocked",
            Fate::Solved => "solved",
        }),
    })
}
