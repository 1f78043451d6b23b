//! `pearl convert`.

use std::num::NonZeroUsize;

use clap::Args;
use pearl_formats::Puzzle;
use pearl_report::answers;

use super::batch::{Task, each_puzzle};
use super::console::Status;
use super::input::Input;
use super::options::FormatOptions;

#[derive(Args)]
pub(super) struct Convert {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: FormatOptions,
}

impl Convert {
    pub fn run(&self) -> Status {
        let input = self.input.written_as(self.format.chosen());
        each_puzzle(&input, NonZeroUsize::MIN, self.format.json, |task| self.answer(task))
    }

    fn answer(&self, task: &mut Task) {
        let puzzle =
            self.input.rules.spelled_out(Puzzle { states_rules: true, ..task.puzzle.clone() });
        match task.json {
            true => task.reply.line(answers::with_clues(answers::converted(&puzzle), &puzzle)),
            false => task.write_puzzle(&puzzle, self.format.layout()),
        }
    }
}
