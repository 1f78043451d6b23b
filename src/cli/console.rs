//! Standard output, standard error and the exit status.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Once};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use pearl_formats::draw::printable;

use super::progress::{self, aside};

pub(super) const ONE_DRAWING: &str =
    "an SVG file holds one drawing, so no more are written; give one puzzle for each file";

/// How a run went. The worst of its puzzles decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Success = 0,
    /// No solution, several, or out of budget.
    Unsolved = 1,
    /// Bad input or usage.
    Invalid = 2,
}

impl Status {
    pub fn solved_if(is_solved: bool) -> Status {
        if is_solved { Status::Success } else { Status::Unsolved }
    }
}

/// What to print for some puzzles. Threads make these, and they are printed in input order.
#[derive(Default)]
pub(super) struct Reply {
    /// For standard output.
    pub out: Vec<u8>,
    /// For standard output too. Each is a whole file, so a run may have only one.
    pub drawings: Vec<String>,
    /// For standard error.
    pub messages: Vec<String>,
    /// A message that many replies may hold, and only the first prints.
    pub caveat: Option<&'static str>,
    pub status: Status,
}

impl Reply {
    pub fn push(&mut self, text: &str) {
        self.out.extend(text.as_bytes());
    }

    pub fn line(&mut self, text: impl Display) {
        writeln!(self.out, "{text}").expect("a vector takes any bytes");
    }

    pub fn say(&mut self, message: impl Display) {
        self.messages.push(message.to_string());
    }

    pub fn say_once(&mut self, message: &'static str) {
        self.caveat = Some(message);
    }

    /// Takes this status if it is worse than the present one.
    pub fn raise_status(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn append(&mut self, mut later: Reply) {
        self.out.append(&mut later.out);
        self.drawings.append(&mut later.drawings);
        self.messages.append(&mut later.messages);
        self.caveat = self.caveat.or(later.caveat);
        self.raise_status(later.status);
    }

    pub fn print(self) -> Status {
        static CAVEAT: Once = Once::new();
        static HAS_DRAWN: AtomicBool = AtomicBool::new(false);
        for message in &self.messages {
            complain(message);
        }
        if let Some(caveat) = self.caveat {
            CAVEAT.call_once(|| complain(caveat));
        }
        print_bytes(&self.out);
        for drawing in &self.drawings {
            if HAS_DRAWN.swap(true, Ordering::Relaxed) {
                exit(refuse(ONE_DRAWING));
            }
            print(drawing);
        }
        self.status
    }
}

/// Writes to standard output now. A closed pipe ends the run quietly, and any other error loudly.
pub(super) fn print(text: impl AsRef<str>) {
    print_bytes(text.as_ref().as_bytes());
}

fn print_bytes(bytes: &[u8]) {
    let send = |out: &mut dyn Write| out.write_all(bytes).and_then(|()| out.flush());
    // Without colour, `paint` has added nothing, so bulk output need not be searched for escapes.
    let write = || {
        if takes_colour() {
            send(&mut AutoStream::always(io::stdout().lock()))
        } else {
            send(&mut io::stdout().lock())
        }
    };
    let written = if on_terminal() { aside(bytes, write) } else { write() };
    match written {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => exit(Status::Success),
        Err(error) => {
            complain(format!("pearl: cannot write the output: {error}"));
            exit(Status::Invalid);
        }
    }
}

fn exit(status: Status) -> ! {
    progress::clear();
    std::process::exit(status as i32)
}

/// Standard output for many small results: gathered while they come quickly, and printed when dropped.
pub(super) struct BufferedOutput {
    buffer: String,
    last_printed: Option<Instant>,
}

impl BufferedOutput {
    /// As much as a pipe holds.
    const CAPACITY: usize = 64 * 1024;
    /// Too short for a person to notice.
    const DELAY: Duration = Duration::from_millis(20);

    pub fn new() -> BufferedOutput {
        BufferedOutput { buffer: String::new(), last_printed: None }
    }

    pub fn push(&mut self, text: &str) {
        self.buffer.push_str(text);
        let is_due = self.last_printed.is_none_or(|then| then.elapsed() > Self::DELAY);
        if is_due || self.buffer.len() > Self::CAPACITY || on_terminal() {
            print(&self.buffer);
            self.buffer.clear();
            self.last_printed = Some(Instant::now());
        }
    }
}

impl Drop for BufferedOutput {
    fn drop(&mut self) {
        print(&self.buffer);
    }
}

/// Writes a line to standard error, with any control character spelled out.
pub(super) fn complain(message: impl AsRef<str>) {
    write_error(&(printable(message.as_ref()) + "\n"));
}

fn write_error(text: &str) {
    // There is nowhere left to report that standard error has failed.
    let _ = aside(text.as_bytes(), || io::stderr().write_all(text.as_bytes()));
}

/// Reports a usage error, and gives its status.
pub(super) fn refuse(message: impl Display) -> Status {
    complain(format!("pearl: {message}"));
    Status::Invalid
}

pub(super) fn on_terminal() -> bool {
    static ON_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    *ON_TERMINAL
}

/// As clap decides it: by the terminal, `TERM`, `NO_COLOR`, `CLICOLOR` and `CLICOLOR_FORCE`.
fn takes_colour() -> bool {
    static CHOICE: LazyLock<ColorChoice> = LazyLock::new(|| AutoStream::choice(&io::stdout()));
    *CHOICE != ColorChoice::Never
}

/// `text` in a style, if standard output takes colour.
pub(super) fn paint(style: Style, text: &str) -> String {
    if takes_colour() { format!("{style}{text}{style:#}") } else { text.into() }
}

/// A cell that is drawn attention to.
pub(super) fn highlight(text: &str) -> String {
    paint(AnsiColor::Cyan.on_default(), text)
}

/// A seed that differs from run to run, short enough to type again.
pub(super) fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// Reports a message of several lines about `file`. Its first line starts `LINE:COLUMN:`.
pub(super) fn complain_at(file: &str, message: &str) {
    for line in format!("{}:{message}", printable(file)).lines() {
        complain(line);
    }
}
