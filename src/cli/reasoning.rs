//! What `explain`, `hint` and `rate` share: their flags, and the position that they start from.

use clap::Args;
use pearl_report::explanation::Explainer;
use pearl_report::steps::StepsJson;
use pearl_solvers::budget::Budget;
use pearl_solvers::outcome::Outcome;
use pearl_solvers::techniques::Technique;
use serde_json::Value;

use super::batch::Driver;
use super::console::Status;
use super::input::Input;
use super::options::Threads;
use super::solving::SolverOptions;
use super::task::Task;

#[derive(Args)]
pub(super) struct Reasoning {
    /// Use only these techniques, separated by commas; a wrong name lists them all
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    techniques: Vec<Technique>,
    #[command(flatten)]
    pub input: Input,
    /// For finding out first how many solutions there are. The budget bounds the reasoning too.
    #[command(flatten)]
    solving: SolverOptions,
    #[command(flatten)]
    threads: Threads,
}

/// A command that applies human techniques.
pub(super) trait Reasoner: Sync {
    fn answer(&self, task: &mut Task, start: Explainer);

    /// Its JSON for a puzzle that it does not reason about.
    fn declined_json(&self, ending: StepsJson) -> Value;

    /// Answers with a word such as `none`, in place of any reasoning.
    fn decline(&self, task: &mut Task, outcome: &str) {
        if task.json {
            let ending = StepsJson { puzzle: task.puzzle.one_line(), outcome, limit: None };
            task.object(self.declined_json(ending));
        } else {
            task.reply.line(outcome);
        }
        task.reply.raise_status(Status::Unsolved);
    }
}

impl Reasoning {
    pub fn techniques(&self) -> &[Technique] {
        if self.techniques.is_empty() { Technique::ALL } else { &self.techniques }
    }

    pub fn each_puzzle(&self, json: bool, command: &dyn Reasoner) -> Status {
        let driver = Driver::new(&self.input, json).with_threads(self.threads.count());
        driver.each_puzzle(&|task| self.answer(task, command))
    }

    /// Anything follows from a contradiction, so a puzzle with no solution is not reasoned about.
    pub fn answer(&self, task: &mut Task, command: &dyn Reasoner) {
        let Some(tally) = self.solving.tally(task, 2) else { return };
        self.solving.explain_failure(task, &tally);
        let budget = self.solving.budget.map(Budget::visits);
        match tally.outcome() {
            Outcome::GaveUp => command.decline(task, "gave-up"),
            Outcome::None => {
                task.say("there is no solution, so a digit or a mark is wrong");
                command.decline(task, "none");
            }
            outcome => match Explainer::new(task.puzzle, &task.rules, outcome, budget) {
                Ok(start) => command.answer(task, start),
                Err(error) => task.refuse(error),
            },
        }
    }
}
