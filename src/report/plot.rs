//! The plot of a sweep.

use itertools::Itertools;
use pearl_formats::svg::ink::{
    FAINT, FROM_LEFT, FROM_RIGHT, INK, PAPER, SERIES, Tone, fill, stroke, svg, text,
};

use super::comparison::Comparison;
use super::measure::{Measurement, Quantity};

/// The corners of the frame. The title goes above it, and the legend below.
const LEFT: i32 = 190;
const RIGHT: i32 = 1680;
const TOP: i32 = 90;
const BOTTOM: i32 = 860;

const FONT_SIZE: i32 = 40;

/// The upright axis, in powers of ten.
struct Axis {
    title: &'static str,
    bottom: f64,
    top: f64,
    unit: &'static str,
}

fn axis(quantity: Quantity) -> Axis {
    match quantity {
        Quantity::Time => {
            Axis { title: "Time to find every solution", bottom: -7.0, top: 4.0, unit: " s" }
        }
        // The bottom is below one visit, so that the frame does not hide a rung that never guesses.
        Quantity::Visits => {
            Axis { title: "Grids or nodes visited", bottom: -0.3, top: 8.0, unit: "" }
        }
    }
}

/// `10⁻³`, for an exponent of one digit.
fn power_of_ten(exponent: i32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    format!("10{}{}", if exponent < 0 { "⁻" } else { "" }, RAISED[exponent.unsigned_abs() as usize])
}

impl Axis {
    fn height(&self, log10: f64) -> i32 {
        BOTTOM - ((log10 - self.bottom) / (self.top - self.bottom) * f64::from(BOTTOM - TOP)) as i32
    }
}

/// The quantity against blanks, as SVG. Each row holds the same rungs in the same order.
pub(super) fn plot(
    rows: &[(usize, Comparison)],
    quantity: Quantity,
    puzzle: Option<&str>,
) -> String {
    let (most, rungs) = rows.last().map_or((1, &[][..]), |(blanks, row)| (*blanks, row.rows()));
    let (axis, most) = (axis(quantity), most.max(1));
    let across = |blanks: f64| LEFT + (blanks / most as f64 * f64::from(RIGHT - LEFT)) as i32;
    let place = |&(blanks, log10): &Reading| (across(blanks), axis.height(log10));
    let series = |(index, &tone): (usize, &Tone)| {
        let runs = rows.iter().map(|(blanks, row)| (*blanks, &row.rows()[index]));
        let (measured, estimated) = curve(runs, quantity);
        let [measured, estimated] =
            [measured, estimated].map(|readings| readings.iter().map(place).collect_vec());
        // Rungs often visit exactly as much as one another, so each dot is smaller than those under it.
        let radius = match quantity {
            Quantity::Time => 6,
            Quantity::Visits => 2 + 2 * (rungs.len() - index).min(10) as i32,
        };
        let dots = measured.iter().map(|&at| fill(tone).circle(at, radius)).join("");
        stroke(tone, 4).line(&measured) + &stroke(tone, 4).dashed(12).line(&estimated) + &dots
    };
    let curves = SERIES.iter().cycle().take(rungs.len()).enumerate().map(series).join("");
    let (legend, lowest) = legend(rungs);
    let size = (RIGHT + 40, lowest + 40);
    // The end of a long path says most.
    let short = |name: &str| String::from_iter(name.chars().tail(40));
    let title = puzzle.map_or(axis.title.into(), |name| format!("{}: {}", axis.title, short(name)));
    let title = text(&title, ((LEFT + RIGHT) / 2, TOP / 2), 44, INK, "");
    let body =
        [fill(PAPER).rectangle((0, 0), size), title, frame(&axis, most, &across), curves, legend];
    svg((0, 0), size, &body.concat()) + "\n"
}

fn frame(axis: &Axis, most: usize, across: &dyn Fn(f64) -> i32) -> String {
    let level = |power: i32| {
        let (y, label) = (axis.height(power.into()), power_of_ten(power) + axis.unit);
        stroke(FAINT, 1).line(&[(LEFT, y), (RIGHT, y)])
            + &text(&label, (LEFT - 16, y), FONT_SIZE, INK, FROM_RIGHT)
    };
    let upright = |blanks: usize| {
        let x = across(blanks as f64);
        stroke(FAINT, 1).line(&[(x, TOP), (x, BOTTOM)])
            + &text(&blanks.to_string(), (x, BOTTOM + 34), FONT_SIZE, INK, "")
    };
    let stride = [1, 2, 5, 10, 20, 50].into_iter().find(|stride| most / stride < 12).unwrap_or(100);
    let middle = (LEFT + RIGHT) / 2;
    [
        (axis.bottom.ceil() as i32..=axis.top as i32).map(level).join(""),
        (0..=most).step_by(stride).map(upright).join(""),
        stroke(INK, 2).line(&[(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)]),
        text("blank cells (dashed: estimated)", (middle, BOTTOM + 88), FONT_SIZE, INK, ""),
    ]
    .concat()
}

/// The names in as many lines as they need, and the height of the last line.
fn legend(rungs: &[Measurement]) -> (String, i32) {
    let (mut drawn, (mut x, mut y)) = (String::new(), (LEFT, BOTTOM + 152));
    for (rung, &tone) in rungs.iter().zip(SERIES.iter().cycle()) {
        // A sample of the line, and letters that are about 0.55 of the font size wide.
        let width = 90 + FONT_SIZE * 11 / 20 * rung.name().chars().take(1000).count() as i32;
        if x > LEFT && x + width > RIGHT {
            (x, y) = (LEFT, y + 54);
        }
        drawn += &stroke(tone, 8).line(&[(x, y), (x + 44, y)]);
        drawn += &text(rung.name(), (x + 58, y), FONT_SIZE, INK, FROM_LEFT);
        x += width;
    }
    (drawn, y)
}

/// Blanks, and the logarithm of the quantity.
type Reading = (f64, f64);

/// The measured points, and the estimates that go on from the last of them to the top of the plot.
fn curve<'a>(
    runs: impl Iterator<Item = (usize, &'a Measurement)>,
    quantity: Quantity,
) -> (Vec<Reading>, Vec<Reading>) {
    let Axis { bottom, top, .. } = axis(quantity);
    let (mut measured, mut estimated) = (Vec::new(), Vec::new());
    for (blanks, run) in runs {
        let x = blanks as f64;
        match (run.solutions(), run.log10_estimate(quantity)) {
            (Some(_), _) => measured.push((x, run.log10_spent(quantity).clamp(bottom, top))),
            (None, Some(y)) => {
                if estimated.is_empty() {
                    estimated.extend(measured.last());
                }
                match estimated.last() {
                    Some(&(x0, y0)) if y > top => {
                        estimated.push((x0 + (x - x0) * (top - y0) / (y - y0), top));
                        break;
                    }
                    _ => estimated.push((x, y.min(top))),
                }
            }
            (None, None) => {}
        }
    }
    (measured, estimated)
}
