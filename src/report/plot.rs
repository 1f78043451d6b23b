//! The plot of a sweep.

use std::error::Error;

use plotters::prelude::*;

use super::comparison::Comparison;
use super::measure::{Measurement, Quantity};
use super::numbers::duration;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, and three for further rungs.
const COLOURS: [RGBColor; 10] = [
    RGBColor(213, 94, 0),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(0, 114, 178),
    RGBColor(204, 121, 167),
    RGBColor(0, 0, 0),
    RGBColor(86, 180, 233),
    RGBColor(136, 34, 85),
    RGBColor(153, 153, 51),
    RGBColor(136, 136, 136),
];

/// The upright axis, in powers of ten.
struct Axis {
    title: &'static str,
    bottom: f64,
    top: f64,
    label: fn(f64) -> String,
}

fn axis(quantity: Quantity) -> Axis {
    match quantity {
        Quantity::Time => {
            Axis { title: "Time to find every solution", bottom: -7.0, top: 4.0, label: duration }
        }
        // The bottom is below one visit, so that the frame does not hide a rung that never guesses.
        Quantity::Visits => {
            Axis { title: "Grids or nodes visited", bottom: -0.3, top: 8.0, label: power }
        }
    }
}

fn power(log10: f64) -> String {
    format!("10^{log10:.0}")
}

/// The quantity against blanks, as SVG. Each row holds the same rungs in the same order.
pub(super) fn plot(rows: &[(usize, Comparison)], quantity: Quantity) -> String {
    let mut svg = String::new();
    draw(SVGBackend::with_string(&mut svg, (860, 520)).into_drawing_area(), rows, quantity)
        .expect("drawing into a string has no file or font to fail on");
    svg
}

fn draw(
    area: DrawingArea<SVGBackend, plotters::coord::Shift>,
    rows: &[(usize, Comparison)],
    quantity: Quantity,
) -> Result<(), Box<dyn Error>> {
    let (most, rungs) = rows.last().map_or((1, &[][..]), |(blanks, row)| (*blanks, row.rows()));
    let axis = axis(quantity);
    // The legend stands to the right of the curves, and is as wide as its longest name.
    let longest = rungs.iter().map(|rung| rung.name().chars().count()).max().unwrap_or(0);
    let right = most.max(1) as f64 / (0.91 - 0.015 * longest.clamp(6, 30) as f64);
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(format!("{} (dashed: estimated)", axis.title), ("sans-serif", 24))
        .margin(16)
        .x_label_area_size(48)
        .y_label_area_size(80)
        .build_cartesian_2d(0.0..right, axis.bottom..axis.top)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .x_desc("blank cells")
        .x_label_formatter(&|&x| if x.fract() == 0.0 { format!("{x}") } else { String::new() })
        .y_labels(12)
        .y_label_formatter(&|&log10| (axis.label)(log10 + 1e-9))
        .label_style(("sans-serif", 16))
        .draw()?;
    for (index, (rung, colour)) in rungs.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let runs = rows.iter().map(|(blanks, row)| (*blanks, &row.rows()[index]));
        let (measured, estimated) = curve(runs, quantity);
        let pen = colour.stroke_width(2);
        // Rungs often visit exactly as much as one another, so each dot is smaller than those under it.
        let dot = match quantity {
            Quantity::Time => 3,
            Quantity::Visits => 1 + (rungs.len() - index).min(10) as u32,
        };
        chart
            .draw_series(LineSeries::new(measured, pen.filled()).point_size(dot))?
            .label(rung.name())
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], pen));
        chart.draw_series(DashedLineSeries::new(estimated, 6, 5, pen))?;
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .label_font(("sans-serif", 18))
        .background_style(WHITE)
        .border_style(BLACK)
        .draw()?;
    Ok(area.present()?)
}

type Point = (f64, f64);

/// The measured points, and the estimates that go on from the last of them to the top of the plot.
fn curve<'a>(
    runs: impl Iterator<Item = (usize, &'a Measurement)>,
    quantity: Quantity,
) -> (Vec<Point>, Vec<Point>) {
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
