//! The colours of a drawing, and the few SVG shapes that it is made of.
//!
//! Colours are plain attributes, so that a drawing looks the same in programs that know no CSS.

use itertools::Itertools;
use pearl_derivation::grid::Cell;

/// The side of a cell, in the drawing's own units.
pub(crate) const CELL: i32 = 100;

pub(crate) type Point = (i32, i32);

/// A colour on white, and what stands for it on a dark page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tone(&'static str, &'static str);

pub(crate) const NONE: Tone = fixed("none");
pub const PAPER: Tone = Tone("#fff", "#14171c");
pub const INK: Tone = Tone("#16191d", "#eef1f5");
pub(crate) const SOFT: Tone = Tone("#4d5761", "#b9c2cc");
pub const FAINT: Tone = Tone("#b9c1ca", "#454f5a");
pub(crate) const FOUND: Tone = Tone("#0a58ca", "#86bcff");
pub(crate) const GONE: Tone = Tone("#c4160a", "#ff9a8f");
pub(crate) const ORANGE_INK: Tone = Tone("#b45309", "#fdba74");
pub(crate) const LINK: Tone = Tone("#8328c9", "#d3a6ff");
pub(crate) const PALE_RED: Tone = Tone("#ffe0dc", "#521712");
pub(crate) const PALE_BLUE: Tone = Tone("#e2edfd", "#1c2d47");
pub(crate) const PALE_GREEN: Tone = Tone("#b5ecc2", "#1b6234");
pub(crate) const PALE_VIOLET: Tone = Tone("#e7d6fa", "#4b2f6e");
pub(crate) const YELLOW: Tone = Tone("#fff6cc", "#3b3410");
pub(crate) const GOLD: Tone = Tone("#ffe27a", "#66540a");
// The setters' own colours for their lines.
pub(crate) const GREY: Tone = Tone("#d2d5d9", "#474d55");
pub(crate) const STEEL: Tone = Tone("#8d949c", "#858d97");
pub(crate) const GREEN: Tone = Tone("#86e394", "#237038");
pub(crate) const ORANGE: Tone = Tone("#ffbd70", "#8a5214");
pub(crate) const PINK: Tone = Tone("#f4b0f0", "#7c3578");
pub(crate) const LILAC: Tone = Tone("#c5bdf7", "#4d4590");
pub(crate) const SKY: Tone = Tone("#8fd3f7", "#1c5f83");
pub(crate) const PEACH: Tone = Tone("#f8d3b8", "#704c33");
// A dot's colour is its meaning, so these never change.
pub(crate) const WHITE: Tone = fixed("#fefefe");
pub(crate) const BLACK: Tone = fixed("#000");
/// What a dot stands on. On a dark page a black dot would otherwise look hollow, and a white one solid.
pub(crate) const PLATE: Tone = Tone("#fffffe", "#c4cad1");

/// For the curves of a plot: six of Okabe and Ito's colours, which colour-blind readers can tell apart,
/// and four more. Neighbours differ most, since they are the rungs that are most often compared.
#[rustfmt::skip]
pub const SERIES: [Tone; 10] = [
    fixed("#d55e00"), fixed("#0072b2"), fixed("#009e73"), INK, fixed("#cc79a7"), fixed("#56b4e9"),
    fixed("#7b3fb5"), fixed("#b5a800"), fixed("#888"), fixed("#7a4a1d"),
];

const fn fixed(colour: &'static str) -> Tone {
    Tone(colour, colour)
}

#[rustfmt::skip]
const THEMED: [Tone; 23] = [
    PAPER, INK, SOFT, FAINT, FOUND, GONE, LINK, PALE_RED, PALE_BLUE, PALE_GREEN, PALE_VIOLET, YELLOW,
    GOLD, GREY, STEEL, GREEN, ORANGE, PINK, LILAC, SKY, PEACH, PLATE, ORANGE_INK,
];

/// The CSS that turns the drawings on a page dark. On paper they stay light.
pub fn dark_style() -> String {
    let rules = THEMED.iter().cartesian_product(["fill", "stroke"]);
    let rule = |(Tone(light, dark), part): (&Tone, &str)| {
        format!(".dark .drawing [{part}=\"{light}\"]{{{part}:{dark}}}")
    };
    format!("@media screen{{{}}}", rules.map(rule).join(""))
}

/// How a shape is filled and outlined.
#[derive(Clone, Copy)]
pub struct Pen {
    fill: Tone,
    stroke: Tone,
    width: i32,
    dash: i32,
    is_sheer: bool,
}

pub fn fill(tone: Tone) -> Pen {
    Pen { fill: tone, stroke: NONE, width: 0, dash: 0, is_sheer: false }
}

pub fn stroke(tone: Tone, width: i32) -> Pen {
    Pen { fill: NONE, stroke: tone, width, dash: 0, is_sheer: false }
}

impl Pen {
    pub fn on(self, fill: Tone) -> Pen {
        Pen { fill, ..self }
    }

    pub fn dashed(self, dash: i32) -> Pen {
        Pen { dash, ..self }
    }

    /// With a fill that lets what is under it show.
    pub(crate) fn sheer(self) -> Pen {
        Pen { is_sheer: true, ..self }
    }

    fn shape(self, start: String) -> String {
        let Pen { fill: Tone(fill, _), stroke: Tone(stroke, _), width, dash, is_sheer } = self;
        let outline = match (width, dash) {
            (0, _) => String::new(),
            (_, 0) => format!(r#" stroke="{stroke}" stroke-width="{width}""#),
            _ => format!(r#" stroke="{stroke}" stroke-width="{width}" stroke-dasharray="{dash}""#),
        };
        let opacity = if is_sheer { r#" fill-opacity="0.45""# } else { "" };
        format!(r#"<{start} fill="{fill}"{opacity}{outline}/>"#)
    }

    pub fn circle(self, (x, y): Point, radius: i32) -> String {
        self.shape(format!(r#"circle cx="{x}" cy="{y}" r="{radius}""#))
    }

    pub fn rectangle(self, (x, y): Point, (width, height): Point) -> String {
        self.shape(format!(r#"rect x="{x}" y="{y}" width="{width}" height="{height}""#))
    }

    pub fn square(self, (x, y): Point, side: i32) -> String {
        self.rectangle((x - side / 2, y - side / 2), (side, side))
    }

    /// One line through each list of points. A list of one is a dot.
    pub fn lines(self, lines: impl IntoIterator<Item = Vec<Point>>) -> String {
        let line = |points: Vec<Point>| {
            let again = points.first().filter(|_| points.len() == 1);
            let steps = points.iter().chain(again).zip("M".chars().chain(std::iter::repeat('L')));
            steps.map(|((x, y), command)| format!("{command}{x} {y}")).join("")
        };
        self.shape(format!(r#"path d="{}""#, lines.into_iter().map(line).join("")))
    }

    pub fn line(self, points: &[Point]) -> String {
        self.lines([points.to_vec()])
    }

    pub fn curve(self, [(x0, y0), (x1, y1), (x2, y2)]: [Point; 3]) -> String {
        self.shape(format!(r#"path d="M{x0} {y0}Q{x1} {y1} {x2} {y2}""#))
    }

    /// The head of an arrow that comes `from` somewhere.
    pub fn head(self, from: Point, tip: Point, length: i32) -> String {
        let back = towards(tip, from, length);
        let (across, down) = ((back.1 - tip.1) * 2 / 3, (tip.0 - back.0) * 2 / 3);
        self.line(&[(back.0 + across, back.1 + down), tip, (back.0 - across, back.1 - down)])
    }
}

/// Text with its middle at a point. `extra` is any further attributes.
pub fn text(words: &str, (x, y): Point, size: i32, tone: Tone, extra: &str) -> String {
    let (y, fill, words) = (y + size * 36 / 100, tone.0, escaped(words));
    format!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}"{extra}>{words}</text>"#)
}

pub(crate) const BOLD: &str = r#" font-weight="700""#;
pub const FROM_LEFT: &str = r#" text-anchor="start""#;
pub const FROM_RIGHT: &str = r#" text-anchor="end""#;

/// Every word in a drawing passes through here, so none can become markup.
fn escaped(words: &str) -> String {
    let words = crate::draw::printable(words);
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A whole drawing, which shows the rectangle from `corner`.
pub fn svg((x, y): Point, (width, height): Point, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"drawing\" \
         viewBox=\"{x} {y} {width} {height}\" width=\"{}\" height=\"{}\" \
         font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">{body}</svg>",
        width / 2,
        height / 2,
    )
}

pub(crate) fn centre(cell: Cell) -> Point {
    (cell.col as i32 * CELL + CELL / 2, cell.row as i32 * CELL + CELL / 2)
}

pub(crate) fn midway(a: Point, b: Point) -> Point {
    ((a.0 + b.0) / 2, (a.1 + b.1) / 2)
}

/// The point this far from `from`, in the direction of `to`.
pub(crate) fn towards(from: Point, to: Point, distance: i32) -> Point {
    let (across, down) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
    let share = f64::from(distance) / across.hypot(down).max(1.0);
    (from.0 + (across * share).round() as i32, from.1 + (down * share).round() as i32)
}

/// The edges of a set of cells, each drawn `inset` inside it.
pub(crate) fn outline(cells: &[Cell], inset: i32) -> Vec<Vec<Point>> {
    let centres = cells.iter().copied().map(centre).unique().collect_vec();
    let has = |(x, y): Point, (across, down): Point| {
        centres.contains(&(x + across * CELL, y + down * CELL))
    };
    let edge = |(&(x, y), out): (&Point, Point)| {
        let end = |along: Point| {
            // An edge stops short at a corner, runs on beside a neighbour, and goes past at a notch.
            let reach = match (has((x, y), along), has((x, y), (along.0 + out.0, along.1 + out.1)))
            {
                (false, _) => CELL / 2 - inset,
                (true, false) => CELL / 2,
                (true, true) => CELL / 2 + inset,
            };
            let depth = CELL / 2 - inset;
            (x + out.0 * depth + along.0 * reach, y + out.1 * depth + along.1 * reach)
        };
        (!has((x, y), out)).then(|| vec![end((out.1, out.0)), end((-out.1, -out.0))])
    };
    centres.iter().cartesian_product([(0, -1), (1, 0), (0, 1), (-1, 0)]).filter_map(edge).collect()
}
