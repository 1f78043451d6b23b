//! `pearl compare`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use pearl_calc::pipeline::Pipeline;
use pearl_formats::examples::NEEDS_SEARCH;
use pearl_report::comparison::{self, Comparison};
use pearl_report::measure::{Clock, measure};
use pearl_report::measure::{Limit, Quantity};
use pearl_report::race::Faults;
use pearl_report::sweep::{self, Sweep, SweepError};
use pearl_solvers::engine::Rules;
use pearl_solvers::solve::{Rung, Solver};

use super::batch::{Task, each_puzzle, first_puzzle};
use super::console::{Status, complain_at};
use super::eval::{pipeline, status};
use super::input::{ARGUMENT, Input};
use super::options::{Wanted, rung_parser};
use super::saving::{Saved, save};

#[derive(Args)]
pub(super) struct Compare {
    /// The rungs to run, in this order, separated by commas [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = rung_parser())]
    solver: Vec<Wanted>,
    /// Add a row for this pipeline, such as 'filter complete . expand . pruneBy rows . choices'
    #[arg(long, value_name = "EXPRESSION")]
    pipeline: Vec<String>,
    #[arg(skip)]
    pipelines: Vec<Pipeline>,
    /// Blank more and more cells of the solved puzzle [default puzzle: needs-search]
    #[arg(long)]
    sweep: bool,
    /// Plot the sweep on a log scale; implies --sweep
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// What the sweep's table and plot show; implies --sweep [default: time]
    #[arg(long, value_name = "WHAT")]
    measure: Option<Quantity>,
    /// Stop a rung after N grids or nodes [default: after a second, or 0.3 s in a sweep]
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    /// Write one JSON object a rung
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl Compare {
    pub fn run(self) -> Status {
        let racing = |source: &String| {
            let pipeline = pipeline(source)?;
            let fault = pipeline.name_as_rung().err();
            fault.iter().for_each(|it| complain_at(ARGUMENT, &it.told(source)));
            fault.is_none().then_some(pipeline)
        };
        match self.pipeline.iter().map(racing).collect() {
            Some(pipelines) => {
                let compare = Compare { pipelines, ..self };
                match &compare.svg {
                    Some(path) => Saved::Plot.guarding(path, || compare.race()),
                    None => compare.race(),
                }
            }
            None => Status::Invalid,
        }
    }

    fn race(&self) -> Status {
        match self.sweep || self.svg.is_some() || self.measure.is_some() {
            true => first_puzzle(&self.input.or(NEEDS_SEARCH), self.json, |task| {
                self.sweep(task).unwrap_or_else(|error| task.refuse(error))
            }),
            false => {
                each_puzzle(&self.input, NonZeroUsize::MIN, self.json, |task| self.table(task))
            }
        }
    }

    fn limit(&self, seconds: f64) -> Limit {
        self.budget.map_or(Limit::Time(Duration::from_secs_f64(seconds)), Limit::Visits)
    }

    /// The rungs that can take this puzzle. Each of the others says why not, which is an error only
    /// if it was asked for by name.
    fn rungs(&self, task: &mut Task, faults: &Faults) -> Vec<Rung> {
        let solvers = match &self.solver[..] {
            [] => Solver::ALL.to_vec(),
            wanted => wanted.iter().map(|&it| solver_for(it, &task.rules)).collect(),
        };
        let by_default = if self.solver.is_empty() { solvers.len() } else { 0 };
        let typed = self.pipelines.iter().flat_map(|pipeline| faults.watching(pipeline));
        let mut rungs = Vec::new();
        for (index, rung) in solvers.into_iter().map(Rung::from).chain(typed).enumerate() {
            match rung.accepts(&task.rules) {
                Ok(()) => rungs.push(rung),
                Err(unsupported) => {
                    task.say(unsupported);
                    task.reply.mark(if index < by_default {
                        Status::Success
                    } else {
                        Status::Invalid
                    });
                }
            }
        }
        rungs
    }

    fn table(&self, task: &mut Task) {
        let faults = Faults::default();
        let (rungs, marks, clock) = (self.rungs(task, &faults), task.puzzle.marks(), clock());
        if rungs.is_empty() {
            return task.refuse(NO_RUNG);
        }
        let table = comparison::Table::new(rungs.iter().map(Rung::name));
        self.show(task, table.heading());
        let mut all = Comparison { rows: Vec::new() };
        for rung in &rungs {
            match measure(rung, &task.rules, &marks, self.limit(1.0), Clock::Fine(&clock)) {
                Err(unsupported) => task.say(unsupported),
                Ok(_) if has_failed(task, rung.name(), &faults) => {}
                Ok(it) => {
                    self.show(task, table.row(&it));
                    all.rows.push(it);
                }
            }
        }
        if all.rows.iter().any(|it| it.solutions() == Some(0)) {
            task.explain_none();
        }
        match self.json {
            true => all.json().for_each(|object| task.reply.line(object)),
            false => task.reply.line(all.conclusion()),
        }
        task.reply.mark(if all.agree() { Status::Success } else { Status::Unsolved });
    }

    fn sweep(&self, task: &mut Task) -> Result<(), SweepError> {
        let faults = Faults::default();
        let (rungs, marks, clock) = (self.rungs(task, &faults), task.puzzle.marks(), clock());
        if rungs.is_empty() {
            task.refuse(NO_RUNG);
            return Ok(());
        }
        let (rules, quantity) = (task.rules.clone(), self.measure.unwrap_or(Quantity::Time));
        let rows = sweep::rows(&rungs, &rules, &marks, self.limit(0.3), Clock::Fine(&clock))?;
        let table = sweep::Table::new(rungs.iter().map(Rung::name), quantity);
        self.show(task, table.heading());
        let mut all = Sweep { rows: Vec::new() };
        for row in rows {
            let (blanks, row) = row?;
            if has_failed(task, "a pipeline", &faults) {
                return Ok(());
            }
            if !row.agree() {
                task.say(format!("the rungs DISAGREE at {blanks} blanks"));
                task.reply.mark(Status::Unsolved);
            }
            if self.json {
                sweep::json(blanks, &row).for_each(|object| task.reply.line(object));
            }
            self.show(task, table.row(blanks, &row));
            all.rows.push((blanks, row));
        }
        self.show(task, table.footnote());
        if let Some(path) = &self.svg {
            task.reply.mark(save(path, &all.plot(quantity)));
        }
        Ok(())
    }

    /// Prints a line of a table now, since the next may be a while.
    fn show(&self, task: &mut Task, line: String) {
        if !self.json {
            task.reply.line(line);
        }
        task.flush();
    }
}

/// Whether a pipeline has met a fault since this was last asked. Its figures then mean nothing.
fn has_failed(task: &mut Task, name: &str, faults: &Faults) -> bool {
    let Some(fault) = faults.take() else { return false };
    task.reply.mark(status(&fault));
    task.say(format!("{name}: {fault}"));
    true
}

const NO_RUNG: &str = "none of these rungs can take the puzzle";

fn solver_for(wanted: Wanted, rules: &Rules) -> Solver {
    match wanted {
        Wanted::Named(solver) => solver,
        Wanted::Auto => Solver::auto(rules),
    }
}

fn clock() -> impl Fn() -> Duration {
    let start = Instant::now();
    move || start.elapsed()
}
