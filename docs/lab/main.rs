//! Marks the answers in `sheet.rs`. The questions are in `docs/lab.md`.

mod marker;
mod sheet;

use std::io::{ErrorKind, stdout};
use std::process::{Command, ExitCode};

use clap::Parser;

fn main() -> ExitCode {
    let relaunch = |arguments: &[String]| {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(arguments);
        Ok(command)
    };
    match marker::run(marker::answers_in!(sheet), marker::Options::parse(), relaunch, stdout()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("lab: {error}");
            ExitCode::from(2)
        }
    }
}
