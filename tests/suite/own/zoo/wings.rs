//! Wings: one of a few cells must hold z, so a cell that sees them all cannot.

use itertools::Itertools;
use sudoku_pearl::Choices;

use super::board::{Board, Removal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    /// Removes z from cells that see only the first pincer.
    SeesOnePincer,
    /// Does not check that the second pincer sees the pivot, or its end of the link.
    LoosePincer,
    /// Accepts xz and xz for xz and yz.
    EqualPincers,
    /// Forgets that the pivot of an xyz-wing may be z itself.
    ForgetsPivot,
    /// Links by a digit that has a third place in the group.
    WeakLink,
}

/// A pivot xy sees the pincers xz and yz.
pub fn xy(board: &Board, slip: Option<Slip>) -> Vec<Removal> {
    let mut found = vec![];
    for [pivot, a, b] in pivots_and_pincers(board, 2, slip) {
        let [xy, xz, yz] = [pivot, a, b].map(|cell| board.cells[cell]);
        let z = xz - xy;
        if z.len() == 1 && yz - xy == z && (xz != yz || slip == Some(Slip::EqualPincers)) {
            found.extend(match slip {
                Some(Slip::SeesOnePincer) => without(b, board.seen_by(&[a], z)),
                _ => board.seen_by(&[a, b], z),
            });
        }
    }
    found
}

/// A pivot xyz sees the pincers xz and yz.
pub fn xyz(board: &Board, slip: Option<Slip>) -> Vec<Removal> {
    let mut found = vec![];
    for [pivot, a, b] in pivots_and_pincers(board, 3, slip) {
        let [xyz, xz, yz] = [pivot, a, b].map(|cell| board.cells[cell]);
        if xz | yz == xyz {
            found.extend(match slip {
                Some(Slip::SeesOnePincer) => without(b, board.seen_by(&[pivot, a], xz & yz)),
                Some(Slip::ForgetsPivot) => without(pivot, board.seen_by(&[a, b], xz & yz)),
                _ => board.seen_by(&[pivot, a, b], xz & yz),
            });
        }
    }
    found
}

/// Two pincers xz each see one of the only two places that x has in some group.
pub fn w(board: &Board, slip: Option<Slip>) -> Vec<Removal> {
    let (pairs, mut found) = (board.with(2), vec![]);
    let most = if slip == Some(Slip::WeakLink) { 3 } else { 2 };
    for (group, x) in board.groups().iter().cartesian_product(board.shape.digits()) {
        let ends = board.holders(group, x).collect_vec();
        if !(2..=most).contains(&ends.len()) {
            continue;
        }
        for a in board.holders(&pairs, x).filter(|&a| board.sees(a, ends[0])) {
            let twins = pairs.iter().filter(|&&b| b != a && board.cells[b] == board.cells[a]);
            for &b in twins.filter(|&&b| board.sees(b, ends[1]) || slip == Some(Slip::LoosePincer))
            {
                found.extend(board.seen_by(&[a, b], board.cells[a] - Choices::only(x)));
            }
        }
    }
    found
}

/// Each cell with `width` choices, and each two peers of it that have two and share a digit with it.
fn pivots_and_pincers(board: &Board, width: usize, slip: Option<Slip>) -> Vec<[usize; 3]> {
    let (pairs, mut found) = (board.with(2), vec![]);
    for pivot in board.with(width) {
        let shares = |&cell: &usize| !(board.cells[cell] & board.cells[pivot]).is_empty();
        let sharing = pairs.iter().copied().filter(shares).collect_vec();
        let peers = sharing.iter().copied().filter(|&it| board.sees(pivot, it)).collect_vec();
        let seconds = if slip == Some(Slip::LoosePincer) { &sharing } else { &peers };
        let both = peers.iter().cartesian_product(seconds).filter(|(a, b)| a != b);
        found.extend(both.map(|(&a, &b)| [pivot, a, b]));
    }
    found
}

fn without(spared: usize, removals: Vec<Removal>) -> Vec<Removal> {
    removals.into_iter().filter(|&(cell, _)| cell != spared).collect()
}
