//! The short chains that have names of their own, and the XYZ-wing.

use itertools::{Itertools, iproduct};

use super::deduction::Finding;
use super::links::{Links, Strong};
use super::{Deduction, Technique};
use crate::engine::Need;
use crate::grid::Cell;
use crate::rules::GroupName::{self, Column, Row};

/// Whether a strong link is between the two candidates of a cell, or the two places of a digit.
#[derive(Clone, Copy, PartialEq)]
enum By {
    Cell,
    Place,
}

fn by(link: &Strong) -> By {
    if matches!(link.need, Need::Cell(_)) { By::Cell } else { By::Place }
}

/// Every chain of such links that starts and ends on one digit, goes from link to link on one digit,
/// uses no cell twice, and removes something. Of a chain and its reverse, only one.
fn shaped(links: &Links, shape: &[By]) -> Vec<Vec<Strong>> {
    let node = |node: usize| links.nodes[node];
    let extended = |chain: Vec<Strong>, kind: By| {
        let last = chain[chain.len() - 1].to;
        let onward = links.against([last]).filter(|&next| node(next).digit() == node(last).digit());
        let is_new = |at: usize| {
            chain
                .iter()
                .all(|old| [old.from, old.to].iter().all(|&it| node(it).cell() != node(at).cell()))
        };
        let onward = onward
            .flat_map(|next| &links.strong[next])
            .filter(|link| by(link) == kind && is_new(link.from) && is_new(link.to));
        onward.map(|&link| [&chain[..], &[link]].concat()).collect_vec()
    };
    let firsts = links
        .strong
        .iter()
        .flatten()
        .filter(|link| by(link) == shape[0])
        .map(|&link| vec![link])
        .collect_vec();
    let all = shape[1..].iter().fold(firsts, |chains, &kind| {
        chains.into_iter().flat_map(|chain| extended(chain, kind)).collect()
    });
    let removes = |chain: &Vec<Strong>| {
        let ends @ [first, last] = [chain[0].from, chain[chain.len() - 1].to];
        first < last
            && node(first).digit() == node(last).digit()
            && links.against(ends).next().is_some()
    };
    all.into_iter().filter(removes).collect()
}

pub(super) fn named<'a>(
    links: &'a Links,
    technique: Technique,
) -> impl Iterator<Item = Deduction> + 'a {
    let shape: &[By] = match technique {
        Technique::XyWing => &[By::Cell, By::Cell, By::Cell],
        Technique::WWing => &[By::Cell, By::Place, By::Cell],
        _ => &[By::Place, By::Place],
    };
    let fits = move |chain: &Vec<Strong>| match (
        technique,
        group(links, &chain[0]),
        group(links, &chain[1]),
    ) {
        (Technique::Skyscraper, Some(Row(_)), Some(Row(_))) => {
            joint(links, chain).map(|cell| cell.col).iter().all_equal()
        }
        (Technique::Skyscraper, Some(Column(_)), Some(Column(_))) => {
            joint(links, chain).map(|cell| cell.row).iter().all_equal()
        }
        (Technique::TwoStringKite, Some(Row(_)), Some(Column(_)))
        | (Technique::TwoStringKite, Some(Column(_)), Some(Row(_))) => true,
        _ => shape.len() == 3,
    };
    shaped(links, shape)
        .into_iter()
        .filter(fits)
        .map(move |chain| links.deduction(technique, &chain))
}

fn group<'a>(links: &'a Links, link: &Strong) -> Option<&'a GroupName> {
    let Need::Place(group, _) = link.need else { return None };
    Some(links.position.rules.groups()[group].name())
}

/// The two cells of the first weak link.
fn joint(links: &Links, chain: &[Strong]) -> [Cell; 2] {
    [chain[0].to, chain[1].from].map(|node| links.position.cell(links.nodes[node]))
}

/// A cell holds x, y or z. If x, one wing is z, and if y, the other is. So one of the three is z.
pub(super) fn xyz_wings<'a>(links: &'a Links) -> impl Iterator<Item = Deduction> + 'a {
    let (position, node) = (links.position, |node: usize| links.nodes[node]);
    let cells = (0..links.nodes.len()).tuple_windows().filter(move |&(first, _, last)| {
        node(first).cell() == node(last).cell()
            && position.board.choices(node(first).cell()).len() == 3
    });
    let wings = move |from: usize, z: usize| {
        let strong = links.against([from]).flat_map(|next| &links.strong[next]);
        strong
            .filter(|link| by(link) == By::Cell && node(link.to).digit() == node(z).digit())
            .map(|link| link.to)
            .collect_vec()
    };
    let turns = cells.flat_map(|(a, b, c)| [[a, b, c], [b, c, a], [a, c, b]]);
    let found = turns.flat_map(move |[x, y, z]| {
        iproduct!(wings(x, z), wings(y, z)).map(move |(left, right)| ([x, y], [z, left, right]))
    });
    found.filter_map(move |([x, y], ends @ [z, left, right])| {
        let removed =
            Some(links.against(ends).map(node).collect_vec()).filter(|it| !it.is_empty())?;
        let [x, y, z, left, right] = [x, y, z, left, right].map(|it| position.is(node(it)));
        let reason =
            format!("{z}, or {x} and so {left}, or {y} and so {right}; each rules this out");
        Some(position.deduction(
            Technique::XyzWing,
            Finding::removing(removed, ends.map(node).into(), reason),
        ))
    })
}
