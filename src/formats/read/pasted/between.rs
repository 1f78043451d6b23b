//! The text between two grids, and which of them each line belongs to.
//!
//! A clue belongs to the grid above it, and a title to the grid below. Where a line could be either's,
//! neither is answered as if it were not there.

use itertools::Itertools;

use crate::read::account::{Mention, is_missing};
use crate::read::error::{Cause, ReadError};
use crate::read::maps::totals;
use crate::read::names::is_puzzle_label;
use crate::read::record::{Givens, Note, Record};

pub struct Text {
    pub line: usize,
    pub text: String,
    pub mention: Option<Mention>,
    /// The empty lines just above it.
    pub gap: usize,
}

/// How the grid under the text starts.
#[derive(Clone, Copy)]
pub struct Next {
    pub gap: usize,
    /// Whether it is all on one line.
    pub is_line: bool,
}

/// What the input has been like so far.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// Its first puzzle had a title.
    pub has_titles: bool,
    /// Its puzzles stand after a label such as `puzzle:`.
    pub has_labels: bool,
    /// The last puzzle had clue lines above it.
    pub has_clues_above: bool,
    /// How many puzzles in a row have been a line each.
    pub lines_in_a_row: usize,
}

/// What the grid under the text gets of it.
#[derive(Default)]
pub struct Rest {
    pub titles: Vec<Note>,
    pub error: Option<ReadError>,
}

const EITHER: &str = "this clue may belong to the grid above or to the grid below; \
    put it directly under its own";

impl Text {
    fn is_clue(&self) -> bool {
        self.mention.is_some_and(|mention| !mention.is_a_name())
    }

    /// A first line that is a number is a count, unless it starts a numbering.
    pub fn is_a_title(&self) -> bool {
        !is_missing(&self.text) && !self.text.parse().is_ok_and(|count: usize| count > 1)
    }

    /// Whether it is a few cells, too few for a row.
    fn is_stub(&self) -> bool {
        self.mention.is_none() && self.text.chars().all(|c| c.is_ascii_digit() || c == '.')
    }

    fn note(&self) -> Option<Note> {
        Some(Note::of(self.mention?, self.line, &self.text))
    }
}

/// Finds the lines that only their neighbours show to be more than words: the rows of a map in
/// letters, and its totals.
pub fn mark_maps(texts: &mut [Text], above: Option<&Record>) {
    let letters = |text: &Text| text.text.replace([' ', '|'], "");
    let is_like = |a: &Text, b: &Text| b.gap == 0 && letters(a).len() == letters(b).len();
    for rows in texts.chunk_by_mut(is_like).filter(|rows| rows.len() >= 3) {
        let words = rows.iter().map(letters).collect_vec();
        let doubled =
            words.iter().flat_map(|it| it.chars().tuple_windows()).filter(|(a, b)| a == b).count();
        let are_labels =
            words.iter().all(|it| it.chars().all(char::is_alphanumeric) && !is_missing(it));
        let is_square = rows.len() + 1 >= words[0].len() && words[0].len() >= 4;
        if are_labels && is_square && doubled >= rows.len() && !rows.iter().any(Text::is_clue) {
            rows.iter_mut().for_each(|row| row.mention = Some(Mention::Map));
        }
    }
    let has_map = above.is_some_and(|it| it.notes.iter().any(|note| note.mention == Mention::Map));
    let after_map =
        texts.iter_mut().skip_while(|text| !has_map && text.mention != Some(Mention::Map));
    for text in after_map.filter(|it| it.mention.is_none() && totals(&it.text).is_some()) {
        text.mention = Some(Mention::Clue);
    }
}

/// Gives the record above what is its own, and returns the rest.
pub fn share_out(
    texts: &[Text],
    mut above: Option<&mut Record>,
    next: Option<Next>,
    habits: Habits,
) -> Rest {
    let mut rest = Rest::default();
    let first_apart = texts.iter().position(|text| text.gap > 0).unwrap_or(texts.len());
    let last_paragraph = texts.iter().rposition(|text| text.gap > 0).unwrap_or(0);
    let last_clue = texts.iter().rposition(Text::is_clue);
    for (at, text) in texts.iter().enumerate() {
        let Some(note) = text.note() else { continue };
        let is_apart = at >= first_apart;
        let touches_next = at >= last_paragraph && next.is_some_and(|next| next.gap == 0);
        let may_be_title = is_apart || (habits.has_titles && touches_next);
        match &mut above {
            None if text.is_clue() => _ = rest.error.get_or_insert(Cause::CluesAbove.on(text.line)),
            None => rest.titles.extend(note.into_title()),
            Some(above) if next.is_some() && may_be_title && Some(at) > last_clue => {
                above
                    .notes
                    .extend(note.clone().into_title().filter(|_| !is_apart || !touches_next));
                rest.titles.extend(note.into_title());
            }
            Some(above)
                if text.is_clue() && touches_next && (is_apart || habits.has_clues_above) =>
            {
                above.spoil(Cause::Said(EITHER).on(text.line));
                rest.error.get_or_insert(Cause::Said(EITHER).on(text.line));
            }
            Some(above) => above.notes.push(note),
        }
    }
    rest
}

/// The record of an input that has clue lines and no grid. Words above the first are its title.
pub fn without_grid(texts: &[Text]) -> Option<Record> {
    let (titles, clues) = texts.split_at(texts.iter().position(Text::is_clue)?);
    let titles = titles.iter().filter_map(|text| text.note()?.into_title());
    let notes = clues.iter().filter_map(Text::note).chain(titles).collect();
    Some(Record { notes, ..Record::new(clues[0].line, Givens::Absent) })
}

/// The first text that is directly above a clue, and is what is left of a grid: `53.` or `n/a`.
pub fn lost_grid(texts: &[Text]) -> Option<usize> {
    let is_above_a_clue = |(text, below): (&Text, &Text)| {
        (text.is_stub() || is_missing(&text.text)) && below.is_clue() && below.gap == 0
    };
    texts.iter().tuple_windows().position(is_above_a_clue)
}

/// The lines that stand in the place of records, among puzzles that are a line each.
pub fn lost_records(texts: &[Text], next: Option<Next>, habits: Habits) -> Vec<usize> {
    let is_among_lines = match next {
        Some(next) => next.is_line && habits.lines_in_a_row > usize::from(next.gap > 0),
        None => habits.lines_in_a_row > 1,
    };
    let are_bare = is_among_lines && !habits.has_titles;
    let has_clues = texts.iter().any(Text::is_clue);
    let beside_a_line = habits.lines_in_a_row > 0 || next.is_some_and(|next| next.is_line);
    let first_apart = texts.iter().position(|text| text.gap > 0).unwrap_or(texts.len());
    // `Difficulty: easy` is a remark on the puzzle above.
    let is_remark = |text: &str| {
        text.starts_with('<')
            || text.ends_with(':')
            || (text.contains(": ") && !text.starts_with('{'))
    };
    let is_lost = |(at, text): &(usize, &Text)| {
        let is_in_place = are_bare
            && (!has_clues || text.is_stub())
            && *at < first_apart
            && !is_remark(&text.text);
        let is_labelled = habits.has_labels && is_puzzle_label(&text.text);
        text.mention.is_none()
            && (is_in_place || is_labelled || (beside_a_line && is_missing(&text.text)))
    };
    texts.iter().enumerate().filter(is_lost).map(|(_, text)| text.line).collect()
}
