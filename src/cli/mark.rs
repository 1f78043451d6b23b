//! `pearl mark` and `pearl handout`.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Mutex;

use clap::Args;
use pearl_calc::sheet::{Sheet, Submission, Verdict};
use pearl_report::marks::{JUNIT, Script, table};
use pearl_report::spreadsheet;

use super::console::{Reply, Status, complain, complain_at, print, refuse};
use super::loading::source_text;
use super::options::Threads;
use super::pool::{Job, locked, print_in_order};
use super::progress::Progress;
use super::saving::check_is_not_output;

#[derive(Args)]
#[command(after_help = "For example: pearl mark exam.sheet submissions/* --csv > marks.csv")]
pub(super) struct Mark {
    /// The lecturer's file, or a handout
    sheet: String,
    /// The students' files [default: the answers in the sheet itself]
    #[arg(value_name = "SUBMISSION")]
    submissions: Vec<String>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Args)]
#[group(multiple = false)]
struct Style {
    /// Write only the table of marks, without the feedback
    #[arg(long)]
    table: bool,
    /// Write the table of marks as CSV
    #[arg(long)]
    csv: bool,
    /// Write one JSON object a submission, with its feedback
    #[arg(long)]
    json: bool,
    /// Write JUnit XML, with a suite for each submission
    #[arg(long)]
    junit: bool,
}

impl Mark {
    pub fn run(&self) -> Status {
        let Some(sheet) = &read_sheet(&self.sheet) else { return Status::Invalid };
        let names = if self.submissions.is_empty() {
            std::slice::from_ref(&self.sheet)
        } else {
            &self.submissions
        };
        if let Err(cause) = names.iter().try_for_each(|it| check_is_not_output(Path::new(it))) {
            return refuse(cause);
        }
        if sheet.exercises.iter().any(|it| it.withheld > 0) {
            complain(format!(
                "note: {} is a handout, so its hidden laws are not tried",
                self.sheet
            ));
        }
        self.style.begin(sheet);
        let (scripts, progress) =
            (&Mutex::new(vec![]), &Progress::new(names.len() as u64, "marking"));
        let mut jobs = names.iter().enumerate().map(|(number, name)| -> Job {
            Box::new(move || {
                let script = marked(sheet, name);
                let reply = self.style.reply(&script);
                locked(scripts).push((number, script));
                progress.advance(1);
                reply
            })
        });
        let status = print_in_order(self.threads.count(), &mut jobs);
        let mut scripts = std::mem::take(&mut *locked(scripts));
        scripts.sort_by_key(|it| it.0);
        self.style.end(sheet, &scripts.into_iter().map(|it| it.1).collect::<Vec<_>>());
        status
    }
}

impl Style {
    fn begin(&self, sheet: &Sheet) {
        if self.csv {
            print(spreadsheet::header(&unmarked(sheet, "", String::new()).row()));
        } else if self.junit {
            print(JUNIT[0]);
        }
    }

    fn reply(&self, script: &Script) -> Reply {
        let mut reply = Reply {
            status: Status::solved_if(script.total() == script.sheet.total()),
            ..Reply::default()
        };
        if let Some(error) = &script.error {
            reply.say(format!("pearl: {}: {error}", script.name));
            reply.raise_status(Status::Invalid);
        }
        if self.csv {
            reply.push(&spreadsheet::record(&script.row()));
        } else if self.json {
            reply.line(script.json());
        } else if self.junit {
            reply.push(&script.junit());
        } else if !self.table {
            reply.line(script.feedback());
        }
        reply
    }

    fn end(&self, sheet: &Sheet, scripts: &[Script]) {
        if self.junit {
            print(JUNIT[1]);
        } else if self.table || (!self.csv && !self.json && scripts.len() > 1) {
            print(table(sheet, scripts));
        }
    }
}

/// A bug that one submission sets off must not cost the others their marks.
fn marked<'a>(sheet: &'a Sheet, name: &'a str) -> Script<'a> {
    let mark = || {
        let source = File::open(name).and_then(source_text).map_err(|it| it.to_string())?;
        let submission = Submission::read(&source, sheet);
        if sheet.exercises.iter().all(|it| submission.answer(&it.name).is_none()) {
            return Err("it has no line `answer NAME` for any exercise of this sheet; is it the right file, saved as plain text?".into());
        }
        let verdicts = sheet.mark(&submission).collect();
        Ok(Script { sheet, name, verdicts, notes: submission.notes, error: None })
    };
    let script = catch_unwind(AssertUnwindSafe(mark))
        .unwrap_or_else(|_| Err("stopped by a bug in pearl itself".into()));
    script.unwrap_or_else(|error| unmarked(sheet, name, error))
}

fn unmarked<'a>(sheet: &'a Sheet, name: &'a str, error: String) -> Script<'a> {
    Script {
        sheet,
        name,
        verdicts: vec![Verdict::Blank; sheet.exercises.len()],
        notes: vec![],
        error: Some(error),
    }
}

#[derive(Args)]
#[command(after_help = "For example: pearl handout exam.sheet > handout.sheet")]
pub(super) struct Handout {
    /// The lecturer's file, with its model answers
    sheet: String,
}

impl Handout {
    pub fn run(&self) -> Status {
        let Some(sheet) = read_sheet(&self.sheet) else { return Status::Invalid };
        match sheet.handout() {
            Ok(text) => {
                print(text);
                Status::Success
            }
            Err(fault) => {
                complain_at(&self.sheet, &fault);
                Status::Unsolved
            }
        }
    }
}

/// `None` after saying what is wrong with it.
fn read_sheet(name: &str) -> Option<Sheet> {
    check_is_not_output(Path::new(name)).map_err(refuse).ok()?;
    let source = File::open(name)
        .and_then(source_text)
        .map_err(|error| refuse(format!("{name}: {error}")))
        .ok()?;
    Sheet::read(&source).map_err(|fault| complain_at(name, &fault)).ok()
}
