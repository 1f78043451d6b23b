//! The short chains that have names of their own. Each is a test on a chain of the right length.

use pearl_derivation::grid::Cell;

use super::basics::is_a_box;
use super::chains::Chain;
use super::links::{Links, StrongLink};
use super::reason::Owner;
use crate::rules::GroupName::{self, Column, Row};

/// The group in which a link joins the places of a digit, if it is such a link.
fn group<'a>(links: &'a Links, link: &StrongLink) -> Option<&'a GroupName> {
    if let Owner::Group(group, _) = links.owner(link) { Some(group.name()) } else { None }
}

/// Whether each weak link keeps to one digit, and no cell is in two strong links.
fn is_simple(links: &Links, chain: &Chain) -> bool {
    if chain.windows(2).any(|two| links.digit(two[0].to) != links.digit(two[1].from)) {
        return false;
    }
    let mut earlier = vec![];
    for link in chain {
        let mut cells = links.cells(&[link.from, link.to]);
        if cells.iter().any(|cell| earlier.contains(cell)) {
            return false;
        }
        earlier.append(&mut cells);
    }
    true
}

fn share_a_row(cells: &[Cell]) -> bool {
    cells.iter().all(|cell| cell.row == cells[0].row)
}

fn share_a_column(cells: &[Cell]) -> bool {
    cells.iter().all(|cell| cell.col == cells[0].col)
}

pub(super) fn is_skyscraper(links: &Links, chain: &Chain) -> bool {
    let base = || links.cells(&[chain[0].to, chain[1].from]);
    match (group(links, &chain[0]), group(links, &chain[1])) {
        (Some(Row(_)), Some(Row(_))) => share_a_column(&base()) && is_simple(links, chain),
        (Some(Column(_)), Some(Column(_))) => share_a_row(&base()) && is_simple(links, chain),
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
    let is_cross = |link: &StrongLink| {
        let (from, to) = (links.cells(&[link.from]), links.cells(&[link.to]));
        let both = links.cells(&[link.from, link.to]);
        matches!(links.owner(link), Owner::Group(group, _) if is_a_box(group))
            && (share_a_row(&from) && share_a_column(&to)
                || share_a_column(&from) && share_a_row(&to))
            && !share_a_row(&both)
            && !share_a_column(&both)
    };
    let is_pair = |link: &StrongLink| {
        matches!(group(links, link), Some(Row(_) | Column(_)))
            && links.nodes[link.from].len() + links.nodes[link.to].len() == 2
    };
    let (a, b) = (&chain[0], &chain[1]);
    (is_pair(a) && is_cross(b) || is_pair(b) && is_cross(a)) && is_simple(links, chain)
}

/// Whether a link is the two candidates of a cell.
pub(super) fn is_a_cell(links: &Links, link: &StrongLink) -> bool {
    links.set_needs[link.set].len() == 1 && group(links, link).is_none()
}

pub(super) fn is_xy_wing(links: &Links, chain: &Chain) -> bool {
    is_simple(links, chain)
}

/// A cell, the two places of a digit, and another cell.
pub(super) fn is_w_wing(links: &Links, chain: &Chain) -> bool {
    let is_in_a_group = |index: usize| group(links, &chain[index]).is_some();
    !is_in_a_group(0) && is_in_a_group(1) && !is_in_a_group(2) && is_simple(links, chain)
}
