//! A whole puzzle on a line that may also hold ids, ratings, a solution or clues.

use itertools::Itertools;

use super::prose::{is_lettered, is_ornament, is_prose};
use super::rows::row;
use crate::puzzle::Source;
use crate::read::account::{Mention, mention};
use crate::read::decode::offset_in;
use crate::read::error::Cause;
use crate::read::grid::cells;
use crate::read::grid::row::{Kind, Row};
use crate::read::grid::words::*;
use crate::read::maps::is_text_of_map;
use crate::read::options::ReadOptions;
use crate::read::record::{Givens, Note, Record};
use crate::setters::plain::starts_with_a_name;

/// The record of a line, if that is meant as a whole puzzle.
pub fn whole(number: usize, line: &str, words: &[&str], options: ReadOptions) -> Option<Record> {
    if words.len() > MOST_WORDS {
        return Some(Record::damaged(Cause::TooLarge.on(number)));
    }
    if line.split([',', ';', '\t', ' ']).any(is_rounded_puzzle) {
        let cause = "a spreadsheet has rounded the puzzle to a number like 2.0E+80, and its digits are lost";
        return Some(Record::damaged(Cause::Said(cause).on(number)));
    }
    let words = words.iter().flat_map(|word| halves(word)).collect_vec();
    let fields = fields(line, &words);
    let open = fields.iter().copied().filter(|field| has_blanks(field)).collect_vec();
    let own = match open.first() {
        Some(&field) => vec![field],
        None => before_clues(line)
            .or_else(|| spread(&words, &fields))
            .or_else(|| Some(vec![*fields.first()?]))?,
    };
    let (first, last) = (offset_in(line, own[0]), own[own.len() - 1]);
    let text = &line[first..offset_in(line, last) + last.len()];
    let is_spaced = are_spaced(&own);
    let cells = if is_spaced { own } else { characters(&own) };
    let found = cells::line(&Row::new(number, line, &cells, is_spaced), options);
    let mut record = with_side_text(Record::of(number, found), line, text);
    for word in words.iter().filter(|word| word.len() == cells.len() && is_text_of_map(word)) {
        if record.notes.iter().all(|note| !note.text.contains(word)) {
            record.notes.push(Note::of(Mention::Map, number, word));
        }
    }
    let at = |word: &str| line[..offset_in(line, word)].chars().count() + 1;
    if let [_, second, ..] = open[..] {
        record.spoil(Cause::TwoGrids.at(number, at(second)));
    }
    let before = words.iter().take_while(|word| offset_in(line, word) < first);
    if let Some(lost) = before.copied().find(|word| !is_name(word)).filter(|_| record.is_full()) {
        let cause =
            "this field may be a damaged puzzle, and the full grid beside it only its solution";
        record.spoil(Cause::Said(cause).at(number, at(lost)));
    }
    Some(record)
}

/// The record with notes for what stands before and after `own`, which is a slice of the line.
pub fn with_side_text(mut record: Record, line: &str, own: &str) -> Record {
    let (number, start) = (record.line, offset_in(line, own));
    let (before, after) = (&line[..start], &line[start + own.len()..]);
    let label = before.trim_matches(|c| is_space(c) || ",;|".contains(c));
    record.notes.extend(Note::title(number, label));
    for clause in after.split([';', '\t', '|']) {
        // A clue may have commas in it, so it starts at the first field that could be part of one.
        let clause = clause.trim_matches(|c: char| c.is_whitespace() || ",\"'])}".contains(c));
        let could_be_one = |field: &&str| starts_with_a_name(field) || mention(field).is_some();
        let start =
            clause.split(',').take(64).find(could_be_one).map_or(0, |it| offset_in(clause, it));
        record.notes.extend(Note::new(number, &clause[start..]));
    }
    // Its clues are written afresh, so the text that is kept must not have them.
    if let Givens::Read(puzzle) = &mut record.grid
        && let Source::Text(_, spots) = &puzzle.source
        && record.notes.iter().any(|note| !note.is_title)
    {
        let spots = spots.iter().map(|spot| spot.start - start..spot.end - start).collect();
        puzzle.source = Source::Text(own.into(), spots);
    }
    record
}

/// The words that may each be a whole grid. Sixteen cells count only among other words, and not
/// beside anything longer.
fn fields<'a>(line: &str, words: &[&'a str]) -> Vec<&'a str> {
    let is_long = |word: &&str| {
        let length = word.chars().count();
        let is_cells = 2 * cells_in(word) > length || (length >= 100 && is_lettered(&[word]));
        let is_decoration = is_ornament(word) && (length != 81 || line.trim() != *word);
        length > WIDEST_ROW && is_cells && !is_hash(word) && !is_decoration
    };
    let mut fields =
        words.iter().copied().filter(|it| it.len() > WIDEST_ROW).filter(is_long).collect_vec();
    if fields.is_empty() && words.iter().filter(|word| !word.is_empty()).count() > 1 {
        fields.extend(words.iter().filter(|word| is_tiny(word) && !is_ornament(word)));
    }
    // More than a puzzle and its solution are the rows of one grid.
    if fields.len() > 3 {
        fields.clear();
    }
    fields.retain(|field| !is_text_of_map(field));
    fields
}

/// ISS writes a jigsaw as its givens and then its layout, with nothing between them.
fn halves(word: &str) -> Vec<&str> {
    match word.split_at_checked(word.len() / 2) {
        Some((givens, layout)) if givens.len() == layout.len() && is_text_of_map(layout) => {
            vec![givens, layout]
        }
        _ => vec![word],
    }
}

fn has_blanks(cells: &str) -> bool {
    let is_typed_for_0 = |c: char| matches!(c, 'O' | 'o') && cells.len() <= 82;
    cells.chars().any(|c| c == '0' || !c.is_alphanumeric() || is_blank(c) || is_typed_for_0(c))
}

/// A grid too small to be known for one, but for the clues after it.
fn before_clues(line: &str) -> Option<Vec<&str>> {
    let leading = line.find(|c| !is_cell(c)).filter(|&length| length >= 16);
    let (head, tail) = line.split_at(leading.or(line.find(';'))?);
    let words = words(head);
    let cells = row(1, head, &words);
    let is_grid = cells.kind == Kind::Cells && cells.width() > 0 && is_square(cells.width());
    let are_cells = words.iter().all(|word| cells_in(word) == word.len());
    (is_grid && are_cells && cells.width() <= WIDEST_ROW && mention(tail).is_some())
        .then_some(words)
}

/// The words of a puzzle that is spaced out or in groups. Words at its ends are left out only if a
/// square number of cells remains, so a damaged puzzle stays damaged.
fn spread<'a>(words: &[&'a str], full_grids: &[&str]) -> Option<Vec<&'a str>> {
    let words = words.iter().copied().filter(|word| !full_grids.contains(word)).collect_vec();
    let is_spaced = are_spaced(&words);
    let size = |run: &[&str]| if is_spaced { run.len() } else { characters(run).len() };
    if size(&words) <= WIDEST_ROW || words.iter().all(|word| is_ornament(word) && word.len() > 1) {
        return None;
    }
    let (usual, side) = (words[words.len() / 2].len(), words.len().isqrt());
    let blanks_are_written = words.iter().any(|word| is_written_blank(word));
    let belongs = |word: &str| match word.len() {
        0 => is_spaced && !blanks_are_written,
        _ if is_spaced => is_one_cell(word, side),
        length => {
            length == usual && (2 * cells_in(word) > length || !is_mixed_case(word) && usual > 9)
        }
    };
    let runs = words.split(|word| !belongs(word));
    let run = runs.max_by_key(|run| run.len()).unwrap_or_default();
    let is_whole = |run: &[&str]| size(run) > WIDEST_ROW && is_square(size(run));
    let (puzzle, solution) = run.split_at(run.len() / 2);
    let said = words.iter().copied().filter(|word| !word.is_empty()).collect_vec();
    let strays = words.iter().filter(|word| belongs(word)).count() - run.len();
    let has_clues = || mention(&said.join(" ")).is_some();
    if is_whole(puzzle)
        && puzzle.len() == solution.len()
        && !solution.iter().any(|it| it.is_empty() || has_blanks(it))
    {
        Some(puzzle.into())
    } else if is_whole(run) && (strays < 4 || has_clues()) {
        Some(run.into())
    } else {
        let is_words = is_prose(&said, words.len()) && !is_lettered(&said);
        (!is_words && !starts_with_a_name(said.first()?)).then_some(words)
    }
}

/// Whether a word before a full grid is surely not what is left of its puzzle.
fn is_name(word: &str) -> bool {
    (word.len() > 3 && is_wordy(word)) || (word.len() >= 8 && is_hash(word))
}

/// `2.00090E+72`
fn is_rounded_puzzle(field: &str) -> bool {
    let Some((digits, power)) = field.trim_matches('"').split_once('+') else { return false };
    let digits = digits.strip_suffix(['E', 'e']).unwrap_or("");
    digits.parse::<f64>().is_ok() && power.parse::<u32>().is_ok_and(|power| power > 30)
}
