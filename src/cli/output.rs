//! Saying when a layout leaves out part of a puzzle.

use itertools::Itertools;
use pearl_derivation::grid::Shape;
use pearl_formats::{Layout, Puzzle};

use super::console::Reply;

/// Warns if `grid`, written in `layout`, would be read back under other rules.
///
/// Boxes that were `asked` for with `--box` are no loss: the same flag brings them back.
pub(super) fn warn_of_loss(reply: &mut Reply, grid: &Puzzle, layout: Layout, asked: Option<Shape>) {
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
    Shape::for_side(grid.shape().side()).is_ok_and(|usual| match grid.regions() {
        None => grid.shape() == usual,
        Some(regions) => {
            let pairs = usual.cells().map(|cell| (usual.box_of(cell), regions.region_of(cell)));
            pairs.unique().count() == usual.side()
        }
    })
}
