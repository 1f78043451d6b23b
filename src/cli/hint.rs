//! `pearl hint`.

use clap::Args;
use pearl_report::explanation::Explainer;
use pearl_report::steps::StepsJson;
use pearl_solvers::techniques::{Deduction, Limit, Position};
use serde_json::Value;

use super::console::Status;
use super::reasoning::{Reasoner, Reasoning};
use super::task::Task;

#[derive(Args)]
pub(super) struct Hint {
    /// Say only which technique, and where to look
    #[arg(long)]
    nudge: bool,
    /// Give every step that this position has, not just the easiest
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    reasoning: Reasoning,
    /// Write one JSON object a line
    #[arg(long, help_heading = "Output")]
    json: bool,
}

impl Hint {
    pub fn run(&self) -> Status {
        self.reasoning.each_puzzle(self.json, self)
    }

    /// A limit is worth telling only if it may have hidden a step that was asked for.
    fn steps(&self, position: &Position) -> (Vec<Deduction>, Option<Limit>) {
        let techniques = self.reasoning.techniques();
        let (steps, limit) = if self.all {
            position.all_deductions(techniques)
        } else {
            (Vec::from_iter(position.easiest(techniques)), None)
        };
        let limit = if steps.is_empty() { position.limit(techniques) } else { limit };
        (steps, limit)
    }

    fn line(&self, step: &Deduction) -> String {
        if self.nudge { step.nudge() } else { format!("{}: {step}", step.technique()) }
    }
}

impl Reasoner for Hint {
    fn answer(&self, task: &mut Task, start: Explainer) {
        let (steps, limit) = self.steps(&start.position);
        let (ending, why) = start.ending(&start.position, limit);
        let outcome = if steps.is_empty() || !start.unique { ending } else { "step" };
        if steps.is_empty() || limit.is_some() {
            task.say(why);
        } else if !start.unique {
            task.say("there are several solutions; this holds in all of them");
        }
        if !matches!(outcome, "step" | "solved") {
            task.reply.raise_status(Status::Unsolved);
        }
        if task.json {
            let ending = StepsJson { puzzle: task.puzzle.one_line(), outcome, limit };
            task.object(ending.hints(&steps, self.nudge));
        } else if steps.is_empty() {
            task.reply.line(outcome);
        } else {
            for step in &steps {
                task.reply.line(self.line(step));
            }
            if self.all {
                task.reply.push("\n");
            }
        }
    }

    fn declined_json(&self, ending: StepsJson) -> Value {
        ending.hints(&[], self.nudge)
    }
}
