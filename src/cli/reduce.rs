//! `pearl reduce`.

use clap::Args;
use pearl_formats::Puzzle;
use pearl_report::answers;
use pearl_solvers::lanes::Packed;
use pearl_solvers::lanes::search::Cells;
use pearl_solvers::solve::generate::{FlatPuzzle, GenerateError, Generator, Symmetry};

use super::batch::{Driver, LaneCommand, LineAnswers};
use super::console::Status;
use super::generate::{GeneratorOptions, error_message, not_minimal_message};
use super::input::Input;
use super::output::FormatOptions;
use super::progress::Progress;
use super::task::Task;

#[derive(Args)]
pub(super) struct Reduce {
    #[command(flatten)]
    options: GeneratorOptions,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: FormatOptions,
}

impl Reduce {
    pub fn run(&self) -> Status {
        let input = self.input.written_as(self.format.chosen);
        let driver = Driver::new(&input, self.format.json).with_lanes(self);
        driver.with_threads(self.options.threads.count()).each_puzzle(&|task| self.answer(task))
    }

    fn answer(&self, task: &mut Task) {
        let generator = self.options.generator(&task.rules);
        let progress = Progress::new(generator.progress_steps() as u64, "reducing");
        let reduced = generator.reduce_cells(task.puzzle.cells.clone(), &|| progress.advance(1));
        self.write(task, reduced);
    }

    fn write(&self, task: &mut Task, reduced: Result<FlatPuzzle, GenerateError>) {
        match reduced {
            Ok(draft) => {
                if draft.unproven > 0 {
                    task.say(not_minimal_message(draft.unproven));
                }
                let puzzle = task.puzzle.with_cells(draft.cells);
                let as_json = |puzzle: &Puzzle| answers::made(puzzle, draft.unproven == 0);
                task.write_puzzle(puzzle, self.format.layout(), &as_json);
            }
            Err(GenerateError::NoSolution) => {
                task.explain_none();
                task.fail("none");
            }
            Err(error) => {
                task.say(error_message(&error));
                task.fail(if error == GenerateError::Multiple { "multiple" } else { "gave-up" });
            }
        }
    }
}

impl LaneCommand for Reduce {
    fn may_use_lanes(&self) -> bool {
        self.options.budget.is_none()
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn answer_classic(&self, tasks: &mut [Task], puzzles: &[Cells]) {
        let reduced = Generator::reduce_batch(puzzles, Symmetry::None);
        for (task, reduced) in tasks.iter_mut().zip(reduced) {
            self.write(task, reduced);
        }
    }

    /// To reduce a puzzle takes far longer than to write it.
    fn answer_lines(&self, _puzzles: &[Packed]) -> Option<LineAnswers> {
        None
    }
}
