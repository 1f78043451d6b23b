//! `pearl trace`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pearl_report::frames::{as_json, as_text};
use pearl_report::page::page;
use pearl_report::slides::{MOST_SLIDES, trace_deck};
use pearl_solvers::solve::Solver;
use pearl_solvers::solve::ending::{Cut, Extent, closed};
use pearl_solvers::solve::trace::{Event, Frame, TRACED, trace, usual_solver};

use super::batch::{Task, each_puzzle, first_puzzle};
use super::console::{Status, highlight};
use super::input::Input;
use super::options::{SolverOptions, Wanted};
use super::saving::{Saved, save};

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

/// Offers only the rungs that can be traced. The others are still taken, and then say why not.
pub(super) fn traced_rungs(solver: clap::Arg) -> clap::Arg {
    let offered = |it: &Solver| PossibleValue::new(it.name()).hide(!TRACED.contains(it));
    let names = [PossibleValue::new("auto")].into_iter().chain(Solver::ALL.iter().map(offered));
    let wanted = |name: String| name.parse().map_or(Wanted::Auto, Wanted::Named);
    solver.help("The rung to trace").value_parser(PossibleValuesParser::new(names).map(wanted))
}

impl Trace {
    pub fn run(&self) -> Status {
        match &self.html {
            Some(path) => Saved::Page
                .guarding(path, || first_puzzle(&self.input, false, |task| self.answer(task))),
            None => {
                each_puzzle(&self.input, NonZeroUsize::MIN, self.json, |task| self.answer(task))
            }
        }
    }

    fn answer(&self, task: &mut Task) {
        let solver = match self.solving.rung {
            Wanted::Named(solver) => solver,
            Wanted::Auto => usual_solver(&task.rules),
        };
        let (puzzle, marks) = (task.puzzle, task.puzzle.marks());
        let frames = match trace(solver, &task.rules, &marks, self.solving.budget(puzzle.shape())) {
            Ok(frames) => frames,
            Err(unsupported) => return task.refuse(unsupported),
        };
        let usual = if self.html.is_some() { MOST_SLIDES } else { 150 };
        let extent = Extent {
            steps: self.steps.map_or(usual, NonZeroUsize::get),
            nodes: self.solving.budget.filter(|_| !solver.enumerates()).unwrap_or(u64::MAX),
        };
        let mut kept = Vec::new();
        for frame in closed(frames, &marks, extent) {
            let notice = cut_notice(&frame);
            match self.html {
                Some(_) => kept.push(frame),
                // A program asked for so many steps, and gets just those.
                None if self.json && notice.is_some() => {}
                None if self.json => task.reply.line(as_json(&frame, puzzle)),
                None => task.reply.push(&as_text(&frame, puzzle, highlight)),
            }
            task.flush();
            notice.into_iter().for_each(|notice| task.say(notice));
        }
        if let Some(path) = &self.html {
            let title = format!("{solver} on {}", task.name.title());
            let deck = trace_deck(&title, puzzle, &task.rules, &kept);
            task.reply.mark(save(path, &page(&deck)));
        }
    }
}

fn cut_notice(frame: &Frame) -> Option<String> {
    let Event::End(ending) = &frame.event else { return None };
    let flag = match ending.cut? {
        Cut::Steps => "--steps",
        Cut::Nodes => "--budget",
        Cut::Grids => return None,
    };
    Some(format!("the trace is cut after {} steps; a larger {flag} N shows more", ending.steps))
}
