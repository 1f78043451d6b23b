//! `pearl cover`.

mod counting;
mod files;
mod models;
mod sudoku;
mod text_file;

use clap::Subcommand;

use super::console::{Status, complain};

#[derive(Subcommand)]
pub(super) enum Cover {
    /// Count the solutions of a problem in Knuth's DLX format
    Count(files::Count),
    /// Solve a problem in Knuth's DLX format
    Solve(files::Solve),
    /// Solve a matrix of 0s and 1s
    Dlx(files::Dlx),
    /// Solve Sudokus with any labels and drawn regions, or make one for an empty grid
    Sudoku(sudoku::Sudoku),
    /// Place N queens on an NxN board
    Nqueens(models::Sizes),
    /// Find the Langford pairings of 1 to N
    Langford(models::Sizes),
    /// Place knights and queens so that none attacks another
    Npieces(models::Pieces),
    /// Tile a board with the twelve pentominoes
    Polyomino(models::Polyomino),
}

impl Cover {
    pub fn run(&self) -> Status {
        let result = match self {
            Cover::Count(command) => command.run(),
            Cover::Solve(command) => command.run(),
            Cover::Dlx(command) => command.run(),
            Cover::Sudoku(command) => command.run(),
            Cover::Nqueens(sizes) => sizes.queens(),
            Cover::Langford(sizes) => sizes.langford(),
            Cover::Npieces(command) => command.run(),
            Cover::Polyomino(command) => command.run(),
        };
        result.unwrap_or_else(|message| {
            complain(message);
            Status::Invalid
        })
    }
}

/// A status, or the message for bad input that ends the run.
type CoverResult = Result<Status, String>;
