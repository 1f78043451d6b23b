//! `pearl compare`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use pearl_calc::pipeline::Pipeline;
use pearl_formats::examples::NEEDS_SEARCH;
use pearl_report::comparison::{self, Comparison};
use pearl_report::measure::{Clock, Limit, Quantity, measure};
use pearl_report::race::Faults;
use pearl_report::sweep::{self, Sweep, SweepError};
use pearl_solvers::engine::Rules;
use pearl_solvers::solve::{Rung, Solver};

use super::batch::Driver;
use super::console::{Status, complain_at};
use super::eval::{fault_status, parse_pipeline};
use super::input::{ARGUMENT, Input};
use super::saving::{FileKind, save};
use super::solving::{SolverChoice, solver_parser};
use super::task::Task;

#[derive(Args)]
pub(super) struct Compare {
    /// The rungs to run, in this order, separated by commas [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = solver_parser(Solver::ALL))]
    solver: Vec<SolverChoice>,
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
    pub fn run(mut self) -> Status {
        for source in &self.pipeline {
            let Some(pipeline) = parse_pipeline(source) else { return Status::Invalid };
            if let Err(mistake) = pipeline.name_as_rung() {
                complain_at(ARGUMENT, &mistake.told(source));
                return Status::Invalid;
            }
            self.pipelines.push(pipeline);
        }
        match &self.svg {
            Some(path) => FileKind::Plot.unless_clobbering(path, &|| self.race()),
            None => self.race(),
        }
    }

    fn race(&self) -> Status {
        if !(self.sweep || self.svg.is_some() || self.measure.is_some()) {
            return Driver::new(&self.input, self.json).each_puzzle(&|task| self.table(task));
        }
        Driver::new(&self.input.or_example(NEEDS_SEARCH), self.json).first_puzzle(&mut |task| {
            if let Err(error) = self.sweep(task) {
                task.refuse(error);
            }
        })
    }

    fn limit(&self, seconds: f64) -> Limit {
        self.budget.map_or(Limit::Time(Duration::from_secs_f64(seconds)), Limit::Visits)
    }

    /// The rungs that can take this puzzle. Each of the others says why not, which is an error only
    /// if it was asked for by name.
    fn rungs(&self, task: &mut Task, faults: &Faults) -> Vec<Rung> {
        let solvers = match &self.solver[..] {
            [] => Solver::ALL.to_vec(),
            chosen => chosen.iter().map(|&choice| solver_for(choice, &task.rules)).collect(),
        };
        let unnamed = if self.solver.is_empty() { solvers.len() } else { 0 };
        let typed = self.pipelines.iter().flat_map(|pipeline| faults.watching(pipeline));
        let mut rungs = Vec::new();
        for (index, rung) in solvers.into_iter().map(Rung::from).chain(typed).enumerate() {
            match rung.accepts(&task.rules) {
                Ok(()) => rungs.push(rung),
                Err(unsupported) => {
                    task.say(unsupported);
                    if index >= unnamed {
                        task.reply.raise_status(Status::Invalid);
                    }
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
        let table = comparison::ComparisonTable::new(rungs.iter().map(Rung::name));
        self.show(task, table.heading());
        let mut all = Comparison { rows: Vec::new() };
        for rung in &rungs {
            match measure(rung, &task.rules, &marks, self.limit(1.0), Clock::Fine(&clock)) {
                Err(unsupported) => task.say(unsupported),
                Ok(_) if has_failed(task, rung.name(), &faults) => {}
                Ok(row) => {
                    self.show(task, table.row(&row));
                    all.rows.push(row);
                }
            }
        }
        if all.rows.iter().any(|row| row.solutions() == Some(0)) {
            task.explain_none();
        }
        if self.json {
            for object in all.json() {
                task.reply.line(object);
            }
        } else {
            task.reply.line(all.conclusion());
        }
        task.reply.raise_status(Status::solved_if(all.agree()));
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
        let table = sweep::SweepTable::new(rungs.iter().map(Rung::name), quantity);
        self.show(task, table.heading());
        let mut all = Sweep { rows: Vec::new() };
        for row in rows {
            let (blanks, row) = row?;
            if has_failed(task, "a pipeline", &faults) {
                return Ok(());
            }
            if !row.agree() {
                task.say(format!("the rungs DISAGREE at {blanks} blanks"));
                task.reply.raise_status(Status::Unsolved);
            }
            if self.json {
                for object in sweep::json(blanks, &row) {
                    task.reply.line(object);
                }
            }
            self.show(task, table.row(blanks, &row));
            all.rows.push((blanks, row));
        }
        self.show(task, table.footnote());
        if let Some(path) = &self.svg {
            task.reply.raise_status(save(path, &all.plot(quantity)));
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
    task.reply.raise_status(fault_status(&fault));
    task.say(format!("{name}: {fault}"));
    true
}

const NO_RUNG: &str = "none of these rungs can take the puzzle";

fn solver_for(choice: SolverChoice, rules: &Rules) -> Solver {
    match choice {
        SolverChoice::Named(solver) => solver,
        SolverChoice::Auto => Solver::auto(rules),
    }
}

fn clock() -> impl Fn() -> Duration {
    let start = Instant::now();
    move || start.elapsed()
}
