//! A deck of slides, and the self-contained web page that steps through one.

use itertools::Itertools;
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
    let changes = changes(board, slides);
    let mut pieces = changes.concat();
    pieces.sort();
    pieces.dedup();
    let number = |piece: &Piece| pieces.binary_search(piece).expect("every piece is listed");
    let slide = |(slide, change): (&Slide, &Vec<Piece>)| {
        json!({
            "heading": slide.heading,
            "equation": slide.equation,
            "detail": slide.detail,
            "aside": slide.aside,
            "toggles": change.iter().map(number).collect::<Vec<_>>(),
            "node": slide.node.as_ref().map(node),
            "refersTo": slide.refers_to,
        })
    };
    json!({
        "title": printable(title),
        "rules": board.rules,
        "drawing": board.empty(),
        "legibleWidth": board.legible_width(),
        "pieces": pieces.iter().map(|piece| piece.svg(board)).collect::<Vec<_>>(),
        "key": key(&pieces),
        "notation": board.notation(),
        "slides": slides.iter().zip(&changes).map(slide).collect::<Vec<_>>(),
    })
}

/// For each slide, the pieces that are in it or in the one before, but not in both.
fn changes(board: &Board, slides: &[Slide]) -> Vec<Vec<Piece>> {
    let (mut before, mut changes) = (vec![], vec![]);
    for slide in slides {
        let after = slide.scene.pieces(board);
        let merged = before.iter().merge_join_by(&after, Ord::cmp);
        changes.push(
            merged.filter(|piece| !piece.is_both()).map(|piece| *piece.into_left()).collect(),
        );
        before = after;
    }
    changes
}

/// Each meaning, with a sample and the numbers of the pieces that have it. The topmost come first.
fn key(pieces: &[Piece]) -> Vec<Value> {
    let mut entries: Vec<(&str, Vec<usize>)> = vec![];
    for (number, piece) in pieces.iter().enumerate().rev() {
        let Some(meaning) = piece.meaning() else { continue };
        match entries.iter_mut().find(|(known, _)| *known == meaning) {
            Some((_, numbers)) => numbers.push(number),
            None => entries.push((meaning, vec![number])),
        }
    }
    let entry = |(meaning, numbers): &(&str, Vec<usize>)| json!({"meaning": meaning, "sample": pieces[numbers[0]].sample(), "pieces": numbers});
    entries.iter().map(entry).collect()
}

fn node(node: &Node) -> Value {
    let fate = node.fate.map(|fate| match fate {
        Fate::Blocked => "blocked",
        Fate::Solved => "solved",
    });
    json!({"number": node.number, "depth": node.depth, "label": node.label, "fate": fate})
}

/// The web page that steps through a deck.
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
