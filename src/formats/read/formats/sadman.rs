//! SadMan's `.sdk`, in which the sections after `[Puzzle]` are a player's progress on it.
//!
//! SudoCue's `.sdk` is rows under `#` comments, and its `.sdx` is pencil marks with a `u` before each
//! placed digit. The lenient reader takes both.

pub(crate) const NOTICE: &str =
    "the saved progress after [Puzzle] was left out, since it may hold mistakes";

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Puzzle,
    /// Digits or pencil marks that a player has entered.
    Progress,
    /// Anything else that belongs to the puzzle above.
    Trimmings,
    Other,
}

pub(crate) fn section(line: &str) -> Option<Section> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?;
    name.chars().all(char::is_alphabetic).then(|| match &*name.to_ascii_lowercase() {
        "puzzle" => Section::Puzzle,
        "state" | "pencilmarks" => Section::Progress,
        "solution" | "colours" | "colors" | "pencilmarkcolours" | "annotations" | "properties" => {
            Section::Trimmings
        }
        _ => Section::Other,
    })
}
