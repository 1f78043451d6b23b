//! Which lines are ISS's text, and which of them are one puzzle.
//!
//! ISS lets a puzzle run over lines, while a collection has one puzzle a line.

/// Whether a line starts as this format does, and as no row of a grid with dots for blanks does.
pub fn starts(line: &str) -> bool {
    let rest = line.trim_start_matches('.');
    let end = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
    let (name, after) = (&rest[..end], rest[end..].trim_start());
    let has_capital = name.starts_with(|c: char| c.is_ascii_uppercase());
    let is_word = has_capital && name.contains(|c: char| c.is_ascii_lowercase() && c != 'x');
    let dots = line.len() - rest.len();
    (1..=2).contains(&dots)
        && match after.strip_prefix('~') {
            Some(arguments) => has_capital || name.is_empty() && !arguments.starts_with('~'),
            None => is_word && (after.starts_with('.') || after.is_empty() && dots == 1),
        }
}

/// Whether a line may be the rest of the one above it, which was wrapped in the middle of an item.
pub fn continues(line: &str, above_is_open: bool) -> bool {
    let is_usual = |c: char| c.is_ascii_alphanumeric() || "~._- ".contains(c);
    let is_short = line.len() <= 16 && !line.contains(['.', ' ']);
    let is_word = line.chars().filter(char::is_ascii_lowercase).count() > 2
        && !line.contains(|c: char| c.is_ascii_digit());
    line.chars().all(is_usual)
        && line.contains(|c: char| c.is_ascii_alphanumeric())
        && (line.contains('~') || !is_word && (above_is_open || is_short))
}

/// Lines of ISS's text, each with its number, that are so far one puzzle.
#[derive(Default)]
pub struct Lines {
    lines: Vec<(usize, String)>,
    bytes: usize,
    has_shape: bool,
    /// Whether some line is too slight to be a puzzle by itself.
    has_a_part: bool,
    /// Whether these have been seen to be a puzzle a line.
    is_collection: bool,
}

/// A puzzle's first line, and its text.
type Text = (usize, String);

impl Lines {
    /// Lines that are each a puzzle, whatever they look like.
    pub(crate) fn collection() -> Lines {
        Lines { is_collection: true, ..Lines::default() }
    }

    /// Takes a line, and gives the puzzles above that it shows to have ended.
    pub fn add(&mut self, number: usize, line: String) -> Vec<Text> {
        let (has_shape, is_start) = (names(&line).any(|it| it == "Shape"), line.starts_with('.'));
        let repeats_a_kind = || {
            let mut above =
                self.lines.iter().rev().take(16).flat_map(|(_, it)| names(it).take(256));
            above.any(|earlier| names(&line).take(256).any(|name| name == earlier))
        };
        self.is_collection |= !self.has_a_part && is_whole(&line) && repeats_a_kind();
        let ended = if is_start && self.is_collection && !self.has_a_part {
            std::mem::replace(self, Lines::collection()).lines
        } else if is_start && (self.is_collection || has_shape && self.has_shape) {
            let next = Lines { is_collection: self.is_collection, ..Lines::default() };
            std::mem::replace(self, next).text().into_iter().collect()
        } else {
            vec![]
        };
        self.has_shape |= has_shape;
        self.has_a_part |= !is_whole(&line);
        self.bytes += line.len();
        self.lines.push((number, line));
        ended
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whether there are several lines, of which each might have been meant as a puzzle.
    pub(crate) fn is_doubtful(&self) -> bool {
        self.lines.len() > 1 && !self.has_a_part
    }

    pub fn text(self) -> Option<Text> {
        let first = self.lines.first()?.0;
        Some((first, self.lines.into_iter().map(|(_, line)| line).collect()))
    }
}

fn names(line: &str) -> impl Iterator<Item = &str> {
    let items = line.split('.').skip(1).filter(|item| !item.is_empty());
    items.filter_map(|item| item.split('~').next()).map(str::trim)
}

/// Several items, or as many givens as a puzzle may have.
fn is_whole(line: &str) -> bool {
    line.starts_with('.')
        && (names(line).nth(1).is_some()
            || line.starts_with(".~") && line.matches('~').count() >= 17)
}
