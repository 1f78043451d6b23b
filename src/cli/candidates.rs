//! `pearl candidates`.

use clap::Args;

use super::batch::{Task, each_puzzle};
use super::console::Status;
use super::input::Input;
use super::lossy::warn_of_loss;
use super::options::{FormatOptions, SolverOptions};
use crate::report::answers;
use crate::text::Layout;

#[derive(Args)]
pub(super) struct Candidates {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    solving: SolverOptions,
    #[command(flatten)]
    format: FormatOptions,
}

impl Candidates {
    pub fn run(&self) -> Status {
        each_puzzle(
            &self.input.written_as(self.format.chosen()),
            self.solving.threads.count(),
            self.format.json,
            |task| self.answer(task),
        )
    }

    fn answer(&self, task: &mut Task) {
        let (puzzle, budget) = (task.puzzle, self.solving.budget(task.puzzle.shape()));
        let marks = match self.solving.solver().candidates(&task.rules, &puzzle.marks(), budget) {
            Ok(Ok(marks)) => puzzle.with_cells(marks.cells().copied()),
            Ok(Err(gave_up)) => {
                task.explain_budget(gave_up.visited);
                return task.fail("gave-up");
            }
            Err(unsupported) => return task.refuse(unsupported),
        };
        let solvable = !marks.cells[0].is_empty();
        if !solvable {
            task.explain_none();
            task.reply.mark(Status::Unsolved);
        }
        match self.format.layout() {
            _ if task.json => {
                let outcome = if solvable { "solved" } else { "none" };
                task.object(answers::candidates(puzzle, outcome, &marks));
            }
            Layout::Line => {
                warn_of_loss(
                    task.reply,
                    &self.format.answer(marks.clone()),
                    Layout::Line,
                    self.input.rules.shape,
                );
                task.reply.line(marks.all_marks());
            }
            _ if !solvable => task.reply.line("none"),
            _ => task.write(&marks, &self.format, None),
        }
    }
}
