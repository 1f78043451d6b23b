//! `pearl rate`.

use clap::Args;
use pearl_report::steps::{Ending, SCALE};
use pearl_solvers::techniques::{Difficulty, Technique};
use serde_json::Value;

use super::batch::Task;
use super::console::{Status, complain, on_terminal};
use super::reasoning::{Reasoning, Reasons, Start, cut_short};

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
        self.reasoning.each(self.json, self)
    }
}

impl Reasons for Rate {
    fn answer(&self, task: &mut Task, start: Start) {
        if !start.unique {
            return self.decline(task, "multiple");
        }
        let found = start.position.difficulty_with(self.reasoning.techniques());
        let Difficulty { rating, level, solved, limit, .. } = found;
        let outcome = if solved { "solved" } else { "stuck" };
        let technique = found.technique.map_or("-", Technique::name);
        task.reply.mark(if solved { Status::Success } else { Status::Unsolved });
        limit.into_iter().for_each(|limit| task.say(cut_short(limit)));
        let ending = Ending { puzzle: task.puzzle.one_line(), outcome, limit };
        match solved {
            _ if task.json => task.object(ending.rating(Some(found))),
            true => task.reply.line(format!("{rating}\t{level}\t{technique}")),
            false => task.reply.line(format!("{rating}+\t{level}\t{outcome}")),
        }
    }

    fn unanswered(&self, ending: Ending) -> Value {
        ending.rating(None)
    }
}
