//! From the user's own types to a table of numbers.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Problem;
use super::table::{Bounds, Entry, MOST_ENTRIES, MOST_ITEMS, Table};
use crate::packed::Lists;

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

type Numbered<'a, R> = (HashMap<&'a R, usize>, Vec<Bounds>);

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
        self.requirements.extend(requirements.into_iter().map(|it| (it, bounds)));
        self
    }

    /// Requirements that at most one chosen action may meet, unless all give it the same colour.
    pub fn optional(mut self, requirements: impl IntoIterator<Item = R>) -> Self {
        self.requirements.extend(requirements.into_iter().map(|it| (it, None)));
        self
    }

    /// Actions, each with the requirements that it meets.
    pub fn actions<Uses: IntoIterator<Item: Into<Use<R>>>>(
        mut self,
        actions: impl IntoIterator<Item = (A, Uses)>,
    ) -> Self {
        let listed =
            |(action, uses): (A, Uses)| (action, uses.into_iter().map(Into::into).collect());
        self.actions.extend(actions.into_iter().map(listed));
        self
    }

    /// No solution may hold both of these actions.
    pub fn exclusive(mut self, one: A, other: A) -> Self {
        self.exclusive.push((one, other));
        self
    }

    /// The problem, or the first thing that is wrong with it.
    pub fn build(self) -> Result<Problem<A>, BuildError<R, A>> {
        let (numbers, bounds) = self.numbered()?;
        let items = numbers.len() + self.exclusive.len();
        let entries = self.actions.iter().map(|(_, uses)| uses.len()).sum::<usize>()
            + 2 * self.exclusive.len();
        if items > MOST_ITEMS || entries > MOST_ENTRIES {
            return Err(BuildError::TooLarge);
        }
        let mut exclusions = self.exclusions(numbers.len())?;
        let (mut options, mut colours) = (Lists::new(), HashMap::new());
        let mut last_user = vec![usize::MAX; numbers.len()];
        for (index, (action, uses)) in self.actions.iter().enumerate() {
            let entry = |used: &Use<R>| {
                let (Use::Plain(requirement) | Use::Coloured(requirement, _)) = used;
                let fault =
                    |kind: fn(R, A) -> BuildError<R, A>| kind(requirement.clone(), action.clone());
                let &item =
                    numbers.get(requirement).ok_or_else(|| fault(BuildError::Undeclared))?;
                let fresh = colours.len() as u32 + 1;
                match used {
                    _ if std::mem::replace(&mut last_user[item], index) == index => {
                        Err(fault(BuildError::UsedTwice))
                    }
                    Use::Plain(_) => Ok(Entry::plain(item)),
                    Use::Coloured(..) if item < bounds.len() => Err(fault(BuildError::Coloured)),
                    Use::Coloured(_, colour) => Ok(Entry {
                        colour: *colours.entry(*colour).or_insert(fresh),
                        ..Entry::plain(item)
                    }),
                }
            };
            let entries: Vec<Entry> = uses.iter().map(entry).try_collect()?;
            options.push(entries.into_iter().chain(exclusions.remove(action).unwrap_or_default()));
        }
        let actions = self.actions.iter().map(|(action, _)| action.clone()).collect();
        Ok(Problem::new(Table { bounds, items, options }, actions))
    }

    /// A number for each requirement, those with bounds first, and those bounds.
    fn numbered(&self) -> Result<Numbered<'_, R>, BuildError<R, A>> {
        let (mut numbers, mut all_bounds) = (HashMap::new(), Vec::new());
        for (requirement, bounds) in
            self.requirements.iter().sorted_by_key(|(_, bounds)| bounds.is_none())
        {
            let fresh = numbers.len();
            let number = *numbers.entry(requirement).or_insert(fresh);
            all_bounds.extend(bounds.filter(|_| number == fresh));
            if all_bounds.get(number) != bounds.as_ref() {
                return Err(BuildError::Redeclared(requirement.clone()));
            }
            if bounds.is_some_and(|bounds| bounds.least > bounds.most) {
                return Err(BuildError::EmptyRange(requirement.clone()));
            }
        }
        Ok((numbers, all_bounds))
    }

    /// Two actions exclude each other by sharing an optional item of their own.
    fn exclusions(&self, first_item: usize) -> Result<HashMap<&A, Vec<Entry>>, BuildError<R, A>> {
        let mut entries = HashMap::new();
        for (action, _) in &self.actions {
            if entries.insert(action, Vec::new()).is_some() {
                return Err(BuildError::RepeatedAction(action.clone()));
            }
        }
        for ((one, other), item) in self.exclusive.iter().zip(first_item..) {
            for action in [one, other].into_iter().dedup() {
                let unknown = || BuildError::UnknownAction(action.clone());
                entries.get_mut(action).ok_or_else(unknown)?.push(Entry::plain(item));
            }
        }
        Ok(entries)
    }
}
