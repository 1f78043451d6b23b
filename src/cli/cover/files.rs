//! The commands that read a problem: `count`, `solve` and `dlx`.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use pearl_formats::cover::knuth::{self, OptionLine};
use pearl_formats::cover::matrix::{self, Density};
use pearl_solvers::budget::Budget;
use pearl_solvers::cover::{Part, Problem, tallied};
use pearl_solvers::outcome::Tally;

use super::Done;
use super::counting::count;
use super::lines::{with_byte_lines, with_lines};
use crate::cli::console::{Status, Stream, complain, print};
use crate::cli::options::Threads;

#[derive(Args)]
pub(in crate::cli) struct Count {
    /// The problem; none, or -, is standard input
    file: Option<PathBuf>,
    /// Count only the Kth of N disjoint parts of the search
    #[arg(long, value_name = "K/N")]
    part: Option<Part>,
    /// Give up after N nodes; this counts on one thread
    #[arg(long, value_name = "N", conflicts_with = "part")]
    budget: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Args)]
pub(in crate::cli) struct Solve {
    /// The problem; none, or -, is standard input
    file: Option<PathBuf>,
    /// Write every solution, with an empty line after each
    #[arg(long)]
    all: bool,
    /// Give up after N nodes
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
}

#[derive(Args)]
pub(in crate::cli) struct Dlx {
    /// The matrix; none, or -, is standard input
    file: Option<PathBuf>,
    /// Print each solution's row numbers
    #[arg(short)]
    print: bool,
    /// Print each solution's rows in full, in place of their numbers
    #[arg(short)]
    verbose: bool,
    /// The rows are sparse: the numbers of their columns, from 0
    #[arg(short)]
    sparse: bool,
    /// Print the number of nodes at each depth of the search tree
    #[arg(short)]
    tree: bool,
    #[command(flatten)]
    threads: Threads,
}

fn read_knuth(path: Option<&Path>) -> Result<Problem<OptionLine>, String> {
    with_byte_lines(path, "a line of items, then an option a line", |name, lines| {
        let dlx = knuth::read(lines).map_err(|fault| format!("{name}:{fault}"))?;
        dlx.dropped.iter().for_each(|line| {
            complain(format!("{name}:{line}: dropped this option, which has no primary item"))
        });
        Ok(dlx.problem)
    })?
}

fn gave_up() -> Done {
    complain("pearl: the budget ran out; a larger --budget N goes further");
    print("gave-up\n");
    Ok(Status::Unsolved)
}

impl Count {
    pub fn run(&self) -> Done {
        let problem = read_knuth(self.file.as_deref())?;
        let within = |nodes| Tally::of(Budget::visits(nodes).spend(problem.visits()), u64::MAX);
        let total = match self.budget.map(within) {
            None => count(&problem, self.part.unwrap_or(Part::WHOLE), self.threads),
            Some(tally) if tally.gave_up => return gave_up(),
            Some(tally) => tally.count,
        };
        print(format!("{total}\n"));
        Ok(Status::Success)
    }
}

impl Solve {
    pub fn run(&self) -> Done {
        let problem = read_knuth(self.file.as_deref())?;
        let mut out = Stream::new();
        let found = problem.solutions_within(self.budget.map_or(Budget::UNLIMITED, Budget::visits));
        let written = found.map_ok(|options| {
            let lines = options.iter().map(|option| format!("{option}\n"));
            out.push(&lines.chain(self.all.then(|| "\n".into())).join(""));
        });
        let tally = Tally::of(written, if self.all { u64::MAX } else { 1 });
        drop(out);
        match tally.count {
            _ if tally.gave_up => gave_up(),
            0 => {
                print("none\n");
                Ok(Status::Unsolved)
            }
            _ => Ok(Status::Success),
        }
    }
}

impl Dlx {
    pub fn run(&self) -> Done {
        let density = if self.sparse { Density::Sparse } else { Density::Dense };
        let matrix = with_lines(
            self.file.as_deref(),
            "the number of columns, then a row a line",
            |name, lines| matrix::read(lines, density).map_err(|fault| format!("{name}:{fault}")),
        )??;
        if matrix.may_start_with_its_size() {
            complain(
                "pearl: the first line makes every column secondary; if it is the size, give one number",
            );
        }
        if !(self.print || self.verbose || self.tree) {
            print(format!("solutions: {}\n", count(&matrix.problem, Part::WHOLE, self.threads)));
            return Ok(Status::Success);
        }
        let (mut out, mut nodes, mut solutions) = (Stream::new(), Vec::new(), 0u64);
        for visit in matrix.problem.visits() {
            nodes = tallied(nodes, visit.depth);
            let Some(rows) = visit.answer() else { continue };
            solutions += 1;
            if self.verbose {
                out.push(&(rows.iter().map(|&row| matrix.row(row) + "\n").join("") + "\n"));
            } else if self.print && !rows.is_empty() {
                out.push(&(rows.iter().join(" ") + "\n"));
            }
        }
        out.push(&format!("solutions: {solutions}\n"));
        if self.tree {
            let lines = nodes
                .iter()
                .enumerate()
                .map(|(depth, nodes)| format!("Nodes at depth {depth}: {nodes}\n"));
            out.push(&format!("\n{}", lines.format("")));
        }
        Ok(Status::Success)
    }
}
