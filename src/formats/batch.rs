//! The answers to a run of classic puzzles, a line each, written straight into bytes.
//!
//! To make a [`Puzzle`](crate::Puzzle) or a JSON value of each would take longer than solving it.
//! The lines are the same as those would give, and nothing in them needs escaping.

use std::io::Write;

use pearl_solvers::lanes::Packed;
use pearl_solvers::lanes::search::Cells;
use pearl_solvers::outcome::Tally;

/// At least what a line of JSON has beside its answer: the puzzle, the outcome and the keys.
const JSON_OVERHEAD: usize = 128;

/// `GRID`, `GRID<TAB>multiple` or `none`.
pub fn solution_lines(tallies: &[Tally<Packed>]) -> Vec<u8> {
    let mut out = Vec::with_capacity(82 * tallies.len());
    for tally in tallies {
        match &tally.first {
            Some(solution) => push_grid(&mut out, solution),
            None => out.extend(b"none"),
        }
        if tally.count > 1 {
            out.extend(b"\tmultiple");
        }
        out.push(b'\n');
    }
    out
}

/// Objects with `puzzle`, `outcome` and `grid`.
pub fn solution_objects(puzzles: &[Packed], tallies: &[Tally<Packed>]) -> Vec<u8> {
    let mut out = Vec::with_capacity((JSON_OVERHEAD + 81) * puzzles.len());
    for (puzzle, tally) in puzzles.iter().zip(tallies) {
        let Some(solution) = &tally.first else {
            start_object(&mut out, puzzle, "none");
            out.extend(b"\"grid\":null}\n");
            continue;
        };
        start_object(&mut out, puzzle, if tally.count == 1 { "solved" } else { "multiple" });
        out.extend(b"\"grid\":\"");
        push_grid(&mut out, solution);
        out.extend(b"\"}\n");
    }
    out
}

/// `N`, or `N+` at the limit.
pub fn count_lines(tallies: &[Tally<Packed>], limit: u64) -> Vec<u8> {
    let mut out = Vec::with_capacity(2 * tallies.len());
    for tally in tallies {
        push_number(&mut out, tally.count);
        if tally.count == limit {
            out.push(b'+');
        }
        out.push(b'\n');
    }
    out
}

/// Objects with `puzzle`, `outcome` and `count`.
pub fn count_objects(puzzles: &[Packed], tallies: &[Tally<Packed>], limit: u64) -> Vec<u8> {
    let mut out = Vec::with_capacity(JSON_OVERHEAD * puzzles.len());
    for (puzzle, tally) in puzzles.iter().zip(tallies) {
        start_object(&mut out, puzzle, if tally.count == limit { "limit" } else { "counted" });
        out.extend(b"\"count\":");
        push_number(&mut out, tally.count);
        out.extend(b"}\n");
    }
    out
}

/// For each cell, each digit or a `.` in its place.
pub fn candidate_lines(candidates: &[Cells]) -> Vec<u8> {
    const LINE: usize = 9 * 81 + 1;
    let mut out = vec![b'\n'; LINE * candidates.len()];
    for (line, cells) in out.as_chunks_mut::<LINE>().0.iter_mut().zip(candidates) {
        for (marks, &cell) in line.as_chunks_mut().0.iter_mut().zip(cells) {
            // The `%` spares a bounds check.
            *marks = MARKS[usize::from(cell) % MARKS.len()];
        }
    }
    out
}

/// For each set of digits, the nine characters that show it.
static MARKS: [[u8; 9]; 512] = {
    let (mut marks, mut at) = ([[b'.'; 9]; 512], 0);
    while at < 512 * 9 {
        let (set, digit) = (at / 9, at % 9);
        if set >> digit & 1 == 1 {
            marks[set][digit] = b'1' + digit as u8;
        }
        at += 1;
    }
    marks
};

/// Up to the comma before the last member.
fn start_object(out: &mut Vec<u8>, puzzle: &Packed, outcome: &str) {
    out.extend(b"{\"puzzle\":\"");
    push_grid(out, puzzle);
    out.extend(b"\",\"outcome\":\"");
    out.extend(outcome.as_bytes());
    out.extend(b"\",");
}

fn push_grid(out: &mut Vec<u8>, grid: &Packed) {
    let mut symbols = *grid.digits();
    for symbol in &mut symbols {
        *symbol = if *symbol == 0 { b'.' } else { b'0' + *symbol };
    }
    out.extend_from_slice(&symbols);
}

fn push_number(out: &mut Vec<u8>, number: u64) {
    write!(out, "{number}").expect("a vector takes any bytes");
}
