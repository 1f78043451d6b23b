//! The commands that read a problem: `count`, `solve` and `dlx`.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use pearl_formats::cover::knuth::{self, OptionLine};
use pearl_formats::cover::matrix::{self, BitMatrix, Density};
use pearl_solvers::batch::count_covers;
use pearl_solvers::budget::Budget;
use pearl_solvers::cover::{Part, Problem, count_at_depth};

use super::CoverResult;
use super::counting::count;
use super::text_file::TextFile;
use crate::cli::console::{BufferedOutput, Status, complain, print};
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
    let file = TextFile::open(path, "a line of items, then an option a line")?;
    let dlx = file.checked(knuth::read(file.byte_lines()))?;
    for line in dlx.dropped {
        complain(format!("{}:{line}: dropped this option, which has no primary item", file.name));
    }
    Ok(dlx.problem)
}

fn gave_up() -> CoverResult {
    complain("pearl: the budget ran out; a larger --budget N goes further");
    print("gave-up\n");
    Ok(Status::Unsolved)
}

impl Count {
    pub fn run(&self) -> CoverResult {
        let problem = read_knuth(self.file.as_deref())?;
        let total = match self.budget {
            None => Some(count(&problem, self.part.unwrap_or(Part::WHOLE), self.threads)),
            Some(nodes) => count_covers(Box::new(problem.visits()), Budget::visits(nodes)),
        };
        let Some(total) = total else { return gave_up() };
        print(format!("{total}\n"));
        Ok(Status::Success)
    }
}

impl Solve {
    pub fn run(&self) -> CoverResult {
        let problem = read_knuth(self.file.as_deref())?;
        let budget = self.budget.map_or(Budget::UNLIMITED, Budget::visits);
        let (mut out, mut is_solved) = (BufferedOutput::new(), false);
        for found in problem.solutions_within(budget) {
            let Ok(options) = found else {
                drop(out);
                return gave_up();
            };
            let lines: String = options.iter().map(|option| format!("{option}\n")).collect();
            if !self.all {
                out.push(&lines);
                return Ok(Status::Success);
            }
            out.push(&(lines + "\n"));
            is_solved = true;
        }
        if !is_solved {
            out.push("none\n");
        }
        Ok(Status::solved_if(is_solved))
    }
}

impl Dlx {
    pub fn run(&self) -> CoverResult {
        let density = if self.sparse { Density::Sparse } else { Density::Dense };
        let file =
            TextFile::open(self.file.as_deref(), "the number of columns, then a row a line")?;
        let matrix = file.checked(matrix::read(file.lines(), density))?;
        if matrix.may_start_with_its_size() {
            complain(
                "pearl: the first line makes every column secondary; if it is the size, give one number",
            );
        }
        if self.print || self.verbose || self.tree {
            self.walk(&matrix);
        } else {
            print(format!("solutions: {}\n", count(&matrix.problem, Part::WHOLE, self.threads)));
        }
        Ok(Status::Success)
    }

    /// Visits the whole search tree in order, on one thread, and prints what the flags ask for.
    fn walk(&self, matrix: &BitMatrix) {
        let (mut out, mut nodes_per_depth, mut solutions) =
            (BufferedOutput::new(), Vec::new(), 0u64);
        for visit in matrix.problem.visits() {
            nodes_per_depth = count_at_depth(nodes_per_depth, visit.depth);
            let Some(rows) = visit.answer() else { continue };
            solutions += 1;
            if self.verbose {
                let lines: String = rows.iter().map(|&row| matrix.row(row) + "\n").collect();
                out.push(&(lines + "\n"));
            } else if self.print && !rows.is_empty() {
                out.push(&(rows.iter().join(" ") + "\n"));
            }
        }
        out.push(&format!("solutions: {solutions}\n"));
        if self.tree {
            out.push("\n");
            for (depth, nodes) in nodes_per_depth.iter().enumerate() {
                out.push(&format!("Nodes at depth {depth}: {nodes}\n"));
            }
        }
    }
}
