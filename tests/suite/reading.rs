//! The reader on sample files, on other spellings of one puzzle, and on damage.

use itertools::Itertools;
use sudoku_pearl::rules::Rules;
use sudoku_pearl::text::{Form, Layout, Puzzle, ReadOptions, read, read_chunks};
use sudoku_pearl::{Budget, Choices, Outcome, Solver};

const P: &str = "5.2...9..8..7..3...7..9........1....3.1..6...95.3....82..5.7.6.....695.1....2....";
const S: &str = "532681974869745312174293856427918635381456297956372148218537469743869521695124783";
const TINY: &str = "1..4.41.2..3.3.1";

/// Each puzzle as a line, or `!` and the place of its error.
fn lines_with(options: ReadOptions, text: &str) -> Vec<String> {
    let told = |found: Result<Puzzle, _>| match found {
        Ok(puzzle) => puzzle.write(Layout::Line).trim_end().to_owned(),
        Err(error) => format!("!{error}").split(": ").next().unwrap().to_owned(),
    };
    read_chunks([text], options).map(told).collect()
}

fn lines(text: &str) -> Vec<String> {
    lines_with(ReadOptions::default(), text)
}

/// The rows of a 9x9, with this blank and this separator.
fn rows(puzzle: &str, blank: &str, separator: &str) -> Vec<String> {
    let row = |at: usize| puzzle[at..at + 9].chars().join(separator).replace('.', blank);
    (0..81).step_by(9).map(row).collect()
}

fn grid(blank: &str, separator: &str) -> String {
    rows(P, blank, separator).join("\n") + "\n"
}

fn samples(folder: &str) -> Vec<(Vec<String>, Vec<u8>)> {
    let index = std::fs::read_to_string(format!("tests/data/{folder}/INDEX.tsv")).unwrap();
    let sample = |row: &str| {
        let fields = row.split('\t').map(String::from).collect_vec();
        let bytes = std::fs::read(format!("tests/data/{folder}/{}", fields[0])).unwrap();
        (fields, bytes)
    };
    index.lines().skip(1).map(sample).collect()
}

fn solved(puzzle: &Puzzle) -> Puzzle {
    let rules = Rules::new(puzzle.shape(), puzzle.constraint()).unwrap();
    let outcome = Solver::Groups.outcome(&rules, &puzzle.marks(), Budget::UNLIMITED);
    let Ok(Outcome::Unique(grid)) = outcome else { panic!("{outcome:?}") };
    puzzle.with_marks(&grid.map(|&digit| Choices::only(digit))).unwrap()
}

#[test]
fn every_sample_is_solved_in_its_own_labels_and_form() {
    for (fields, bytes) in samples("readable") {
        let (stem, _) = fields[0].rsplit_once('.').unwrap();
        let expected = std::fs::read_to_string(format!("tests/data/readable/{stem}.expected"));
        let puzzles: Vec<Puzzle> = read(&bytes).try_collect().expect(stem);
        let answers = puzzles.iter().map(|puzzle| solved(puzzle).write(Layout::Line)).join("");
        assert_eq!(answers, expected.unwrap(), "{stem}");
        for puzzle in puzzles {
            let preserved = puzzle.write(Layout::Preserve);
            assert_eq!(lines(&preserved), [puzzle.write(Layout::Line).trim_end()], "{preserved}");
        }
    }
}

#[test]
fn every_damaged_sample_is_refused_at_its_line() {
    for (fields, bytes) in samples("refused").into_iter().filter(|(fields, _)| fields[1] == "2") {
        let (good, bad): (Vec<_>, Vec<_>) = read(&bytes).partition_result();
        let (stem, _) = fields[0].rsplit_once('.').unwrap();
        let others = std::fs::read_to_string(format!("tests/data/refused/{stem}.good"));
        assert_eq!(
            good.iter().map(|it| solved(it).write(Layout::Line)).join(""),
            others.unwrap_or_default()
        );
        let named = |line: &str| bad.iter().any(|error| error.line().to_string() == line);
        assert!(fields[2] == "-" || fields[2].split(',').any(named), "{stem}: {bad:?}");
    }
}

#[test]
fn every_file_from_another_program_is_read_or_refused_once() {
    for (fields, bytes) in samples("brought").into_iter().filter(|(fields, _)| fields[1] == "solve")
    {
        let (stem, _) = fields[0].rsplit_once('.').unwrap();
        let expected = std::fs::read_to_string(format!("tests/data/brought/{stem}.expected"));
        let answer = |found: Result<Puzzle, _>| {
            found.map_or("invalid\n".into(), |it| solved(&it).write(Layout::Line))
        };
        let answers = read(&bytes).map(answer).join("");
        let is_refused = fields[2] == "may" && ["", "invalid\n"].contains(&&*answers);
        assert!(answers == expected.unwrap() || is_refused, "{stem}: {answers}");
    }
}

#[test]
fn a_name_says_which_field_is_the_puzzle() {
    let other = P.replacen('5', ".", 1);
    for text in [
        format!("hint,Puzzle\n{other},{P}"),
        format!("Puzzle;Grid\n12;{P}"),
        format!("| id | puzzle |\n{P}"),
        format!("{{\"state\": \"{other}\", \"puzzle\": \"{P}\"}}"),
        format!("{{\"puzzle\": 12, \"data\": {{\"value\": \"{P}\", \"solution\": \"{S}\"}}}}"),
        format!("{{'solution': '{S}', 'puzzle': '{P}'}}"),
        format!("[{{\"puzzle\": \"{P}\", \"rated\": True}}]"),
        format!("Puzzle\n{}Solution\n{}", grid(".", ""), rows(S, ".", "").join("\n")),
        format!("Daily #2,{P}"),
    ] {
        assert_eq!(lines(&text), [P], "{text}");
    }
    assert_eq!(lines(&format!("solution: {S}\nsolution: {S}")), [S, S]);
}

#[test]
fn a_table_or_a_list_ends_where_another_form_begins() {
    let table = format!("id,puzzle\n1,{P}\n");
    let forms = [
        table,
        format!("[\"{P}\"]\n"),
        format!("{{\"grid\": \"{P}\"}}\n"),
        grid("0", ","),
        format!("Monday\n{}", grid(".", "")),
        format!("{P}\n"),
    ];
    for (first, second) in forms.iter().cartesian_product(&forms) {
        assert_eq!(lines(&format!("{first}{second}")), [P, P], "{first}{second}");
    }
}

#[test]
fn a_table_may_end_in_empty_rows_or_a_fence() {
    assert_eq!(lines(&format!("id,puzzle\n1,{P}\n,\n3,{P}\n,\n,\n")), [P, "!3", P]);
    assert_eq!(lines(&format!("```csv\nid,puzzle\n1,{P}\n```\n")), [P]);
}

#[test]
fn a_word_in_a_sheet_is_one_cell_of_its_grid() {
    let sheet = |word: &str| grid("", ",").replacen("8,,", &format!("8,{word},"), 1);
    assert_eq!(lines(&sheet("NaN")), [P]);
    assert_eq!(lines(&sheet("#N/A")), ["!2:3"]);
}

#[test]
fn a_stray_brace_or_bracket_spoils_one_record() {
    let record = format!("{{\"id\": 1, \"puzzle\": \"{P}\"}}");
    let list = format!("[[{}]]", rows(P, "0", ",").join("],["));
    for text in [
        format!("{{\n{record}\n{record}"),
        format!("{}\n{record}\n{record}", record.replace("1, ", "1}, ")),
        format!("[{}, {record}, {record}]", record.replace("1, ", "1}, ")),
        format!("[\"{record}, {record}, {record}]"),
        format!("[{}, {list}, {list}]", list.replacen(",[", ",[[", 1)),
    ] {
        let found = lines(&text);
        assert!(found.len() == 3 && found[1..] == [P, P], "{text}: {found:?}");
    }
}

#[test]
fn a_stray_bracket_after_a_list_of_puzzles_is_read_again_from_itself() {
    let text = format!("x = [0, {P}\n 3], [0, 9, 0, 0,\n");
    let found = read_chunks(text.as_bytes().chunks(7), ReadOptions::default());
    assert_eq!(found.map(|it| it.is_ok()).collect_vec(), [true, false]);
}

#[test]
fn a_list_on_one_line_may_be_longer_than_a_line() {
    let record = format!("{{\"note\": \"{}\", \"puzzle\": \"{P}\"}}", "n".repeat(100_000));
    assert_eq!(lines(&format!("[{}]", vec![record; 180].join(","))), [P; 180]);
}

#[test]
fn top_rows_of_blanks_spoil_no_later_grid() {
    let blanked = |(puzzle, row): (&str, usize)| {
        format!("{}.........{}", &puzzle[..9 * row], &puzzle[9 * row + 9..])
    };
    let puzzles = include_str!("../data/easy.txt").lines().zip([0, 1, 8, 0, 0, 4, 2, 0]);
    let puzzles = puzzles.map(blanked).collect_vec();
    assert_eq!(lines(&puzzles.iter().flat_map(|it| rows(it, "", ",")).join("\n")), puzzles);
}

#[test]
fn floats_are_read_as_numpy_and_pandas_print_them() {
    let floats = |blank: &str, tail: &str, gap: &str| {
        let cell = |c: char| if c == '.' { blank.into() } else { format!("{c}{tail}") };
        rows(P, ".", "").iter().map(|row| row.chars().map(cell).join(gap)).collect_vec()
    };
    assert_eq!(lines(&floats("NaN", ".0", ",").join("\n")), [P]);
    assert_eq!(lines(&format!("[[{}]]", floats("0.", ".", " ").join("]\n ["))), [P]);
    assert_eq!(lines(&format!("[[{}]]", floats("nan", ".0", ", ").join("], ["))), [P]);
}

#[test]
fn what_cannot_be_solved_as_it_stands_is_refused_once_and_by_name() {
    let row = |at: usize| {
        (0..21).map(move |col| {
            let is_gap = (9..12).contains(&col) && !(6..15).contains(&at)
                || (9..12).contains(&at) && !(6..15).contains(&col);
            if is_gap { ' ' } else { P.as_bytes()[(9 * at + col) % 81].into() }
        })
    };
    let samurai = (0..21).map(|at| String::from_iter(row(at))).join("\n");
    for (text, name) in [
        (samurai.replace(' ', "."), "Samurai"),
        (samurai, "Samurai"),
        ("2x2x:1b4a4_1a2b3a3a1".into(), "diagonals"),
    ] {
        let errors = read(&text).map(|it| it.unwrap_err().to_string()).collect_vec();
        assert!(errors.len() == 1 && errors[0].contains(name), "{errors:?}");
    }
}

#[test]
fn saved_progress_and_a_lost_row_are_not_passed_over_in_silence() {
    let saved = read(include_str!("../data/brought/sadman_sections.sdk")).next().unwrap().unwrap();
    assert!(saved.notice().unwrap().contains("saved progress"));
    let stacked = grid(".", "").repeat(3);
    let last = read(&stacked[10..]).last().unwrap().unwrap_err();
    assert!(last.to_string().contains("lines 1 to 26"), "{last}");
}

#[test]
fn one_puzzle_in_many_spellings() {
    let zeros = P.replace('.', "0");
    let listed = |open: &str, close: &str, between: &str| {
        rows(P, "0", ", ").iter().map(|row| format!("{open}{row}{close}")).join(between)
    };
    let spellings = [
        format!("{S},{zeros}"),
        format!("17,{}\t{P}\t\"Hard, no. 12\",2024-01-31", "0123456789abcdef".repeat(4)),
        format!("{P}:1:{S}"),
        format!("{} {S}", rows(P, ".", "").join(" ")),
        format!("{},{S}", rows(P, "0", ",").join(",")),
        format!("{},{}", rows(P, "0", ",").join(","), rows(S, "0", ",").join(",")),
        format!("[\"{P}\", \"{S}\"]"),
        format!("{}\n{P}\n{}", "-".repeat(64), "*".repeat(40)),
        format!(
            "{0}\n| {1} |\n{0}",
            "-".repeat(37),
            rows(P, ".", " | ").join(&format!(" |\n{}\n| ", "-".repeat(37)))
        ),
        format!("1.\n{}", grid("0", " ")),
        format!("Seed: 1234567890123\n31/01/2024\npuzzle_001.txt\n9 3 3\n{}", grid("0", " ")),
        grid("", ",").replacen("5,,", "5,0,", 1),
        format!("https://example.org/sudoku?bd={zeros}"),
        format!("1000\n{P} [1, 2, 3, 4]"),
        format!("{{\"id\": \"000000123\", \"puzzle\": \"{P}\",\n \"solution\": \"{S}\"}}"),
        format!(
            "{{\"board\": [{}],\n\"solution\": [[1,2,3,4]], \"level\": 3}}",
            listed("[", "]", ",")
        ),
        format!("int grid[9][9] = {{\n{}\n}};", listed("{", "}", ", // a row\n")),
        format!("[{}]", listed("(", ")", ",\n")),
        format!("[{}]", rows(P, "0", ",").join(",\n")),
        format!("[[{}]]", rows(P, "0", " ").join("]\n [")),
        format!("[['{}']]", rows(P, ".", "','").join("'],\n['")),
        grid("", ",").replace('\n', ",\n"),
        grid("0", ",").replacen('\n', "\n\n", 1),
        listed("[", "]", "\n"),
        listed("", ",", "\n"),
        format!("Puzzle 12: {} rated 7.1", rows(P, ".", "").join(" ")),
        format!("412,{},easy", rows(P, "0", ",").join(",")),
        rows(P, ".", "").join("/"),
        rows(P, "x", "").join("\r"),
        rows(P, "*", " ").join("\n\n"),
        format!("*** Puzzle 1 ***\n2024-01-31\n9 9\n{}", grid("_", "")),
        format!("Sudoku,,,,,,,,\n,,,,,,,,\n{},,,,,,,,\n", grid("", ",")),
        format!("0,1,2,3,4,5,6,7,8\n{}", grid("0", ",")),
        format!("A\tB\tC\tD\tE\tF\tG\tH\tI\n{}", grid("", "\t")),
        format!("\"{}\"", rows(P, "", "\";\"").join("\"\n\"")),
        rows(P, "-", "").chunks(3).map(|band| band.join("\n")).join("\n---------\n"),
        rows(P, ".", "").chunks(3).map(|band| band.join("\n")).join("\n---------\n"),
        format!(
            "|{}|\n|{}|\n|{}|",
            " |".repeat(9).trim_end_matches('|'),
            ["---"; 9].join("|"),
            rows(P, " ", " | ").join(" |\n| ")
        ),
    ];
    let wrong = spellings
        .iter()
        .filter(|text| lines(text) != [P])
        .map(|text| format!("{text}\n{:?}", lines(text)));
    assert_eq!(wrong.collect_vec(), [""; 0]);
}

#[test]
fn a_row_of_empty_fields_is_a_row_unless_it_separates_grids() {
    let topless = format!(".........{}", &P[9..]);
    assert_eq!(lines(&rows(&topless, "", "\t").join("\n")), [&*topless]);
    assert_eq!(lines(&vec![grid("", ","); 12].join(",,,,,,,,\n")), [P; 12]);
    assert_eq!(lines(&(rows(&topless, "", ",").join("\n") + "\n,,,,,,,,")), ["!1"]);
}

#[test]
fn a_damaged_puzzle_never_falls_back_on_its_solution() {
    for damaged in [
        &P[1..],
        &P[..30],
        &P[..8],
        "",
        "N/A",
        "0",
        &format!("{P}."),
        &P.replace('.', "O"),
        &P.replace('.', " "),
    ] {
        let found = lines(&format!("{damaged},{S}"));
        assert!(found.len() == 1 && found[0].starts_with("!1"), "{damaged}: {found:?}");
    }
    assert_eq!(lines(&format!("{P} {P}")), ["!1:83"]);
}

#[test]
fn spreadsheet_errors_and_shuffled_columns_are_not_passed_over() {
    let cells = rows(P, "0", ",").join(",");
    assert_eq!(lines(&format!("#DIV/0!{}", &cells[1..])), ["!1:1"]);
    let by_column = (0..81).map(|at| format!("R{}C{}", at % 9 + 1, at / 9 + 1)).join(",");
    assert_eq!(lines(&by_column), ["!1"]);
}

#[test]
fn damage_is_reported_in_its_place_and_never_dropped() {
    let list = format!("[[{}]]", rows(P, "0", ",").join("],["));
    let record = format!("{{\"puzzle\": \"{P}\"}}");
    let damaged = [
        P.replace('.', "O"),
        P.replace('.', "?"),
        grid("O", "").trim().into(),
        "5300700".into(),
        ".2.".into(),
        "5..".into(),
        P[..30].into(),
        format!("{{\"puzzle\": \"{}\"}}", &P[..30]),
        "{\"puzzle\": \"\"}".into(),
        "1,1,5\n1,3,two\n2,2,4".into(),
    ];
    let cases = damaged.iter().map(|bad| (P, bad.as_str()));
    for (good, bad) in cases.chain([(&*list, &list[..60]), (&record, "{\"solution\": [[5,3")]) {
        let found = lines(&format!("{good}\n{bad}\n{good}\n{good}"));
        assert!(found.len() == 4 && found[1].starts_with('!') && found[2] == P, "{bad}: {found:?}");
    }
    assert_eq!(lines(&format!("12345678901\n{}", grid(".", ""))), ["!1", P]);
}

#[test]
fn an_unclosed_list_takes_no_puzzle_from_the_lines_after_it() {
    let after = [format!("{P},1"), rows(P, "0", " ").join(" "), rows(P, "0", ",").join(",")];
    for line in after {
        assert_eq!(lines(&format!("[[1,0,0,4],\n{line}\n{line}")), ["!1:1", P, P], "{line}");
    }
    assert_eq!(lines(&format!("[1,0,0,\n7,{TINY},easy")), ["!1", TINY]);
}

#[test]
fn a_closed_frame_ends_its_grid_even_if_a_row_looks_like_a_heading() {
    let counting = format!("{:.<81}", "123456789");
    let drawn = read(&counting).next().unwrap().unwrap().write(Layout::Grid);
    assert_eq!(lines(&format!("{drawn}{TINY}")), [&*counting, TINY]);
}

#[test]
fn a_cut_line_is_measured_against_a_grid_that_could_hold_its_digits() {
    let error = read(&P[..40]).next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "1: 40 cells, where 81 are needed");
}

#[test]
fn a_solution_in_hexadecimal_reads_back_in_hexadecimal() {
    let puzzle = read(include_str!("../data/readable/size16_hex.txt")).next().unwrap().unwrap();
    let solution = solved(&puzzle).write(Layout::Line);
    assert_eq!(lines(&solution), [solution.trim_end()]);
}

#[test]
fn a_short_grid_borrows_nothing_from_the_next() {
    let all = rows(P, ".", "");
    let banded = |rows: &[String]| rows.chunks(3).map(|band| band.join("\n")).join("\n\n");
    let without = |skip: usize| banded(&all).replacen(&format!("{}\n", all[skip]), "", 1);
    for short in [
        all[..8].join("\n"),
        all[..3].join("\n"),
        all[0].clone(),
        without(0),
        without(4),
        without(7),
    ] {
        assert_eq!(lines(&format!("{short}\n\n{}", all.join("\n"))), ["!1", P], "{short}");
    }
    for short in [without(1), without(4), without(7), banded(&all[..6]) + "\n"] {
        assert_eq!(lines(&format!("{short}\n\n{}", banded(&all))), ["!1", P], "{short}");
    }
    let ragged = rows(P, "0", ",").join("],[").replacen("0],[8", "0,8],[", 1).replace("[,", "[");
    assert_eq!(lines(&format!("[[{ragged}]]")), ["!1"]);
}

#[test]
fn sixteen_cells_are_a_4x4_unless_told_otherwise() {
    let sixteen = format!("{TINY}\n").repeat(16);
    assert_eq!(lines(&sixteen), [TINY; 16]);
    assert_eq!(
        lines(&format!("a,{TINY},1234341221434321\n{TINY}\n1..4.41.2..3.3.\n{TINY}")),
        [TINY, TINY, "!3", TINY]
    );
    let large = ReadOptions::default().with_shape("4x4".parse().unwrap());
    assert_eq!(lines_with(large, &sixteen), [TINY.repeat(16)]);
}

#[test]
fn twelve_among_blanks_is_refused_unless_marks_are_asked_for() {
    let text = "12 . . 4\n. 4 1 .\n2 . . 3\n. 3 . 1";
    assert_eq!(lines(text), ["!1:1"]);
    let marks = lines_with(ReadOptions::default().with_form(Form::Marks), text);
    assert!(marks[0].starts_with("12..12341234...4"));
    assert_eq!(lines(&marks[0]), marks);
}

#[test]
fn triples_are_column_row_value() {
    let givens = P.chars().enumerate().filter(|&(_, cell)| cell != '.');
    let text =
        givens.map(|(at, digit)| format!("{},{},{digit}\n", at % 9 + 1, at / 9 + 1)).join("");
    assert_eq!(lines(&format!("x,y,v\n{text}\n{text}")), [P, P]);
    assert_eq!(lines(&text.replace('\n', "\n\n")), [P]);
    assert!(read(&text).next().unwrap().unwrap().notice().unwrap().contains("column"));
    assert_eq!(lines(&format!("1,1,4\n{text}")), ["!2"]);
    assert_eq!(lines(&format!("1,10,4\n{text}")), ["!1:3"]);
    assert_ne!(lines_with(ReadOptions::default().with_form(Form::RowTriples), &text), [P]);
}

#[test]
fn the_limits_are_errors_that_lose_no_other_puzzle() {
    assert_eq!(lines(&format!("{}\n{P}", "[".repeat(65))), ["!1:65", P]);
    assert_eq!(lines(&format!("{}\n{P}", ".".repeat(36 * 36))), ["!1", P]);
    let long = read(&format!("{}\n{P}", "1".repeat(17 << 20))).collect_vec();
    assert!(long.len() == 2 && long[0].is_err() && long[1].as_ref().unwrap().line() == 2);
    let endless = read_chunks(std::iter::repeat([b'1'; 1 << 16]), ReadOptions::default());
    assert!(endless.exactly_one().ok().unwrap().unwrap_err().to_string().contains("not read"));
}

/// Splices pieces of the samples into one another, by a fixed sequence.
#[test]
fn no_mangled_sample_causes_a_panic() {
    let files = [samples("readable"), samples("refused"), samples("brought")].concat();
    let files = files.into_iter().map(|(_, bytes)| bytes).filter(|it| !it.is_empty()).collect_vec();
    let mut state = 1u64;
    let mut below = |n: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % n
    };
    let mut puzzles = 0;
    for round in 0..4000 {
        let mut bytes = files[round % files.len()].clone();
        for _ in 0..1 + below(3) {
            let (donor, at) = (&files[below(files.len())], below(bytes.len() + 1));
            let piece = donor[below(donor.len())..].iter().take(below(6)).copied();
            bytes.splice(at..bytes.len().min(at + below(6)), piece);
        }
        for puzzle in read_chunks(bytes.chunks(1 + below(300)), ReadOptions::default()).flatten() {
            assert_eq!(puzzle.marks().cells().count(), puzzle.shape().side().pow(2));
            assert!(puzzle.write(Layout::Preserve).ends_with('\n'));
            puzzles += 1;
        }
    }
    assert!(puzzles > 1000);
}

#[test]
fn every_example_in_the_manual_is_the_same_puzzle() {
    let blocks = include_str!("../../docs/formats.md").split("```text").skip(1);
    let found = blocks.flat_map(|block| lines(block.split("```").next().unwrap()));
    assert_eq!(found.collect_vec(), [TINY; 14]);
}
