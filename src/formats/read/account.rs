//! Whether a text may be passed over. Every format asks here, of each line, field, key and parameter.

use super::grid::words::is_digits;
use super::maps;
use crate::setters::{iss, plain};

/// Why a text is not harmless.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mention {
    /// Words that name this kind of clue, which says nothing without cells: `Killer 12`.
    Kind(&'static str),
    /// Words that name this rule, which needs no cells: `An anti-knight puzzle`.
    Rule(&'static str),
    /// The rules in words, of which none is known: `Rules: no repeats in the shaded cells`.
    Ruleset,
    /// A clue line, perhaps a damaged one, or any text that names a cell.
    Clue,
    /// A second grid, of cages or regions.
    Map,
    Iss,
}

impl Mention {
    /// Whether it could be only a title.
    pub fn is_a_name(self) -> bool {
        matches!(self, Mention::Kind(_) | Mention::Rule(_) | Mention::Ruleset)
    }
}

/// What the text says of a puzzle's rules. `None` if it is harmless.
pub fn mention(text: &str) -> Option<Mention> {
    let text = text.trim();
    if is_plainly_harmless(text) {
        return None;
    }
    if iss::starts(text) {
        return Some(Mention::Iss);
    }
    let has_words = text.bytes().any(|byte| byte.is_ascii_alphabetic());
    // Zero bytes are what is left of text in another encoding.
    if text.contains('\0')
        || has_coordinates(text)
        || (has_words && (names_a_cell(text) || plain::is_clue(text)))
    {
        return Some(Mention::Clue);
    }
    if maps::is_text_of_map(text) {
        return Some(Mention::Map);
    }
    if maps::totals(text).is_some_and(|totals| totals.len() > 2) {
        return Some(Mention::Clue);
    }
    if !has_words {
        return None;
    }
    let (label, rest) = text.split_once(':').unwrap_or_default();
    match rule_named_in(text) {
        _ if FACTS.iter().any(|it| it.eq_ignore_ascii_case(label)) => None,
        None | Some(Mention::Kind(_)) if is_ruleset(label, rest) => Some(Mention::Ruleset),
        None if is_worded_as_a_rule(text) => Some(Mention::Ruleset),
        named => named,
    }
}

/// Labels of facts about a puzzle that may share a word with a rule: a `diagonal` symmetry.
pub const FACTS: [&str; 6] =
    ["solution", "symmetry", "technique", "techniques", "strategy", "hardest"];

/// Whether a sentence asks something of cells or digits: `Shaded cells are even`.
fn is_worded_as_a_rule(text: &str) -> bool {
    let words = || text.split(|c: char| !c.is_ascii_alphanumeric());
    let has_one_of = |all: &[&str]| words().any(|word| all.iter().any(|it| starts_with(word, it)));
    has_one_of(&["even", "odd", "differ", "touch", "add", "sum", "increase", "adjacent", "shaded"])
        && has_one_of(&["is", "are", "must", "may", "cannot", "add"])
        && (has_one_of(&["cell", "digit", "square", "circle", "corner"])
            || words().any(|word| lettered_cells(word) > 0))
}

/// Whether a labelled text gives some rule, as `Variant: X` does.
pub fn is_ruleset(label: &str, text: &str) -> bool {
    ["rule", "rules", "variant"].iter().any(|it| it.eq_ignore_ascii_case(label))
        && !says_nothing(text)
}

/// Whether a text is only the name of a kind of clue. Another word may change the rule, as in `Slow thermos`.
pub fn is_only_a_kind(text: &str) -> bool {
    let is_idle = |word: &str| {
        ["german", "line", "dot", "clue", "sudoku", "the"].iter().any(|it| starts_with(word, it))
    };
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_a_kind = |text: &str| KINDS.iter().any(|it| starts_with(text, it.0));
    let words = words.collect::<Vec<_>>();
    match words[..] {
        [_] => true,
        [first, second] if is_a_kind(first) || is_idle(first) => {
            is_a_kind(second) || is_idle(second)
        }
        [_, _] => is_a_kind(&words.join(" ")),
        _ => false,
    }
}

/// A number, a short id, or one word that names nothing and perhaps a number. Collections have millions.
fn is_plainly_harmless(text: &str) -> bool {
    let after_word = |byte: &u8| byte.is_ascii_digit() || matches!(byte, b' ' | b'.');
    let word = &text[..text.len() - text.bytes().rev().take_while(after_word).count()];
    let is_all = |test: fn(&u8) -> bool| word.len() > 3 && word.as_bytes().iter().all(test);
    let names_nothing =
        || word != "column" && !plain::is_nearly_a_name(word) && rule_named_in(word).is_none();
    text.len() < 16
        && (word.is_empty()
            || is_all(u8::is_ascii_hexdigit)
            || (is_all(u8::is_ascii_alphabetic) && names_nothing()))
}

/// Whether a text that could have held a rule says that there is none.
pub fn says_nothing(value: &str) -> bool {
    const USUAL: [&str; 9] =
        ["false", "no", "0", "normal", "standard", "classic", "sudoku", "rules", "apply"];
    let mut words = value.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    // A tick has no word in it.
    let has_a_sign = value.contains(|c: char| !c.is_ascii() && c != '—' || "+*".contains(c));
    is_missing(value)
        || (!has_a_sign && words.all(|word| USUAL.iter().any(|it| it.eq_ignore_ascii_case(word))))
}

/// What programs and people write for a value that is not there.
pub fn is_missing(value: &str) -> bool {
    let value = value.trim_matches([' ', '\t', '"', ',', '#']);
    let words =
        ["n/a", "na", "null", "none", "nan", "nil", "missing", "invalid", "gave-up", "error"];
    words.iter().any(|word| word.eq_ignore_ascii_case(value))
}

/// The same for a field that is known to be a title or an id, so that `sandwich 0` is no damaged clue.
pub fn title_mention(text: &str) -> Option<Mention> {
    match mention(text)? {
        Mention::Clue if !names_a_cell(text) => rule_named_in(text).or(Some(Mention::Clue)),
        mention => Some(mention),
    }
}

/// A cell as `(1,3)`, or as `[1,3]` or `1,3` before a sign.
pub fn has_coordinates(text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_a_pair = |at: usize| {
        let (before, after) = (&text[..at], text[at + 1..].trim_start());
        let (opening, rest) =
            (before.trim_end_matches(is_digit), after.trim_start_matches(is_digit));
        let is_small = |digits: usize| (1..=2).contains(&digits);
        let is_set = rest.trim_start_matches([']', ' ']).starts_with(['=', '<', '>']);
        is_small(before.len() - opening.len())
            && is_small(after.len() - rest.len())
            && (is_set || (opening.ends_with('(') && rest.starts_with(')')))
    };
    text.contains([')', '=', '<', '>']) && memchr::memchr_iter(b',', text.as_bytes()).any(is_a_pair)
}

/// `A1`, or a line of such cells: `A1-A2-A3` or `A1:A3`.
pub fn lettered_cells(word: &str) -> usize {
    let parts = || word.split(['-', ':', '+', '/']).filter(|part| !part.is_empty());
    let is_cell = |part: &str| matches!(part.as_bytes(), [b'a'..=b'j' | b'A'..=b'J', b'1'..=b'9']);
    if parts().all(is_cell) { parts().count() } else { 0 }
}

/// `r3c4`, `row 3`, a number with `r3`, or cells such as `a1 a2` or `a1=3`.
fn names_a_cell(text: &str) -> bool {
    let (mut numbers, mut lines, mut lettered) = (0, 0, 0);
    let mut previous = "";
    for word in text.split([' ', '\t', ',', ';', '<', '>', '=', '(', ')', '[', ']', '"']) {
        numbers += usize::from(is_digits(word));
        match word.as_bytes() {
            [b'r' | b'R' | b'c' | b'C', b'1'..=b'9']
            | [b'r' | b'R' | b'c' | b'C', b'1'..=b'3', b'0'..=b'9'] => lines += 1,
            [b'1'..=b'9', ..] if matches!(previous, "row" | "column") => return true,
            [b'a'..=b'j' | b'A'..=b'J', b'1'..=b'9', ..] => lettered += lettered_cells(word),
            _ => {}
        }
        previous = word;
    }
    let is_cell = |word: &str| {
        let rest = word.strip_prefix(['r', 'R']).unwrap_or("");
        let after_row = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        after_row.len() < rest.len()
            && matches!(after_row.as_bytes(), [b'c' | b'C', b'0'..=b'9', ..])
    };
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric());
    (lines > 0 && numbers > 0)
        || lettered + usize::from(text.contains('=')) > 1
        || words.any(is_cell)
}

/// Each word that names a rule, and how a clue line that states the rule starts. Words such as
/// `odd` and `between` are missing, since they name a rule only beside a cell.
#[rustfmt::skip]
const RULES: [(&str, &str); 30] = [
    ("antiknight", "anti-knight"), ("knight", "anti-knight"), ("antiking", "anti-king"), ("kingsmove", "anti-king"),
    ("nonconsecutive", "non-consecutive"), ("anticonsecutive", "non-consecutive"), ("consecutive", "non-consecutive"),
    ("anti", "anti"), ("diagonal", "diagonal"), ("sudokux", "diagonal"), ("xsudoku", "diagonal"),
    ("disjoint", "disjoint"), ("windoku", "region"), ("hyper", "region"), ("asterisk", "region"),
    ("girandola", "region"), ("centerdot", "region"), ("noboxes", "no-boxes"), ("latinsquare", "no-boxes"),
    ("toroidal", "jigsaw"), ("negativeconstraint", "negative"), ("alldot", "negative"), ("allkropki", "negative"),
    ("allx", "negative"), ("allxv", "negative"), ("dotsaregiven", "negative"), ("vsaregiven", "negative"),
    ("diag", "diagonal"), ("coloursudoku", "disjoint"), ("colorsudoku", "disjoint"),
];

/// The same for kinds of clue. Those that cannot be solved here have no clue line.
#[rustfmt::skip]
const KINDS: [(&str, &str); 37] = [
    ("killer", "cage"), ("cage", "cage"), ("littlekiller", "little-killer"), ("arrow", "arrow"),
    ("thermo", "thermo"), ("thermometer", "thermo"), ("whisper", "whisper"), ("renban", "renban"),
    ("palindrome", "palindrome"), ("zipper", "zipper"), ("betweenline", "between"), ("regionsum", "region-sum"),
    ("entropic", "entropic"), ("kropki", "white"), ("whitedot", "white"), ("blackdot", "black"),
    ("greaterthan", "greater"), ("inequality", "greater"), ("fortress", "greater"), ("quadruple", "quadruple"),
    ("sandwich", "sandwich"), ("xsum", "x-sum"), ("skyscraper", "skyscraper"), ("oddeven", "odd"),
    ("odddigit", "odd"), ("oddcell", "odd"), ("evendigit", "even"), ("evencell", "even"),
    ("jigsaw", "jigsaw"), ("jigmap", "jigsaw"), ("irregular", "jigsaw"), ("extraregion", "region"),
    ("lockout", "lockout"), ("nabner", "nabner"), ("modular", "modular"), ("kenken", "kenken"), ("futoshiki", "futoshiki"),
];

/// A rule if the text names one, or else a kind of clue.
pub fn rule_named_in(text: &str) -> Option<Mention> {
    let (bytes, mut kind) = (text.as_bytes(), None);
    for at in 0..bytes.len().saturating_sub(3) {
        // A word also starts at the capital in `hasCages`.
        let before = if at == 0 { b' ' } else { bytes[at - 1] };
        let is_hump = before.is_ascii_lowercase() && bytes[at].is_ascii_uppercase();
        if !bytes[at].is_ascii_alphabetic() || (before.is_ascii_alphanumeric() && !is_hump) {
            continue;
        }
        let initial = bytes[at].to_ascii_lowercase();
        let is_here =
            |it: &&(&str, &str)| it.0.as_bytes()[0] == initial && starts_with(&text[at..], it.0);
        if let Some((_, rule)) = RULES.iter().find(is_here) {
            return Some(Mention::Rule(rule));
        }
        kind = kind.or_else(|| KINDS.iter().find(is_here).map(|it| Mention::Kind(it.1)));
    }
    kind
}

/// Whether the text starts with this name or its plural, whatever its case, hyphens and spaces.
fn starts_with(text: &str, name: &str) -> bool {
    let mut letters = text.bytes().enumerate().filter(|(_, byte)| !b"-_ '".contains(byte));
    let mut end = 0;
    for wanted in name.bytes() {
        match letters.next() {
            Some((at, byte)) if byte.to_ascii_lowercase() == wanted => end = at + 1,
            _ => return false,
        }
    }
    let ending = text[end..].split(|c: char| !c.is_ascii_lowercase()).next().unwrap_or("");
    matches!(ending, "" | "s" | "es") || ending.starts_with("sudoku")
}
