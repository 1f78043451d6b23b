//! What is on the grid at one moment, as pieces that a page can reuse from one slide to the next.

use pearl_derivation::grid::{Cell, Digit, Marks};

use super::Board;
use super::ink::*;

/// A digit in a cell.
pub type Spot = (Cell, Digit);

#[derive(Clone)]
pub struct Scene {
    /// The choices in `before` and not in `after` are struck out.
    pub before: Marks,
    pub after: Marks,
    /// Cells that are drawn as pencil marks even if they have only one.
    pub unfilled: Vec<Cell>,
    /// Whether a cell with every choice is left empty, as in a printed puzzle.
    pub has_blanks: bool,
    pub signs: Vec<Sign>,
}

/// Something that a scene points out. They are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    /// A cell of the group or the clue in question.
    Area(Cell),
    /// A cell that the step is about.
    Focus(Cell),
    /// A cell where the rules are broken.
    Fault(Cell),
    /// A digit that the step follows from.
    Ground(Spot),
    /// A fin, or a digit beyond a pattern that cannot stand.
    Extra(Spot),
    /// A digit that an argument takes to be true, or false.
    Supposed(Spot, bool),
    /// The digit that is being placed.
    Placed(Spot),
    /// Where the step of this number acts, within an assumption.
    Turn(Spot, usize),
    /// A link of an argument, with its number from 1. A strong one leads to a true digit.
    Link { from: Spot, to: Spot, strong: bool, number: usize },
}

/// One element of a drawing. They are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Piece {
    Paper,
    Shade(Sign),
    Grid,
    /// A sign on a digit, and whether that digit fills its cell.
    Halo(Sign, bool),
    Arrow(Sign),
    Mark(Spot, Look),
    Filled(Spot, Look),
    Number(Sign),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Look {
    Given,
    Found,
    Open,
    Struck,
}

impl Scene {
    /// A matrix, with every choice.
    pub fn still(marks: &Marks) -> Scene {
        Scene::change(marks, marks)
    }

    /// A puzzle or a solution: no pencil marks, unless it has its own.
    pub fn printed(marks: &Marks) -> Scene {
        let has_blanks = marks.cells().all(|&it| it.len() == 1 || it == marks.shape().digits());
        Scene { has_blanks, ..Scene::still(marks) }
    }

    pub fn change(before: &Marks, after: &Marks) -> Scene {
        let (before, after) = (before.clone(), after.clone());
        Scene { before, after, unfilled: vec![], has_blanks: false, signs: vec![] }
    }

    pub fn with(mut self, signs: impl IntoIterator<Item = Sign>) -> Scene {
        self.signs.extend(signs);
        self
    }

    /// The digit that fills a cell, if it is not drawn as pencil marks.
    fn filling(&self, cell: Cell) -> Option<Digit> {
        let is_settled = self.before[cell] == self.after[cell];
        self.after[cell].single().filter(|_| is_settled && !self.unfilled.contains(&cell))
    }

    /// In order, and with no repeats.
    pub fn pieces(&self, board: &Board) -> Vec<Piece> {
        let mut pieces = vec![Piece::Paper, Piece::Grid];
        let all = board.shape.digits();
        for ((cell, &before), &after) in self.before.entries().zip(self.after.cells()) {
            if let Some(digit) = self.filling(cell).filter(|&it| all.contains(it)) {
                let look = if board.is_given((cell, digit)) { Look::Given } else { Look::Found };
                pieces.push(Piece::Filled((cell, digit), look));
            } else if !(self.has_blanks && after == all) {
                let is_fixed = after.len() == 1 && !self.unfilled.contains(&cell);
                let kept = if is_fixed { Look::Found } else { Look::Open };
                let look = |digit| if after.contains(digit) { kept } else { Look::Struck };
                pieces
                    .extend((before & all).into_iter().map(|it| Piece::Mark((cell, it), look(it))));
                pieces.extend(after.is_empty().then_some(Piece::Shade(Sign::Fault(cell))));
            }
        }
        for &sign in &self.signs {
            match sign {
                Sign::Area(_) | Sign::Focus(_) | Sign::Fault(_) => pieces.push(Piece::Shade(sign)),
                Sign::Ground((cell, _))
                | Sign::Extra((cell, _))
                | Sign::Supposed((cell, _), _)
                | Sign::Placed((cell, _)) => {
                    pieces.push(Piece::Halo(sign, self.filling(cell).is_some()));
                }
                Sign::Turn(..) => pieces.push(Piece::Number(sign)),
                Sign::Link { .. } => pieces.extend([Piece::Arrow(sign), Piece::Number(sign)]),
            }
        }
        pieces.sort();
        pieces.dedup();
        pieces
    }
}

impl Piece {
    pub fn svg(self, board: &Board) -> String {
        let size = board.mark_size();
        match self {
            Piece::Paper => board.paper(),
            Piece::Grid => board.grid.clone(),
            Piece::Halo(
                sign @ (Sign::Ground(spot)
                | Sign::Extra(spot)
                | Sign::Supposed(spot, _)
                | Sign::Placed(spot)),
                fills,
            ) => match fills {
                true => sign.svg(centre(spot.0), 38),
                false => sign.svg(board.place(spot), size * 58 / 100),
            },
            Piece::Shade(sign @ (Sign::Area(cell) | Sign::Focus(cell) | Sign::Fault(cell))) => {
                sign.svg(centre(cell), CELL / 2)
            }
            Piece::Mark(spot, look) => {
                look.svg(&board.labels.label(spot.1), board.place(spot), size)
            }
            Piece::Filled((cell, digit), look) => {
                look.svg(&board.labels.label(digit), centre(cell), 62)
            }
            Piece::Arrow(Sign::Link { from, to, strong, .. }) => {
                arrow(bow(board.place(from), board.place(to), size), strong)
            }
            Piece::Number(Sign::Link { from, to, number, .. }) => {
                badge(number, crossing(bow(board.place(from), board.place(to), size)))
            }
            Piece::Number(Sign::Turn(spot, number)) => {
                let (x, y) = board.place(spot);
                badge(number, (x + size * 2 / 3, y - size / 2))
            }
            Piece::Shade(_) | Piece::Halo(..) | Piece::Arrow(_) | Piece::Number(_) => String::new(),
        }
    }

    /// What a key says of pieces like this one.
    pub fn meaning(self) -> Option<&'static str> {
        Some(match self {
            Piece::Filled(_, Look::Given) => "given",
            Piece::Filled(..) => "worked out",
            Piece::Mark(_, Look::Struck) => "removed",
            Piece::Shade(sign)
            | Piece::Halo(sign, _)
            | Piece::Arrow(sign)
            | Piece::Number(sign @ Sign::Turn(..)) => sign.meaning(),
            _ => return None,
        })
    }

    /// What a key shows for them.
    pub fn sample(self) -> String {
        const AT: Point = (20, 20);
        let sample = match self {
            Piece::Filled(_, look) | Piece::Mark(_, look) => look.svg("5", AT, 30),
            Piece::Shade(sign) => sign.svg(AT, 18),
            Piece::Halo(sign, _) => sign.svg(AT, 18) + &Look::Open.svg("5", AT, 30),
            Piece::Arrow(Sign::Link { strong, .. }) => arrow([(2, 20), AT, (38, 20)], strong),
            _ => badge(1, AT),
        };
        svg((0, 0), (40, 40), &sample)
    }
}

impl Sign {
    fn meaning(self) -> &'static str {
        match self {
            Sign::Area(_) => "group or clue in question",
            Sign::Focus(_) => "cell in question",
            Sign::Fault(_) => "where it fails",
            Sign::Ground(_) => "the grounds",
            Sign::Extra(_) => "outside the pattern",
            Sign::Turn(..) => "the order of what follows",
            Sign::Supposed(_, true) => "true in the argument",
            Sign::Supposed(_, false) => "false in the argument",
            Sign::Placed(_) => "placed",
            Sign::Link { strong: true, .. } => "so this is true",
            Sign::Link { strong: false, .. } => "so this is false",
        }
    }

    fn svg(self, at: Point, radius: i32) -> String {
        let (class, shape) = match self {
            Sign::Area(_) => ("area", fill(PALE_BLUE).square(at, 2 * radius)),
            Sign::Focus(_) => ("focus", fill(YELLOW).square(at, 2 * radius)),
            Sign::Fault(_) => {
                ("fault", stroke(GONE, radius / 7).on(PALE_RED).square(at, 2 * radius - radius / 7))
            }
            Sign::Ground(_) => ("ground", fill(GOLD).circle(at, radius)),
            Sign::Extra(_) => ("extra", fill(ORANGE).circle(at, radius)),
            Sign::Supposed(_, true) => ("true", fill(PALE_GREEN).circle(at, radius)),
            Sign::Supposed(_, false) => ("false", fill(PALE_VIOLET).circle(at, radius)),
            Sign::Placed(_) => ("placed", stroke(FOUND, 3).circle(at, radius)),
            Sign::Turn(..) | Sign::Link { .. } => return String::new(),
        };
        tagged(class, &shape)
    }
}

impl Look {
    fn svg(self, label: &str, (x, y): Point, size: i32) -> String {
        // Two figures are squeezed into the room of one, which reads better than a smaller size.
        let room = if size > CELL / 2 { CELL * 2 / 3 } else { size * 3 / 4 };
        let squeezed = match label.len() {
            1 => String::new(),
            _ => format!(r#" textLength="{room}" lengthAdjust="spacingAndGlyphs""#),
        };
        let words =
            |tone, weight: &str| text(label, (x, y), size, tone, &[weight, &squeezed].concat());
        match self {
            Look::Given => words(INK, BOLD),
            Look::Found => words(FOUND, if size > CELL / 2 { "" } else { BOLD }),
            Look::Open => words(SOFT, ""),
            // The stroke says it too, for a black and white printer.
            Look::Struck => {
                let reach = size * 2 / 5;
                let slash = stroke(GONE, 2).line(&[(x - reach, y + reach), (x + reach, y - reach)]);
                tagged("struck", &(words(GONE, "") + &slash))
            }
        }
    }
}

/// With a name that a style sheet or a script can find it by.
fn tagged(class: &str, shapes: &str) -> String {
    format!(r#"<g class="{class}">{shapes}</g>"#)
}

/// A curve from one pencil mark to another, which keeps clear of both and of those in line between.
fn bow(from: Point, to: Point, size: i32) -> [Point; 3] {
    let middle = midway(from, to);
    let aside = (middle.0 + to.1 - from.1, middle.1 + from.0 - to.0);
    let bend = towards(middle, aside, size + (to.0 - from.0).abs().max((to.1 - from.1).abs()) / 16);
    [towards(from, bend, size / 2), bend, towards(to, bend, size / 2)]
}

/// A point near the middle of a curve that is on a line of the grid, where a number hides no digit.
fn crossing([start, bend, end]: [Point; 3]) -> Point {
    let at = |percent: i32| {
        let between = |a: Point, b: Point| {
            (a.0 + (b.0 - a.0) * percent / 100, a.1 + (b.1 - a.1) * percent / 100)
        };
        between(between(start, bend), between(bend, end))
    };
    let astray = |along: i32| CELL / 2 - (along.rem_euclid(CELL) - CELL / 2).abs();
    let cost = |&percent: &i32| {
        2 * astray(at(percent).0).min(astray(at(percent).1)) + (percent - 50).abs()
    };
    at((30..=70).min_by_key(cost).unwrap_or(50))
}

fn badge(number: usize, at: Point) -> String {
    let words = text(&number.to_string(), at, 16, PAPER, BOLD);
    tagged("number", &(fill(LINK).circle(at, 11) + &words))
}

fn arrow(curve: [Point; 3], strong: bool) -> String {
    let pen = stroke(LINK, 3);
    let shaft = if strong { pen } else { pen.dashed(7) };
    tagged("link", &(shaft.curve(curve) + &pen.head(curve[1], curve[2], 10)))
}
