//! Clue lines under a grid.

use super::*;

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
        format!("\nMonday, hard\n{P}"),
        rows,
        drawn.trim_end().into(),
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
    let layout = (0..81).map(|at| at % 9).join("");
    assert!(clues(&format!("{P}\njigsaw {layout}")).starts_with("jigsaw 123456789 "));
    assert_eq!(clues(&format!("{P} sandwich 4 c2")), "sandwich 4 top c2");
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
    assert_refused(&format!("odd r1c1\n{P}"), "under their grid");
    assert_eq!(lines(&format!("{P}\n\n53.\nodd r1c1"))[0], P);
}

#[test]
fn titles_and_prose_between_grids_are_no_clues() {
    for prose in [
        "Killer 12",
        "Arrow",
        "Diagonal",
        "Jigsaw 9x9",
        "Anti-Knight",
        "Thermo Sudoku",
        "an odd one, and even harder",
        "between these two grids lies a year",
        "jigsaw puzzle of the day",
        "# cage 10 r1c1 r1c2",
        "From https://sudokupad.app/TtTmqGMBDR",
        ".NET",
    ] {
        assert_eq!(lines(&format!("{prose}\n{P}\n{prose}\n{P}")), [P, P], "{prose}");
    }
    for label in ["diagonal ", "killer: ", "jigsaw ", "windoku\t"] {
        assert_eq!(lines(&format!("{label}{P}\n{label}{P}")), [P, P], "{label}");
    }
    assert!(notice(&format!("Anti-Knight\n{P}")).contains("not taken as a rule"));
    assert_eq!(lines(&format!("{P}\nAnti-Knight\n\n{P}")), [&format!("{P}; anti-knight"), P]);
}

#[test]
fn a_prime_side_needs_a_line_about_its_regions() {
    let grid = ".....\n".repeat(5);
    assert_eq!(clues(&format!("{grid}no-boxes")), "no-boxes");
    assert_refused(&format!("{grid}odd r1c1"), "no box shape");
}

#[test]
fn every_clue_in_the_manual_is_read() {
    let rows = include_str!("../../../docs/clues.md")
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
