//! The laws of reading whole files, of which one record is damaged.

use itertools::Itertools;
use pearl_check::runner::{Input, Law};
use pearl_check::show::Show;
use pearl_check::verdict::{Verdict, each, equal, require, told_if};
use pearl_derivation::cases::random::{Origin, below, one_in, pick};
use pearl_derivation::grid::Shape;
use pearl_formats::{Layout, ReadOptions, read_chunks};
use quickcheck::{Arbitrary, Gen};

/// How a file sets out its records. In a record, `N` is its number, `P` its puzzle and `S` the solution.
#[derive(Clone, Copy)]
struct Format {
    /// The text before the records, between them and after them.
    frame: [&'static str; 3],
    record: &'static str,
    /// Writes the 81 digits and dots of a puzzle as the format has them.
    spell: fn(&str) -> String,
    /// Whether a record that has lost its puzzle, or most of itself, can still be seen to be one.
    is_delimited: bool,
}

/// The frame of a file with a record a line.
const LINES: [&str; 3] = ["", "\n", "\n"];

const fn delimited(
    frame: [&'static str; 3],
    record: &'static str,
    spell: fn(&str) -> String,
) -> Format {
    Format { frame, record, spell, is_delimited: true }
}

const fn loose(
    frame: [&'static str; 3],
    record: &'static str,
    spell: fn(&str) -> String,
) -> Format {
    Format { frame, record, spell, is_delimited: false }
}

const FORMATS: [Format; 24] = [
    delimited(["quizzes,solutions\n", "\n", "\n"], "P,S", zeros),
    delimited(["id;solution;puzzle;note\r\n", "\r\n", ""], "N;S;P;\"no. #N; easy\"", dots),
    delimited(["key,data,note\n", "\n", "\n"], "aN,P,\"two\nlines\"", dots),
    delimited(["id\tpuzzle\n", "\n", "\n"], "N\t\"P\"", nested),
    delimited(LINES, r#"{"id": N, "puzzle": "P", "solution": "S", "times": [1, 2, 3, 4]}"#, zeros),
    delimited(["[", ", ", "]"], r#"{"id": N, "solution": "S", "board": P}"#, nested),
    delimited(["[\n", ",\n", "\n]\n"], "  {\n    \"quiz\": \"P\",\n    \"level\": N\n  }", dots),
    delimited(["[", ",", "]\n"], "\"P\"", dots),
    delimited(["[\n", ",\n", "\n]"], " P", nested),
    loose(LINES, "P", dots),
    loose(LINES, "P\nthermo r1c1 r1c2", dots),
    loose(LINES, "P; thermo r1c1 r1c2", dots),
    delimited(LINES, r#"{"puzzle": "P", "clues": ["thermo r1c1 r1c2"]}"#, dots),
    loose(LINES, "P,S", zeros),
    loose(LINES, "N,P,easy", dots),
    loose(LINES, "P 7.N", zeros),
    loose(LINES, "P", |cells| zeros(cells).chars().join(",")),
    loose(LINES, "puzzle: P\nsolution: S", dots),
    loose(LINES, ":0000:x:P:::", dots),
    loose(LINES, "https://example.org/?bd=P&n=N", zeros),
    loose(LINES, "Grid N\nP", |cells| rows(&zeros(cells), "").join("\n")),
    loose(["", "\n\n", "\n"], "P", |cells| rows(cells, " ").join("\n")),
    loose(LINES, "P", |cells| rows(cells, "").join("\n")),
    loose(LINES, "[Puzzle]\nP\n[State]\nS", |cells| rows(cells, "").join("\n")),
];

fn dots(cells: &str) -> String {
    cells.into()
}

fn zeros(cells: &str) -> String {
    cells.replace('.', "0")
}

fn rows(cells: &str, gap: &str) -> Vec<String> {
    (0..81).step_by(9).map(|at| cells[at..at + 9].chars().join(gap)).collect()
}

fn nested(cells: &str) -> String {
    format!("[[{}]]", rows(&zeros(cells), ",").join("],["))
}

/// Some puzzles as a text, with one record cut short, emptied, or given a stray symbol.
#[derive(Clone)]
struct File {
    /// Each puzzle as it was before the damage, in [`Layout::Line`].
    puzzles: Vec<String>,
    /// The index of the damaged record.
    damaged: usize,
    /// Whether the damage may take in other records: a list breaks, quotes come unpaired, or nothing
    /// parts one grid's rows from the next's.
    may_spread: bool,
    text: String,
}

/// A puzzle with its line, or a message.
type Answer = Result<(usize, String), String>;

/// The same puzzles in several formats.
#[derive(Clone)]
struct Files(Vec<File>);

/// A puzzle and its solution, each as 81 digits and dots.
type Pair = [String; 2];

impl Format {
    /// A capital that starts a word, such as that of `[Puzzle]`, stands for itself.
    fn record(&self, number: usize, puzzle: &str, solution: &str) -> String {
        let mut text = String::new();
        for (at, letter) in self.record.char_indices() {
            let starts_word = self.record[at + 1..].starts_with(char::is_lowercase);
            match letter {
                'N' if !starts_word => text += &number.to_string(),
                'P' if !starts_word => text += puzzle,
                'S' if !starts_word => text += solution,
                _ => text.push(letter),
            }
        }
        text
    }

    /// The record cut short, without its puzzle, or with a stray symbol.
    fn damaged_record(&self, g: &mut Gen, number: usize, puzzle: &str, solution: &str) -> String {
        let whole = self.record(number, puzzle, solution);
        let start = whole.find(puzzle).unwrap_or(0);
        let indent = whole.len() - whole.trim_start().len();
        let (from, to) =
            if self.is_delimited { (indent, whole.len()) } else { (start, start + puzzle.len()) };
        let at = from + 1 + below(g, to - from - 1);
        match below(g, 4) {
            // Under four cells, a line among rows is taken for a title.
            0 if !self.is_delimited && puzzle.contains('\n') => whole[..at.max(from + 8)].into(),
            0 => whole[..at].into(),
            1 if self.is_delimited || self.record.contains([',', ':']) => {
                self.record(number, if self.record == " P" { "null" } else { "" }, solution)
            }
            _ => {
                // After a comma, a brace makes the same text as a cut record and a whole one.
                let follows_comma = whole[..at].trim_end().ends_with(',');
                let symbols = "[]{}\"',;:#?|+=\\7.aé".chars();
                let symbol = pick(g, symbols.filter(|&symbol| !(symbol == '{' && follows_comma)));
                format!("{}{symbol}{}", &whole[..at], &whole[at..])
            }
        }
    }
}

impl File {
    fn new(g: &mut Gen, format: Format, pairs: &[Pair]) -> File {
        // With nothing above it, a short first line is a count or a title, and a list is known by its
        // first item.
        let spares_first = !format.is_delimited || format.frame[0].starts_with('[');
        let damaged = usize::from(spares_first) + below(g, pairs.len() - 1);
        let clues = if format.record.contains("thermo") { "; thermo r1c1 r1c2" } else { "" };
        let (mut puzzles, mut records) = (Vec::new(), Vec::new());
        for (index, [puzzle, solution]) in pairs.iter().enumerate() {
            puzzles.push(format!("{puzzle}{clues}\n"));
            let spelled = (format.spell)(puzzle);
            records.push(if index == damaged {
                format.damaged_record(g, index + 1, &spelled, solution)
            } else {
                format.record(index + 1, &spelled, solution)
            });
        }
        let [before, between, after] = format.frame;
        let record = &records[damaged];
        let is_stacked = format.record == "P" && between == "\n" && records.concat().contains('\n');
        let has_quotes = !format.record.starts_with('{') && record.contains('"');
        let may_spread = before.starts_with('[') || has_quotes || is_stacked;
        File {
            puzzles,
            damaged,
            may_spread,
            text: format!("{before}{}{after}", records.join(between)),
        }
    }

    /// Reads it in pieces of so many bytes.
    fn read(&self, piece: usize, keeps_text: bool) -> Vec<Answer> {
        let options = ReadOptions { forgetful: !keeps_text, ..ReadOptions::default() };
        let mut answers = Vec::new();
        for found in read_chunks(self.text.as_bytes().chunks(piece), options) {
            answers.push(match found {
                Ok(puzzle) => Ok((puzzle.line, puzzle.write(Layout::Line))),
                Err(error) => Err(error.to_string()),
            });
        }
        answers
    }
}

fn random_pair(g: &mut Gen) -> Pair {
    let solution = Origin::new(g, Shape::CLASSIC).filled().to_string();
    let puzzle = solution.chars().map(|digit| if one_in(g, 3) { digit } else { '.' }).collect();
    [puzzle, solution]
}

impl Arbitrary for Files {
    fn arbitrary(g: &mut Gen) -> Files {
        let pairs = (0..3 + below(g, 2)).map(|_| random_pair(g)).collect_vec();
        let formats = [(); 4].map(|()| pick(g, FORMATS));
        Files(formats.map(|format| File::new(g, format, &pairs)).into())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Files>> {
        let several = if self.0.len() > 1 { self.0.clone() } else { vec![] };
        Box::new(several.into_iter().map(|file| Files(vec![file])))
    }
}

impl Show for Files {
    fn show(&self) -> String {
        self.0
            .iter()
            .map(|file| format!("With record {} damaged:\n{}\n", file.damaged + 1, file.text))
            .join("")
    }
}

impl Input for Files {}

pub(super) fn laws() -> Vec<Law> {
    vec![
        Law::new(
            "read-conserves",
            "n records give n answers, and damage to one leaves the others, or says which lines it spoils",
            |Files(files)| each(files.iter().map(is_conserved)),
        ),
        Law::new(
            "read-chunks",
            "read is the same however its input is cut up, and whether or not it keeps the text",
            |Files(files)| each(files.iter().map(is_the_same_in_pieces)),
        ),
    ]
}

/// A size of piece that holds any of these files.
const WHOLE: usize = 1 << 16;

fn is_conserved(file: &File) -> Verdict {
    let answers = file.read(WHOLE, false);
    let mut listing = String::new();
    for answer in &answers {
        let (Ok((_, text)) | Err(text)) = answer;
        listing += &format!("{text}\n");
    }
    if file.may_spread {
        let is_right = |(at, answer): (usize, &Answer)| match answer {
            Ok((_, cells)) => at == file.damaged || file.puzzles.contains(cells),
            Err(message) => at >= file.damaged || message.contains("row"),
        };
        let is_told = answers.len() == file.puzzles.len() || answers.iter().any(Result::is_err);
        require(is_told && answers.iter().enumerate().all(is_right), || listing)?;
        return told_if(true);
    }
    require(answers.len() == file.puzzles.len(), || {
        format!("It gives {} answers:\n{listing}", answers.len())
    })?;
    for (index, (answer, puzzle)) in answers.iter().zip(&file.puzzles).enumerate() {
        // The damaged record may still be read, but never as its solution.
        let is_right = match answer {
            Ok((_, cells)) => cells == puzzle || (index == file.damaged && cells.contains('.')),
            Err(_) => index == file.damaged,
        };
        require(is_right, || listing.clone())?;
    }
    told_if(answers[file.damaged].is_err())
}

/// Small pieces, and keeping the text, also keep lines off the fast paths.
fn is_the_same_in_pieces(file: &File) -> Verdict {
    let shown =
        |answers: &[Answer]| answers.iter().map(|answer| format!("{answer:?}")).collect_vec();
    let whole = file.read(WHOLE, false);
    let in_pieces = file.read(1 + file.text.len() % 7, false);
    equal(("in pieces", shown(&in_pieces)), ("whole", shown(&whole)))?;
    equal(("keeping the text", shown(&file.read(WHOLE, true))), ("whole", shown(&whole)))?;
    told_if(whole.iter().any(Result::is_err))
}
