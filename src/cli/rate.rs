//! `pearl rate`.

use clap::Args;
use pearl_report::explanation::{Explainer, cut_short};
use pearl_report::steps::{SCALE, StepsJson};
use pearl_solvers::techniques::{Difficulty, Technique};
use serde_json::Value;

use super::console::{Status, complain, on_terminal};
use super::reasoning::{Reasoner, Reasoning};
use super::task::Task;

const COLUMNS: &str = "A line is RATING, LEVEL and the hardest TECHNIQUE needed. The rating \
                       estimates the scale of SukakuExplainer.";

#[derive(Args)]
#[command(after_help = COLUMNS)]
pub(super) struct Rate {
    #[command(flatten)]
    reasoning: Reasoning,
    /// Write one JSON object a line
    #[arg(long, help_heading = "Output")]
    json: bool,
}

impl Rate {
    pub fn run(&self) -> Status {
        if on_terminal() && !self.json {
            complain(format!("rating ({SCALE}), level, hardest technique"));
        }
        self.reasoning.each_puzzle(self.json, self)
    }
}

impl Reasoner for Rate {
    fn answer(&self, task: &mut Task, start: Explainer) {
        if !start.unique {
            return self.decline(task, "multiple");
        }
        let found = start.position.difficulty_with(self.reasoning.techniques());
        let Difficulty { rating, level, solved, limit, .. } = found;
        let outcome = if solved { "solved" } else { "stuck" };
        let technique = found.technique.map_or("-", Technique::name);
        task.reply.raise_status(Status::solved_if(solved));
        if let Some(limit) = limit {
            task.say(cut_short(limit));
        }
        if task.json {
            let ending = StepsJson { puzzle: task.puzzle.one_line(), outcome, limit };
            task.object(ending.rating(Some(found)));
        } else if solved {
            task.reply.line(format!("{rating}\t{level}\t{technique}"));
        } else {
            task.reply.line(format!("{rating}+\t{level}\t{outcome}"));
        }
    }

    fn declined_json(&self, ending: StepsJson) -> Value {
        ending.rating(None)
    }
}
