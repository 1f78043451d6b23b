//! Damage is reported in its place, and spoils nothing else.

use super::*;

#[test]
fn a_damaged_line_of_json_spoils_one_record() {
    let record = format!("{{\"id\": 1, \"puzzle\": \"{P}\"}}");
    for damaged in ["{", &record[..30], &record.replace("1, ", "1 ")] {
        assert_eq!(lines(&format!("{damaged}\n{record}\n{record}")), ["!1", P, P], "{damaged}");
    }
}

#[test]
fn top_rows_of_blanks_spoil_no_later_grid() {
    let blanked = |(puzzle, row): (&str, usize)| {
        format!("{}.........{}", &puzzle[..9 * row], &puzzle[9 * row + 9..])
    };
    let puzzles = include_str!("../../data/easy.txt").lines().zip([0, 1, 8, 0, 0, 4, 2, 0]);
    let puzzles = puzzles.map(blanked).collect_vec();
    assert_eq!(lines(&puzzles.iter().flat_map(|it| rows(it, "", ",")).join("\n")), puzzles);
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
        (include_str!("../../data/faithful/layers_killer.json").into(), "killer"),
        (include_str!("../../data/faithful/killer_letter_table.csv").into(), "killer"),
        (include_str!("../../data/faithful/json_grid_and_cages.json").into(), "cages"),
        (include_str!("../../data/faithful/gnome_save.json").into(), "saved game"),
        (include_str!("../../data/faithful/ksudoku_save.xml").into(), "XML"),
    ] {
        let errors = read(&text).map(|it| it.unwrap_err().to_string()).collect_vec();
        assert!(errors.len() == 1 && errors[0].contains(name), "{errors:?}");
    }
}

#[test]
fn saved_progress_and_a_lost_row_are_not_passed_over_in_silence() {
    let saved =
        read(include_str!("../../data/brought/sadman_sections.sdk")).next().unwrap().unwrap();
    assert!(saved.notice().unwrap().contains("saved progress"));
    let stacked = grid(".", "").repeat(3);
    let errors = read(&stacked[10..]).map(|it| it.unwrap_err().to_string()).collect_vec();
    assert!(errors.len() == 3 && errors[0].contains("lines 1 to 26"), "{errors:?}");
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
    assert_eq!(lines(&format!("{by_column}\n{cells}")), ["!2"]);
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
    assert_eq!(lines(&format!("12345678901\n{}", grid(".", ""))), ["!1"]);
}

#[test]
fn an_unclosed_list_takes_no_puzzle_from_the_lines_after_it() {
    let after = [format!("{P},1"), rows(P, "0", " ").join(" "), rows(P, "0", ",").join(",")];
    for line in after {
        assert_eq!(lines(&format!("[[1,0,0,4],\n{line}\n{line}")), ["!1", P, P], "{line}");
    }
    assert_eq!(lines(&format!("[1,0,0,\n7,{TINY},easy")), ["!1", TINY]);
}

#[test]
fn a_cut_line_is_measured_against_a_grid_that_could_hold_its_digits() {
    let error = read(&P[..40]).next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "1: 40 cells, where 81 are needed");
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
fn a_stack_may_be_longer_than_the_rows_that_are_counted_together() {
    for between in ["", ",,,,,,,,\n"] {
        assert_eq!(lines(&vec![grid("", ","); 500].join(between)), [P; 500]);
    }
}

#[test]
fn the_limits_are_errors_that_lose_no_other_puzzle() {
    let deep = format!("{}\"{P}\"{}", "{\"a\":".repeat(40), "}".repeat(40));
    assert_eq!(lines(&format!("{deep}\n{{\"a\": \"{P}\"}}")), ["!1", P]);
    assert_eq!(lines(&format!("{}\n{P}", ".".repeat(36 * 36))), ["!1", P]);
    let long = read(&format!("{}\n{P}", "1".repeat(17 << 20))).collect_vec();
    assert!(long.len() == 2 && long[0].is_err() && long[1].as_ref().unwrap().line() == 2);
    let endless = read_chunks(std::iter::repeat([b'1'; 1 << 16]), ReadOptions::default());
    assert!(endless.exactly_one().ok().unwrap().unwrap_err().to_string().contains("not read"));
}
