//! A value of the language of equations, as a card for the page.

use itertools::Itertools;
use pearl_calc::draw::Figure;
use pearl_derivation::grid::{Marks, log10_space};
use pearl_formats::svg::{Board, Scene, Sign};
use pearl_report::numbers::{amount, counted};
use serde_json::{Value, json};

/// What a matrix is shown against.
#[derive(Clone, Copy)]
pub(super) enum Beside<'a> {
    Nothing,
    /// The puzzle, and the last matrix. If it has only lost choices since, those are struck out.
    Earlier {
        puzzle: &'a Marks,
        before: &'a Marks,
    },
    /// What it should equal. The cells that differ are marked.
    Rival(&'a Marks),
}

/// The one matrix of a figure that is no list.
pub(super) fn lone(figure: &Option<Figure>) -> Option<&Marks> {
    figure.as_ref().filter(|it| it.length.is_none())?.matrices.first()
}

/// With drawings if it is made of matrices, and otherwise as text.
pub(super) fn card(name: &str, text: &str, figure: &Option<Figure>, beside: Beside) -> Value {
    let Some(Figure { matrices, length, are_grids }) =
        figure.as_ref().filter(|it| !it.matrices.is_empty())
    else {
        return json!({"name": name, "text": text});
    };
    let draw = |marks: &Marks| {
        let still = if *are_grids { Scene::printed(marks) } else { Scene::still(marks) };
        let scene = match beside {
            Beside::Earlier { before, .. }
                if length.is_none() && !are_grids && lost(before, marks).is_some() =>
            {
                Scene::change(before, marks)
            }
            Beside::Rival(other) if length.is_none() && other.shape() == marks.shape() => {
                let differing = marks.shape().cells().filter(|&cell| marks[cell] != other[cell]);
                still.with(differing.map(Sign::Fault))
            }
            _ => still,
        };
        // In another view, the puzzle's givens are no longer where they were.
        let givens = match beside {
            Beside::Earlier { puzzle, .. } if lost(puzzle, marks).is_some() => puzzle,
            _ => marks,
        };
        Board::plain(givens).numbered().svg(&scene)
    };
    let note = match (length, beside) {
        (Some(length), _) if *length > matrices.len() => {
            format!("the first {} of {length}", matrices.len())
        }
        (Some(length), _) => format!("a list of {length}"),
        (None, _) if *are_grids => String::new(),
        (None, Beside::Earlier { before, .. }) => {
            let removed = lost(before, &matrices[0]).filter(|&count| count > 0);
            let removed = removed.map(|count| format!("removes {}\n", counted(count, "choice")));
            format!(
                "{}search space {}",
                removed.unwrap_or_default(),
                amount(log10_space(&matrices[0]))
            )
        }
        (None, _) => String::new(),
    };
    let (drawings, side) = (matrices.iter().map(draw).collect_vec(), matrices[0].shape().side());
    json!({"name": name, "note": note, "side": side, "drawings": drawings})
}

/// How many choices have gone, if none has come.
fn lost(before: &Marks, after: &Marks) -> Option<usize> {
    let pairs = before.cells().zip(after.cells());
    let lost = pairs.map(|(&old, &new)| new.is_subset(old).then(|| (old - new).len()));
    lost.sum::<Option<usize>>().filter(|_| before.shape() == after.shape())
}
