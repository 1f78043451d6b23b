//! From the arguments to a stream of puzzles.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use pearl_formats::examples::Example;
use pearl_formats::read::is_meant_as_a_puzzle;
use pearl_formats::{Form, Layout, ReadOptions};

use super::console::complain;
use super::options::RuleOptions;
use super::saving::check_is_not_output;
pub(super) use super::source::{ARGUMENT, STDIN};
use super::source::{Batch, Bytes, Source, SourceName};

#[derive(Args, Clone)]
pub(super) struct Input {
    /// Files of puzzles, or puzzles themselves; none, or -, is standard input
    #[arg(value_name = "FILE")]
    arguments: Vec<PathBuf>,
    /// Take a built-in puzzle
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    example: Vec<Example>,
    /// Force a reading of the input, where two are possible
    #[arg(long, value_name = "FORM", help_heading = "Input")]
    form: Option<Form>,
    /// Answer a setter's puzzle even if one of its rules seems to have been missed
    #[arg(long, help_heading = "Input")]
    pub as_read: bool,
    #[command(flatten)]
    pub rules: RuleOptions,
    /// The layout that was chosen for the answers.
    #[arg(skip)]
    pub layout: Option<Layout>,
}

impl Input {
    pub fn is_empty(&self) -> bool {
        self.arguments.is_empty() && self.example.is_empty()
    }

    /// Whether reading on would wait for a person.
    pub fn is_typed(&self) -> bool {
        self.is_empty() && io::stdin().is_terminal()
    }

    /// The same, with `example` if no input was named.
    pub fn or_example(&self, example: Example) -> Input {
        let example = if self.is_empty() { vec![example] } else { self.example.clone() };
        Input { example, ..self.clone() }
    }

    /// The same, keeping what is needed to write answers in this layout.
    pub fn written_as(&self, layout: Option<Layout>) -> Input {
        Input { layout, ..self.clone() }
    }

    /// Fails if the answers would be written into one of its files.
    pub fn check_is_not_output(&self) -> Result<(), String> {
        self.paths().try_for_each(check_is_not_output)
    }

    pub fn batches(&self) -> impl Iterator<Item = (SourceName, Batch)> + Send {
        let forgetful = self.layout != Some(Layout::Preserve);
        let options = ReadOptions { shape: self.rules.shape, form: self.form, forgetful };
        let examples = self.example.iter().map(move |example| {
            Source::new(example.name, Ok(Bytes::Stream(Box::new(example.text.as_bytes()))), options)
        });
        examples.chain(self.paths().map(move |path| open(path, options))).flatten()
    }

    fn paths(&self) -> impl Iterator<Item = &Path> + Send {
        self.arguments.iter().map(|path| &**path).chain(self.is_empty().then(|| Path::new("-")))
    }
}

fn standard_input() -> Bytes {
    if !io::stdin().is_terminal() {
        return Bytes::Stream(Box::new(io::stdin()));
    }
    complain("Type or paste a puzzle: 81 cells on a line or nine rows, with . for a blank.");
    complain("Ctrl-D ends the input. For a built-in puzzle, use --example passes.");
    Bytes::typed()
}

fn open(path: &Path, options: ReadOptions) -> Source {
    let text = path.to_string_lossy().into_owned();
    if text == "-" {
        return Source::new(STDIN, Ok(standard_input()), options);
    }
    match File::open(path) {
        // A mistyped puzzle should be told what is wrong with it, not that there is no such file.
        Err(_) if is_meant_as_a_puzzle(&text, options) => {
            Source::new(ARGUMENT, Ok(Bytes::Stream(Box::new(io::Cursor::new(text)))), options)
        }
        file => Source::new(&text, file.map(|it| Bytes::Stream(Box::new(it))), options),
    }
}
