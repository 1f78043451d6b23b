//! Laying out blocks of text.

use itertools::{EitherOrBoth, Itertools};

/// Two blocks of text side by side, with `gap` spaces after the longest line of the left one.
pub fn beside(left: &str, gap: usize, right: &str) -> String {
    let longest = left.lines().map(|line| line.chars().count()).max();
    let width = longest.unwrap_or(0) + gap;
    let join = |pair: EitherOrBoth<&str>| match pair.left_and_right() {
        (left, Some(right)) => {
            // A format's own padding stops at 65,535.
            let left = left.unwrap_or("");
            format!("{left}{}{right}\n", " ".repeat(width - left.chars().count()))
        }
        (left, None) => format!("{}\n", left.unwrap_or("")),
    };
    left.lines().zip_longest(right.lines()).map(join).collect()
}

/// Every line of `text`, moved right.
pub fn indented(by: usize, text: &str) -> String {
    let indent = |line: &str| format!("{:by$}{line}", "").trim_end().to_owned() + "\n";
    text.lines().map(indent).collect()
}

/// Two named blocks next to each other, or one above the other if that would be too wide.
pub fn side_by_side(left: (&str, &str), right: (&str, &str)) -> String {
    const WIDEST: usize = 96;
    let [left, right] = [left, right].map(|(name, text)| format!("{name}:\n{text}"));
    let wide = beside(&left, 4, &right);
    if wide.lines().all(|line| line.chars().count() <= WIDEST) {
        return wide;
    }
    indented(0, &left) + &indented(0, &right)
}
