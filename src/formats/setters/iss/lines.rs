//! Which lines are ISS's text.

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
    !starts(line)
        && line.chars().all(is_usual)
        && line.contains(|c: char| c.is_ascii_alphanumeric())
        && (line.contains('~') || !is_word && (above_is_open || is_short))
}

pub fn stops_within_item(line: &str) -> bool {
    line.trim_end().ends_with(['~', '_'])
}

pub fn has_givens(line: &str) -> bool {
    line.contains('_')
}

pub fn has_shape(line: &str) -> bool {
    line.split('.').any(|item| item.split('~').next().is_some_and(|name| name.trim() == "Shape"))
}
