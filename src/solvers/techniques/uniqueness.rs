//! Patterns whose solutions come in twos, and which a puzzle with one solution must therefore avoid.
//!
//! These are no prunes: they keep the solution only if it is the only one. So nothing is given until the
//! solver has proved that. A pattern that cannot be the whole truth leaves one of its *extras* true,
//! which is as good as one more need.

use std::cell::LazyCell;
use std::iter::repeat;

use itertools::{Itertools, iproduct};
use pearl_derivation::grid::{Cell, Choices};

use super::subsets::spreads;
use super::{Candidate, Inference, Owner, Position, Reason};
use crate::bits::bits;

/// No more cells of a grave may have extras. With more, the extras seldom agree on anything.
const MOST_WITH_EXTRAS: usize = 4;

/// Cells that all hold two digits, with two or none of them in each group. Four make a rectangle.
pub(super) fn loops(position: &Position, sizes: std::ops::RangeInclusive<usize>) -> Vec<Inference> {
    let marks = &position.marks;
    let pairs = position.open().filter(|&cell| marks[cell].len() == 2);
    let found = pairs.flat_map(|first| grown(position, vec![first], *sizes.end()));
    let patterns = found
        .filter(|cells| sizes.contains(&cells.len()))
        .map(|cells| iproduct!(cells.iter().copied().sorted(), marks[cells[0]]).collect_vec());
    conclusions(position, patterns)
}

/// Every way to close a loop, by giving a second cell to a group that has one. The loop starts at the
/// first of its cells that has no extra.
fn grown(position: &Position, cells: Vec<Cell>, most: usize) -> Vec<Vec<Cell>> {
    let (marks, layout, first) = (&position.marks, position.layout(), cells[0]);
    let count = |among: &[Cell]| cells.iter().filter(|it| among.contains(it)).count();
    let mut groups = cells.iter().flat_map(|&cell| layout.groups_of(cell));
    let Some(lonely) = groups.find(|it| count(it.cells()) == 1) else { return vec![cells] };
    // More than two cells with extras agree on something only if each has the same one.
    let roof = || cells.iter().map(|&cell| marks[cell]).filter(|it| it.len() > 2);
    let may_join =
        |own: Choices| roof().count() < 2 || own.len() == 3 && roof().all(|it| it == own);
    let fits = |&&cell: &&Cell| {
        marks[first].is_subset(marks[cell])
            && if marks[cell].len() == 2 { cell > first } else { may_join(marks[cell]) }
            && !cells.contains(&cell)
            && layout.groups_of(cell).all(|group| count(group.cells()) < 2)
    };
    let next = lonely.cells().iter().filter(|_| cells.len() < most).filter(fits);
    next.flat_map(|&cell| grown(position, [&cells[..], &[cell]].concat(), most)).collect()
}

/// A bivalue universal grave: all the open cells, less each digit that has three places or more in all
/// of its cell's groups.
pub(super) fn graves(position: &Position) -> Vec<Inference> {
    let marks = &position.marks;
    if position.open().filter(|&cell| marks[cell].len() > 2).count() > MOST_WITH_EXTRAS {
        return vec![];
    }
    let is_extra = |&(cell, digit): &Candidate| {
        let places = |cells: &[Cell]| cells.iter().filter(|&&it| marks[it].contains(digit)).count();
        marks[cell].len() > 2 && position.layout().groups_of(cell).all(|it| places(it.cells()) > 2)
    };
    let pattern = position.unplaced().filter(|it| !is_extra(it)).collect();
    conclusions(position, [pattern].into_iter())
}

fn conclusions(
    position: &Position,
    patterns: impl Iterator<Item = Vec<Candidate>>,
) -> Vec<Inference> {
    let (marks, is_unique) =
        (&position.marks, LazyCell::new(|| position.only_solution().is_some()));
    let from = |pattern: Vec<Candidate>| {
        let cells = pattern.iter().map(|&(cell, _)| cell).dedup();
        let held = cells.flat_map(|cell| repeat(cell).zip(marks[cell]));
        let extras = held.filter(|it| !pattern.contains(it)).collect_vec();
        let found = uses(position, &pattern, &extras).into_iter().filter(|it| !it.0.is_empty());
        let can_swap = LazyCell::new(|| marks.can_swap(&pattern));
        let found = found.take_while(|_| *can_swap && *is_unique);
        let found = found.map(|(removed, owners)| {
            let needs = owners.into_iter().map(|owner| marks.need(owner)).collect();
            let (pattern, extras) = (pattern.clone(), extras.clone());
            Inference::removing(removed, Reason::Uniqueness { pattern, extras, needs })
        });
        found.collect_vec()
    };
    patterns.flat_map(from).collect()
}

/// Some removals, and the needs that they take besides.
type Use = (Vec<Candidate>, Vec<Owner>);

/// What follows from one of the extras being true: the players' types 1, 2, 4 and 3.
fn uses(position: &Position, pattern: &[Candidate], extras: &[Candidate]) -> Vec<Use> {
    let (marks, roof) = (&position.marks, extras.iter().map(|it| it.0).dedup().collect_vec());
    let in_roof = || pattern.iter().copied().filter(|it| roof.contains(&it.0));
    let [first, _, ..] = roof[..] else { return vec![(in_roof().collect(), vec![])] };
    let mut found = vec![(marks.against(extras), vec![])];
    let shared = position.layout().groups_of(first);
    let shared = shared.filter(|group| roof.iter().all(|cell| group.cells().contains(cell)));
    for group in shared.filter(|it| it.cells().len() == position.shape().side()) {
        // If a digit must be in one of two cells, the other has to hold the extra.
        for (_, digit) in in_roof().filter(|it| it.0 == first && roof.len() == 2) {
            let owner = Owner::Group(group.clone(), digit);
            if marks.options(&owner).all(|it| in_roof().contains(&it)) {
                found.push((in_roof().filter(|it| it.1 != digit).collect(), vec![owner]));
            }
        }
        let others = group.cells().iter().copied().filter(|it| !roof.contains(it)).collect_vec();
        found.extend(subsets_with(position, extras, &others));
    }
    found
}

/// The extras act as one cell, which makes a naked subset with some others of its group.
fn subsets_with(position: &Position, extras: &[Candidate], others: &[Cell]) -> Vec<Use> {
    let marks = &position.marks;
    let table = others.iter().map(|&cell| marks[cell].bits()).collect_vec();
    let own: Choices = extras.iter().map(|&(_, digit)| digit).collect();
    let found = spreads(&table, 5, 6, own.bits());
    let locked = found.filter(|(cells, digits)| digits.count_ones() == cells.count_ones() + 1);
    let used = |(cells, digits): (u32, u32)| {
        let owners = bits(cells).map(|at| Owner::Cell(others[at])).collect_vec();
        let all = owners.iter().flat_map(|it| marks.options(it)).chain(extras.iter().copied());
        let all = all.collect_vec();
        let of_digit = |digit| all.iter().copied().filter(|it| it.1 == digit).collect_vec();
        let removed = Choices::from_bits(digits).into_iter().map(|it| marks.against(&of_digit(it)));
        (removed.concat(), owners)
    };
    locked.map(used).collect()
}
