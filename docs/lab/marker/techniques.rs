//! The exercises that prune. Doing nothing is sound and so is solving the puzzle, so an answer is
//! also held between two bounds: it removes all that its technique does, and nothing more.
//!
//! The bounds compare fixed points. While there is a solution, these techniques reach the same one
//! in whatever order they act, so one pass or many, with or without `prune`, all come out alike.

use itertools::{Itertools, iproduct};
use pearl_check::prune::check_prune;
use pearl_check::runner::Law;
use pearl_check::verdict::{equal, told_if};
use pearl_derivation as pearl;
use pearl_derivation::cases::Midgame;
use pearl_derivation::cases::oracle::is_solvable;
use pearl_derivation::{Choices, Matrix, Row, View, boxs, cols, prune, rows, stable};

use super::basics::shapes;
use super::splitting::puzzles;
use super::{Check, Marks, Verdict, verdict};

const VIEWS: [View<Choices>; 3] = [rows, cols, boxs];

/// A technique, as what it leaves of one cell, given the other cells of a group.
type Rule = fn(Choices, &[Choices]) -> Choices;

fn hidden_single(cell: Choices, others: &[Choices]) -> Choices {
    let only_here = others.iter().fold(cell, |left, &other| left - other);
    if only_here.is_empty() { cell } else { only_here }
}

fn naked_pair(cell: Choices, others: &[Choices]) -> Choices {
    let pairs = others.iter().filter(|it| it.len() == 2).duplicates();
    pairs.fold(cell, |left, &pair| left - pair)
}

fn in_every_group(rule: Rule, m: &Marks) -> Marks {
    let in_group = |group: &Row<Choices>| {
        let cells = group.iter().copied().collect_vec();
        (0..cells.len()).map(|i| rule(cells[i], &[&cells[..i], &cells[i + 1..]].concat())).collect()
    };
    VIEWS.iter().fold(m.clone(), |m, view| view(&view(&m).map_rows(in_group)))
}

pub(super) fn hidden_singles(yours: fn(&Marks) -> Marks) -> Vec<Check> {
    technique("hidden singles", yours, hidden_single)
}

pub(super) fn naked_pairs(yours: fn(&Marks) -> Marks) -> Vec<Check> {
    technique("naked pairs", yours, naked_pair)
}

fn technique(name: &str, yours: fn(&Marks) -> Marks, rule: Rule) -> Vec<Check> {
    let is_exact = move |m: &Marks| {
        // Where there is no solution, the order of the deductions decides what is left.
        if !is_solvable(m) {
            return told_if(false);
        }
        let yours = stable(|m| prune(&yours(m)), m.clone());
        let wanted = stable(|m| prune(&in_every_group(rule, m)), m.clone());
        let (yours, wanted) = (("stable (prune . yours) m", &yours), ("wanted", &wanted));
        within(yours, wanted, TOO_WEAK)?;
        within(wanted, yours, TOO_STRONG)?;
        told_if(*wanted.1 != stable(prune, m.clone()))
    };
    let on_each = move |matrices: Vec<Marks>| {
        let drawn = |m: &Marks, why| format!("m:\n{}\n{why}", m.to_string().trim_end());
        matrices.iter().try_for_each(|m| is_exact(m).map(drop).map_err(|why| drawn(m, why)))
    };
    // Shrinking a larger grid, with two fixed points at each step, would outlast the time limit.
    let in_midgames = Law::new(name, "does so in random positions", move |Midgame(m): &_| {
        if m.shape().side() <= 9 { is_exact(m) } else { told_if(false) }
    });
    let claim = format!("with prune, removes all that {name} do and nothing more, in any group");
    vec![
        sound(yours),
        Check::new(&claim, move |_| on_each(planted().collect())),
        Check::law(in_midgames),
        Check::new("does so in real puzzles, without solving them some other way", move |config| {
            on_each(puzzles(config.seed()).into_iter().map(|m| stable(prune, m)).collect())
        }),
    ]
}

/// Blank grids with one naked or hidden single, pair or triple in one group. In a real position the
/// techniques overlap, so that a forgotten box, or a rule too many, seldom shows at the fixed point.
fn planted() -> impl Iterator<Item = Marks> {
    shapes(&[(2, 2), (3, 2), (3, 3), (5, 2)]).flat_map(|shape| {
        let (side, all) = (shape.side(), shape.digits());
        let patterns = iproduct!(VIEWS, 0..side, 1..=3, [true, false]);
        patterns.map(move |(view, group, size, is_naked)| {
            let digits: Choices = all.into_iter().skip(group % (side - 2)).take(size).collect();
            // The first and last cells of a box share no line.
            let is_member = |place| place + 1 < size || place + 1 == side;
            view(&Matrix::from_fn(shape, |cell| match (is_naked, is_member(cell.col)) {
                (true, true) if cell.row == group => digits,
                (false, false) if cell.row == group => all - digits,
                _ => all,
            }))
        })
    })
}

/// One call must do a whole pass. It may go on to use the cells that the pass has fixed.
pub(super) fn prune_row(yours: fn(&Row<Choices>) -> Row<Choices>) -> Vec<Check> {
    let claim = "removes the fixed digits from the open cells, and nothing more";
    let exact = Law::new("prune-row", claim, move |Midgame(m): &_| {
        if !is_solvable(m) {
            return told_if(false);
        }
        let pass = |m: &Marks| m.map_rows(pearl::prune_row);
        let yours = ("map yours m", &m.map_rows(yours));
        within(yours, ("map pruneRow m", &pass(m)), TOO_WEAK)?;
        within(("stable (map pruneRow) m", &stable(pass, m.clone())), yours, TOO_STRONG)?;
        told_if(pass(m) != *m)
    });
    vec![sound(move |m| m.map_rows(yours)), Check::law(exact)]
}

/// An answer need not make progress alone, so the third part of `check_prune` is not asked.
fn sound(yours: impl Fn(&Marks) -> Marks + 'static) -> Check {
    Check::new("only deletes, and keeps every solution", move |config| {
        let report = check_prune(&yours, config);
        verdict(report.only_deletes).and(verdict(report.keeps_solutions))
    })
}

const TOO_WEAK: &str = "Too weak: yours leaves a choice that the technique removes.";
const TOO_STRONG: &str = "Too strong: yours removes a choice that the technique cannot.";

/// Whether each cell of `inner` is a subset of the same cell of `outer`.
fn within(inner: (&str, &Marks), outer: (&str, &Marks), fault: &str) -> Verdict {
    if inner.1.cells().zip(outer.1.cells()).all(|(inner, &outer)| inner.is_subset(outer)) {
        return Ok(());
    }
    let drawn = equal((inner.0, inner.1.clone()), (outer.0, outer.1.clone()));
    drawn.map_err(|sides| format!("{}\n{fault}", sides.trim_end()))
}
