//! The short chains that have names of their own. Each is a test on a chain of the right length.

use itertools::Itertools;
use pearl_derivation::grid::Cell;

use super::Owner;
use super::basics::is_a_box;
use super::chains::Chain;
use super::links::{Links, Strong};
use crate::rules::GroupName::{self, Column, Row};

fn group<'a>(links: &'a Links, link: &Strong) -> Option<&'a GroupName> {
    if let Owner::Group(group, _) = links.owner(link) { Some(group.name()) } else { None }
}

/// Whether it goes from link to link on one digit, and uses no cell in two links.
fn is_simple(links: &Links, chain: &Chain) -> bool {
    let cells = |link: &Strong| links.cells(link.from).chain(links.cells(link.to));
    let are_apart = |[a, b]: [&Strong; 2]| cells(a).all(|cell| !cells(b).contains(&cell));
    chain.iter().tuple_windows().all(|(a, b)| links.digit(a.to) == links.digit(b.from))
        && chain.iter().array_combinations().all(are_apart)
}

fn is_along(cells: impl Iterator<Item = Cell>, line: &GroupName) -> bool {
    cells.map(|cell| if let Row(_) = line { cell.row } else { cell.col }).all_equal()
}

pub(super) fn is_skyscraper(links: &Links, chain: &Chain) -> bool {
    let joint = links.cells(chain[0].to).chain(links.cells(chain[1].from));
    match (group(links, &chain[0]), group(links, &chain[1])) {
        (Some(Row(_)), Some(Row(_))) => is_along(joint, &Column(0)) && is_simple(links, chain),
        (Some(Column(_)), Some(Column(_))) => is_along(joint, &Row(0)) && is_simple(links, chain),
        _ => false,
    }
}

pub(super) fn is_kite(links: &Links, chain: &Chain) -> bool {
    let lines = (group(links, &chain[0]), group(links, &chain[1]));
    matches!(lines, (Some(Row(_)), Some(Column(_))) | (Some(Column(_)), Some(Row(_))))
        && is_simple(links, chain)
}

/// In a box the digit keeps to a row and a column, and a line has two places for it.
pub(super) fn is_empty_rectangle(links: &Links, chain: &Chain) -> bool {
    let is_cross = |link: &Strong| {
        let lies = |row, column| {
            is_along(links.cells(row), &Row(0)) && is_along(links.cells(column), &Column(0))
        };
        let all = || links.cells(link.from).chain(links.cells(link.to));
        matches!(links.owner(link), Owner::Group(group, _) if is_a_box(group))
            && (lies(link.from, link.to) || lies(link.to, link.from))
            && !is_along(all(), &Row(0))
            && !is_along(all(), &Column(0))
    };
    let is_pair = |link: &Strong| {
        matches!(group(links, link), Some(Row(_) | Column(_)))
            && links.nodes[link.from].len() + links.nodes[link.to].len() == 2
    };
    let (a, b) = (&chain[0], &chain[1]);
    (is_cross(a) && is_pair(b) || is_pair(a) && is_cross(b)) && is_simple(links, chain)
}

/// Whether a link is the two candidates of a cell.
pub(super) fn is_a_cell(links: &Links, link: &Strong) -> bool {
    links.bonds[link.bond].len() == 1 && group(links, link).is_none()
}

pub(super) fn is_xy_wing(links: &Links, chain: &Chain) -> bool {
    is_simple(links, chain)
}

pub(super) fn is_w_wing(links: &Links, chain: &Chain) -> bool {
    chain.iter().map(|link| group(links, link).is_some()).eq([false, true, false])
        && is_simple(links, chain)
}
