//! `pearl solve` and `pearl count`.

use std::num::{NonZeroU64, NonZeroUsize};

use clap::Args;
use pearl_derivation::grid::Digit;
use pearl_formats::Layout;
use pearl_formats::batch::{count_lines, count_objects, solution_lines, solution_objects};
use pearl_report::answers;
use pearl_solvers::batch::{tally_cells, tally_packed, unsolvable};
use pearl_solvers::lanes::Packed;
use pearl_solvers::lanes::job::Goal;
use pearl_solvers::lanes::search::Cells;
use pearl_solvers::outcome::{Outcome, Tally};
use pearl_solvers::solve::{Flat, Solver};

use super::batch::{Driver, LaneCommand, LineAnswers};
use super::console::Status;
use super::input::Input;
use super::options::Threads;
use super::output::FormatOptions;
use super::parallel_search;
use super::solving::SolverOptions;
use super::task::Task;

#[derive(Args)]
pub(super) struct Solve {
    /// Stop at the first solution, without proving it the only one
    #[arg(long)]
    first: bool,
    /// Write every solution, as it is found
    #[arg(long, conflicts_with = "first")]
    all: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    solving: SolverOptions,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: FormatOptions,
}

impl Solve {
    pub fn run(&self) -> Status {
        let input = self.input.written_as(self.format.chosen);
        let driver = Driver::new(&input, self.format.json);
        if self.all {
            return driver.each_puzzle(&|task| self.write_all(task));
        }
        // Asking for the number of cores reads several files, so it is done once.
        let threads = self.threads.count();
        let driver = driver.with_threads(threads).with_lanes(self);
        driver.with_own_check_of_rules().each_puzzle(&|task| {
            if let Some(tally) = tally_alone(task, &self.solving, self.goal(), threads) {
                self.write(task, tally);
            }
        })
    }

    /// A second solution is enough to show that the first is not the only one.
    fn goal(&self) -> Goal {
        Goal::Solution { limit: if self.first { 1 } else { 2 } }
    }

    fn write(&self, task: &mut Task, tally: Tally<Flat>) {
        self.solving.explain_failure(task, &tally);
        match tally.outcome() {
            Outcome::Unique(digits) => self.write_solution(task, &digits, None),
            Outcome::Multiple(digits) => {
                self.write_solution(task, &digits, Some("multiple"));
                task.reply.raise_status(Status::Unsolved);
            }
            Outcome::None => task.fail("none"),
            Outcome::GaveUp => task.fail("gave-up"),
        }
    }

    fn write_all(&self, task: &mut Task) {
        let Some(visits) = self.solving.visits(task) else { return };
        let mut tally = Tally { count: 0, first: None, gave_up: false };
        for found in self.solving.budget_for(task.puzzle.shape()).spend(visits) {
            match found {
                Ok(digits) => {
                    tally.count += 1;
                    self.write_solution(task, &digits, None);
                    task.flush();
                }
                Err(_) => tally.gave_up = true,
            }
        }
        if tally.gave_up || tally.count == 0 {
            self.write(task, tally);
        }
    }

    fn write_solution(&self, task: &mut Task, digits: &[Digit], remark: Option<&str>) {
        let grid = task.puzzle.solved(digits);
        if task.json {
            task.object(answers::solved(task.puzzle, remark.unwrap_or("solved"), Some(&grid)));
        } else {
            task.write_answer(grid, &self.format, remark);
        }
    }
}

impl LaneCommand for Solve {
    fn may_use_lanes(&self) -> bool {
        self.solving.allow_lanes()
    }

    fn is_slow(&self) -> bool {
        false
    }

    fn answer_classic(&self, tasks: &mut [Task], puzzles: &[Cells]) {
        for (task, tally) in tasks.iter_mut().zip(tally_cells(puzzles, self.goal())) {
            self.write(task, tally.map(|solution| solution.flat()));
        }
    }

    fn answer_lines(&self, puzzles: &[Packed]) -> Option<LineAnswers> {
        let json = self.format.json;
        if !json && !matches!(self.format.layout(), Layout::Line | Layout::Preserve) {
            return None;
        }
        let tallies = tally_packed(puzzles, self.goal());
        let all_unique = tallies.iter().all(|tally| tally.count == 1);
        Some(LineAnswers {
            text: if json { solution_objects(puzzles, &tallies) } else { solution_lines(&tallies) },
            status: Status::solved_if(all_unique),
            unsolvable: unsolvable(&tallies),
        })
    }
}

#[derive(Args)]
pub(super) struct Count {
    /// Stop counting at N, and write N+
    #[arg(long, value_name = "N", default_value = "1000000")]
    limit: NonZeroU64,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    solving: SolverOptions,
    #[command(flatten)]
    threads: Threads,
    /// Write one JSON object a line
    #[arg(long, help_heading = "Output")]
    json: bool,
}

impl Count {
    pub fn run(&self) -> Status {
        let threads = self.threads.count();
        let driver = Driver::new(&self.input, self.json).with_threads(threads).with_lanes(self);
        driver.with_own_check_of_rules().each_puzzle(&|task| {
            if let Some(tally) = tally_alone(task, &self.solving, self.goal(), threads) {
                self.write(task, &tally);
            }
        })
    }

    fn goal(&self) -> Goal {
        Goal::Count { limit: self.limit.get() }
    }

    fn write(&self, task: &mut Task, tally: &Tally<Flat>) {
        self.solving.explain_failure(task, tally);
        let count = tally.count;
        let (outcome, text) = if tally.gave_up {
            task.reply.raise_status(Status::Unsolved);
            ("gave-up", "gave-up".into())
        } else if count == self.limit.get() {
            ("limit", format!("{count}+"))
        } else {
            ("counted", count.to_string())
        };
        if task.json {
            task.object(answers::counted(task.puzzle, outcome, count));
        } else {
            task.reply.line(text);
        }
    }
}

impl LaneCommand for Count {
    fn may_use_lanes(&self) -> bool {
        self.solving.allow_lanes()
    }

    /// One count can take a second.
    fn is_slow(&self) -> bool {
        true
    }

    fn answer_classic(&self, tasks: &mut [Task], puzzles: &[Cells]) {
        for (task, tally) in tasks.iter_mut().zip(tally_cells(puzzles, self.goal())) {
            self.write(task, &tally.map(|solution| solution.flat()));
        }
    }

    fn answer_lines(&self, puzzles: &[Packed]) -> Option<LineAnswers> {
        let (tallies, limit) = (tally_packed(puzzles, self.goal()), self.limit.get());
        let text = if self.json {
            count_objects(puzzles, &tallies, limit)
        } else {
            count_lines(&tallies, limit)
        };
        Some(LineAnswers { text, status: Status::Success, unsolvable: unsolvable(&tallies) })
    }
}

/// The tally of a puzzle that the lanes do not take. `None` if the task has been refused.
fn tally_alone(
    task: &mut Task,
    solving: &SolverOptions,
    goal: Goal,
    threads: NonZeroUsize,
) -> Option<Tally<Flat>> {
    if !task.is_in_doubt() {
        return search(task, solving, goal, threads);
    }
    let tally = search(task, solving, Goal::Solution { limit: 2 }, threads)?;
    let is_refused = !tally.gave_up && task.refuse_if_a_rule_was_missed(Some(tally.count));
    (!is_refused).then_some(tally)
}

fn search(
    task: &mut Task,
    solving: &SolverOptions,
    goal: Goal,
    threads: NonZeroUsize,
) -> Option<Tally<Flat>> {
    // A budget counts the nodes of one thread's walk.
    if solving.solver() == Solver::Groups
        && solving.budget.is_none()
        && let Some(tally) = parallel_search::tally(&task.rules, &task.puzzle.cells, goal, threads)
    {
        return Some(tally);
    }
    solving.tally(task, goal.limit())
}
