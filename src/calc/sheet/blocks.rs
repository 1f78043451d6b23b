//! Cutting a sheet or a submission into blocks. It goes by lines, so no fault in one answer reaches another.

/// Some lines of a file.
#[derive(Clone, Debug, Default)]
pub struct Text {
    /// The number of the first, from 1.
    pub line: usize,
    pub text: String,
}

impl Text {
    /// Under enough empty lines for a message about it to name the right one.
    pub(super) fn in_place(&self) -> String {
        "\n".repeat(self.line.saturating_sub(1)) + &self.text
    }

    pub(super) fn fault(&self, cause: impl std::fmt::Display) -> String {
        format!("{}: {cause}", self.line)
    }
}

pub(super) enum Form<'a> {
    /// An empty line or a comment.
    Prose,
    /// A line that starts in column 1, with the indented lines under it.
    Item,
    /// From `answer NAME` or `given` to `end`.
    Enclosed { answers: Option<&'a str>, inside: Text, is_closed: bool },
}

pub(super) struct Block<'a> {
    pub form: Form<'a>,
    pub whole: Text,
}

fn words(line: &str) -> Vec<&str> {
    line.split("--").next().unwrap_or("").split_whitespace().take(4).collect()
}

/// If the line opens a block, the exercise that it answers, if any.
fn opening(line: &str) -> Option<Option<&str>> {
    match words(line)[..] {
        ["answer" | "Answer", name] => Some(Some(name.trim_end_matches(':'))),
        ["given"] if line.starts_with("given") => Some(None),
        _ => None,
    }
}

fn is_prose(line: &str) -> bool {
    words(line).is_empty()
}

pub(super) fn blocks(source: &str) -> Vec<Block<'_>> {
    let (lines, mut blocks, mut start): (Vec<_>, _, _) = (source.lines().collect(), vec![], 0);
    let text = |from: usize, to: usize| Text { line: from + 1, text: lines[from..to].join("\n") };
    while let Some(first) = lines.get(start) {
        let run = |goes_on: &dyn Fn(&str) -> bool| {
            start + 1 + lines[start + 1..].iter().take_while(|it| goes_on(it)).count()
        };
        let is_end = |line: &str| words(line) == ["end"];
        let (form, end) = if let Some(answers) = opening(first) {
            let is_heading = |line: &str| line.starts_with("exercise ") && !line.contains('=');
            let end = run(&|line| !is_end(line) && opening(line).is_none() && !is_heading(line));
            let is_closed = lines.get(end).is_some_and(|it| is_end(it));
            (
                Form::Enclosed { answers, inside: text(start + 1, end), is_closed },
                end + usize::from(is_closed),
            )
        } else if is_prose(first) {
            (Form::Prose, start + 1)
        } else {
            (
                Form::Item,
                run(&|line| {
                    line.starts_with([' ', '\t'])
                        && !line.trim().is_empty()
                        && opening(line).is_none()
                }),
            )
        };
        blocks.push(Block { form, whole: text(start, end) });
        start = end;
    }
    blocks
}
