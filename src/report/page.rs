//! A deck of slides, and the self-contained web page that steps through one.

use std::collections::HashMap;

use itertools::{EitherOrBoth, Itertools};
use pearl_formats::draw::printable;
use pearl_formats::svg::{Board, Piece, Scene, dark_style};
use serde_json::{Value, json};

pub(crate) struct Slide {
    pub heading: String,
    /// The line of the program that is at work, or nothing.
    pub equation: String,
    pub detail: String,
    /// A further line, in smaller type.
    pub aside: String,
    pub scene: Scene,
    /// Where it is in the search tree, if there is one.
    pub node: Option<Node>,
    /// The slides that it refers to, from 0.
    pub refers_to: Vec<usize>,
}

pub(crate) struct Node {
    pub number: usize,
    pub depth: usize,
    /// How it was reached, on its first slide.
    pub label: Option<String>,
    /// How it ended, on its last.
    pub fate: Option<Fate>,
}

#[derive(Clone, Copy)]
pub(crate) enum Fate {
    Blocked,
    Solved,
}

/// The slides as `page/slides.js` takes them.
///
/// A whole drawing for each would be tens of megabytes. So each piece is drawn once, and a slide
/// lists only the pieces that come or go.
pub(crate) fn deck(title: &str, board: &Board, slides: &[Slide]) -> Value {
    let mut shown = Vec::new();
    let change = |slide: &Slide| {
        let before = std::mem::replace(&mut shown, slide.scene.pieces(board));
        let both = before.into_iter().merge_join_by(shown.iter().copied(), Piece::cmp);
        both.filter(|it| !it.is_both()).map(|it: EitherOrBoth<Piece>| it.into_left()).collect_vec()
    };
    let changes = slides.iter().map(change).collect_vec();
    let pieces = changes.iter().flatten().copied().sorted().dedup().collect_vec();
    let numbers: HashMap<Piece, usize> = pieces.iter().copied().zip(0..).collect();
    let slide = |(slide, change): (&Slide, &Vec<Piece>)| {
        json!({
            "heading": slide.heading,
            "equation": slide.equation,
            "detail": slide.detail,
            "aside": slide.aside,
            "toggles": change.iter().map(|piece| numbers[piece]).collect_vec(),
            "node": slide.node.as_ref().map(node),
            "refersTo": slide.refers_to,
        })
    };
    // Each meaning, with a sample, and the pieces that have it.
    let keyed = pieces
        .iter()
        .enumerate()
        .rev()
        .filter_map(|(number, it)| Some((it.meaning()?, number)))
        .collect_vec();
    let key = keyed.iter().unique_by(|(meaning, _)| meaning).map(|&(meaning, first)| {
        let alike = keyed.iter().filter(|it| it.0 == meaning).map(|it| it.1).collect_vec();
        json!({"meaning": meaning, "sample": pieces[first].sample(), "pieces": alike})
    });
    json!({
        "title": printable(title),
        "rules": board.rules,
        "drawing": board.empty(),
        "legibleWidth": board.legible_width(),
        "pieces": pieces.iter().map(|piece| piece.svg(board)).collect_vec(),
        "key": key.collect_vec(),
        "notation": board.notation(),
        "slides": slides.iter().zip(&changes).map(slide).collect_vec(),
    })
}

fn node(node: &Node) -> Value {
    let fate = node.fate.map(|fate| match fate {
        Fate::Blocked => "blocked",
        Fate::Solved => "solved",
    });
    json!({"number": node.number, "depth": node.depth, "label": node.label, "fate": fate})
}

pub fn page(deck: &Value) -> String {
    let style = [include_str!("page/base.css"), include_str!("page/slides.css"), &dark_style()];
    let script = [
        include_str!("page/base.js"),
        include_str!("page/tree.js"),
        include_str!("page/slides.js"),
        include_str!("page/page.js"),
    ];
    format!(
        include_str!("page/page.html"),
        style = style.concat(),
        script = script.concat(),
        // With no `<` in it, nothing from the input can end the script element.
        data = deck.to_string().replace('<', "\\u003c"),
    )
}
