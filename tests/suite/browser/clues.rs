//! No clue hides another in a drawing.

use itertools::Itertools;
use serde_json::Value;
use sudoku_pearl::text::{Layout, read};

use super::*;

/// As many as can be put on the same cells.
const CLUES: [&str; 22] = [
    "region r1c1 r1c2 r1c3 r2c1 r2c2 r2c3",
    "thermo r2c1 r2c2 r2c3",
    "arrow r2c1 = r2c2 r2c3",
    "between r2c1 r2c2 r2c3",
    "palindrome r2c1 r2c2 r2c3",
    "whisper 3 r2c1 r2c2 r2c3",
    "renban r2c1 r2c2 r2c3",
    "entropic r2c1 r2c2 r2c3",
    "zipper r2c1 r2c2 r2c3",
    "odd r2c1",
    "even r2c1",
    "odd r2c2",
    "clone r2c1 r4c4",
    "clone r2c1 r5c5",
    "white r2c1 r2c2",
    "black r2c1 r2c2",
    "v r2c1 r2c2",
    "greater r2c1 r2c2",
    "cage 7 r2c2 r2c3",
    "sum 7 r2c2 r2c3",
    "quadruple r1c1 1 2",
    "quadruple r2c1 3 4",
];

/// How many pixels of the top left of two drawings differ plainly.
const DIFFERENCE: &str = "async (...files) => {
    const [a, b] = await Promise.all(files.map(async (file) => {
        const image = Object.assign(new Image(), { src: 'data:image/svg+xml,' + encodeURIComponent(file) });
        await image.decode();
        const canvas = new OffscreenCanvas(160, 130).getContext('2d');
        canvas.drawImage(image, 0, 0);
        return canvas.getImageData(0, 0, 160, 130).data;
    }));
    let count = 0;
    for (let at = 0; at < a.length; at += 4) count += [0, 1, 2].some((it) => Math.abs(a[at + it] - b[at + it]) > 12);
    return count;
}";

fn drawn(clues: &[&str]) -> Value {
    let text = format!("{}\n{}", ".".repeat(36), clues.join("\n"));
    read(&text).next().unwrap().unwrap().write(Layout::Svg).into()
}

#[test]
#[ignore = "needs Chromium"]
fn each_clue_shows_beside_any_other() {
    let mut tab = Tab { driver: Chromium::start() };
    let mut added = |clue: &str, others: &[&str]| {
        let [without, with] = [drawn(others), drawn(&[&[clue], others].concat())];
        tab.eval(&format!("({DIFFERENCE})({without}, {with})")).as_u64().unwrap()
    };
    let mut hidden = vec![];
    for clue in CLUES {
        let alone = added(clue, &[]);
        let others = CLUES.iter().filter(|&&other| other != clue);
        hidden.extend(
            others
                .filter(|other| 3 * added(clue, &[other]) < alone.min(600))
                .map(|it| format!("{clue} by {it}")),
        );
    }
    assert!(hidden.is_empty(), "{}", hidden.iter().join("\n"));
}
