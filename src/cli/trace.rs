//! `pearl trace`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use pearl_report::frames::{as_json, as_text};
use pearl_report::page::page;
use pearl_report::slides::{MOST_SLIDES, trace_deck};
use pearl_solvers::solve::ending::{Extent, closed};
use pearl_solvers::solve::trace::Cut;
use pearl_solvers::solve::trace::{Event, Frame, TRACED, trace, usual_solver};

use super::batch::Driver;
use super::console::{Status, highlight};
use super::input::Input;
use super::saving::{FileKind, save};
use super::solving::{SolverChoice, SolverOptions, solver_parser};
use super::task::Task;

/// The default of `--steps` for text, which is already more than most people read.
const USUAL_STEPS: usize = 150;

#[derive(Args)]
#[command(after_help = "With --solver auto it traces search, or groups if there are other rules.")]
#[command(mut_arg("rung", offer_traced_rungs))]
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

/// Offers only the rungs that can be traced. The others are still taken, and then say why not.
fn offer_traced_rungs(solver: clap::Arg) -> clap::Arg {
    solver.help("The rung to trace").value_parser(solver_parser(&TRACED))
}

impl Trace {
    pub fn run(&self) -> Status {
        let driver = Driver::new(&self.input, self.json);
        let Some(path) = &self.html else { return driver.each_puzzle(&|task| self.answer(task)) };
        FileKind::Page
            .unless_clobbering(path, &|| driver.first_puzzle(&mut |task| self.answer(task)))
    }

    fn answer(&self, task: &mut Task) {
        let solver = match self.solving.rung {
            SolverChoice::Named(solver) => solver,
            SolverChoice::Auto => usual_solver(&task.rules),
        };
        let (puzzle, marks) = (task.puzzle, task.puzzle.marks());
        let frames =
            match trace(solver, &task.rules, &marks, self.solving.budget_for(puzzle.shape())) {
                Ok(frames) => frames,
                Err(unsupported) => return task.refuse(unsupported),
            };
        let usual = if self.html.is_some() { MOST_SLIDES } else { USUAL_STEPS };
        let extent = Extent {
            steps: self.steps.map_or(usual, NonZeroUsize::get),
            nodes: self.solving.budget.filter(|_| !solver.enumerates()).unwrap_or(u64::MAX),
        };
        let mut slides = Vec::new();
        for frame in closed(frames, &marks, extent) {
            let notice = cut_notice(&frame);
            match self.html {
                Some(_) => slides.push(frame),
                // A program asked for so many steps, and gets just those.
                None if self.json && notice.is_some() => {}
                None if self.json => task.reply.line(as_json(&frame, puzzle)),
                None => task.reply.push(&as_text(&frame, puzzle, highlight)),
            }
            task.flush();
            if let Some(notice) = notice {
                task.say(notice);
            }
        }
        if let Some(path) = &self.html {
            let title = format!("{solver} on {}", task.source.title());
            let deck = trace_deck(&title, puzzle, &task.rules, &slides);
            task.reply.raise_status(save(path, &page(&deck)));
        }
    }
}

/// How to see more, if this frame ends a trace that was cut.
fn cut_notice(frame: &Frame) -> Option<String> {
    let Event::End(ending) = &frame.event else { return None };
    let flag = match ending.cut? {
        Cut::Steps => "--steps",
        Cut::Nodes => "--budget",
        Cut::Grids => return None,
    };
    Some(format!("the trace is cut after {} steps; a larger {flag} N shows more", ending.steps))
}
