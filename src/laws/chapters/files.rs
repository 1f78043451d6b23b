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
    spell: fn(&str) -> String,
    /// Whether a record that has lost its puzzle, or most of itself, can still be seen to be one.
    is_delimited: bool,
}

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
    puzzles: Vec<String>,
    damaged: usize,
    text: String,
}

/// A puzzle with its line, or a message.
type Answer = Result<(usize, String), String>;

/// The same file in each format.
#[derive(Clone)]
struct Files(Vec<File>);

impl File {
    fn new(g: &mut Gen, format: Format, pairs: &[[String; 2]]) -> File {
        let record = |number: usize, puzzle: &str, solution: &str| {
            let part = |letter| match letter {
                'N' => number.to_string(),
                'P' => puzzle.into(),
                'S' => solution.into(),
                _ => String::from(letter),
            };
            let pieces = format.record.chars().chain([' ']).tuple_windows();
            pieces.map(|(it, next)| if next.is_lowercase() { it.into() } else { part(it) }).join("")
        };
        let spelled = pairs.iter().map(|[puzzle, solution]| ((format.spell)(puzzle), solution));
        let spelled = spelled.collect_vec();
        let mut records = spelled.iter().zip(1..).map(|((p, s), n)| record(n, p, s)).collect_vec();
        // With nothing above it, a short first line is a count or a title.
        let damaged = usize::from(!format.is_delimited) + below(g, pairs.len() - 1);
        let (whole, (puzzle, solution)) = (records[damaged].clone(), &spelled[damaged]);
        let start = whole.find(&**puzzle).unwrap_or(0);
        let (from, to) =
            if format.is_delimited { (0, whole.len()) } else { (start, start + puzzle.len()) };
        let at = from + 1 + below(g, to - from - 1);
        records[damaged] = match below(g, 4) {
            // Under four cells, a line among rows is taken for a title.
            0 if !format.is_delimited && puzzle.contains('\n') => whole[..at.max(from + 8)].into(),
            0 => whole[..at].into(),
            1 if format.is_delimited || format.record.contains([',', ':']) => {
                record(damaged + 1, "", solution)
            }
            _ => {
                // After a comma, a brace makes the same text as a cut record and a whole one.
                let is_stray = |&it: &char| it != '{' || !whole[..at].trim_end().ends_with(',');
                let symbol = pick(g, "[]{}\"',;:#?|+=\\7.aé".chars().filter(is_stray));
                format!("{}{symbol}{}", &whole[..at], &whole[at..])
            }
        };
        let [before, between, after] = format.frame;
        let clues = if format.record.contains("thermo") { "; thermo r1c1 r1c2" } else { "" };
        let puzzles = pairs.iter().map(|[puzzle, _]| format!("{puzzle}{clues}\n")).collect();
        File { puzzles, damaged, text: format!("{before}{}{after}", records.join(between)) }
    }

    fn read(&self, piece: usize, forgetful: bool) -> Vec<Answer> {
        let options = ReadOptions { forgetful, ..ReadOptions::default() };
        let found = read_chunks(self.text.as_bytes().chunks(piece), options);
        found
            .map(|it| it.map(|it| (it.line, it.write(Layout::Line))).map_err(|it| it.to_string()))
            .collect()
    }
}

impl Arbitrary for Files {
    fn arbitrary(g: &mut Gen) -> Files {
        let pair = |g: &mut Gen| {
            let solution = Origin::new(g, Shape::CLASSIC).filled().to_string();
            [solution.chars().map(|it| if one_in(g, 3) { it } else { '.' }).collect(), solution]
        };
        let pairs = (0..3 + below(g, 2)).map(|_| pair(g)).collect_vec();
        let formats = (0..4).map(|_| pick(g, FORMATS)).collect_vec();
        Files(formats.into_iter().map(|format| File::new(g, format, &pairs)).collect())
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

fn is_conserved(file: &File) -> Verdict {
    let found = file.read(1 << 16, true);
    let told = || {
        found.iter().map(|it| it.as_ref().map_or_else(String::clone, |it| it.1.clone())).join("\n")
    };
    if told().contains("could not be told apart") {
        return told_if(true);
    }
    require(found.len() == file.puzzles.len(), || {
        format!("It gives {} answers:\n{}", found.len(), told())
    })?;
    // The damaged record may still be read, but never as its solution.
    let is_right = |(at, (found, puzzle)): (usize, (&Answer, &String))| match found {
        Ok((_, cells)) => cells == puzzle || at == file.damaged && cells.contains('.'),
        Err(_) => at == file.damaged,
    };
    require(found.iter().zip(&file.puzzles).enumerate().all(is_right), told)?;
    told_if(found[file.damaged].is_err())
}

/// Small pieces, and keeping the text, also keep lines off the fast paths.
fn is_the_same_in_pieces(file: &File) -> Verdict {
    let lines = |piece, forgetful| {
        file.read(piece, forgetful).iter().map(|it| format!("{it:?}")).collect_vec()
    };
    let whole = lines(1 << 16, true);
    equal(("in pieces", lines(1 + file.text.len() % 7, true)), ("whole", whole.clone()))?;
    equal(("keeping the text", lines(1 << 16, false)), ("whole", whole.clone()))?;
    told_if(whole.iter().any(|it| it.starts_with("Err")))
}
