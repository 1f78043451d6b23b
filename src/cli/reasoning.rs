//! What `explain`, `hint` and `rate` share: their flags, and the position that they start from.

use clap::Args;
use serde_json::Value;

use super::batch::{Task, each_puzzle};
use super::console::Status;
use super::input::Input;
use super::options::{FormatOptions, SolverOptions};
use super::tally;
use crate::budget::Budget;
use crate::outcome::{Outcome, Tally};
use crate::report::steps::Ending;
use crate::techniques::{Limit, Position, Technique};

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
                let budget = self.solving.budget.map(Budget::visits);
                let position = budget.into_iter().fold(position, Position::with_budget);
                let (unique, position) = match outcome {
                    Outcome::Unique(solution) => (true, position.with_only_solution(solution)),
                    _ => (false, position),
                };
                command.answer(task, Start { position, unique });
            }
        }
    }
}

impl Start {
    /// The outcome if the steps end at `end`, and a sentence for it.
    pub fn ending(&self, end: &Position, limit: Option<Limit>) -> (&'static str, String) {
        let why = match limit {
            Some(limit) => cut_short(limit),
            None if self.unique => "these techniques find no further step".into(),
            None => "no further step that keeps all is found without nesting assumptions".into(),
        };
        match (end.is_solved(), self.unique) {
            (true, _) => ("solved", "the grid is full".into()),
            (_, true) => ("stuck", format!("there is one solution, but {why}")),
            (_, false) => ("multiple", format!("there are several solutions, and {why}")),
        }
    }
}

pub(super) fn cut_short(limit: Limit) -> String {
    match limit {
        Limit::Budget => format!("{limit}; a larger --budget N goes further"),
        Limit::Size => limit.to_string(),
    }
}
