//! Marks the answers in `sheet.rs`. The questions are in `docs/lab.md`.

mod marker;

use std::io::{ErrorKind, stdout};
use std::process::{Command, ExitCode};

use pearl_lab::sheet;

fn main() -> ExitCode {
    let relaunch = |arguments: &[String]| {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(arguments);
        Ok(command)
    };
    let options = marker::Options::parse(std::env::args().skip(1));
    match options.and_then(|it| marker::run(marker::answers_in!(sheet), it, relaunch, stdout())) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("lab: {error}");
            ExitCode::from(2)
        }
    }
}
