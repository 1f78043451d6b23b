//! The commands that make their own problem: `nqueens`, `langford`, `npieces` and `polyomino`.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use pearl_derivation::grid::Cell;
use pearl_solvers::cover::models::pentominoes::{SQUARES, pentominoes, squares_of, symmetries};
use pearl_solvers::cover::models::pieces::{Piece, pieces};
use pearl_solvers::cover::models::{TooLarge, langford, queens};
use pearl_solvers::cover::{Part, Problem};

use super::CoverResult;
use super::counting::count;
use super::text_file::TextFile;
use crate::cli::console::{BufferedOutput, Status, print, refuse};
use crate::cli::options::Threads;

/// Above this size the count takes seconds or years, so `-v` gives the solutions first, as they come.
const LARGEST_COUNTED_FIRST: u32 = 14;

#[derive(Args)]
pub(in crate::cli) struct Sizes {
    #[arg(value_name = "N", required = true)]
    sizes: Vec<NonZeroU32>,
    /// Print every solution
    #[arg(short)]
    verbose: bool,
    /// Count only the Kth of N disjoint parts of the search
    #[arg(long, value_name = "K/N", conflicts_with = "verbose")]
    part: Option<Part>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Args)]
pub(in crate::cli) struct Pieces {
    width: NonZeroU32,
    height: NonZeroU32,
    knights: u32,
    queens: u32,
}

#[derive(Args)]
pub(in crate::cli) struct Polyomino {
    /// WxH, or a file that draws the board with . or a space for a hole [default: the 8x8 without its
    /// central 2x2]
    board: Option<PathBuf>,
    /// Print every tiling, not just the first
    #[arg(short)]
    verbose: bool,
    #[command(flatten)]
    threads: Threads,
}

/// A board of dots, to put letters on.
struct Board {
    width: usize,
    /// The rows, each with its newline.
    text: Vec<char>,
}

impl Board {
    fn new(width: usize, height: usize) -> Board {
        let mut row = vec!['.'; width];
        row.push('\n');
        Board { width, text: row.repeat(height) }
    }

    fn put(&mut self, square: Cell, letter: char) {
        self.text[square.row * (self.width + 1) + square.col] = letter;
    }

    /// The rows, and an empty line.
    fn drawn(&self) -> String {
        String::from_iter(&self.text) + "\n"
    }
}

impl Sizes {
    pub fn queens(&self) -> CoverResult {
        self.each_size("n=", queens::queens, |squares| {
            let mut board = Board::new(squares.len(), squares.len());
            for &&square in squares {
                board.put(square, 'Q');
            }
            board.drawn()
        })
    }

    pub fn langford(&self) -> CoverResult {
        self.each_size("n = ", langford::langford, |pairs| {
            let mut values = vec![0; 2 * pairs.len()];
            for pair in pairs {
                for place in pair.places {
                    values[place] = pair.value;
                }
            }
            values.iter().join(" ") + "\n"
        })
    }

    fn each_size<A>(
        &self,
        label: &str,
        model: fn(u32) -> Result<Problem<A>, TooLarge>,
        draw: fn(&[&A]) -> String,
    ) -> CoverResult {
        let mut status = Status::Success;
        for n in &self.sizes {
            let problem = match model(n.get()) {
                Ok(problem) => problem,
                Err(error) => {
                    status = refuse(format!("{n} is {error}"));
                    continue;
                }
            };
            let total = if self.verbose && n.get() > LARGEST_COUNTED_FIRST {
                print_solutions(&problem, draw)
            } else {
                count(&problem, self.part.unwrap_or(Part::WHOLE), self.threads)
            };
            print(format!("Solutions for {label}{n}: {total}\n"));
            if self.verbose && n.get() <= LARGEST_COUNTED_FIRST {
                print_solutions(&problem, draw);
            }
        }
        Ok(status)
    }
}

/// Gives their number.
fn print_solutions<A>(problem: &Problem<A>, draw: fn(&[&A]) -> String) -> u64 {
    let mut out = BufferedOutput::new();
    problem.solutions().map(|solution| out.push(&draw(&solution))).count() as u64
}

impl Pieces {
    pub fn run(&self) -> CoverResult {
        let Pieces { width, height, knights, queens } = *self;
        let problem = pieces(width.get(), height.get(), knights, queens)
            .map_err(|error| format!("pearl: {error}"))?;
        let (mut out, mut total) = (BufferedOutput::new(), 0u64);
        for solution in problem.solutions() {
            total += 1;
            let mut board = Board::new(width.get() as usize, height.get() as usize);
            for &(piece, square) in solution {
                board.put(square, if piece == Piece::Queen { 'Q' } else { 'N' });
            }
            out.push(&format!("Solution {total}\n{}", board.drawn()));
        }
        out.push(&format!("Solutions for {width}x{height}, N={knights}, Q={queens}: {total}\n"));
        Ok(Status::Success)
    }
}

impl Polyomino {
    pub fn run(&self) -> CoverResult {
        let squares = self.squares()?;
        let problem = pentominoes(&squares);
        let width = squares.iter().map(|square| square.col + 1).max().unwrap_or(0);
        let height = squares.iter().map(|square| square.row + 1).max().unwrap_or(0);
        let mut out = BufferedOutput::new();
        for tiling in problem.solutions().take(if self.verbose { usize::MAX } else { 1 }) {
            let mut board = Board::new(width, height);
            for (name, covered) in tiling {
                for &square in covered {
                    board.put(square, *name);
                }
            }
            out.push(&board.drawn());
        }
        drop(out);
        let total = count(&problem, Part::WHOLE, self.threads);
        let distinct = total / symmetries(&squares) as u64;
        print(format!("Tilings: {total}, or {distinct} up to symmetry\n"));
        Ok(Status::Success)
    }

    fn squares(&self) -> Result<Vec<Cell>, String> {
        let Some(board) = &self.board else {
            let mut squares = rectangle(8, 8);
            squares.retain(|square| !matches!((square.row, square.col), (3..=4, 3..=4)));
            return Ok(squares);
        };
        let squares = match board.to_str().and_then(parse_size) {
            // The size may be huge, so it is tested before any square is made.
            Some((width, height)) if width.checked_mul(height) != Some(SQUARES) => Vec::new(),
            Some((width, height)) => rectangle(width, height),
            None => read_board(board)?,
        };
        if squares.len() != SQUARES {
            return Err(format!(
                "{}: the twelve pentominoes need a board of exactly {SQUARES} squares",
                board.display()
            ));
        }
        Ok(squares)
    }
}

/// `WxH`
fn parse_size(text: &str) -> Option<(usize, usize)> {
    let (width, height) = text.split_once('x')?;
    Some((width.parse().ok()?, height.parse().ok()?))
}

fn rectangle(width: usize, height: usize) -> Vec<Cell> {
    (0..width * height).map(|index| Cell::new(index / width, index % width)).collect()
}

fn read_board(path: &Path) -> Result<Vec<Cell>, String> {
    // Ample for sixty squares, and it bounds the memory that a wrong file takes.
    const LONGEST_SIDE: usize = 256;
    let file = TextFile::open(Some(path), "a board, with # for a square and . for a hole")?;
    let mut rows: Vec<String> = Vec::new();
    for (_, line) in file.lines().take(LONGEST_SIDE) {
        rows.push(line.chars().take(LONGEST_SIDE).collect());
    }
    file.check()?;
    Ok(squares_of(rows.iter().map(String::as_str)))
}
