//! Setters' formats through the library: ISS, f-puzzles, and clue lines under a grid.

use itertools::Itertools;
use serde_json::{Value, json};
use sudoku_pearl::text::{Form, Layout, ReadOptions, read, read_chunks};

const P: &str = "5.2...9..8..7..3...7..9........1....3.1..6...95.3....82..5.7.6.....695.1....2....";
const BLANK: &str = "................";

/// Each puzzle as one line, or `!` and its error.
fn lines_with(options: ReadOptions, text: &str) -> Vec<String> {
    let told = |found: Result<sudoku_pearl::text::Puzzle, _>| match found {
        Ok(puzzle) => puzzle.write(Layout::Line).trim_end().to_owned(),
        Err(error) => format!("!{error}"),
    };
    read_chunks([text], options).map(told).collect()
}

fn lines(text: &str) -> Vec<String> {
    lines_with(ReadOptions::default(), text)
}

/// The clues of the only puzzle, or its error.
fn clues(text: &str) -> String {
    let line = lines(text)
        .into_iter()
        .exactly_one()
        .unwrap_or_else(|it| panic!("{text}: {:?}", it.collect_vec()));
    if line.starts_with('!') { line } else { line.split("; ").skip(1).join("; ") }
}

fn notice(text: &str) -> String {
    read(text).last().unwrap().unwrap().notice().unwrap_or("").into()
}

fn assert_refused(text: &str, words: &str) {
    let told = clues(text);
    assert!(told.starts_with('!') && told.contains(words), "{text}: {told}");
}

/// An empty 4x4 of f-puzzles, with these keys.
fn fpuzzle(mut keys: Value) -> Value {
    (keys["size"], keys["grid"]) = (json!(4), json!(vec![[(); 4].map(|()| json!({})); 4]));
    keys
}

/// lz-string's base 64 for some codes, each with its width.
fn packed(codes: impl Iterator<Item = (usize, u32)>) -> String {
    const SYMBOLS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let bits =
        codes.flat_map(|(code, width)| (0..width).map(move |at| code >> at & 1)).collect_vec();
    let symbol = |six: &[usize]| {
        six.iter().zip([32, 16, 8, 4, 2, 1]).map(|(bit, worth)| bit * worth).sum::<usize>()
    };
    bits.chunks(6).map(|six| char::from(SYMBOLS[symbol(six)])).collect()
}

fn payloads() -> impl Iterator<Item = &'static str> {
    include_str!("../data/setters.tsv")
        .split(['\t', '\n'])
        .filter_map(|it| Some(it.split_once("load=")?.1))
}

#[test]
fn a_person_may_write_clues_in_several_ways() {
    for (typed, meant) in [
        ("Cage: 10 R1C1, R1C2  # the corner", "cage 10 r1c1 r1c2"),
        ("killer cage r1c1-r1c3", "region r1c1 r1c2 r1c3"),
        ("thermometer r4c4-r2c2 r2c1", "thermo r4c4 r3c3 r2c2 r2c1"),
        (
            "- odd r1c1\n2. fortress r4c4\n* anti-king,windoku",
            "odd r1c1; anti-king; region r2c2 r2c3 r3c2 r3c3; greater r4c4 r3c4; greater r4c4 r4c3",
        ),
        ("arrow r1c1 r2c2 r3c3", "arrow r1c1 = r2c2 r3c3"),
        ("whisper r1c1 r1c2", "whisper 2 r1c1 r1c2"),
        ("little killer 7 r2c1 r3c2 r4c3", "little-killer 7 r2c1 down-right"),
        (
            "negative kropki\nwhite r1c1-r1c3",
            "white r1c1 r1c2; white r1c2 r1c3; negative white; negative black",
        ),
        ("maximum r1c1\nmaximum r1c2", "greater r1c1 r2c1; greater r1c2 r1c3; greater r1c2 r2c2"),
        ("sandwich 0 c2; x-sum 6 right r1", "sandwich 0 top c2; x-sum 6 right r1"),
        (
            "\n\nThe rules:\n  anti knight\nDiagonals",
            "anti-knight; diagonal falling; diagonal rising",
        ),
        (
            "region-sum r1c2 r1c3\njigsaw aaab cabb ccdb cddd",
            "jigsaw 1112 3122 3342 3444; region-sum r1c2 r1c3",
        ),
    ] {
        assert_eq!(clues(&format!("{BLANK}\n{typed}")), meant);
    }
}

#[test]
fn clue_lines_go_under_any_form_of_grid_however_the_input_is_cut() {
    let rows = (0..81).step_by(9).map(|at| &P[at..at + 9]).join("\n");
    let drawn = read(P).next().unwrap().unwrap().write(Layout::Grid);
    let forms = [
        P.into(),
        format!("7,{P},easy"),
        format!("{{\"puzzle\": \"{P}\"}}"),
        format!("[\"{P}\"]"),
        format!("[Puzzle]\n{rows}\n[State]\n{rows}"),
        format!("Monday, hard\n{P}"),
        rows,
        drawn,
    ];
    for (form, size) in forms.iter().cartesian_product([1, 83, 9999]) {
        let text = format!("{P}\n{form}\nodd r1c2\n{P}\n");
        let found = read_chunks(text.as_bytes().chunks(size), ReadOptions::default());
        assert_eq!(found.map(|it| it.unwrap().clues().len()).collect_vec(), [0, 1, 0], "{text}");
    }
    for gap in ["; ", ";", " ", "\t"] {
        assert_eq!(
            clues(&format!("{P}{gap}cage 7 r1c1 r1c3; anti-king")),
            "cage 7 r1c1 r1c3; anti-king"
        );
    }
    assert_eq!(lines("odd r1c1"), [".".repeat(81) + "; odd r1c1"]);
}

#[test]
fn a_misspelt_or_damaged_clue_spoils_its_puzzle_and_no_other() {
    for (line, words) in [
        ("cgae 10 r1c1 r1c2", "is it cage?"),
        ("od r1c1", "is it odd?"),
        ("sandwhich 5 r1", "is it sandwich?"),
        ("anti-knigth", "is it anti-knight?"),
        ("anti-queen", "anti-queen"),
        ("prime r1c1", "prime"),
        ("cage10 r1c1 r1c2", "starts with its kind"),
        ("r1c1 > r1c2", "starts with its kind"),
        ("Sandwich 10 row 3", "left r3"),
        ("modular line r1c1 r1c2 r1c3", "modular line"),
        ("10 r1c1 r1c2", "starts with its kind"),
        ("cage ten r1c1 r1c2", "\"ten\""),
        ("cage 10 r1c1 r1c", "\"r1c\""),
        ("cage 10 a1 a2", "\"a1\""),
        ("cage 10 r1c1 r1c10", "outside the 9x9"),
        ("cage 10", "lacks a cell"),
        ("cage 99999999999999999999999 r1c1", "below a million"),
        ("thermo r1c1-r2c3", "straight"),
        ("white r1c1 r3c3", "not neighbours"),
        ("little-killer 9 r1c1 r2c2", "whole diagonal"),
        ("x-sum 9 r1", "left r3"),
        ("diagonal up", "falling or rising"),
        ("negative kropky", "kropky"),
        ("quadruple r9c9 1", "leaves the grid"),
        ("jigsaw aaabbbcccaaabbbccc", "a character for each cell"),
    ] {
        let found = lines(&format!("{P}\n{line}\n\n{P}"));
        assert!(
            found.len() == 2 && found[0].starts_with("!2: ") && found[0].contains(words),
            "{line}: {found:?}"
        );
        assert_eq!(found[1], P);
    }
    assert!(lines(&format!("{P}\nodd r1c2\ncage 10\n{P}"))[0].starts_with("!3: "));
    assert!(lines(&format!("odd r1c1\n{P}"))[0].contains("under their grid"));
    assert_eq!(lines(&format!("{P}\n\n53.\nodd r1c1"))[0], P);
}

#[test]
fn titles_and_prose_between_grids_are_no_clues() {
    let header = (0..81).map(|at| format!("r{}c{}", at / 9 + 1, at % 9 + 1)).join(" ");
    for prose in [
        "Killer 12",
        "Arrow",
        "Diagonal",
        "Jigsaw 9x9",
        "Anti-Knight",
        "sum 45",
        "Thermo Sudoku",
        "even r3c4 is hard to see",
        "between these two grids lies a year",
        "Hint: r1c1 = 5",
        "start at r3c4",
        "Look at r1c1 r2c2",
        "r1c2<>14 r1c3<>2",
        "jigsaw puzzle of the day",
        "# cage 10 r1c1 r1c2",
        "From https://sudokupad.app/TtTmqGMBDR",
        ".NET",
        &header,
    ] {
        assert_eq!(lines(&format!("{prose}\n{P}\n{prose}\n{P}")), [P, P], "{prose}");
    }
    for label in ["diagonal ", "killer: ", "jigsaw ", "windoku\t"] {
        assert_eq!(lines(&format!("{label}{P}\n{label}{P}")), [P, P], "{label}");
    }
    assert!(notice(&format!("{P}\ncage 10\n{P}")).contains("taken as a title"));
    assert!(notice(&format!("Anti-Knight\n{P}")).contains("taken as a title"));
    assert_eq!(lines(&format!("{P}\nAnti-Knight\n\n{P}")), [&format!("{P}; anti-knight"), P]);
}

#[test]
fn a_prime_side_needs_a_line_about_its_regions() {
    let grid = ".....\n".repeat(5);
    assert_eq!(clues(&format!("{grid}no-boxes")), "no-boxes");
    assert_refused(&format!("{grid}odd r1c1"), "no box shape");
}

#[test]
fn iss_text_may_run_over_lines_or_be_a_puzzle_a_line() {
    let text = ".Cage~5~R1C1~R1C2.Jigsaw~0001011122232333.Shape~4x4.NoBoxes.~R3C3_1~R4C4_1_3.";
    let one = lines(text);
    assert!(
        one[0].ends_with("1.....; jigsaw 1112 1222 3334 3444; cage 5 r1c1 r1c2; odd r4c4"),
        "{one:?}"
    );
    let wrapped = text.as_bytes().chunks(20).map(|it| str::from_utf8(it).unwrap()).join("\n");
    let link = format!(
        "https://sigh.github.io/Interactive-Sudoku-Solver/?x=1&q={}&y=2",
        text.replace('~', "%7E")
    );
    for spelling in [
        format!("# mine\n{}", text.trim_end_matches('.').replace('.', "\n\n# next\n.")),
        wrapped,
        link,
    ] {
        assert_eq!(lines(&spelling), one, "{spelling}");
    }
    assert_eq!(lines(&format!("{text}\n{text}\nMonday\n{P}")), [&one[0], &one[0], P]);
    assert_eq!(lines(&".Cage~3~R1C1.Cage~4~R2C2\n".repeat(3)).len(), 3);
    let doubtful = ".Cage~3~R1C1.Cage~4~R2C2\n.AntiKing.AntiKnight";
    assert!(notice(doubtful).contains("--form lines"));
    assert_eq!(lines_with(ReadOptions::default().with_form(Form::Lines), doubtful).len(), 2);
}

#[test]
fn iss_is_read_strictly() {
    assert_eq!(
        clues(".Quad~R1C1~1.Sandwich~3~R1.Quad~r1c1~2.Sandwich~4~R1"),
        "quadruple r1c1 2; sandwich 4 left r1"
    );
    assert_eq!(
        clues(".Shape~16x16~1-16.XSum~R10~~3.Given~RaCg_16.Thermo~RaCg~R1C1"),
        "x-sum 3 right r10; thermo r10c16 r1c1"
    );
    assert_eq!(
        clues(".Shape~4x4.NoBoxes.Jigsaw~4x4~0001011122222222").matches("region ").count(),
        2
    );
    for (text, words) in [
        (".Or\n.~R1C1_1\n.End", "Or, End"),
        (".Cage~x~R1C1.Lockout~4~R1C2", "Lockout"),
        (".Shape~9x9~0-8", "other digits"),
        (".Shape~9x9~9~Raw", "grid type"),
        (".Shape~6x9", "not square"),
        (".Sum~3_=_1_2~R1C1~R1C2", "weights"),
        (".SameValues~2~R1C1~R1C2~R2C1~R2C2", "SameValues"),
        (".LittleKiller~5~R9C9", "no diagonal"),
        (".WhiteDot~R1C1~R2C2", "neighbours"),
        (".Shape~12x12.PillArrow~2~R1C1~R1C2~R2C1", "pill"),
        (".Shape~6x6.Entropic~R1C1~R1C2", "9x9"),
        (".~R1C1_10", "digit"),
        (".Cage~3~RaC1", "outside"),
    ] {
        assert_refused(text, words);
    }
}

#[test]
fn what_iss_cannot_say_is_refused_by_name() {
    for (line, name) in [
        ("white 3 r1c1 r1c2", "white dot of 3"),
        ("negative black", "black dot"),
        ("quad r1c1 1; quad r1c1 2", "quadruple"),
    ] {
        let puzzle = read(&format!("{BLANK}\n{line}")).next().unwrap().unwrap();
        assert!(puzzle.to_iss().unwrap_err().to_string().contains(name));
        assert_eq!(puzzle.write(Layout::Iss), puzzle.write(Layout::Line));
    }
}

#[test]
fn f_puzzles_keys_mean_what_they_do_there() {
    let pair = ["R1C1", "R1C2"];
    for (keys, meant) in [
        (
            json!({"killercage": [{"cells": pair, "value": 3}, {"cells": pair, "value": ""}]}),
            "cage 3 r1c1 r1c2; region r1c1 r1c2",
        ),
        (
            json!({"nonconsecutive": true, "negative": ["ratio", "foglight"], "ratio": [{"cells": pair}]}),
            "black r1c1 r1c2; negative white; negative black",
        ),
        (
            json!({"xv": [{"cells": pair}, {"cells": pair, "value": "v"}], "antiking": false, "lockout": []}),
            "v r1c1 r1c2",
        ),
        (
            json!({"skyscraper": [{"cell": "R5C2", "value": "2"}, {"cell": "R0C1"}]}),
            "skyscraper 2 bottom c2",
        ),
        (
            json!({"littlekillersum": [{"cell": "R5C3", "direction": "UL", "value": "3"}]}),
            "little-killer 3 r4c2 up-left",
        ),
        (
            json!({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C3"]]}]}),
            "arrow r1c1 r1c2 = r2c3",
        ),
        (
            json!({"clone": [{"cells": pair, "cloneCells": ["R3C3", "R3C4"]}]}),
            "clone r1c1 r3c3; clone r1c2 r3c4",
        ),
        (
            json!({"minimum": [{"cell": "R1C1"}], "solution": vec![1; 16]}),
            "greater r1c2 r1c1; greater r2c1 r1c1",
        ),
    ] {
        assert_eq!(clues(&format!("{:#}", fpuzzle(keys))), meant);
    }
    for (keys, words) in [
        (json!({"nabner": [{}], "mystery": true}), "mystery"),
        (json!({"negative": ["sum"]}), "sum"),
        (json!({"killercage": [{"cells": pair, "value": "<10"}]}), "<10"),
        (json!({"thermometer": [{"lines": [["R1C5"]]}]}), "outside"),
        (json!({"quadruple": [{"cells": pair, "values": [1]}]}), "2x2"),
    ] {
        assert_refused(&fpuzzle(keys).to_string(), words);
    }
}

#[test]
fn f_puzzles_regions_are_boxes_or_a_jigsaw_or_none() {
    let with = |region: &dyn Fn(usize, usize) -> Value| {
        let mut puzzle = fpuzzle(json!({}));
        (0..16).for_each(|at| puzzle["grid"][at / 4][at % 4]["region"] = region(at / 4, at % 4));
        clues(&puzzle.to_string())
    };
    assert_eq!(with(&|row, col| json!(3 - row / 2 - col / 2 * 2)), "");
    assert_eq!(with(&|_, col| json!(col)), "no-boxes");
    assert_eq!(with(&|row, col| json!((row + col) % 4)), "jigsaw 1234 2341 3412 4123");
    assert_eq!(
        with(&|row, col| json!((row == col).then_some(0))),
        "no-boxes; region r1c1 r2c2 r3c3 r4c4"
    );
    assert!(with(&|row, _| json!(row / 2)).contains("8 cells"));
}

#[test]
fn only_a_drawing_that_may_be_a_rule_gets_a_notice() {
    let told = |keys| notice(&fpuzzle(keys).to_string());
    assert_eq!(
        told(
            json!({"line": [{"fromConstraint": "Renban"}], "cage": [{"value": "msgcorrect: yes"}]})
        ),
        ""
    );
    assert!(
        told(json!({"line": [{}, {}], "cage": [{"value": "7"}]}))
            .contains("drawn was left out (2 lines, 1 cage)")
    );
    assert!(
        told(json!({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": []}]})).contains("out of order")
    );
}

#[test]
fn a_payload_is_read_in_any_link_and_after_any_mangling() {
    for payload in payloads() {
        let meant = lines(payload);
        assert!(meant.len() == 1 && !meant[0].starts_with('!'));
        for link in [
            format!(
                "www.f-puzzles.com/?load={}&x=1",
                payload.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D")
            ),
            format!(
                "Try https://sudokupad.app/fpuzzles{}?setting=1 today",
                payload.replace('+', " ")
            ),
            format!("https://sudokupad.app/fpuz{}", payload.replace('=', "")),
            format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{payload}"),
        ] {
            assert_eq!(lines(&link), meant, "{link}");
        }
        assert_refused(&payload[..payload.len() - 9], "damaged");
    }
    assert_refused("https://sudokupad.app/TtTmqGMBDR", "short link");
    assert_refused("https://tinyurl.com/abcdefg", "short link");
    assert_refused(&format!("https://sudokupad.app/scl{}", payloads().next().unwrap()), "drawing");
}

#[test]
fn a_doubled_slash_that_a_server_has_collapsed_is_put_back() {
    // Every character is a 16-bit literal, and those of the title are all ones.
    let json = fpuzzle(json!({"title": "\u{ffff}".repeat(6), "antiking": true})).to_string();
    let sizes = [3].into_iter().chain((4usize..).step_by(2));
    let units = json.encode_utf16().map(Some).chain([None]).zip(sizes);
    let payload = packed(units.flat_map(|(unit, size)| match unit {
        Some(unit) => [(1, size.ilog2() + 1), (unit.into(), 16)],
        None => [(2, size.ilog2() + 1), (0, 0)],
    }));
    assert!(payload.contains("//"));
    let link = format!("https://sudokupad.app/fpuz{}", payload.replacen("//", "/", 1));
    assert_eq!(clues(&link), "anti-king");
}

#[test]
fn the_limits_are_errors() {
    // Each entry is one longer than the last, so 6,000 codes make 18 million characters.
    let growing = (4..6004usize).map(|size| (size, size.ilog2() + 1));
    let bomb = packed([(0, 2), (97, 8)].into_iter().chain(growing));
    assert_refused(&format!("https://f-puzzles.com/?load={bomb}"), "16 MiB");
    assert_refused(&format!("{P}\n{}", "anti-king\n".repeat(1300)), "100,000 cells");
    assert_refused(&".AntiKing".repeat(1300), "100,000 cells");
    assert_refused(&".Thermo~R1C1".repeat(60_000), "100,000 words");
}

/// Splices pieces of the samples into one another, by a fixed sequence. What is still read must read back.
#[test]
fn no_mangled_puzzle_causes_a_panic_or_changes_in_writing() {
    let rows = include_str!("../data/setters.tsv")
        .lines()
        .skip(1)
        .map(|row| row.split('\t').nth(1).unwrap());
    let plain = |text| read(text).next().unwrap().unwrap().write(Layout::Grid);
    let cells = json!(["R1C1", "R1C2", "R2C1", "R2C2"]);
    let entry = json!([{"cells": cells, "cloneCells": cells, "lines": [cells], "cell": "R0C2", "direction": "DR", "value": "3", "values": [1]}]);
    let keys =
        "killercage regionsumline whispers littlekillersum xsum quadruple clone rowindexer line"
            .split(' ');
    let json = keys.map(|key| fpuzzle(json!({key: entry, "negative": ["xv"]})).to_string());
    let samples = rows.flat_map(|text| [text.into(), plain(text)]).chain(json).collect_vec();
    let mut state = 1u64;
    let mut below = |n: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % n
    };
    let rounds = std::env::var("PEARL_CASES").map_or(4000, |it| 20 * it.parse::<usize>().unwrap());
    let mut kept = 0;
    for round in 0..rounds {
        let mut bytes = samples[round % samples.len()].clone().into_bytes();
        for _ in 0..1 + below(3) {
            let donor = samples[below(samples.len())].as_bytes();
            // The clues are at the end.
            let at = below(bytes.len() + 1).max(below(bytes.len() + 1));
            let piece = donor[below(donor.len())..].iter().take(below(8)).copied();
            bytes.splice(at..bytes.len().min(at + below(4)), piece);
        }
        for puzzle in read(&bytes).flatten().filter(|it| !it.clues().is_empty()) {
            let line = puzzle.write(Layout::Line);
            let again = read(&line).next().unwrap().unwrap_or_else(|error| panic!("{line}{error}"));
            assert_eq!(again.clues().len(), puzzle.clues().len(), "{line}");
            assert!(
                puzzle
                    .to_iss()
                    .ok()
                    .is_none_or(|text| read(&text).exactly_one().is_ok_and(|it| it.is_ok())),
                "{line}"
            );
            kept += 1;
        }
    }
    assert!(kept > rounds / 20, "{kept}");
}

#[test]
fn every_clue_in_the_manual_is_read() {
    let rows = include_str!("../../docs/clues.md")
        .lines()
        .filter_map(|row| row.strip_prefix("| `")?.split(" | ").next());
    let examples = rows
        .flat_map(|row| row.split('`').step_by(2))
        .filter(|it| it.starts_with(char::is_lowercase));
    let mut count = 0;
    for example in examples.filter(|it| !it.starts_with("jigsaw") && !it.starts_with("boxes")) {
        let told = clues(&format!("{P}\n{example}"));
        assert!(!told.is_empty() && !told.starts_with('!'), "{example}: {told}");
        count += 1;
    }
    assert!(count > 40, "{count}");
}
