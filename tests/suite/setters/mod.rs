//! Setters' formats: ISS, f-puzzles, and clue lines under a grid.

mod commands;
mod fpuzzles;
mod iss;
mod limits;
mod typed;

use itertools::Itertools;
use serde_json::{Value, json};
use sudoku_pearl::text::{Form, Layout, ReadOptions, read, read_chunks};

const P: &str = "5.2...9..8..7..3...7..9........1....3.1..6...95.3....82..5.7.6.....695.1....2....";
const BLANK: &str = "................";

/// Each puzzle as one line, or `!` and its error.
fn lines_with(options: ReadOptions, text: &str) -> Vec<String> {
    let told = |found: Result<sudoku_pearl::text::Puzzle, _>| match found {
        Ok(puzzle) => puzzle.write(Layout::Line).trim_end().to_owned(),
        Err(error) => format!("!{error}"),
    };
    read_chunks([text], options).map(told).collect()
}

fn lines(text: &str) -> Vec<String> {
    lines_with(ReadOptions::default(), text)
}

/// The clues of the only puzzle, or its error.
fn clues(text: &str) -> String {
    let line = lines(text)
        .into_iter()
        .exactly_one()
        .unwrap_or_else(|it| panic!("{text}: {:?}", it.collect_vec()));
    if line.starts_with('!') { line } else { line.split("; ").skip(1).join("; ") }
}

fn notice(text: &str) -> String {
    read(text).last().unwrap().unwrap().notice().unwrap_or("").into()
}

fn assert_refused(text: &str, words: &str) {
    let told = clues(text);
    assert!(told.starts_with('!') && told.contains(words), "{text}: {told}");
}

/// An empty 4x4 of f-puzzles, with these keys.
fn fpuzzle(mut keys: Value) -> Value {
    (keys["size"], keys["grid"]) = (json!(4), json!(vec![[(); 4].map(|()| json!({})); 4]));
    keys
}

/// lz-string's base 64 for some codes, each with its width.
fn packed(codes: impl Iterator<Item = (usize, u32)>) -> String {
    const SYMBOLS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let bits =
        codes.flat_map(|(code, width)| (0..width).map(move |at| code >> at & 1)).collect_vec();
    let symbol = |six: &[usize]| {
        six.iter().zip([32, 16, 8, 4, 2, 1]).map(|(bit, worth)| bit * worth).sum::<usize>()
    };
    bits.chunks(6).map(|six| char::from(SYMBOLS[symbol(six)])).collect()
}

fn payloads() -> impl Iterator<Item = &'static str> {
    include_str!("../../data/setters.tsv")
        .split(['\t', '\n'])
        .filter_map(|it| Some(it.split_once("load=")?.1))
}
