//! From the user's own types to a table of numbers.

use std::hash::Hash;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::Problem;
use super::table::{Bounds, Entry, MOST_ENTRIES, MOST_ITEMS, OptionTable};
use crate::lists::Lists;

/// Collects requirements `R` and actions `A`, which can be any hashable values.
///
/// Declaring a requirement again in the same way changes nothing. An action that meets no
/// `exactly_once` or `between` requirement is never chosen.
#[derive(Clone, Debug)]
pub struct Builder<R, A> {
    /// With no bounds, it is optional.
    requirements: Vec<(R, Option<Bounds>)>,
    actions: Vec<(A, Vec<Use<R>>)>,
    exclusive: Vec<(A, A)>,
}

/// The number of each requirement or action.
type Numbers<'a, T> = FxHashMap<&'a T, usize>;

/// How an action meets a requirement. A bare requirement converts to [`Use::Plain`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Use<R> {
    /// It counts once. On an optional requirement, it shuts out every other action.
    Plain(R),
    /// It shares an optional requirement with any actions that give it the same colour.
    Coloured(R, usize),
}

/// What is wrong with a problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError<R, A> {
    /// An action uses a requirement that was never declared.
    #[error("{1:?} uses {0:?}, which is not declared")]
    Undeclared(R, A),
    /// A requirement was declared in two different ways.
    #[error("{0:?} is declared in two different ways")]
    Redeclared(R),
    /// A requirement's least is above its most.
    #[error("the range of {0:?} is empty")]
    EmptyRange(R),
    /// An action uses a requirement twice.
    #[error("{1:?} uses {0:?} twice")]
    UsedTwice(R, A),
    /// Only an optional requirement can have a colour.
    #[error("{1:?} gives a colour to {0:?}, which is not optional")]
    Coloured(R, A),
    /// An action was added twice.
    #[error("the action {0:?} is added twice")]
    RepeatedAction(A),
    /// A mutual exclusion names an action that was never added.
    #[error("{0:?} is declared exclusive, but is not an action")]
    UnknownAction(A),
    /// The problem is past the limits.
    #[error("a problem may have {MOST_ITEMS} requirements and {MOST_ENTRIES} uses of them")]
    TooLarge,
}

impl<R> From<R> for Use<R> {
    fn from(requirement: R) -> Use<R> {
        Use::Plain(requirement)
    }
}

impl<R, A> Default for Builder<R, A> {
    fn default() -> Self {
        Builder { requirements: Vec::new(), actions: Vec::new(), exclusive: Vec::new() }
    }
}

impl<R: Clone + Eq + Hash, A: Clone + Eq + Hash> Builder<R, A> {
    /// No requirements and no actions.
    pub fn new() -> Self {
        Builder::default()
    }

    /// Requirements that exactly one chosen action must meet.
    pub fn exactly_once(self, requirements: impl IntoIterator<Item = R>) -> Self {
        self.between(1..=1, requirements)
    }

    /// Requirements that a number of chosen actions in this range must meet.
    pub fn between(
        mut self,
        times: RangeInclusive<u32>,
        requirements: impl IntoIterator<Item = R>,
    ) -> Self {
        let bounds = Some(Bounds { least: *times.start(), most: *times.end() });
        for requirement in requirements {
            self.requirements.push((requirement, bounds));
        }
        self
    }

    /// Requirements that at most one chosen action may meet, unless all give it the same colour.
    pub fn optional(mut self, requirements: impl IntoIterator<Item = R>) -> Self {
        for requirement in requirements {
            self.requirements.push((requirement, None));
        }
        self
    }

    /// Actions, each with the requirements that it meets.
    pub fn actions<Uses: IntoIterator<Item: Into<Use<R>>>>(
        mut self,
        actions: impl IntoIterator<Item = (A, Uses)>,
    ) -> Self {
        for (action, uses) in actions {
            self.actions.push((action, uses.into_iter().map(Into::into).collect()));
        }
        self
    }

    /// No solution may hold both of these actions.
    pub fn exclusive(mut self, one: A, other: A) -> Self {
        self.exclusive.push((one, other));
        self
    }

    /// The problem, or the first thing that is wrong with it.
    pub fn build(self) -> Result<Problem<A>, BuildError<R, A>> {
        let (numbers, bounds) = self.number_requirements()?;
        let items = numbers.len() + self.exclusive.len();
        let uses: usize = self.actions.iter().map(|(_, uses)| uses.len()).sum();
        if items > MOST_ITEMS || uses + 2 * self.exclusive.len() > MOST_ENTRIES {
            return Err(BuildError::TooLarge);
        }
        let exclusions = self.exclusions(numbers.len())?;
        let mut writer = TableWriter::new(bounds, items);
        for ((action, uses), exclusions) in self.actions.iter().zip(&exclusions) {
            for used in uses {
                let (requirement, colour) = match used {
                    Use::Plain(requirement) => (requirement, None),
                    Use::Coloured(requirement, colour) => (requirement, Some(*colour)),
                };
                let error = match numbers.get(requirement).map(|&item| writer.add(item, colour)) {
                    Some(Ok(())) => continue,
                    Some(Err(BadEntry::Repeated)) => BuildError::UsedTwice,
                    Some(Err(BadEntry::ColouredPrimary)) => BuildError::Coloured,
                    None => BuildError::Undeclared,
                };
                return Err(error(requirement.clone(), action.clone()));
            }
            writer.end_option(exclusions);
        }
        let actions = self.actions.iter().map(|(action, _)| action.clone()).collect();
        Ok(Problem::new(writer.table, actions))
    }

    /// A number for each requirement, those with bounds first, and those bounds.
    fn number_requirements(&self) -> Result<(Numbers<'_, R>, Vec<Bounds>), BuildError<R, A>> {
        let (mut numbers, mut all_bounds) = (Numbers::default(), Vec::new());
        for has_bounds in [true, false] {
            for (requirement, bounds) in &self.requirements {
                if bounds.is_some() != has_bounds {
                    continue;
                }
                let fresh = numbers.len();
                let number = *numbers.entry(requirement).or_insert(fresh);
                if number == fresh {
                    all_bounds.extend(*bounds);
                }
                if all_bounds.get(number) != bounds.as_ref() {
                    return Err(BuildError::Redeclared(requirement.clone()));
                }
                if bounds.is_some_and(|bounds| bounds.least > bounds.most) {
                    return Err(BuildError::EmptyRange(requirement.clone()));
                }
            }
        }
        Ok((numbers, all_bounds))
    }

    /// For each action, its entries for exclusions. Two actions exclude each other by sharing an
    /// optional item of their own.
    fn exclusions(&self, first_item: usize) -> Result<Vec<Vec<Entry>>, BuildError<R, A>> {
        let mut numbers = Numbers::default();
        for (number, (action, _)) in self.actions.iter().enumerate() {
            if *numbers.entry(action).or_insert(number) != number {
                return Err(BuildError::RepeatedAction(action.clone()));
            }
        }
        let mut entries = vec![Vec::new(); self.actions.len()];
        for (index, (one, other)) in self.exclusive.iter().enumerate() {
            let number = |action| {
                numbers
                    .get(action)
                    .copied()
                    .ok_or_else(|| BuildError::UnknownAction(A::clone(action)))
            };
            let (one, other, entry) =
                (number(one)?, number(other)?, Entry::plain(first_item + index));
            entries[one].push(entry);
            if other != one {
                entries[other].push(entry);
            }
        }
        Ok(entries)
    }
}

/// The part of building that needs only numbers, and so is compiled once for all the user's types.
struct TableWriter {
    table: OptionTable,
    /// The entries of the option that is being written.
    entries: Vec<Entry>,
    /// For each item, the last option to hold it.
    last_holder: Vec<usize>,
    /// The number of each of the user's colours, from 1.
    colours: FxHashMap<usize, u32>,
}

enum BadEntry {
    Repeated,
    ColouredPrimary,
}

impl TableWriter {
    fn new(bounds: Vec<Bounds>, items: usize) -> TableWriter {
        TableWriter {
            table: OptionTable { bounds, items, options: Lists::new() },
            entries: Vec::new(),
            last_holder: vec![usize::MAX; items],
            colours: FxHashMap::default(),
        }
    }

    fn add(&mut self, item: usize, colour: Option<usize>) -> Result<(), BadEntry> {
        let option = self.table.options.len();
        if std::mem::replace(&mut self.last_holder[item], option) == option {
            return Err(BadEntry::Repeated);
        }
        let mut entry = Entry::plain(item);
        if let Some(colour) = colour {
            if self.table.is_primary(entry) {
                return Err(BadEntry::ColouredPrimary);
            }
            let fresh = self.colours.len() as u32 + 1;
            entry.colour = *self.colours.entry(colour).or_insert(fresh);
        }
        self.entries.push(entry);
        Ok(())
    }

    fn end_option(&mut self, exclusions: &[Entry]) {
        self.entries.extend_from_slice(exclusions);
        self.table.options.push(self.entries.iter().copied());
        self.entries.clear();
    }
}
