//! Knowing a clue line by its name, even if it is misspelt or damaged, and names no cell.

use itertools::Itertools;
use pearl_derivation::grid::Shape;

use super::names::{is_list, misspelt_rule, named, stands_alone};
use super::words::{DIRECTIONS, clauses, split};

/// Whether the text starts with the name of a kind of clue. An `x` may start a row of a grid too.
pub fn starts_with_a_name(text: &str) -> bool {
    clauses(text).next().and_then(named).is_some_and(|(name, _)| name.len() > 1)
}

/// Whether any part of a line is meant as a clue. A name with a capital and at most one number, such
/// as `Arrow 5` or `Anti-Knight`, is left to be a title.
pub fn is_clue(line: &str) -> bool {
    let words = line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    words.tuple_windows().any(is_rule_of_two_words)
        || has_layout(line)
        || clauses(line).take(64).any(is_named_clue)
}

fn is_rule_of_two_words((first, second): (&str, &str)) -> bool {
    let is_among =
        |word: &str, names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(word));
    let marks = ["kropki", "xv", "white", "black", "x", "v", "total", "greater"];
    (is_among(first, &["negative", "never"]) && is_among(second, &marks))
        || (is_among(first, &["diagonal"]) && is_among(second, &["falling", "rising"]))
        || (is_among(first, &["boxes", "disjoint"]) && second.parse::<Shape>().is_ok())
}

fn is_named_clue(clause: &str) -> bool {
    let Some((name, rest)) = named(clause) else {
        // A little killer is whole without its direction, if it starts in a corner.
        return misspelt_rule(clause)
            || DIRECTIONS.iter().any(|it| it.0.eq_ignore_ascii_case(clause));
    };
    let (is_lower, words) = (clause.starts_with(char::is_lowercase), split(rest).take(64).count());
    let numbers = split(rest).take(64).filter(|word| word.contains(char::is_numeric)).count();
    match (name, words) {
        ("x" | "v" | "total", _) => false,
        ("negative" | "diagonal", 0 | 1) | ("never" | "boxes", 0) => is_lower,
        (_, 0) => is_lower && stands_alone(name),
        _ if stands_alone(name) => is_list(clause),
        _ => numbers > usize::from(!is_lower) && 2 * numbers >= words,
    }
}

/// `jigsaw`, and then a few symbols many times each. With a dot it is a puzzle under a label.
pub fn has_layout(line: &str) -> bool {
    let name = line.as_bytes().windows(6).position(|it| it.eq_ignore_ascii_case(b"jigsaw"));
    let Some(at) = name else { return false };
    let layout = line[at + 6..].split([';', ',', '\t']).next().unwrap_or("").trim_end_matches('.');
    let counts = layout.chars().filter(|c| c.is_alphanumeric()).take(2048).counts();
    let (kinds, all) = (counts.len(), counts.values().sum::<usize>());
    let is_even = kinds.pow(2) <= 2 * all && counts.values().max() <= Some(&(2 * kinds + 2));
    all >= 12 && is_even && !layout.contains('.')
}

/// Whether a clue ends in words that could not be told from a grid's on a line of their own.
pub fn may_go_on(clue: &str) -> bool {
    let name = clauses(clue).last().and_then(named).map(|it| it.0);
    matches!(name, Some("jigsaw" | "quadruple" | "boxes" | "disjoint" | "negative" | "never"))
}

/// Whether a line is more of such a clue above it: the rest of a layout, or a few small numbers.
pub fn is_rest_of(clue: &str, line: &str) -> bool {
    let Some((name, rest)) = clauses(clue).last().and_then(named) else { return false };
    let (so_far, more) = (split(rest).collect_vec(), split(line).collect_vec());
    let is_number = |word: &&str| matches!(word.parse(), Ok(1..=64));
    match (name, &more[..]) {
        (_, []) => false,
        ("jigsaw", _) => {
            let is_whole = match so_far[..] {
                [all] => all.chars().unique().count().pow(2) == all.len() && all.len() >= 16,
                _ => so_far.first().is_some_and(|row| so_far.len() >= row.len()),
            };
            let is_labels = |word: &&str| {
                word.chars().all(|c| c.is_alphanumeric() && (c != '0' || rest.contains('0')))
            };
            let are_alike = so_far.iter().chain(&more).map(|word| word.len()).all_equal();
            let is_title = so_far.is_empty() && clue.starts_with(char::is_uppercase);
            !is_whole && !is_title && are_alike && more[0].len() >= 4 && more.iter().all(is_labels)
        }
        ("quadruple", _) => so_far.len() + more.len() <= 5 && more.iter().all(is_number),
        ("boxes" | "disjoint", [shape]) => so_far.is_empty() && shape.parse::<Shape>().is_ok(),
        ("negative" | "never", [number]) => {
            matches!(so_far[..], ["white" | "black" | "total"]) && is_number(number)
        }
        _ => false,
    }
}
