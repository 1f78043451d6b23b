//! Writing a grid in the layout that was asked for, and saying what that layout leaves out.

use clap::Args;
use pearl_derivation::grid::{Cell, Shape};
use pearl_formats::{Layout, Puzzle};

use super::console::{Reply, highlight, on_terminal};

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Output")]
pub(super) struct FormatOptions {
    /// How to write grids [default: grid on a terminal, line otherwise]
    #[arg(long = "format", id = "format", value_name = "FORMAT")]
    pub chosen: Option<Layout>,
    /// Write one JSON object a line
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
}

impl FormatOptions {
    pub fn layout(&self) -> Layout {
        let usual = if on_terminal() { Layout::Grid } else { Layout::Line };
        self.chosen.unwrap_or(usual)
    }

    /// An answer repeats its puzzle's clues only in a layout that was chosen, and is meant to be whole.
    pub fn as_answer(&self, grid: Puzzle) -> Puzzle {
        match self.chosen {
            Some(Layout::Grid | Layout::Preserve | Layout::Iss | Layout::Svg) => grid,
            _ => grid.without_clues(),
        }
    }
}

/// A grid of several lines is followed by an empty one. Cells that differ from `before` are coloured.
pub(super) fn write_grid(
    reply: &mut Reply,
    before: &Puzzle,
    grid: &Puzzle,
    layout: Layout,
    remark: Option<&str>,
) {
    let paint = |cell: Cell, text: &str| {
        let index = grid.shape.index(cell);
        let choices = grid.cells[index];
        let is_new = choices != before.cells[index] && choices != grid.shape.digits();
        if is_new { highlight(text) } else { text.into() }
    };
    let text = match layout {
        Layout::Grid => grid.drawn(&paint),
        Layout::Svg => return reply.drawings.push(grid.pictured(before)),
        Layout::Preserve if grid.table_row.is_some() => return reply.push(&grid.write(layout)),
        _ => grid.write(layout),
    };
    let text = text.strip_suffix('\n').unwrap_or(&text);
    match (text.contains('\n'), remark) {
        (false, None) => reply.line(text),
        (false, Some(remark)) => reply.line(format_args!("{text}\t{remark}")),
        (true, None) => reply.line(format_args!("{text}\n")),
        (true, Some(remark)) => reply.line(format_args!("{text}\n{remark}\n")),
    }
}

/// Warns if `grid`, written in `layout`, would be read back under other rules.
///
/// The boxes of `--box`, which is `asked`, are no loss: the same flag brings them back.
pub(super) fn warn_of_lost_regions(
    reply: &mut Reply,
    grid: &Puzzle,
    layout: Layout,
    asked: Option<Shape>,
) {
    let was_asked = grid.regions().is_none() && asked == Some(grid.shape());
    if matches!(layout, Layout::Line | Layout::Compact)
        && !was_asked
        && !grid.states_rules
        && !has_usual_boxes(grid)
    {
        reply.say_once(
            "pearl: this output leaves out irregular regions and unusual boxes; \
             --format grid keeps them",
        );
    }
}

/// Whether its regions, drawn or not, are the boxes that a reader assumes for its side.
pub(super) fn has_usual_boxes(grid: &Puzzle) -> bool {
    let Ok(usual) = Shape::for_side(grid.shape().side()) else { return false };
    let Some(regions) = grid.regions() else { return grid.shape() == usual };
    // A region has as many cells as a box, so it is enough that no box is split between regions.
    let mut region_of_box = vec![None; usual.side()];
    usual.cells().all(|cell| {
        let region = regions.region_of(cell);
        *region_of_box[usual.box_of(cell)].get_or_insert(region) == region
    })
}
