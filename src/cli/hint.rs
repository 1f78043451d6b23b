//! `pearl hint`.

use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};

use super::batch::Task;
use super::console::Status;
use super::reasoning::{Reasoning, Reasons, Start};
use crate::report::steps::step_json;
use crate::techniques::{Deduction, Position};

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
}

impl Hint {
    pub fn run(&self) -> Status {
        self.reasoning.each(self)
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

    fn object(&self, step: &Deduction) -> Value {
        match self.nudge {
            true => json!({"technique": step.technique().name(), "text": step.nudge()}),
            false => step_json(step),
        }
    }
}

impl Reasons for Hint {
    fn answer(&self, task: &mut Task, start: Start) {
        let steps = self.steps(&start.position);
        let (ending, why) = start.ending(&start.position);
        let outcome = if steps.is_empty() || !start.unique { ending } else { "step" };
        if steps.is_empty() {
            task.say(why);
        } else if !start.unique {
            task.say("there are several solutions; this holds in all of them");
        }
        if !matches!(outcome, "step" | "solved") {
            task.reply.mark(Status::Unsolved);
        }
        if task.json {
            let steps = steps.iter().map(|step| self.object(step)).collect_vec();
            let puzzle = task.puzzle.one_line();
            task.reply.line(json!({"puzzle": puzzle, "outcome": outcome, "steps": steps}));
        } else if steps.is_empty() {
            task.reply.line(outcome);
        } else {
            let lines = steps.iter().map(|step| self.line(step)).join("\n");
            task.reply.line(lines + if self.all { "\n" } else { "" });
        }
    }

    fn unanswered(&self, puzzle: String, outcome: &str) -> Value {
        json!({"puzzle": puzzle, "outcome": outcome, "steps": []})
    }
}
