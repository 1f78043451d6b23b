//! `pearl candidates`.

use clap::Args;
use pearl_formats::batch::candidate_lines;
use pearl_formats::{Layout, Puzzle};
use pearl_report::answers;
use pearl_solvers::batch::{candidates, unpack};
use pearl_solvers::lanes::Packed;
use pearl_solvers::lanes::search::{Cells, widened};

use super::batch::{Driver, LaneCommand, LineAnswers};
use super::console::Status;
use super::input::Input;
use super::options::Threads;
use super::output::{FormatOptions, warn_of_lost_regions};
use super::solving::SolverOptions;
use super::task::Task;

#[derive(Args)]
pub(super) struct Candidates {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    solving: SolverOptions,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: FormatOptions,
}

impl Candidates {
    pub fn run(&self) -> Status {
        let input = self.input.written_as(self.format.chosen);
        let driver = Driver::new(&input, self.format.json).with_threads(self.threads.count());
        driver.with_lanes(self).each_puzzle(&|task| self.answer(task))
    }

    fn answer(&self, task: &mut Task) {
        let (puzzle, budget) = (task.puzzle, self.solving.budget_for(task.puzzle.shape()));
        match self.solving.solver().candidates(&task.rules, &puzzle.marks(), budget) {
            Ok(Ok(marks)) => self.write(task, puzzle.with_cells(marks.cells().copied())),
            Ok(Err(gave_up)) => {
                task.explain_budget(gave_up.visited);
                task.fail("gave-up");
            }
            Err(unsupported) => task.refuse(unsupported),
        }
    }

    fn write(&self, task: &mut Task, marks: Puzzle) {
        // With no solution, every cell is empty.
        let solvable = !marks.cells[0].is_empty();
        if !solvable {
            task.explain_none();
            task.reply.raise_status(Status::Unsolved);
        }
        if task.json {
            let outcome = if solvable { "solved" } else { "none" };
            task.object(answers::candidates(task.puzzle, outcome, &marks));
        } else if self.format.layout() == Layout::Line {
            let marks = self.format.as_answer(marks);
            warn_of_lost_regions(&mut task.reply, &marks, Layout::Line, self.input.rules.shape);
            task.reply.line(marks.all_marks());
        } else if solvable {
            task.write_answer(marks, &self.format, None);
        } else {
            task.write_word("none");
        }
    }
}

impl LaneCommand for Candidates {
    fn may_use_lanes(&self) -> bool {
        self.solving.allow_lanes()
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn answer_classic(&self, tasks: &mut [Task], puzzles: &[Cells]) {
        for (task, cells) in tasks.iter_mut().zip(candidates(puzzles)) {
            self.write(task, task.puzzle.with_cells(widened(&cells)));
        }
    }

    fn answer_lines(&self, puzzles: &[Packed]) -> Option<LineAnswers> {
        if self.format.json || self.format.layout() != Layout::Line {
            return None;
        }
        let found = candidates(&unpack(puzzles));
        let unsolvable: Vec<_> = (0..found.len()).filter(|&index| found[index][0] == 0).collect();
        let status = Status::solved_if(unsolvable.is_empty());
        Some(LineAnswers { text: candidate_lines(&found), status, unsolvable })
    }
}
