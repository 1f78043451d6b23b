//! The commands that make their own problem: `nqueens`, `langford`, `npieces` and `polyomino`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::Args;
use itertools::{Itertools, iproduct};
use pearl_derivation::grid::Cell;
use pearl_solvers::cover::models::pentominoes::{SQUARES, pentominoes, squares_of, symmetries};
use pearl_solvers::cover::models::pieces::{Piece, pieces};
use pearl_solvers::cover::models::{TooLarge, langford, queens};
use pearl_solvers::cover::{Part, Problem};

use super::Done;
use super::counting::count;
use super::lines::with_lines;
use crate::cli::console::{Status, Stream, print, refuse};
use crate::cli::options::Threads;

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

/// A board of dots with these letters on it, and an empty line.
fn board(width: usize, height: usize, letters: impl Iterator<Item = (Cell, char)>) -> String {
    let mut lines = vec![vec!['.'; width]; height];
    letters.for_each(|(cell, letter)| lines[cell.row][cell.col] = letter);
    lines.iter().flat_map(|line| line.iter().chain(&['\n'])).chain(&['\n']).collect()
}

impl Sizes {
    pub fn queens(&self) -> Done {
        let draw = |squares: &[&Cell]| {
            board(squares.len(), squares.len(), squares.iter().map(|&&at| (at, 'Q')))
        };
        self.each("n=", queens::queens, draw)
    }

    pub fn langford(&self) -> Done {
        self.each("n = ", langford::langford, |pairs| {
            let placed = pairs.iter().flat_map(|pair| pair.places.map(|place| (place, pair.value)));
            placed.sorted().map(|(_, value)| value).join(" ") + "\n"
        })
    }

    fn each<A>(
        &self,
        label: &str,
        model: fn(u32) -> Result<Problem<A>, TooLarge>,
        draw: impl Fn(&[&A]) -> String,
    ) -> Done {
        let answer = |n: &NonZeroU32| match model(n.get()) {
            Err(error) => refuse(format!("{n} is {error}")),
            Ok(problem) => {
                let total = count(&problem, self.part.unwrap_or(Part::WHOLE), self.threads);
                print(format!("Solutions for {label}{n}: {total}\n"));
                if self.verbose {
                    let mut out = Stream::new();
                    problem.solutions().for_each(|solution| out.push(&draw(&solution)));
                }
                Status::Success
            }
        };
        Ok(self.sizes.iter().map(answer).max().unwrap_or_default())
    }
}

impl Pieces {
    pub fn run(&self) -> Done {
        let Pieces { width, height, knights, queens } = *self;
        let problem = pieces(width.get(), height.get(), knights, queens)
            .map_err(|error| format!("pearl: {error}"))?;
        let (mut out, mut total) = (Stream::new(), 0u64);
        for solution in problem.solutions() {
            total += 1;
            let letters = solution
                .iter()
                .map(|&&(piece, at)| (at, if piece == Piece::Queen { 'Q' } else { 'N' }));
            out.push(&format!(
                "Solution {total}\n{}",
                board(width.get() as usize, height.get() as usize, letters)
            ));
        }
        out.push(&format!("Solutions for {width}x{height}, N={knights}, Q={queens}: {total}\n"));
        Ok(Status::Success)
    }
}

impl Polyomino {
    pub fn run(&self) -> Done {
        let squares = self.squares()?;
        let problem = pentominoes(&squares);
        let extent =
            |of: fn(&Cell) -> usize| squares.iter().map(of).max().map_or(0, |last| last + 1);
        let mut out = Stream::new();
        for tiling in problem.solutions().take(if self.verbose { usize::MAX } else { 1 }) {
            let letters =
                tiling.iter().flat_map(|(name, covered)| covered.iter().map(|&at| (at, *name)));
            out.push(&board(extent(|at| at.col), extent(|at| at.row), letters));
        }
        drop(out);
        let total = count(&problem, Part::WHOLE, self.threads);
        print(format!(
            "Tilings: {total}, or {} up to symmetry\n",
            total / symmetries(&squares) as u64
        ));
        Ok(Status::Success)
    }

    fn squares(&self) -> Result<Vec<Cell>, String> {
        let rectangle = |width: usize, height: usize| {
            iproduct!(0..height, 0..width).map(|(row, col)| Cell::new(row, col))
        };
        let Some(board) = &self.board else {
            return Ok(rectangle(8, 8)
                .filter(|at| !((3..5).contains(&at.row) && (3..5).contains(&at.col)))
                .collect());
        };
        let size = board.to_str().and_then(|text| text.split_once('x'));
        let squares =
            match size.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok())) {
                Some((width, height)) => rectangle(width, height).take(SQUARES + 1).collect(),
                None => with_lines(
                    Some(board),
                    "a board, with # for a square and . for a hole",
                    |_, lines| {
                        let lines = lines
                            .map(|(_, line)| line.chars().take(256).collect::<String>())
                            .take(256)
                            .collect_vec();
                        squares_of(lines.iter().map(String::as_str))
                    },
                )?,
            };
        let wrong = || {
            format!(
                "{}: the twelve pentominoes need a board of exactly {SQUARES} squares",
                board.display()
            )
        };
        Some(squares).filter(|squares| squares.len() == SQUARES).ok_or_else(wrong)
    }
}
