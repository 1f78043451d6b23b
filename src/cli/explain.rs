//! `pearl explain`.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use serde_json::Value;

use super::batch::{Task, first_puzzle};
use super::console::{Status, highlight, save};
use super::lossy::warn_of_loss;
use super::reasoning::{Reasoning, Reasons, Start};
use crate::grid::Choices;
use crate::report::frames::marks_drawn;
use crate::report::page::page;
use crate::report::slides;
use crate::report::steps::{Ending, SCALE};
use crate::techniques::{Deduction, Position};
use crate::text::Puzzle;

#[derive(Args)]
pub(super) struct Explain {
    /// Draw the pencil marks before each step
    #[arg(long, conflicts_with = "json")]
    marks: bool,
    /// Write a page to step through in a browser, instead of text
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "marks"])]
    html: Option<PathBuf>,
    #[command(flatten)]
    reasoning: Reasoning,
}

impl Explain {
    pub fn run(&self) -> Status {
        let reasoning = &self.reasoning;
        match self.html {
            Some(_) => first_puzzle(&reasoning.input, false, |task| reasoning.start(task, self)),
            None => reasoning.each(self),
        }
    }

    /// The steps, and the grid that they end at.
    fn tell(&self, task: &mut Task, steps: &[Deduction], positions: &[&Position]) {
        let (puzzle, end) = (task.puzzle, positions[steps.len()]);
        for ((step, before), number) in steps.iter().zip(positions).zip(1..) {
            if self.marks {
                let in_pattern = |cell| step.pattern().contains(&cell);
                let drawing = marks_drawn(puzzle, &before.marks(), in_pattern, highlight);
                task.reply.push(&format!("\n{drawing}"));
            }
            task.reply.line(format!("{number:>3}. {:<15} {step}", step.technique()));
        }
        let layout = self.reasoning.format.chosen();
        if let Some(layout) = layout {
            warn_of_loss(task.reply, puzzle, layout, self.reasoning.input.rules.shape);
        }
        task.reply.push(&match layout {
            Some(layout) => {
                self.reasoning.input.rules.in_layout(&filled(puzzle, end), layout).write(layout)
            }
            None => marks_drawn(puzzle, &end.marks(), |_| false, highlight),
        });
    }
}

impl Reasons for Explain {
    fn answer(&self, task: &mut Task, start: Start) {
        let (steps, afters): (Vec<Deduction>, Vec<Position>) =
            start.position.path(self.reasoning.techniques()).unzip();
        let positions = [&start.position].into_iter().chain(&afters).collect_vec();
        let (puzzle, end) = (task.puzzle, positions[steps.len()]);
        let found = end.reached_by(&steps, self.reasoning.techniques());
        let (outcome, why) = start.ending(end, found.limit);
        // With several solutions, no harder technique would finish it.
        let hardest = steps.iter().map(Deduction::rating).max().unwrap_or_default();
        let rating = if start.unique { found.rating } else { hardest };
        let length = format!("{} step{}", steps.len(), if steps.len() == 1 { "" } else { "s" });
        let summary = match end.is_solved() {
            true => format!("solved in {length}: {}, rated {rating} ({SCALE})", rating.level()),
            false => format!("{outcome}: {why}"),
        };
        task.reply.mark(if end.is_solved() { Status::Success } else { Status::Unsolved });
        if let Some(path) = &self.html {
            let title = format!("explaining {}", task.name);
            let slides = slides::of_steps(&steps, &positions, &summary);
            task.reply.mark(save(path, &page(&title, puzzle, &slides, None)));
        } else if task.json {
            let ending = Ending { puzzle: puzzle.one_line(), outcome, limit: found.limit };
            let reached = (filled(puzzle, end).one_line(), rating);
            task.object(ending.explanation(Some(reached), &steps));
        } else {
            self.tell(task, &steps, &positions);
            task.reply.line(format!("{summary}\n"));
        }
    }

    fn unanswered(&self, ending: Ending) -> Value {
        ending.explanation(None, &[])
    }
}

/// The filled cells of a position, in the puzzle's labels.
fn filled(puzzle: &Puzzle, position: &Position) -> Puzzle {
    let all = puzzle.shape().digits();
    puzzle.with_cells(position.grid().cells().map(|cell| cell.map_or(all, Choices::only)))
}
