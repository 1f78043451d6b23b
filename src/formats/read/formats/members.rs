//! The members of a JSON object, and what their keys say.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::value::Values;
use crate::read::entries::Entries;
use crate::read::names::puzzle_rank;
use crate::setters::plain;

/// An object's keys, in quotes, and its values, all as they were written.
pub struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Members<'a>, D::Error> {
        deserializer.deserialize_map(Members(Vec::with_capacity(8)))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Members<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Members<'a>, M::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

impl<'a> Members<'a> {
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.iter().map(|(key, value)| (key.get().trim_matches('"'), value.get()))
    }

    pub fn puzzle(&self) -> Option<&'a str> {
        let ranked = self.iter().filter_map(|(key, value)| Some((puzzle_rank(key)?, value)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, value)| value)
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// f-puzzles has a `size`, and a `grid` that is rows of objects.
    pub(crate) fn is_fpuzzles(&self) -> bool {
        let is_grid =
            |grid: &str| grid.chars().filter(|c| !c.is_whitespace()).take(3).eq("[[{".chars());
        self.get("size").is_some() && self.get("grid").is_some_and(is_grid)
    }

    /// The clue lines that `--json` writes. Others use this key for a count, or for the givens.
    pub fn clues(&self) -> Option<Vec<String>> {
        let lines: Vec<String> =
            serde_json::from_str(self.get("clues").filter(|it| it.starts_with('['))?).ok()?;
        lines.iter().any(|line| plain::likeness(line).is_some()).then_some(lines)
    }

    /// The width and the height of a box, if it declares them.
    pub fn boxes(&self) -> Option<[usize; 2]> {
        let number = |names: [&str; 4]| {
            self.iter().find(|(key, _)| names.contains(key)).map(|it| it.1.parse().unwrap_or(0))
        };
        let width = number(["block_width", "box_width", "blockWidth", "boxWidth"])?;
        Some([width, number(["block_height", "box_height", "blockHeight", "boxHeight"])?])
    }

    /// Adds its puzzle to the run, if that is plain and may go there. False if not.
    pub fn packed(&self, line: usize, values: &Values, entries: &mut Entries) -> bool {
        let puzzle = self.puzzle().and_then(|it| it.strip_prefix('"')?.strip_suffix('"'));
        self.boxes().is_none()
            && self.clues().is_none()
            && puzzle.is_some_and(|it| values.packed(it, line, entries))
    }
}
