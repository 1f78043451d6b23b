//! What `explain`, `hint` and `rate` share: their flags, and the position that they start from.

use clap::Args;
use serde_json::Value;

use super::batch::{Task, each_puzzle};
use super::console::Status;
use super::input::Input;
use super::options::{FormatOptions, SolverOptions};
use super::tally;
use crate::outcome::{Outcome, Tally};
use crate::techniques::{Position, Technique};

#[derive(Args)]
pub(super) struct Reasoning {
    /// Use only these techniques, separated by commas; a wrong name lists them all
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    techniques: Vec<Technique>,
    #[command(flatten)]
    pub input: Input,
    /// For finding out first how many solutions there are.
    #[command(flatten)]
    solving: SolverOptions,
    #[command(flatten)]
    pub format: FormatOptions,
}

/// A position worth reasoning about.
pub(super) struct Start {
    pub position: Position,
    pub unique: bool,
}

/// A command that reasons.
pub(super) trait Reasons: Sync {
    fn answer(&self, task: &mut Task, start: Start);

    /// Its JSON for a puzzle that it does not reason about.
    fn unanswered(&self, puzzle: String, outcome: &str) -> Value;

    fn decline(&self, task: &mut Task, outcome: &str) {
        match task.json {
            true => task.reply.line(self.unanswered(task.puzzle.one_line(), outcome)),
            false => task.reply.line(outcome),
        }
        task.reply.mark(Status::Unsolved);
    }
}

impl Reasoning {
    pub fn techniques(&self) -> &[Technique] {
        if self.techniques.is_empty() { Technique::ALL } else { &self.techniques }
    }

    pub fn each(&self, command: &impl Reasons) -> Status {
        let threads = self.solving.threads.count();
        each_puzzle(&self.input, threads, self.format.json, |task| self.start(task, command))
    }

    /// Anything follows from a contradiction, so a puzzle with no solution is not reasoned about.
    pub fn start(&self, task: &mut Task, command: &impl Reasons) {
        let Some(found) = tally::solutions(task, &self.solving) else { return };
        let (puzzle, tally) = (task.puzzle, Tally::of(found, 2));
        tally::explain(task, &self.solving, &tally);
        match (tally.outcome(), Position::new(&task.rules, &puzzle.marks())) {
            (_, Err(error)) => task.refuse(error),
            (Outcome::GaveUp, _) => command.decline(task, "gave-up"),
            (Outcome::None, _) => {
                task.say("there is no solution, so a digit or a mark is wrong");
                command.decline(task, "none");
            }
            (outcome, Ok(position)) => {
                let position = position.with_labels(|digit| puzzle.labels.label(digit));
                let unique = matches!(outcome, Outcome::Unique(_));
                command.answer(task, Start { position, unique });
            }
        }
    }
}

impl Start {
    /// The outcome if the steps end at `end`, and a sentence for it.
    pub fn ending(&self, end: &Position) -> (&'static str, &'static str) {
        const STUCK: &str = "there is one solution, but these techniques find no further step";
        const MULTIPLE: &str =
            "there are several solutions, and these techniques find no further step that keeps all";
        match (end.is_solved(), self.unique) {
            (true, _) => ("solved", "the grid is full"),
            (_, true) => ("stuck", STUCK),
            (_, false) => ("multiple", MULTIPLE),
        }
    }
}
