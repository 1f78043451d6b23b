//! Large problems: a count for each item, copied at a real branch and moved through a forced one.

use std::sync::Arc;

use super::dense::{Small, dense};
use super::frozen::Frozen;
use super::search::{Representation, Search};
use super::table::{Bounds, Entry, Table, agree};
use crate::grid::bits;
use crate::packed::Lists;
use crate::walk::{Step, Visit, walk};

/// The ways of an item that needs nothing more. It is too large for later losses to matter.
const CLOSED: i32 = i32::MAX;

/// Above this many words, a state is too large to keep whole at every open branch.
const LARGE: usize = 16_384;

/// A table with what a search looks up in it.
struct Indexed {
    table: Arc<Table>,
    holders: Lists<(u32, u32)>,
    /// Each option's number in the original problem.
    numbers: Vec<u32>,
    /// The same table as bit sets, to count with, once compacting has made it tiny.
    dense: Option<Arc<dyn Small>>,
}

#[derive(Clone)]
pub(super) struct State {
    indexed: Arc<Indexed>,
    /// For each primary item, in how many ways it can take its next step: the options left, less
    /// those that it still needs, plus one. For an exact item that is just the options left.
    ways: Vec<i32>,
    /// A bit for each item that has one way, and after those a bit for each option that is left.
    flags: Vec<u64>,
    /// For each primary item, the chosen options that hold it. Empty if all the items are exact.
    used: Vec<u32>,
    options_left: usize,
    dead: bool,
    /// The arrays as they were at the branch above, if they are large.
    above: Option<Arc<Arrays>>,
}

struct Arrays {
    ways: Frozen<i32>,
    flags: Frozen<u64>,
    used: Frozen<u32>,
}

#[derive(Clone, Copy)]
pub(super) enum Decision {
    Start,
    Take(u32),
    Leave(u32),
}

impl State {
    fn new(table: Arc<Table>, numbers: Vec<u32>, dense: Option<Arc<dyn Small>>) -> State {
        let indexed =
            Arc::new(Indexed { holders: table.holders(), table: table.clone(), numbers, dense });
        let (primaries, options) = (table.primaries(), table.options.len());
        let exact = table.bounds.iter().all(|&bounds| bounds == Bounds::ONCE);
        let mut state = State {
            indexed: indexed.clone(),
            ways: vec![CLOSED; primaries],
            flags: vec![0; primaries.div_ceil(64) + options.div_ceil(64)],
            used: vec![0; if exact { 0 } else { primaries }],
            options_left: 0,
            dead: false,
            above: None,
        };
        for option in table.usable() {
            let (word, bit) = state.flag(option as u32);
            state.flags[word] |= bit;
            state.options_left += 1;
        }
        for (item, bounds) in table.bounds.iter().enumerate() {
            let options = indexed.holders[item].len() as i64;
            state.set_ways(item, (options + 1 - i64::from(bounds.least)).max(0) as i32);
        }
        let barred = (0..primaries).filter(|&item| table.bounds[item].most == 0);
        barred.for_each(|item| state.cover(&indexed, Entry::plain(item)));
        state
    }

    #[inline]
    fn flag(&self, option: u32) -> (usize, u64) {
        (self.ways.len().div_ceil(64) + option as usize / 64, 1 << (option % 64))
    }

    #[inline]
    fn has(&self, option: u32) -> bool {
        let (word, bit) = self.flag(option);
        self.flags[word] & bit != 0
    }

    #[inline]
    fn set_ways(&mut self, item: usize, ways: i32) {
        self.ways[item] = ways;
        self.flags[item / 64] |= u64::from(ways == 1) << (item % 64);
        self.dead |= ways <= 0;
    }

    #[inline]
    fn close(&mut self, item: usize) {
        self.ways[item] = CLOSED;
        self.flags[item / 64] &= !(1 << (item % 64));
    }

    #[inline]
    fn remove(&mut self, indexed: &Indexed, option: u32) {
        let (word, bit) = self.flag(option);
        self.flags[word] &= !bit;
        self.options_left -= 1;
        for entry in &indexed.table.options[option as usize] {
            if let Some(&ways) = self.ways.get(entry.index()) {
                self.set_ways(entry.index(), ways - 1);
            }
        }
    }

    /// Removes the options that cannot share this use of an item.
    #[inline]
    fn cover(&mut self, indexed: &Indexed, entry: Entry) {
        for &(option, colour) in &indexed.holders[entry.index()] {
            if self.has(option) && !agree(colour, entry.colour) {
                self.remove(indexed, option);
            }
        }
    }

    /// Every item is updated before any option is removed, so that none is wrongly found dead.
    fn take(&mut self, indexed: &Indexed, option: u32) {
        let (table, entries) = (&indexed.table, &indexed.table.options[option as usize]);
        for item in
            entries.iter().filter(|&&entry| table.is_primary(entry)).map(|entry| entry.index())
        {
            let used = self.used.get_mut(item).map_or(1, |used| {
                *used += 1;
                *used
            });
            match table.bounds[item] {
                Bounds { most, .. } if used == most => self.close(item),
                Bounds { least, .. } if used <= least => {
                    let ways = self.ways[item];
                    self.close(item);
                    self.set_ways(item, ways + 1);
                }
                _ => {}
            }
        }
        self.remove(indexed, option);
        for &entry in entries {
            if self.ways.get(entry.index()).is_none_or(|&ways| is_closed(ways)) {
                self.cover(indexed, entry);
            }
        }
    }

    /// The first open item with the fewest ways.
    fn tightest(&self) -> Option<usize> {
        let forced = self.flags[..self.ways.len().div_ceil(64)].iter().enumerate();
        let forced =
            forced.filter_map(|(word, &flags)| Some(64 * word + bits(flags).next()?)).next();
        forced.or_else(|| {
            let fewest = Some(self.ways.iter().copied().fold(CLOSED, i32::min))
                .filter(|&ways| !is_closed(ways))?;
            self.ways.iter().position(|&ways| ways == fewest)
        })
    }

    fn options_of(&self, item: usize) -> impl Iterator<Item = u32> {
        self.indexed.holders[item]
            .iter()
            .map(|&(option, _)| option)
            .filter(|&option| self.has(option))
    }

    /// What this item still asks for.
    fn wanted(&self, item: usize) -> Bounds {
        let (Bounds { least, most }, used) =
            (self.indexed.table.bounds[item], self.used.get(item).map_or(0, |&it| it));
        Bounds { least: least.saturating_sub(used), most: most - used }
    }

    fn branch(mut self) -> Step<(), Children> {
        loop {
            let Some(item) = self.tightest() else { return Step::Done(()) };
            let (ways, wanted) = (self.ways[item], self.wanted(item));
            if ways > 1 && self.is_mostly_dead() {
                self = self.compacted();
                continue;
            }
            let Some(first) = self.options_of(item).next() else {
                // It has all that it needs, and nothing more is on offer.
                self.close(item);
                continue;
            };
            // Under a multiplicity, trying each option in turn would find each set in every order.
            let later = match wanted {
                _ if ways == 1 => vec![],
                Bounds::ONCE => self.options_of(item).skip(1).map(Decision::Take).collect(),
                _ => vec![Decision::Leave(first)],
            };
            let frozen = !later.is_empty() && self.ways.len() + self.flags.len() > LARGE;
            return Step::Split(Children {
                state: Some(if frozen { self.frozen() } else { self }),
                frozen,
                next: Decision::Take(first),
                later: later.into_iter(),
            });
        }
    }

    /// With its arrays moved to `above`, where they share all they can with the last branch's.
    fn frozen(self) -> State {
        let above = self.above.as_deref();
        let arrays = Arrays {
            ways: Frozen::new(&self.ways, above.map(|it| &it.ways)),
            flags: Frozen::new(&self.flags, above.map(|it| &it.flags)),
            used: Frozen::new(&self.used, above.map(|it| &it.used)),
        };
        State { ways: vec![], flags: vec![], used: vec![], above: Some(Arc::new(arrays)), ..self }
    }

    fn thawed(self) -> State {
        let Some(Arrays { ways, flags, used }) = self.above.as_deref() else { return self };
        State { ways: ways.thawed(), flags: flags.thawed(), used: used.thawed(), ..self }
    }

    /// Compacting sooner costs more than it saves.
    fn is_mostly_dead(&self) -> bool {
        let options = self.indexed.table.options.len();
        options >= 1024 && self.options_left < options / 8
    }

    /// The same position as a new, smaller problem, with its items and options in the same order.
    fn compacted(&self) -> State {
        let Indexed { table, numbers, .. } = &*self.indexed;
        let (left, open) = (Vec::from_iter(self.options()), self.open_items());
        let mut renumbered = vec![None; table.items];
        open.clone().zip(0..).for_each(|(item, number)| renumbered[item] = Some(number));
        let bounds: Vec<Bounds> = open.map(|item| self.wanted(item)).collect();
        let mut items = bounds.len();
        let mut options = Lists::new();
        for &option in &left {
            options.push(table.options[option].iter().map(|entry| {
                let fresh = || {
                    items += 1;
                    items as u32 - 1
                };
                Entry { item: *renumbered[entry.index()].get_or_insert_with(fresh), ..*entry }
            }));
        }
        let table = Table { bounds, items, options };
        let dense = (left.len() <= 512).then(|| dense(&table)).flatten();
        State::new(Arc::new(table), left.iter().map(|&option| numbers[option]).collect(), dense)
    }

    fn after(mut self, made: Decision) -> Option<State> {
        let indexed = self.indexed.clone();
        match made {
            Decision::Start => {}
            Decision::Take(option) => self.take(&indexed, option),
            Decision::Leave(option) => self.remove(&indexed, option),
        }
        (!self.dead).then_some(self)
    }

    fn open_items(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.ways.len()).filter(|&item| !is_closed(self.ways[item]))
    }

    fn options(&self) -> impl Iterator<Item = usize> {
        let words = self.flags[self.ways.len().div_ceil(64)..].iter().enumerate();
        words.flat_map(|(word, &flags)| bits(flags).map(move |bit| 64 * word + bit))
    }
}

fn is_closed(ways: i32) -> bool {
    ways > CLOSED / 2
}

/// The last child takes the state itself, so a forced step copies nothing.
pub(super) struct Children {
    state: Option<State>,
    frozen: bool,
    next: Decision,
    later: std::vec::IntoIter<Decision>,
}

impl Iterator for Children {
    type Item = (State, Decision);

    fn next(&mut self) -> Option<(State, Decision)> {
        let (state, made) = match self.later.next() {
            Some(later) => (self.state.clone()?, std::mem::replace(&mut self.next, later)),
            None => (self.state.take()?, self.next),
        };
        Some((if self.frozen { state.thawed() } else { state }, made))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.later.len() + usize::from(self.state.is_some());
        (left, Some(left))
    }
}

impl ExactSizeIterator for Children {}

struct Sparse(State);

/// The search of a table of any size.
pub(crate) fn sparse(table: &Arc<Table>) -> Arc<dyn Search> {
    let numbers = (0..table.options.len() as u32).collect();
    Arc::new(Sparse(State::new(table.clone(), numbers, None)))
}

impl Representation for Sparse {
    type Node = (State, Decision);
    type Children = Children;

    fn root(&self) -> (State, Decision) {
        (self.0.clone(), Decision::Start)
    }

    fn adds(&self, (state, made): &(State, Decision)) -> Option<usize> {
        let Decision::Take(option) = *made else { return None };
        Some(state.indexed.numbers[option as usize] as usize)
    }

    fn step(&self, (state, made): (State, Decision)) -> Step<(), Children> {
        state.after(made).map_or(Step::Fail, State::branch)
    }

    fn count(&self, root: (State, Decision)) -> u64 {
        let step = |(state, made): (State, Decision)| match state.after(made) {
            None => Step::Fail,
            Some(state) => match &state.indexed.dense {
                Some(dense) => {
                    Step::Done(dense.count_from(&mut state.open_items(), &mut state.options()))
                }
                None => match state.branch() {
                    Step::Fail => Step::Fail,
                    Step::Done(()) => Step::Done(1),
                    Step::Split(children) => Step::Split(children),
                },
            },
        };
        walk(root, step).filter_map(Visit::answer).sum()
    }
}
