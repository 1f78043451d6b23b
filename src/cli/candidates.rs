//! `pearl candidates`.

use clap::Args;
use pearl_formats::Layout;
use pearl_report::answers;
use pearl_solvers::lanes::Packed;
use pearl_solvers::lanes::search::{Cells, Start, widened};
use pearl_solvers::solve::classic;

use super::batch::Task;
use super::console::{Reply, Status};
use super::input::Input;
use super::lossy::warn_of_loss;
use super::options::{FormatOptions, SolverOptions, Threads};
use super::together::{Together, each_together};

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
        each_together(
            &self.input.written_as(self.format.chosen()),
            self.threads.count(),
            self.format.json,
            self,
        )
    }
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

impl Together for Candidates {
    type Found = Cells;

    fn may_use_lanes(&self) -> bool {
        self.solving.allow_lanes()
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn find<P: Start>(&self, puzzles: &[P]) -> impl Iterator<Item = Cells> {
        classic::candidates(puzzles).into_iter()
    }

    fn answer_plain(&self, reply: &mut Reply, _: &Packed, cells: &Cells) -> bool {
        let is_plain = cells[0] != 0 && !self.format.json && self.format.layout() == Layout::Line;
        if is_plain {
            reply.out.extend_from_slice(cells.map(|cell| MARKS[usize::from(cell)]).as_flattened());
            reply.push("\n");
        }
        is_plain
    }

    fn answer(&self, task: &mut Task, found: Option<Cells>) {
        let (puzzle, budget) = (task.puzzle, self.solving.budget(task.puzzle.shape()));
        let found = match found {
            Some(cells) => Ok(Ok(widened(&cells))),
            None => (self.solving.solver().candidates(&task.rules, &puzzle.marks(), budget))
                .map(|found| found.map(|marks| marks.cells().copied().collect())),
        };
        let marks = match found {
            Ok(Ok(cells)) => puzzle.with_cells(cells),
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
