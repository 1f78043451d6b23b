//! What clue lines start with.

/// The name of each kind of line, and then its other spellings. Case and hyphens do not matter.
#[rustfmt::skip]
const NAMES: [&[&str]; 35] = [
    &["cage", "killer", "killer-cage"], &["region", "extra-region"], &["sum"], &["little-killer"],
    &["arrow"], &["thermo", "thermometer"], &["whisper", "whispers", "german-whisper", "german-whispers"],
    &["renban"], &["palindrome"], &["zipper"], &["between"], &["region-sum"], &["entropic"],
    &["white", "white-dot"], &["black", "black-dot"], &["x"], &["v"], &["total"], &["greater", "greater-than"],
    &["maximum", "fortress"], &["minimum"], &["negative"], &["never"], &["quadruple", "quad"], &["clone"],
    &["sandwich"], &["x-sum"], &["skyscraper"], &["column-index"], &["row-index"], &["odd"], &["even"],
    &["diagonal"], &["jigsaw"], &["boxes"],
];

/// The rules that are a whole line by themselves.
#[rustfmt::skip]
const ALONE: [&[&str]; 7] = [
    &["anti-knight"], &["anti-king"], &["non-consecutive", "anti-consecutive"], &["diagonals"],
    &["disjoint", "disjoint-groups"], &["windoku"], &["no-boxes"],
];

fn spellings() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMES.iter().chain(&ALONE).flat_map(|kind| kind.iter().map(|&spelling| (kind[0], spelling)))
}

fn letters(word: &str) -> impl Iterator<Item = u8> {
    word.bytes().filter(|it| !b"-_ ".contains(it)).map(|it| it.to_ascii_lowercase())
}

pub(crate) fn stands_alone(name: &str) -> bool {
    ALONE.iter().any(|kind| kind[0] == name)
}

/// A line's first word, which may end in a colon, and the rest.
pub(crate) fn first_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_at(line.find([' ', '\t', ':']).unwrap_or(line.len()));
    (word, rest.strip_prefix(':').unwrap_or(rest))
}

/// The name that a line starts with, in one word or two, and the rest of the line.
pub fn named(line: &str) -> Option<(&'static str, &str)> {
    let (first, rest) = first_word(line);
    let initial = first.bytes().next()?.to_ascii_lowercase();
    let (second, after) = first_word(rest.trim_start());
    let known = |first: &str, second: &str| {
        let mut alike = spellings().filter(|(_, spelling)| spelling.as_bytes()[0] == initial);
        alike.find(|(_, it)| letters(it).eq(letters(first).chain(letters(second)))).map(|it| it.0)
    };
    let is_word = second.starts_with(|c: char| c.is_ascii_alphabetic());
    let of_two = is_word.then(|| known(first, second)).flatten();
    of_two.map(|name| (name, after)).or_else(|| Some((known(first, "")?, rest)))
}

/// Whether a line is several rules that stand alone, listed as `--rules` lists them.
pub(crate) fn is_list(line: &str) -> bool {
    let is_alone =
        |word| named(word).is_some_and(|(name, rest)| stands_alone(name) && rest.is_empty());
    line.contains([',', ' '])
        && line.split([',', ' ']).filter(|it| !it.is_empty()).all(is_alone)
        && line.contains(char::is_alphabetic)
}

/// Whether a word of letters is a name, or a rule that is misspelt.
pub fn is_nearly_a_name(word: &str) -> bool {
    let initial = letters(word).next();
    let is_it =
        |spelling: &&str| spelling.bytes().next() == initial && letters(spelling).eq(letters(word));
    NAMES.iter().chain(&ALONE).any(|kind| kind.iter().any(is_it)) || misspelt_rule(word)
}

/// Whether a line is one word that is nearly the name of a rule that stands alone.
pub(crate) fn misspelt_rule(line: &str) -> bool {
    let starts_alike = |kind: &&[&str]| letters(kind[0]).take(2).eq(letters(line).take(2));
    (6..24).contains(&line.len())
        && line.bytes().all(|it| it.is_ascii_alphabetic() || it == b'-')
        && (line.contains('-') || ALONE.iter().any(starts_alike))
        && !line.eq_ignore_ascii_case("diagonal")
        && (line.starts_with("anti-") || nearest(line).is_some_and(stands_alone))
}

/// The name that `word` is a slip or two away from.
pub fn nearest(word: &str) -> Option<&'static str> {
    let word: Vec<u8> = letters(word).take(24).collect();
    let near = |(name, spelling): (&'static str, &str)| {
        let spelling: Vec<u8> = letters(spelling).collect();
        let most = [3, 9].iter().filter(|&&length| spelling.len() >= length).count();
        Some(((0..=most).find(|&slips| is_within(slips, &word, &spelling))?, name))
    };
    spellings().filter_map(near).min().map(|(_, name)| name)
}

/// A slip is a letter added, lost or changed, or two swapped.
fn is_within(slips: usize, a: &[u8], b: &[u8]) -> bool {
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[same..], &b[same..]);
    let skipping =
        |(i, j)| a.get(i..).zip(b.get(j..)).is_some_and(|(a, b)| is_within(slips - 1, a, b));
    let is_swap = matches!((a, b), ([p, q, ..], [r, s, ..]) if p == s && q == r);
    a == b
        || slips > 0
            && ([(1, 0), (0, 1), (1, 1)].into_iter().any(skipping) || is_swap && skipping((2, 2)))
}
