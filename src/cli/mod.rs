//! The `pearl` command. Every effect in the crate is in this module: files, threads and clocks.
//!
//! Each subcommand is a struct of its flags, with a `run`. One that takes puzzles gives its `input`
//! to the driver in `batch`, and answers each `task` that comes back. This crate is optimised for
//! size, so the loops over many puzzles are in `pearl_solvers::batch` and `pearl_formats::batch`.

// The subcommands.
mod candidates;
mod check;
mod compare;
mod convert;
mod cover;
mod eval;
mod explain;
mod generate;
mod hint;
mod laws;
mod mark;
mod rate;
mod reduce;
mod solve;
mod trace;

// What several of them share.
mod law_reports;
mod loading;
mod options;
mod progress;
mod prompt;
mod reasoning;
mod solving;

// From the arguments to a task for each puzzle.
mod batch;
mod input;
mod source;
mod task;

// Threads.
mod parallel_search;
mod pool;

// The terminal, and files that are written.
mod console;
mod output;
mod saving;

use std::process::ExitCode;

use clap::Parser;

/// Richard Bird's Sudoku solver, derived step by step
#[derive(Parser)]
#[command(name = "pearl", version, max_term_width = 100, after_help = START_HERE)]
#[command(args_override_self = true, defer = true)]
enum Command {
    /// Solve puzzles, and prove each solution the only one
    Solve(solve::Solve),
    /// Count each puzzle's solutions
    Count(solve::Count),
    /// List, for each cell, the digits that it holds in some solution
    Candidates(candidates::Candidates),
    /// Make minimal puzzles with one solution
    Generate(generate::Generate),
    /// Take away the givens that a puzzle does not need
    Reduce(reduce::Reduce),
    /// Write puzzles in another format, with their clues
    Convert(convert::Convert),
    /// Check the laws of the derivation, and refute some tempting false ones
    Laws(laws::Laws),
    /// Test an equation of your own, or check a file of proofs
    Check(check::Check),
    /// Evaluate Haskell, such as a pipeline of Bird's functions
    Eval(eval::Evaluate),
    /// Mark students' answers to a sheet of exercises
    Mark(mark::Mark),
    /// Check a sheet, and write it without its model answers and hidden laws
    Handout(mark::Handout),
    /// Run every rung on one puzzle, side by side
    Compare(compare::Compare),
    /// Watch a solver prune and branch
    Trace(trace::Trace),
    /// Solve as a person would, and give the reason for each step
    Explain(explain::Explain),
    /// Give the easiest next step
    Hint(hint::Hint),
    /// Estimate difficulty, on the scale of SukakuExplainer
    Rate(rate::Rate),
    /// Solve exact cover problems
    #[command(subcommand)]
    Cover(cover::Cover),
}

const START_HERE: &str = "\
Start here:
  pearl compare --example few-blanks   every rung on a puzzle that even naive can finish
  pearl trace --example tiny           watch the pruning on a 4x4
  pearl laws                           check each equation of the derivation
  pearl check 'prune . prune = prune'  test an equation of your own
  pearl solve FILE                     solve your own puzzles

The other examples:
  passes          one pass of prune is not enough
  needs-search    stable stalls, and search finishes
  two-solutions   no prune can choose between them
  hard            needs deep guessing
  killer          cages, and no givens
  lines           a thermometer, an arrow and other clues";

/// Runs the command with the arguments of this process.
pub fn main() -> ExitCode {
    // Freeing one large block teaches glibc to keep its heap. Otherwise it gives pages back after
    // each batch and faults them in for the next, which is a fifth of the time on easy puzzles.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
    let command = Command::parse();
    progress::watch();
    let status = match command {
        Command::Solve(command) => command.run(),
        Command::Count(command) => command.run(),
        Command::Candidates(command) => command.run(),
        Command::Generate(command) => command.run(),
        Command::Reduce(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Hint(command) => command.run(),
        Command::Rate(command) => command.run(),
        Command::Cover(command) => command.run(),
        Command::Laws(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Mark(command) => command.run(),
        Command::Handout(command) => command.run(),
        Command::Eval(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Trace(command) => command.run(),
    };
    progress::clear();
    ExitCode::from(status as u8)
}
