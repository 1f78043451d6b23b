//! `--load`, and reading a text of Haskell or of equations.

use std::io::{self, Read};

use clap::Args;
use pearl_calc::checking::Definitions;

use super::console::{complain, complain_at};

/// Far more than anyone writes, and a guard against being given an endless device.
const MOST_BYTES: u64 = 1 << 20;

#[derive(Args)]
pub(super) struct Load {
    /// Bring in the definitions of a .hs, .lhs or .calc file; it may be given several times
    #[arg(long = "load", value_name = "FILE")]
    pub files: Vec<String>,
}

impl Load {
    /// `None` after saying what is wrong with a file.
    pub fn definitions(&self) -> Option<Definitions> {
        let mut definitions = Definitions::default();
        for file in &self.files {
            let source = std::fs::File::open(file).and_then(source_text);
            let source =
                source.map_err(|error| complain(format!("pearl: {file}: {error}"))).ok()?;
            definitions =
                definitions.with_file(file, &source).map_err(|it| complain_at(file, &it)).ok()?;
        }
        Some(definitions)
    }
}

pub(super) fn source_text(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if source.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(io::Error::other("a file of Haskell or of equations may have at most 1 MiB"));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}
