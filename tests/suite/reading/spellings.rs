//! The many ways to write one puzzle.

use super::*;

#[test]
fn a_name_says_which_field_is_the_puzzle() {
    for text in [
        format!("grid,Puzzle\n{S},{P}"),
        format!("Puzzle;Grid\n12;{P}"),
        format!("| id | puzzle |\n{P}"),
        format!("{{\"puzzle\": 12, \"data\": {{\"value\": \"{P}\", \"solution\": \"{S}\"}}}}"),
        format!("{{'solution': '{S}', 'puzzle': '{P}'}}"),
        format!("[{{'puzzle': '{P}', 'rated': True}}]"),
        format!("Export\n\nid;quiz\n#1;{P}"),
        format!("Puzzle\n{}Solution\n{}", grid(".", ""), rows(S, ".", "").join("\n")),
        format!("Daily #2,{P}"),
    ] {
        assert_eq!(lines(&text), [P], "{text}");
    }
    assert_eq!(lines(&format!("solution: {S}\nsolution: {S}")), [S, S]);
}

#[test]
fn pasted_text_may_mix_forms_and_a_table_may_not() {
    let list = format!("[[{}]]\n", rows(P, "0", ",").join("],["));
    let forms = [list, grid("0", ","), format!("Monday\n{}", grid(".", "")), format!("{P}\n")];
    for (first, second) in forms.iter().cartesian_product(&forms) {
        assert_eq!(lines(&format!("{first}{second}")), [P, P], "{first}{second}");
    }
    assert_eq!(lines(&format!("id,puzzle\n1,{P}\n{P}")), [P, "!3"]);
    assert_eq!(lines(&format!("{{\"puzzle\": \"{P}\"}}\n{P}")), [P, "!2"]);
}

#[test]
fn pencil_marks_need_no_slash_in_their_first_row() {
    let marks = include_str!("../../data/brought/marks_slashes.txt");
    let (first, rest) = marks.split_once('\n').unwrap();
    let solved_row = format!("5 7 4 8 3 9 6 2 1\n{rest}");
    assert_eq!(lines(&format!("{}\n{rest}", first.replace('/', ""))), lines(marks));
    assert_eq!(lines(&solved_row)[0][81..], lines(marks)[0][81..]);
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
fn a_list_on_one_line_may_be_longer_than_a_line() {
    let record = format!("{{\"puzzle\": \"{P}\"{}}}", " ".repeat(100_000));
    assert_eq!(lines(&format!("[{}]", vec![record; 180].join(","))), [P; 180]);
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
        grid("0", ",").replacen("0\n", "\n", 1),
        grid("0", ",").replacen('5', "5E+00", 1),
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
fn a_closed_frame_ends_its_grid_even_if_a_row_looks_like_a_heading() {
    let counting = format!("{:.<81}", "123456789");
    let drawn = read(&counting).next().unwrap().unwrap().write(Layout::Grid);
    assert_eq!(lines(&format!("{drawn}{TINY}")), [&*counting, TINY]);
}

#[test]
fn sixteen_cells_are_a_4x4_unless_told_otherwise() {
    let sixteen = format!("{TINY}\n").repeat(16);
    assert_eq!(lines(&sixteen), [TINY; 16]);
    assert_eq!(
        lines(&format!("a,{TINY},1234341221434321\n{TINY}\n1..4.41.2..3.3.\n{TINY}")),
        [TINY, TINY, "!3", TINY]
    );
    assert_eq!(lines(&format!("{:.<16}\n", "").repeat(16)), [".".repeat(256)]);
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
