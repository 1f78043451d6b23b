//! `pearl convert`.

use clap::Args;
use pearl_report::answers;

use super::batch::Driver;
use super::console::Status;
use super::input::Input;
use super::output::FormatOptions;
use super::task::Task;

#[derive(Args)]
pub(super) struct Convert {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: FormatOptions,
}

impl Convert {
    pub fn run(&self) -> Status {
        let input = self.input.written_as(self.format.chosen);
        Driver::new(&input, self.format.json).each_puzzle(&|task| self.answer(task))
    }

    fn answer(&self, task: &mut Task) {
        task.write_puzzle(task.puzzle.clone(), self.format.layout(), &answers::converted);
    }
}
