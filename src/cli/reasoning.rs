//! What `explain`, `hint` and `rate` share: their flags, and the position that they start from.

use clap::Args;
use serde_json::Value;

use super::batch::{Task, each_puzzle};
use super::console::Status;
use super::input::Input;
use super::options::{SolverOptions, Threads};
use super::tally;
pub(super) use pearl_report::explanation::{Start, cut_short};
use pearl_report::steps::Ending;
use pearl_solvers::budget::Budget;
use pearl_solvers::outcome::{Outcome, Tally};
use pearl_solvers::techniques::Technique;

#[derive(Args)]
pub(super) struct Reasoning {
    /// Use only these techniques, separated by commas; a wrong name lists them all
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    techniques: Vec<Technique>,
    #[command(flatten)]
    pub input: Input,
    /// For finding out first how many solutions there are. The budget bounds nested assumptions too.
    #[command(flatten)]
    solving: SolverOptions,
    #[command(flatten)]
    threads: Threads,
}

/// A command that reasons.
pub(super) trait Reasons: Sync {
    fn answer(&self, task: &mut Task, start: Start);

    /// Its JSON for a puzzle that it does not reason about.
    fn unanswered(&self, ending: Ending) -> Value;

    fn decline(&self, task: &mut Task, outcome: &str) {
        let ending = Ending { puzzle: task.puzzle.one_line(), outcome, limit: None };
        match task.json {
            true => task.object(self.unanswered(ending)),
            false => task.reply.line(outcome),
        }
        task.reply.mark(Status::Unsolved);
    }
}

impl Reasoning {
    pub fn techniques(&self) -> &[Technique] {
        if self.techniques.is_empty() { Technique::ALL } else { &self.techniques }
    }

    pub fn each(&self, json: bool, command: &impl Reasons) -> Status {
        let threads = self.threads.count();
        each_puzzle(&self.input, threads, json, |task| self.start(task, command))
    }

    /// Anything follows from a contradiction, so a puzzle with no solution is not reasoned about.
    pub fn start(&self, task: &mut Task, command: &impl Reasons) {
        let Some(found) = tally::solutions(task, &self.solving) else { return };
        let (puzzle, tally) = (task.puzzle, Tally::of(found, 2));
        tally::explain(task, &self.solving, &tally);
        match tally.outcome() {
            Outcome::GaveUp => command.decline(task, "gave-up"),
            Outcome::None => {
                task.say("there is no solution, so a digit or a mark is wrong");
                command.decline(task, "none");
            }
            outcome => match Start::new(
                puzzle,
                &task.rules,
                outcome,
                self.solving.budget.map(Budget::visits),
            ) {
                Ok(start) => command.answer(task, start),
                Err(error) => task.refuse(error),
            },
        }
    }
}
