//! The shortest chain from each candidate that removes something.

use itertools::Itertools;

use super::links::{Links, Strong};
use super::{Deduction, Rating, Technique};
use crate::engine::Need;
use crate::grid::bits;

/// Where SukakuExplainer adds a tenth for a chain's length, counted here in strong links.
const LONGER: &[usize] = &[2, 3, 4, 6, 8, 12, 16];

/// An X-chain of two strong links is a cousin of the skyscraper. A longer one is a real chain.
const LONG_X_CHAIN: Rating = Rating(54);

/// Shortest first.
pub(super) fn chains<'a>(
    links: &'a Links,
    technique: Technique,
) -> impl Iterator<Item = Deduction> + 'a {
    let found = (0..links.nodes.len()).filter_map(|start| shortest(links, technique, start));
    found.sorted_by_key(Vec::len).map(move |chain| {
        let base = if technique == Technique::XChain && chain.len() > 2 {
            LONG_X_CHAIN
        } else {
            technique.rating()
        };
        links.deduction(technique, &chain).rated(base.raised(chain.len(), LONGER))
    })
}

/// Breadth first from `start` being false. Each link is kept with the one that led to it.
fn shortest(links: &Links, technique: Technique, start: usize) -> Option<Vec<Strong>> {
    let digit = |node: usize| links.nodes[node].digit();
    let allowed = |link: &&Strong| match (technique, link.need) {
        (Technique::XChain, need) => matches!(need, Need::Place(_, on) if on == digit(start)),
        (Technique::XyChain, need) => matches!(need, Need::Cell(_)),
        _ => true,
    };
    let mut queue =
        links.strong[start].iter().filter(allowed).map(|&link| (link, None)).collect_vec();
    let mut falsified = vec![0; if queue.is_empty() { 0 } else { links.words }];
    let mut next = 0;
    while let Some(&(link, before)) = queue.get(next) {
        // One strong link alone is locked candidates.
        if before.is_some() && links.against([start, link.to]).next().is_some() {
            let back = std::iter::successors(Some(next), |&at| queue[at].1).map(|at| queue[at].0);
            return Some(back.collect_vec().into_iter().rev().collect());
        }
        for (word, (&weak, seen)) in links.weak(link.to).iter().zip(&mut falsified).enumerate() {
            let fresh =
                bits(weak & !*seen).map(|bit| 64 * word + bit).filter(|&node| node != start);
            *seen |= weak;
            queue.extend(
                fresh
                    .flat_map(|node| &links.strong[node])
                    .filter(allowed)
                    .map(|&link| (link, Some(next))),
            );
        }
        next += 1;
    }
    None
}
