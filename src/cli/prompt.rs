//! `pearl eval` with no expression: a prompt like GHCi's.

use pearl_calc::checking::Definitions;
use pearl_calc::pipeline::Pipeline;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::check::Style;
use super::console::{Status, complain, complain_at, fresh_seed, on_terminal, print, refuse};
use super::input::ARGUMENT;
use super::loading::Load;
use crate::laws::Config;

const HELP: &str = "\
EXPRESSION          its value
let f x = ...       define a function; data and type work too
:type EXPRESSION    its type
:check EQUATION     test it on random cases
:load FILE...       start again with these files' definitions
:reload             read those files again
:quit               leave, as Ctrl-D does
";

pub(super) struct Prompt<'a> {
    pub load: Load,
    pub definitions: Definitions,
    /// Prints the value of an expression.
    pub evaluate: &'a dyn Fn(&Pipeline) -> Status,
}

impl Prompt<'_> {
    /// From a pipe, the status is that of the worst line.
    pub fn run(mut self) -> Status {
        let mut editor = match DefaultEditor::new() {
            Ok(editor) => editor,
            Err(error) => return refuse(error),
        };
        if on_terminal() {
            print("Type an expression, or :help.\n");
        }
        let mut worst = Status::Success;
        loop {
            let line = match editor.readline("pearl> ") {
                Ok(line) => line,
                Err(ReadlineError::Interrupted) => continue,
                Err(ReadlineError::Eof) => break,
                Err(error) => return refuse(error),
            };
            // A line that is not remembered can still be answered.
            let _ = editor.add_history_entry(&line);
            let Some(status) = self.answer(line.trim()) else { break };
            worst = worst.max(status);
        }
        if on_terminal() { Status::Success } else { worst }
    }

    /// `None` if it is time to leave.
    fn answer(&mut self, line: &str) -> Option<Status> {
        let Some(command) = line.strip_prefix(':') else { return Some(self.enter(line)) };
        let (word, rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
        let (is, rest) = (|name: &str| !word.is_empty() && name.starts_with(word), rest.trim());
        Some(match () {
            () if is("quit") => return None,
            () if is("type") => match self.definitions.type_of(rest) {
                Ok(it) => said(&format!("{rest} :: {it}\n")),
                Err(mistake) => faulted(&mistake.told(rest)),
            },
            () if is("check") => Style::default().check(
                &self.definitions,
                (ARGUMENT, rest),
                Config::default().with_seed(fresh_seed()),
                false,
            ),
            () if is("load") => {
                // One file's name may have spaces in it.
                let is_one = std::path::Path::new(rest).is_file();
                let files = if is_one {
                    vec![rest.into()]
                } else {
                    rest.split_whitespace().map(String::from).collect()
                };
                self.load(Load { files })
            }
            () if is("reload") => self.load(Load { files: self.load.files.clone() }),
            () if is("help") || word == "?" => said(HELP),
            () => refuse(format!("there is no command :{word}; :help lists them")),
        })
    }

    /// A file with a fault is remembered, so that it can be mended and reloaded. One that is missing is not.
    fn load(&mut self, load: Load) -> Status {
        let definitions = load.definitions();
        if load.files.iter().all(|it| std::path::Path::new(it).exists()) {
            self.load = load;
        }
        let Some(definitions) = definitions else { return Status::Invalid };
        self.definitions = definitions;
        complain(format!(
            "Loaded: {}",
            if self.load.files.is_empty() {
                "only the built-in names".into()
            } else {
                self.load.files.join(", ")
            }
        ));
        Status::Success
    }

    /// A line is an expression if it can be read as one, and otherwise a definition.
    fn enter(&mut self, line: &str) -> Status {
        let mistake = match Pipeline::new(line, &self.definitions) {
            _ if line.is_empty() || line.starts_with("--") => return Status::Success,
            Ok(pipeline) => return (self.evaluate)(&pipeline),
            Err(mistake) => mistake,
        };
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        let stops_at = &line[mistake.span.start..mistake.span.end];
        let is_a_let = first == "let" && mistake.cause.starts_with("expected `in`");
        let text = match first {
            _ if is_a_let || first == "def" => rest,
            _ if ["data", "type", "import"].contains(&first) || ["=", "|"].contains(&stops_at) => {
                line
            }
            _ => return faulted(&mistake.told(line)),
        };
        match self.definitions.with_file("", text) {
            Ok(definitions) => self.definitions = definitions,
            Err(message) => return faulted(&message),
        }
        Status::Success
    }
}

fn said(text: &str) -> Status {
    print(text);
    Status::Success
}

fn faulted(message: &str) -> Status {
    complain_at(ARGUMENT, message);
    Status::Invalid
}
