//! `pearl compare`.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::Args;
use pearl_calc::pipeline::{Fault, Pipeline};
use pearl_formats::draw::printable;
use pearl_formats::examples::NEEDS_SEARCH;
use pearl_report::comparison::{Comparison, ComparisonTable};
use pearl_report::measure::{Clock, Limit, Quantity, measure};
use pearl_report::numbers::counted;
use pearl_report::race::{Faults, stopped_by};
use pearl_report::spreadsheet;
use pearl_report::summary::Summary;
use pearl_report::sweep::{self, Sweep, SweepError, SweepTable};
use pearl_solvers::engine::Rules;
use pearl_solvers::solve::{Rung, Solver};
use serde_json::{Value, json};

use super::batch::Driver;
use super::console::{Status, complain_at, print};
use super::eval::{fault_status, parse_pipeline};
use super::input::{ARGUMENT, Input};
use super::loading::Load;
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
    #[command(flatten)]
    load: Load,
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
    /// Write those objects as the rows of a CSV file
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Sum up all the puzzles: each rung's median, its worst, and how often it gave up
    #[arg(long, conflicts_with_all = ["sweep", "svg", "measure"])]
    summary: bool,
    #[arg(skip)]
    has_header: AtomicBool,
    #[command(flatten)]
    input: Input,
}

impl Compare {
    pub fn run(mut self) -> Status {
        if self.pipeline.is_empty() && !self.load.files.is_empty() {
            return super::console::refuse("--load needs a --pipeline that names your solver");
        }
        for source in &self.pipeline {
            let pipeline = self.load.definitions().and_then(|it| parse_pipeline(source, &it));
            let Some(pipeline) = pipeline else { return Status::Invalid };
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
        if self.sweep || self.svg.is_some() || self.measure.is_some() {
            let input = self.input.or_example(NEEDS_SEARCH);
            return self.driver(&input).first_puzzle(&mut |task| {
                if let Err(error) = self.sweep(task) {
                    self.refuse(task, error);
                }
            });
        }
        if self.summary {
            return self.summarise();
        }
        self.driver(&self.input).each_puzzle(&|task| self.table(task))
    }

    /// The word `invalid` has no place in a CSV file or a summary. Its message is still given.
    fn driver<'a>(&self, input: &'a Input) -> Driver<'a> {
        let driver = Driver::new(input, self.json);
        if self.csv || self.summary { driver.with_messages_only() } else { driver }
    }

    fn refuse(&self, task: &mut Task, cause: impl Display) {
        task.refuse(cause);
        if self.csv || self.summary {
            task.reply.out.clear();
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

    /// Runs each rung that can take the puzzle, and passes its line of the table to `show` at once.
    fn compare(&self, task: &mut Task, show: &dyn Fn(&mut Task, String)) -> Option<Comparison> {
        let faults = Faults::default();
        let (rungs, marks, clock) = (self.rungs(task, &faults), task.puzzle.marks(), clock());
        if rungs.is_empty() {
            self.refuse(task, NO_RUNG);
            return None;
        }
        let table = ComparisonTable::new(rungs.iter().map(Rung::name));
        show(task, format!("{}\n{}", printable(&name(task)), table.heading()));
        let mut all = Comparison { rows: Vec::new() };
        for rung in &rungs {
            match measure(rung, &task.rules, &marks, self.limit(1.0), Clock::Fine(&clock)) {
                Err(unsupported) => task.say(unsupported),
                Ok(mut row) => {
                    if let Some(fault) = new_fault(task, rung.name(), &faults) {
                        row = stopped_by(&fault, row);
                    }
                    show(task, table.row(&row));
                    all.rows.push(row);
                }
            }
        }
        task.reply.raise_status(Status::solved_if(all.faults().is_empty()));
        Some(all)
    }

    fn table(&self, task: &mut Task) {
        let Some(all) = self.compare(task, &|task, line| self.show(task, line)) else { return };
        if all.faults().is_empty() && all.rows.iter().any(|row| row.solutions() == Some(0)) {
            task.explain_none();
        }
        task.reply.push(&self.records(all.json(&identity(task))));
        self.show(task, all.conclusion());
    }

    fn summarise(&self) -> Status {
        let state = Mutex::new((Summary::default(), vec![]));
        let status = self.driver(&self.input).each_puzzle(&|task| {
            let Some(all) = self.compare(task, &|_, _| ()) else { return };
            let (summary, named) = &mut *state.lock().expect("there is one thread");
            summary.add(&all);
            say_new_faults(task, &all, named, "");
        });
        let (summary, _) = state.into_inner().expect("there is one thread");
        if self.json || self.csv {
            print(self.records(summary.json()));
        } else if !summary.is_empty() {
            print(summary.table() + "\n");
        }
        status
    }

    fn sweep(&self, task: &mut Task) -> Result<(), SweepError> {
        let faults = Faults::default();
        let (rungs, marks, clock) = (self.rungs(task, &faults), task.puzzle.marks(), clock());
        if rungs.is_empty() {
            self.refuse(task, NO_RUNG);
            return Ok(());
        }
        let (rules, quantity) = (task.rules.clone(), self.measure.unwrap_or(Quantity::Time));
        let rows = sweep::rows(&rungs, &rules, &marks, self.limit(0.3), Clock::Fine(&clock))?;
        let table = SweepTable::new(rungs.iter().map(Rung::name), quantity);
        self.show(task, table.heading());
        let (mut all, mut named, mut puzzle) = (Sweep { rows: Vec::new() }, vec![], identity(task));
        for row in rows {
            let (blanks, row) = row?;
            if new_fault(task, "a pipeline", &faults).is_some() {
                return Ok(());
            }
            say_new_faults(task, &row, &mut named, &format!("at {}, ", counted(blanks, "blank")));
            puzzle["blanks"] = blanks.into();
            task.reply.push(&self.records(row.json(&puzzle)));
            self.show(task, table.row(blanks, &row));
            all.rows.push((blanks, row));
        }
        self.show(task, table.footnote());
        if let Some(path) = &self.svg {
            task.reply.raise_status(save(path, &all.plot_of(&name(task), quantity)));
        }
        Ok(())
    }

    /// Prints a line of a table now, since the next may be a while.
    fn show(&self, task: &mut Task, line: String) {
        if !self.json && !self.csv {
            task.reply.line(line);
        }
        task.flush();
    }

    /// The objects as lines of JSON or of CSV, if either was asked for.
    fn records(&self, objects: Vec<Value>) -> String {
        let mut text = String::new();
        for object in objects {
            if self.csv && !self.has_header.swap(true, Ordering::Relaxed) {
                text += &spreadsheet::header(&object);
            }
            if self.csv {
                text += &spreadsheet::record(&object);
            } else if self.json {
                text += &format!("{object}\n");
            }
        }
        text
    }
}

/// The fields that say which puzzle a row is of.
fn identity(task: &Task) -> Value {
    let puzzle = [vec![task.puzzle.one_line()], task.puzzle.clue_lines()].concat().join("; ");
    json!({"puzzle": puzzle, "file": task.source.to_string(), "line": task.puzzle.line()})
}

/// What a table or a plot calls the puzzle.
fn name(task: &Task) -> String {
    match task.puzzle.line() {
        ..=1 => task.source.title().into(),
        line => format!("{}, line {line}", task.source.title()),
    }
}

/// Names each rung that is wrong, unless it has been `named` before.
fn say_new_faults(task: &mut Task, comparison: &Comparison, named: &mut Vec<String>, when: &str) {
    for (rung, fault) in comparison.faults() {
        task.reply.raise_status(Status::Unsolved);
        if !named.iter().any(|name| name == rung) {
            task.say(format!("{when}`{rung}` {fault}"));
            named.push(rung.into());
        }
    }
}

/// Reports any fault that a pipeline has met since this was last asked.
fn new_fault(task: &mut Task, name: &str, faults: &Faults) -> Option<Fault> {
    let fault = faults.take()?;
    task.reply.raise_status(fault_status(&fault));
    task.say(format!("{name}: {fault}"));
    Some(fault)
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
