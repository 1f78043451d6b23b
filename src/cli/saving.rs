//! Writing to files, and never over one that is the user's own.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use same_file::Handle;

use super::console::{Status, refuse};
use super::source::STDIN;

/// What every page and every drawing of ours has had at its start.
const PAGE_MARK: &str = "<link rel=\"icon\" href=\"data:,\">\n<title>pearl</title>";
const PLOT_MARK: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"drawing\" viewBox=";

/// What a command saves.
#[derive(Clone, Copy)]
pub(super) enum FileKind {
    Page,
    Plot,
}

impl FileKind {
    /// Does the `work` that ends in saving to `path`, unless that would destroy something else.
    ///
    /// `pearl explain --html a.txt b.txt` is an easy slip, and `a.txt` may be the only copy.
    pub fn unless_clobbering(self, path: &Path, work: &dyn Fn() -> Status) -> Status {
        let (flag, kind) = match self {
            FileKind::Page => ("--html", "a page that pearl wrote"),
            FileKind::Plot => ("--svg", "a drawing that pearl wrote"),
        };
        let name = path.display();
        match self.may_replace(path) {
            Ok(true) => work(),
            Ok(false) => refuse(format!(
                "{name} is not {kind}, so it is not overwritten; {flag} takes the file to write"
            )),
            Err(error) => refuse(format!("cannot tell whether {name} is {kind}: {error}")),
        }
    }

    fn may_replace(self, path: &Path) -> io::Result<bool> {
        // A new file, or a device or a pipe, has nothing to lose.
        if !path.is_file() {
            return Ok(true);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(1024).read_to_end(&mut bytes)?;
        let start = String::from_utf8_lossy(&bytes);
        let is_ours = match self {
            FileKind::Page => start.starts_with("<!doctype html>") && start.contains(PAGE_MARK),
            FileKind::Plot => start.starts_with(PLOT_MARK),
        };
        Ok(bytes.is_empty() || is_ours)
    }
}

/// Fails if standard output is this file, where `-` is standard input. The answers would be read as
/// more puzzles, without end.
pub(super) fn check_is_not_output(path: &Path) -> Result<(), String> {
    let is_a_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
    let Some(output) = Handle::stdout().ok().filter(is_a_file) else { return Ok(()) };
    let (name, input) = match path.to_str() {
        Some("-") => (STDIN.into(), Handle::stdin()),
        // To open a named pipe and close it again would end whatever writes to it.
        _ if !path.is_file() => return Ok(()),
        _ => (path.display().to_string(), Handle::from_path(path)),
    };
    if input.is_ok_and(|input| input == output) {
        return Err(format!("{name} is both the input and the output; write to another file"));
    }
    Ok(())
}

pub(super) fn save(path: &Path, text: &str) -> Status {
    match std::fs::write(path, text) {
        Ok(()) => Status::Success,
        Err(error) => refuse(format!("cannot write {}: {error}", path.display())),
    }
}
