//! `pearl explain`.

use std::path::PathBuf;

use clap::Args;
use pearl_derivation::grid::Choices;
use pearl_formats::{Layout, Puzzle};
use pearl_report::explanation::{Explainer, Explanation, SEVERAL};
use pearl_report::frames::marks_drawn;
use pearl_report::page::page;
use pearl_report::reasons::explanation_deck;
use pearl_report::steps::StepsJson;
use pearl_solvers::techniques::{Deduction, Position};
use serde_json::Value;

use super::batch::Driver;
use super::console::{Status, highlight};
use super::output::{FormatOptions, warn_of_lost_regions};
use super::reasoning::{Reasoner, Reasoning};
use super::saving::{FileKind, save};
use super::task::Task;

#[derive(Args)]
pub(super) struct Explain {
    /// Draw the pencil marks before each step
    #[arg(long, conflicts_with = "json")]
    marks: bool,
    /// Write a page to step through in a browser, instead of text
    #[arg(long, value_name = "FILE", conflicts_with_all = ["format", "json", "marks"])]
    html: Option<PathBuf>,
    #[command(flatten)]
    reasoning: Reasoning,
    #[command(flatten)]
    format: FormatOptions,
}

impl Explain {
    pub fn run(&self) -> Status {
        let Some(path) = &self.html else {
            return self.reasoning.each_puzzle(self.format.json, self);
        };
        let driver = Driver::new(&self.reasoning.input, false);
        FileKind::Page.unless_clobbering(path, &|| {
            driver.first_puzzle(&mut |task| self.reasoning.answer(task, self))
        })
    }

    /// The steps, and the grid that they end at.
    fn write_steps(&self, task: &mut Task, steps: &[Deduction], positions: &[Position]) {
        let (puzzle, end) = (task.puzzle, &positions[steps.len()]);
        for ((step, before), number) in steps.iter().zip(positions).zip(1..) {
            if self.marks {
                let in_pattern = |cell| step.pattern().contains(&cell);
                let drawing = marks_drawn(puzzle, &before.marks(), in_pattern, highlight);
                task.reply.push(&format!("\n{drawing}"));
            }
            task.reply.line(format!("{number:>3}. {:<15} {step}", step.technique()));
        }
        let Some(layout) = self.format.chosen else {
            return task.reply.push(&marks_drawn(puzzle, &end.marks(), |_| false, highlight));
        };
        let rules = &self.reasoning.input.rules;
        warn_of_lost_regions(&mut task.reply, puzzle, layout, rules.shape);
        task.reply.push(&rules.in_layout(&filled(puzzle, end), layout).write(layout));
    }
}

impl Reasoner for Explain {
    fn answer(&self, task: &mut Task, start: Explainer) {
        if !start.unique {
            task.say(SEVERAL);
        }
        let found = start.explained(self.reasoning.techniques());
        let Explanation { steps, positions, outcome, rating, limit, summary } = &found;
        let (puzzle, end) = (task.puzzle, &positions[steps.len()]);
        task.reply.raise_status(Status::solved_if(end.is_solved()));
        if let Some(path) = &self.html {
            let title = format!("explaining {}", task.source.title());
            let deck = explanation_deck(&title, puzzle, &task.rules, &found);
            task.reply.raise_status(save(path, &page(&deck)));
        } else if task.json {
            let ending = StepsJson { puzzle: puzzle.one_line(), outcome, limit: *limit };
            let reached = (filled(puzzle, end).one_line(), *rating);
            task.object(ending.explanation(Some(reached), steps));
        } else if self.format.chosen == Some(Layout::Svg) {
            task.write_answer(puzzle.with_cells(end.marks().cells().copied()), &self.format, None);
            task.say(summary);
        } else {
            self.write_steps(task, steps, positions);
            task.reply.line(format!("{summary}\n"));
        }
    }

    fn declined_json(&self, ending: StepsJson) -> Value {
        ending.explanation(None, &[])
    }
}

/// The filled cells of a position, in the puzzle's labels.
fn filled(puzzle: &Puzzle, position: &Position) -> Puzzle {
    let all = puzzle.shape().digits();
    puzzle.with_cells(position.grid().cells().map(|cell| cell.map_or(all, Choices::only)))
}
