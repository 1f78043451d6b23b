//! `pearl hint`.

use clap::Args;
use itertools::Itertools;
use pearl_report::steps::Ending;
use pearl_solvers::techniques::{Deduction, Limit, Position};
use serde_json::Value;

use super::batch::Task;
use super::console::Status;
use super::reasoning::{Reasoning, Reasons, Start};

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
        self.reasoning.each(self.json, self)
    }

    fn steps(&self, position: &Position) -> Vec<Deduction> {
        let techniques = self.reasoning.techniques();
        match self.all {
            true => techniques.iter().unique().flat_map(|&it| position.deductions(it)).collect(),
            false => Vec::from_iter(position.easiest(techniques)),
        }
    }

    fn line(&self, step: &Deduction) -> String {
        if self.nudge { step.nudge() } else { format!("{}: {step}", step.technique()) }
    }
}

impl Reasons for Hint {
    fn answer(&self, task: &mut Task, start: Start) {
        let steps = self.steps(&start.position);
        let limit = start.position.limit(self.reasoning.techniques());
        let limit = limit.filter(|&it| steps.is_empty() || self.all && it == Limit::Size);
        let (ending, why) = start.ending(&start.position, limit);
        let outcome = if steps.is_empty() || !start.unique { ending } else { "step" };
        if steps.is_empty() || limit.is_some() {
            task.say(why);
        } else if !start.unique {
            task.say("there are several solutions; this holds in all of them");
        }
        if !matches!(outcome, "step" | "solved") {
            task.reply.mark(Status::Unsolved);
        }
        if task.json {
            let ending = Ending { puzzle: task.puzzle.one_line(), outcome, limit };
            task.object(ending.hints(&steps, self.nudge));
        } else if steps.is_empty() {
            task.reply.line(outcome);
        } else {
            let lines = steps.iter().map(|step| self.line(step)).join("\n");
            task.reply.line(lines + if self.all { "\n" } else { "" });
        }
    }

    fn unanswered(&self, ending: Ending) -> Value {
        ending.hints(&[], self.nudge)
    }
}
