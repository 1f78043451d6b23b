//! Writing a page or a plot to a file, and never over a file of some other kind.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::console::{Status, refuse};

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
            FileKind::Page => ("--html", "an HTML page"),
            FileKind::Plot => ("--svg", "an SVG drawing"),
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
        let start = String::from_utf8_lossy(&bytes).to_lowercase();
        let start = start.trim_start_matches('\u{feff}').trim_start();
        let is_same_kind = match self {
            FileKind::Page => start.starts_with("<!doctype html") || start.starts_with("<html"),
            FileKind::Plot => {
                start.starts_with("<svg") || (start.starts_with("<?xml") && start.contains("<svg"))
            }
        };
        Ok(bytes.is_empty() || is_same_kind)
    }
}

pub(super) fn save(path: &Path, text: &str) -> Status {
    match std::fs::write(path, text) {
        Ok(()) => Status::Success,
        Err(error) => refuse(format!("cannot write {}: {error}", path.display())),
    }
}
