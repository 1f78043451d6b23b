//! Every search, in the order in which they are tried, and how each rates what it finds.
//!
//! The ratings estimate those of SukakuExplainer. It knows some instances of a technique by name and
//! finds the others only by forcing, so a technique may stand on the ladder more than once. The
//! numbers were fitted to its ratings of 750 puzzles, from 1.2 to 9.2. Above that they are not fitted.

use std::cmp::Reverse;
use std::ops::ControlFlow::Continue;
use std::ops::RangeInclusive;

use super::basics::{self, is_a_box};
use super::cache::{ChainFamily, SearchCache};
use super::chains::{Chain, ChainSearch};
use super::extra_rating::{
    for_chain_length, for_loop_length, for_nesting, for_pattern_size, for_trial_length,
    for_wing_size,
};
use super::found::{Flow, Found};
use super::links::Links;
use super::lists::sort_by_key;
use super::named_chains::{
    is_a_cell, is_empty_rectangle, is_kite, is_skyscraper, is_w_wing, is_xy_wing,
};
use super::reason::Inference;
use super::technique::{Rating, Technique};
use super::trial::Strength;
use super::{nested, splitting, subsets, uniqueness};

/// A search for instances of a technique.
pub(super) struct Search {
    /// The least that it rates anything.
    pub floor: Rating,
    pub technique: Technique,
    method: Method,
}

enum Method {
    FullHouses,
    HiddenSingles {
        in_boxes: bool,
    },
    NakedSingles,
    PointingCandidates,
    ClaimingCandidates,
    Clues,
    XyzWings,
    /// Subsets and fish, by their number of lines.
    Naked(usize),
    Hidden(usize),
    Fish(usize),
    FinnedFish(usize),
    /// Unique loops, by their numbers of cells.
    UniqueLoops(RangeInclusive<usize>),
    Bugs,
    /// The chains of this many strong links that pass a test.
    NamedChains(ChainFamily, usize, fn(&Links, &Chain) -> bool),
    /// Enough chains of this many strong links to remove all that such chains can.
    ShortChains(ChainFamily, usize),
    /// Chains of any length, which may fill a cell.
    Chains(ChainFamily),
    /// Chains of any length, which only remove.
    RemovingChains(ChainFamily),
    XyLoops,
    /// A cell of two candidates with an almost locked set: the WXYZ-wing and its larger kin.
    SetWings,
    Forcing {
        strength: Strength,
        of_cells: bool,
    },
    Contradictions,
    NestedContradictions,
    ByCases,
}

/// `floor` is in tenths.
const fn at(floor: u8, technique: Technique, method: Method) -> Search {
    Search { floor: Rating(floor), technique, method }
}

#[rustfmt::skip]
pub(super) const LADDER: &[Search] = {
    use {ChainFamily::*, Method::*, Technique::*};
    &[
        at(10, FullHouse, FullHouses),
        at(12, HiddenSingle, HiddenSingles { in_boxes: true }),
        at(15, HiddenSingle, HiddenSingles { in_boxes: false }),
        at(23, NakedSingle, NakedSingles),
        at(26, Pointing, PointingCandidates),
        at(28, Claiming, ClaimingCandidates),
        at(28, Clue, Clues),
        at(30, NakedPair, Naked(2)),
        at(32, XWing, Fish(2)),
        at(34, HiddenPair, Hidden(2)),
        at(36, NakedTriple, Naked(3)),
        at(38, Swordfish, Fish(3)),
        at(40, HiddenTriple, Hidden(3)),
        at(40, Skyscraper, NamedChains(OneDigit, 2, is_skyscraper)),
        at(41, TwoStringKite, NamedChains(OneDigit, 2, is_kite)),
        at(42, XyWing, NamedChains(Cells, 3, is_xy_wing)),
        at(42, XChain, ShortChains(OneDigit, 2)),
        at(43, EmptyRectangle, NamedChains(OneDigitGrouped, 2, is_empty_rectangle)),
        at(43, FinnedXWing, FinnedFish(2)),
        at(43, GroupedAic, ShortChains(OneDigitGrouped, 2)),
        at(44, XyzWing, XyzWings),
        at(45, UniqueRectangle, UniqueLoops(4..=4)),
        at(46, UniqueLoop, UniqueLoops(6..=14)),
        at(50, NakedQuad, Naked(4)),
        at(52, Jellyfish, Fish(4)),
        at(54, HiddenQuad, Hidden(4)),
        at(54, XChain, ShortChains(OneDigit, 3)),
        at(55, AlsXz, SetWings),
        at(56, Bug, Bugs),
        at(56, GroupedAic, ShortChains(OneDigitGrouped, 3)),
        at(66, XChain, Chains(OneDigit)),
        at(66, XyChain, XyLoops),
        at(70, WWing, NamedChains(Alternating, 3, is_w_wing)),
        at(70, XyChain, Chains(Cells)),
        at(70, Aic, Chains(Alternating)),
        at(77, FinnedSwordfish, FinnedFish(3)),
        at(77, GroupedAic, RemovingChains(OneDigitGrouped)),
        at(78, FinnedJellyfish, FinnedFish(4)),
        at(82, AlsXz, NamedChains(Sets, 2, |_, _| true)),
        at(82, GroupedAic, RemovingChains(AlternatingGrouped)),
        at(83, AlsXyWing, ShortChains(Sets, 3)),
        at(83, ForcingCell, Forcing { strength: Strength::Chains, of_cells: true }),
        at(83, ForcingUnit, Forcing { strength: Strength::Chains, of_cells: false }),
        at(85, AlsChain, RemovingChains(Sets)),
        at(86, GroupedAic, RemovingChains(Everything)),
        at(87, ForcingCell, Forcing { strength: Strength::Nets, of_cells: true }),
        at(87, ForcingUnit, Forcing { strength: Strength::Nets, of_cells: false }),
        at(87, Contradiction, Contradictions),
        at(97, NestedContradiction, NestedContradictions),
    ]
};

/// The searches of a hurried position: the cheapest of the ladder, and then cases.
pub(super) fn shortcuts() -> impl Iterator<Item = &'static Search> {
    const BY_CASES: &Search = &at(97, Technique::NestedContradiction, Method::ByCases);
    LADDER.iter().take_while(|search| search.technique != Technique::Swordfish).chain([BY_CASES])
}

impl Technique {
    /// The rating of its easiest instance. A longer chain, say, rates higher.
    pub fn rating(self) -> Rating {
        let easiest = LADDER.iter().find(|search| search.technique == self);
        easiest.map_or(Rating::default(), |search| search.floor)
    }

    /// Whether it is a chain or an assumption, which a position that is too large goes without.
    pub(super) fn needs_the_graph(self) -> bool {
        use Method::*;
        let is_in_the_graph = |search: &Search| {
            let method = &search.method;
            matches!(method, NamedChains(..) | ShortChains(..) | Chains(_) | RemovingChains(_))
                || matches!(method, XyLoops | SetWings | Forcing { .. })
                || matches!(method, Contradictions | NestedContradictions)
        };
        LADDER.iter().any(|search| search.technique == self && is_in_the_graph(search))
    }
}

impl Search {
    /// Up to `most` instances, easiest first, each with how many tenths it rates above the floor.
    pub fn run(&self, cache: &SearchCache, most: usize) -> Vec<(u8, Inference)> {
        let mut found = Found::wanting(most, cache.meter.clone());
        self.method.run(cache, &mut found);
        found.inferences
    }
}

impl Method {
    /// `None` if the position is too large for this method.
    fn run(&self, cache: &SearchCache, found: &mut Found) -> Option<Flow> {
        let (position, marks) = (cache.position, &cache.position.marks);
        Some(match *self {
            Method::FullHouses => basics::full_houses(position, found),
            Method::HiddenSingles { in_boxes } => {
                basics::hidden_singles(position, &|group| is_a_box(group) == in_boxes, found)
            }
            Method::NakedSingles => basics::naked_singles(position, found),
            Method::PointingCandidates => basics::pointing(position, found),
            Method::ClaimingCandidates => basics::claiming(position, found),
            Method::Clues => basics::clues(position, found),
            Method::XyzWings => basics::xyz_wings(position, found),
            Method::Naked(size) => subsets::naked(marks, size, found),
            Method::Hidden(size) => subsets::hidden(marks, size, found),
            Method::Fish(size) => subsets::fish(marks, size, found),
            Method::FinnedFish(size) => subsets::finned_fish(marks, size, found),
            Method::UniqueLoops(ref sizes) => {
                add_patterns(uniqueness::loops(position, sizes), found)
            }
            Method::Bugs => add_patterns(uniqueness::bugs(position), found),
            Method::NamedChains(family, length, fits) => {
                let search = cache.chains(family)?;
                let mut chains = search.all(length, |_, _| true);
                chains.retain(|chain| fits(&search.links, chain));
                add_chains(&search.links, chains, false, |_, _| 0, found)
            }
            Method::ShortChains(family, length) => {
                let search = cache.chains(family)?;
                add_chains(&search.links, search.covering(length, 0), false, |_, _| 0, found)
            }
            Method::Chains(family) => add_by_length(cache.chains(family)?, true, found),
            Method::RemovingChains(family) => add_by_length(cache.chains(family)?, false, found),
            Method::XyLoops => add_loops(cache.chains(ChainFamily::Cells)?, found),
            Method::SetWings => {
                let search = cache.chains(ChainFamily::SmallSets)?;
                add_chains(&search.links, search.all(2, is_a_cell), false, for_wing_size, found)
            }
            Method::Forcing { strength, of_cells } => {
                cache.trials(strength)?.forcing(of_cells, for_trial_length, found)
            }
            Method::Contradictions => {
                cache.trials(Strength::Nets)?.contradictions(for_trial_length, found)
            }
            Method::NestedContradictions => {
                nested::refutations(cache.trials(Strength::Nets)?, for_nesting, found)
            }
            Method::ByCases => splitting::by_cases(cache.graph()?, found),
        })
    }
}

fn add_patterns(mut inferences: Vec<Inference>, found: &mut Found) -> Flow {
    sort_by_key(&mut inferences, &|inference| usize::from(for_pattern_size(&inference.reason)));
    for inference in inferences {
        found.add_harder(for_pattern_size(&inference.reason), inference)?;
    }
    Continue(())
}

/// Adds the easiest chains first. Among those, it prefers one that leaves a single, then one with
/// fewer cells, and then one that removes more.
fn add_chains(
    links: &Links,
    mut chains: Vec<Chain>,
    may_place: bool,
    extra: fn(&Links, &Chain) -> u8,
    found: &mut Found,
) -> Flow {
    let graph = links.graph;
    let leaves_a_single = |&removed: &usize| {
        graph.needs_of[removed].iter().any(|&need| graph.options[need].len() == 2)
    };
    sort_by_key(&mut chains, &|chain| {
        let removed = links.eliminations(chain);
        let size: usize = chain.iter().map(|link| links.set_needs[link.set].len()).sum();
        (extra(links, chain), !removed.iter().any(leaves_a_single), size, Reverse(removed.len()))
    });
    for chain in &chains {
        found.add_harder(extra(links, chain), links.inference(chain, may_place))?;
    }
    Continue(())
}

/// Adds the shortest chains for each length from two links up. One link alone is locked candidates.
fn add_by_length(search: &ChainSearch, may_place: bool, found: &mut Found) -> Flow {
    for length in (2..).take_while(|&length| search.reaches_further(length)) {
        let chains = search.covering(length, length - 1);
        add_chains(&search.links, chains, may_place, for_chain_length, found)?;
    }
    Continue(())
}

/// Adds those of the shortest chains that are loops.
fn add_loops(search: &ChainSearch, found: &mut Found) -> Flow {
    let mut loops = vec![];
    for length in (2..).take_while(|&length| search.reaches_further(length)) {
        loops.append(&mut search.covering(length, length - 1));
    }
    loops.retain(|chain| search.links.is_closed(chain));
    add_chains(&search.links, loops, false, for_loop_length, found)
}
