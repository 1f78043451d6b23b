//! `pearl trace`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::batch::{Task, each_puzzle, first_puzzle};
use super::console::{Status, highlight, save};
use super::input::Input;
use super::options::{SolverOptions, Wanted};
use crate::report::frames::{as_json, as_text};
use crate::report::page::page;
use crate::report::slides::{MOST_SLIDES, of_frame};
use crate::solve::Solver;
use crate::solve::trace::trace;

#[derive(Args)]
#[command(after_help = "With --solver auto it traces search, or groups if there are other rules.")]
pub(super) struct Trace {
    /// Write a page to step through in a browser, instead of text
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Cut the trace after N steps [default: 150, or 1500 on a page]
    #[arg(long, value_name = "N")]
    steps: Option<NonZeroUsize>,
    /// Write one JSON object a step
    #[arg(long, conflicts_with = "html")]
    json: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    solving: SolverOptions,
}

impl Trace {
    pub fn run(&self) -> Status {
        match self.html {
            Some(_) => first_puzzle(&self.input, false, |task| self.answer(task)),
            None => {
                each_puzzle(&self.input, NonZeroUsize::MIN, self.json, |task| self.answer(task))
            }
        }
    }

    fn answer(&self, task: &mut Task) {
        let solver = match self.solving.rung {
            Wanted::Named(solver) => solver,
            Wanted::Auto if task.rules.is_classic() => Solver::Search,
            Wanted::Auto => Solver::Groups,
        };
        let (puzzle, budget) = (task.puzzle, self.solving.budget(task.puzzle.shape()));
        let mut frames = match trace(solver, &task.rules, &puzzle.marks(), budget) {
            Ok(frames) => frames,
            Err(unsupported) => return task.refuse(unsupported),
        };
        let usual = if self.html.is_some() { MOST_SLIDES } else { 150 };
        let steps = self.steps.map_or(usual, NonZeroUsize::get);
        let nodes = self.solving.budget.filter(|_| !solver.enumerates()).unwrap_or(u64::MAX);
        let mut slides = Vec::new();
        let mut cut = None;
        for (index, frame) in frames.by_ref().enumerate() {
            if index == steps || frame.node as u64 >= nodes {
                let flag = if index == steps { "--steps" } else { "--budget" };
                cut = Some(format!(
                    "the trace is cut after {index} steps; a larger {flag} N shows more"
                ));
                break;
            }
            match self.html {
                Some(_) => slides.push(of_frame(&frame, puzzle.labels)),
                None if self.json => task.reply.line(as_json(&frame, puzzle)),
                None => task.reply.push(&as_text(&frame, puzzle, highlight)),
            }
            task.flush();
        }
        if let Some(path) = &self.html {
            let title = format!("{solver} on {}", task.name);
            task.reply.mark(save(path, &page(&title, puzzle, &slides, cut.as_deref())));
        }
        cut.into_iter().for_each(|notice| task.say(notice));
    }
}
