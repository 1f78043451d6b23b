//! Runs an exercise in a child process. A thread would not do: an endless loop cannot be stopped,
//! and a stack overflow or a failed allocation ends the whole process.

use std::alloc::System;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use cap::Cap;
use pearl_check::runner::Config;
use sudoku_pearl::BLANK;

use super::Check;
use super::report::{Ending, Marked};

const MOST_MIB: usize = 512;

#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

/// The child's messages start with these, which sets them apart from what an answer prints.
const PASSED: &str = "@lab passed";
const FAILED: &str = "@lab failed ";

/// The child's side: runs the checks until one fails.
pub(super) fn serve<'a>(
    checks: impl Iterator<Item = &'a Check>,
    config: Config,
) -> io::Result<bool> {
    MEMORY.set_limit(MOST_MIB << 20).map_err(|()| io::Error::other("no memory to mark with"))?;
    // Shrinking repeats a panic hundreds of times. The last is that of the smallest case.
    static LAST_PANIC: Mutex<Option<String>> = Mutex::new(None);
    panic::set_hook(Box::new(|info| *LAST_PANIC.lock().unwrap() = Some(info.to_string())));
    for check in checks {
        let verdict = panic::catch_unwind(AssertUnwindSafe(|| (check.run)(config)));
        let Err(why) = verdict.unwrap_or(Err(String::new())) else {
            writeln!(io::stdout(), "\n{PASSED}")?;
            continue;
        };
        let panicked = LAST_PANIC.lock().unwrap().take().map(|it| format!("It {it}"));
        // The runner ends with the panic's message too, but does not know its line.
        let why = why.rsplit_once("It panicked: ").map_or(&why[..], |(case, _)| case);
        let why = format!("{}\n{}", why.trim_end(), panicked.unwrap_or_default());
        writeln!(io::stdout(), "\n{FAILED}{}", serde_json::Value::from(why.trim_matches('\n')))?;
        return Ok(false);
    }
    Ok(true)
}

enum Message {
    Passed,
    Ended(Ending),
    /// Rust's last words before it aborts. An answer that prints the same has not died of it.
    Dying(String),
}

/// The parent's side: listens to the child until it has passed `checks` checks, or cannot.
pub(super) fn mark(
    mut command: Command,
    checks: usize,
    limit: Duration,
    show_output: bool,
) -> io::Result<Marked> {
    let (reader, writer) = io::pipe()?;
    command.env("RUST_BACKTRACE", "0").stdin(Stdio::null());
    let mut child = command.stdout(writer.try_clone()?).stderr(writer).spawn()?;
    // It holds the pipe open, and so would hide the child's end.
    drop(command);
    let (sender, messages) = mpsc::channel();
    thread::spawn(move || {
        let mut heard = lines(reader).filter_map(|line| message(&line, show_output));
        heard.try_for_each(|it| sender.send(it))
    });
    let deadline = Instant::now() + limit;
    let (mut passed, mut cause) = (0, "It ended the process.".to_string());
    let ending = loop {
        match messages.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(Message::Passed) if passed + 1 == checks => break Ending::Passed,
            Ok(Message::Passed) => passed += 1,
            Ok(Message::Ended(ending)) => break ending,
            Ok(Message::Dying(why)) => cause = why,
            Err(RecvTimeoutError::Timeout) => break Ending::TimedOut(limit),
            Err(RecvTimeoutError::Disconnected) => break Ending::Crashed(cause),
        }
    };
    child.kill()?;
    child.wait()?;
    Ok(Marked { passed: if matches!(ending, Ending::Passed) { checks } else { passed }, ending })
}

/// Long lines come in pieces, since an answer may print for ever without ending one.
fn lines(reader: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(reader);
    std::iter::from_fn(move || {
        let mut line = vec![];
        let length = reader.by_ref().take(1 << 22).read_until(b'\n', &mut line).ok()?;
        (length > 0).then(|| String::from_utf8_lossy(&line).trim_end().to_string())
    })
}

fn message(line: &str, show_output: bool) -> Option<Message> {
    if line == PASSED {
        Some(Message::Passed)
    } else if line == BLANK {
        Some(Message::Ended(Ending::Blank))
    } else if let Some(why) = line.strip_prefix(FAILED) {
        let why = serde_json::from_str(why).unwrap_or("It is too long to show.".to_string());
        Some(Message::Ended(Ending::Failed(why)))
    } else if line.ends_with("has overflowed its stack") {
        Some(Message::Dying("It overflowed the stack. Does the recursion end?".into()))
    } else if line.contains("memory allocation of") {
        Some(Message::Dying(format!("It asked for more than {MOST_MIB} MiB of memory.")))
    } else {
        if show_output && !line.is_empty() {
            // If nobody is reading it, the marking still goes on.
            writeln!(io::stderr(), "{line}").ok();
        }
        None
    }
}
