//! Every search, in the order in which they are tried, and how each rates what it finds.
//!
//! The ratings estimate those of SukakuExplainer. It knows some instances of a technique by name and
//! finds the others only by forcing, so a technique may stand on the ladder more than once.

use std::cmp::Reverse;

use itertools::Itertools;

use super::basics::{self, is_a_box};
use super::chains::Chain;
use super::forcing::length;
use super::links::Links;
use super::survey::{Survey, Web};
use super::trial::Strength;
use super::{Inference, Rating, Reason, Technique, nested, shapes, subsets, uniqueness};

/// Instances, lazily and easiest first, each with how many tenths it rates above its search.
pub(super) type Found<'a> = Box<dyn Iterator<Item = (u8, Inference)> + 'a>;

pub(super) struct Search {
    /// The least that it rates anything.
    pub floor: Rating,
    pub technique: Technique,
    pub find: for<'a> fn(&'a Survey<'_>) -> Found<'a>,
}

const fn at(
    floor: u8,
    technique: Technique,
    find: for<'a> fn(&'a Survey<'_>) -> Found<'a>,
) -> Search {
    Search { floor: Rating(floor), technique, find }
}

#[rustfmt::skip]
pub(super) const LADDER: &[Search] = {
    use Technique::*;
    use Strength::{Chains, Nets};
    use Web::*;
    &[
        at(10, FullHouse, |it| flat(basics::full_houses(it.position))),
        at(12, HiddenSingle, |it| flat(basics::hidden_singles(it.position, is_a_box))),
        at(15, HiddenSingle, |it| flat(basics::hidden_singles(it.position, |it| !is_a_box(it)))),
        at(23, NakedSingle, |it| flat(basics::naked_singles(it.position))),
        at(26, Pointing, |it| flat(basics::locked(it.position, true))),
        at(28, Claiming, |it| flat(basics::locked(it.position, false))),
        at(28, Clue, |it| flat(basics::clues(it.position))),
        at(30, NakedPair, |it| flat(subsets::naked(it.position, 2))),
        at(32, XWing, |it| flat(subsets::fish(it.position, 2))),
        at(34, HiddenPair, |it| flat(subsets::hidden(it.position, 2))),
        at(36, NakedTriple, |it| flat(subsets::naked(it.position, 3))),
        at(38, Swordfish, |it| flat(subsets::fish(it.position, 3))),
        at(40, HiddenTriple, |it| flat(subsets::hidden(it.position, 3))),
        at(40, Skyscraper, |it| shaped(it, OneDigit, 2, shapes::is_skyscraper)),
        at(41, TwoStringKite, |it| shaped(it, OneDigit, 2, shapes::is_kite)),
        at(42, XyWing, |it| shaped(it, Cells, 3, shapes::is_xy_wing)),
        at(42, XChain, |it| short(it, OneDigit, 2)),
        at(43, EmptyRectangle, |it| shaped(it, OneDigitGrouped, 2, shapes::is_empty_rectangle)),
        at(43, FinnedXWing, |it| flat(subsets::finned_fish(it.position, 2))),
        at(43, GroupedAic, |it| short(it, OneDigitGrouped, 2)),
        at(44, XyzWing, |it| flat(basics::xyz_wings(it.position))),
        at(45, UniqueRectangle, |it| swapped(uniqueness::loops(it.position, 4..=4))),
        at(46, UniqueLoop, |it| swapped(uniqueness::loops(it.position, 6..=14))),
        at(50, NakedQuad, |it| flat(subsets::naked(it.position, 4))),
        at(52, Jellyfish, |it| flat(subsets::fish(it.position, 4))),
        at(54, HiddenQuad, |it| flat(subsets::hidden(it.position, 4))),
        at(54, XChain, |it| short(it, OneDigit, 3)),
        at(55, AlsXz, |it| wings(it)),
        at(56, Bug, |it| swapped(uniqueness::graves(it.position))),
        at(56, GroupedAic, |it| short(it, OneDigitGrouped, 3)),
        at(66, XChain, |it| chains(it, OneDigit, true)),
        at(66, XyChain, |it| xy_loops(it)),
        at(70, WWing, |it| shaped(it, Plain, 3, shapes::is_w_wing)),
        at(70, XyChain, |it| chains(it, Cells, true)),
        at(70, Aic, |it| chains(it, Plain, true)),
        at(77, FinnedSwordfish, |it| flat(subsets::finned_fish(it.position, 3))),
        at(77, GroupedAic, |it| chains(it, OneDigitGrouped, false)),
        at(78, FinnedJellyfish, |it| flat(subsets::finned_fish(it.position, 4))),
        at(82, AlsXz, |it| shaped(it, Sets, 2, |_, _| true)),
        at(82, GroupedAic, |it| chains(it, Grouped, false)),
        at(83, AlsXyWing, |it| short(it, Sets, 3)),
        at(83, ForcingCell, |it| forcing(it, Chains, true)),
        at(83, ForcingUnit, |it| forcing(it, Chains, false)),
        at(85, AlsChain, |it| chains(it, Sets, false)),
        at(86, GroupedAic, |it| chains(it, Everything, false)),
        at(87, ForcingCell, |it| forcing(it, Nets, true)),
        at(87, ForcingUnit, |it| forcing(it, Nets, false)),
        at(87, Contradiction, |it| contradictions(it)),
        at(97, NestedContradiction, |it| nested(it)),
    ]
};

/// A tenth for each of these thresholds that `size` passes.
fn tenths(size: usize, thresholds: &[usize]) -> u8 {
    thresholds.iter().filter(|&&threshold| size > threshold).count() as u8
}

fn flat<'a>(found: impl Iterator<Item = Inference> + 'a) -> Found<'a> {
    Box::new(found.map(|it| (0, it)))
}

/// A tenth for each further cell that a uniqueness pattern needs, and more for a long loop.
fn swapped<'a>(found: Vec<Inference>) -> Found<'a> {
    let harder = |step: &Inference| match &step.reason {
        Reason::Uniqueness { pattern, extras, needs } => {
            let is_a_grave = !pattern.iter().all(|it| pattern[..2].iter().any(|own| own.1 == it.1));
            let size = match pattern.len() / 2 {
                _ if is_a_grave => extras.len().min(2) - 1,
                ..=6 => 0,
                7..=8 => 1,
                _ => 4,
            };
            (size + needs.len().saturating_sub(1)) as u8
        }
        _ => 0,
    };
    Box::new(found.into_iter().map(|it| (harder(&it), it)).sorted_by_key(|it| it.0))
}

/// Some chains, easiest first, then those that leave a single, then those with the fewest cells.
fn rated<'a>(links: &'a Links, chains: Vec<Chain>, placing: bool, harder: Harder) -> Found<'a> {
    let size = |chain: &Chain| chain.iter().map(|it| links.bonds[it.bond].len()).sum::<usize>();
    let sorted = chains.into_iter().sorted_by_cached_key(|chain| {
        let (leaves_a_single, removed) = links.progress(chain);
        (harder(links, chain), !leaves_a_single, size(chain), Reverse(removed))
    });
    Box::new(sorted.map(move |it| (harder(links, &it), links.inference(&it, placing))))
}

type Harder = fn(&Links, &Chain) -> u8;

/// Nothing, if the position is too large to have this part of a survey.
fn over<'a, T: 'a>(part: Option<T>, find: impl FnOnce(T) -> Found<'a>) -> Found<'a> {
    part.map_or_else(|| Box::new(std::iter::empty()) as Found, find)
}

fn shaped<'a>(
    survey: &'a Survey,
    web: Web,
    length: usize,
    fits: fn(&Links, &Chain) -> bool,
) -> Found<'a> {
    over(survey.chains(web), |chains| {
        let mut found = chains.all(length, |_, _| true);
        found.retain(|chain| fits(&chains.links, chain));
        rated(&chains.links, found, false, |_, _| 0)
    })
}

fn short<'a>(survey: &'a Survey, web: Web, length: usize) -> Found<'a> {
    over(survey.chains(web), |it| rated(&it.links, it.covering(length, 0), false, |_, _| 0))
}

/// Where SukakuExplainer adds a tenth for a chain's length, counted here in strong links. It counts
/// a loop as one shorter.
const LONGER_CHAIN: &[usize] = &[2, 3, 4, 6, 8, 12, 16];

fn chains<'a>(survey: &'a Survey, web: Web, placing: bool) -> Found<'a> {
    over(survey.chains(web), |chains| {
        let harder: Harder =
            |links, chain| tenths(chain.len() - usize::from(links.is_closed(chain)), LONGER_CHAIN);
        Box::new(chains.shortest().flat_map(move |all| rated(&chains.links, all, placing, harder)))
    })
}

fn xy_loops<'a>(survey: &'a Survey) -> Found<'a> {
    over(survey.chains(Web::Cells), |chains| {
        let loops = chains.shortest().flatten().filter(|it| chains.links.is_closed(it)).collect();
        rated(&chains.links, loops, false, |_, chain| tenths(chain.len(), &LONGER_CHAIN[2..]))
    })
}

/// A cell of two candidates with an almost locked set: the WXYZ-wing and its larger kin.
fn wings<'a>(survey: &'a Survey) -> Found<'a> {
    let harder: Harder = |links, chain| match links.bonds[chain[1].bond].len() {
        ..=3 => 0,
        _ => 8,
    };
    over(survey.chains(Web::SmallSets), |it| {
        rated(&it.links, it.all(2, shapes::is_a_cell), false, harder)
    })
}

/// The same for assumptions, counted in steps.
const LONGER_TRIAL: &[usize] = &[6, 8, 12, 16, 24, 32, 48, 64];

fn by_length<'a>(found: impl Iterator<Item = Inference> + 'a) -> Found<'a> {
    Box::new(found.map(|it| (tenths(length(&it.reason), LONGER_TRIAL), it)))
}

fn forcing<'a>(survey: &'a Survey, strength: Strength, of_cells: bool) -> Found<'a> {
    over(survey.trials(strength), |trials| by_length(trials.forcing(of_cells)))
}

fn contradictions<'a>(survey: &'a Survey) -> Found<'a> {
    over(survey.trials(Strength::Nets), |trials| by_length(trials.contradictions()))
}

/// Three tenths each time the length doubles, and a whole point for each further depth.
fn nested<'a>(survey: &'a Survey) -> Found<'a> {
    let harder = |reason: &Reason| {
        let doublings = (length(reason).pow(3) / 4096).max(1).ilog2() as usize;
        (doublings + 10 * reason.depth().saturating_sub(2)).min(100) as u8
    };
    over(survey.trials(Strength::Nets), |trials| {
        Box::new(nested::refutations(trials).map(move |it| (harder(&it.reason), it)))
    })
}
