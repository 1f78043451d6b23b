//! Interactive Sudoku Solver's text.

use super::*;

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
    assert_eq!(lines(&format!("{text}\n{text}\n\nMonday\n{P}")), [&one[0], &one[0], P]);
    let shapeless = ".Cage~3~R1C1.Cage~4~R2C2\n.Cage~5~R3C3.AntiKnight";
    assert_eq!(clues(shapeless), "cage 3 r1c1; cage 4 r2c2; cage 5 r3c3; anti-knight");
    assert_eq!(lines_with(ReadOptions::default().with_form(Form::Lines), shapeless).len(), 2);
    assert_refused(&format!("{text}\n{shapeless}\n{text}"), "--form lines");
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
        (".Renban~R1C1~R1C2~R1C1", "twice"),
        (".GreaterThan~R1C1~R1C2~R1C1", "twice"),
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
        ("renban r1c1 r1c2 r1c1", "renban"),
        ("negative black", "black dot"),
        ("quad r1c1 1; quad r1c1 2", "quadruple"),
    ] {
        let puzzle = read(&format!("{BLANK}\n{line}")).next().unwrap().unwrap();
        assert!(puzzle.to_iss().unwrap_err().to_string().contains(name));
        assert_eq!(puzzle.write(Layout::Iss), puzzle.write(Layout::Line));
    }
}
