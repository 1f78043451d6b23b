//! The reader on sample files, on other spellings of one puzzle, and on damage.

mod accounting;
mod damage;
mod samples;
mod spellings;

use itertools::Itertools;
use sudoku_pearl::rules::Rules;
use sudoku_pearl::text::{Form, Layout, Puzzle, ReadOptions, read, read_chunks};
use sudoku_pearl::{Budget, Choices, Outcome, Solver};

const P: &str = "5.2...9..8..7..3...7..9........1....3.1..6...95.3....82..5.7.6.....695.1....2....";
const S: &str = "532681974869745312174293856427918635381456297956372148218537469743869521695124783";
const TINY: &str = "1..4.41.2..3.3.1";

/// Each puzzle as a line, or `!` and the place of its error.
fn lines_with(options: ReadOptions, text: &str) -> Vec<String> {
    let told = |found: Result<Puzzle, _>| match found {
        Ok(puzzle) => puzzle.write(Layout::Line).trim_end().to_owned(),
        Err(error) => format!("!{error}").split(": ").next().unwrap().to_owned(),
    };
    read_chunks([text], options).map(told).collect()
}

fn lines(text: &str) -> Vec<String> {
    lines_with(ReadOptions::default(), text)
}

/// The rows of a 9x9, with this blank and this separator.
fn rows(puzzle: &str, blank: &str, separator: &str) -> Vec<String> {
    let row = |at: usize| puzzle[at..at + 9].chars().join(separator).replace('.', blank);
    (0..81).step_by(9).map(row).collect()
}

fn grid(blank: &str, separator: &str) -> String {
    rows(P, blank, separator).join("\n") + "\n"
}

fn samples(folder: &str) -> Vec<(Vec<String>, Vec<u8>)> {
    let index = std::fs::read_to_string(format!("tests/data/{folder}/INDEX.tsv")).unwrap();
    let sample = |row: &str| {
        let fields = row.split('\t').map(String::from).collect_vec();
        let bytes = std::fs::read(format!("tests/data/{folder}/{}", fields[0])).unwrap();
        (fields, bytes)
    };
    index.lines().skip(1).map(sample).collect()
}

fn solved(puzzle: &Puzzle) -> Puzzle {
    let rules = Rules::new(puzzle.shape(), puzzle.constraint()).unwrap();
    let outcome = Solver::Groups.outcome(&rules, &puzzle.marks(), Budget::UNLIMITED);
    let Ok(Outcome::Unique(grid)) = outcome else { panic!("{outcome:?}") };
    puzzle.with_marks(&grid.map(|&digit| Choices::only(digit))).unwrap()
}
