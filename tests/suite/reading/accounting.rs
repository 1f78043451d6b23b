//! Every line, field, key and parameter is read, or harmless, or an error on its own puzzle.

use super::*;

const ONE: &str = "1...............";
const CAGED: &str = "1...............; cage 3 r1c1 r1c2";

fn assert_each(cases: &[(&str, &[&str])]) {
    for (text, meant) in cases {
        let text = text.replace('@', ONE);
        assert_eq!(lines(&text), *meant, "{text}");
    }
}

#[test]
fn a_clue_is_read_wherever_it_stands() {
    let texts = [
        "@,cage 3 r1c1 r1c2",
        "7,@,easy,cage 3 r1c1, r1c2",
        "@\n> **Cage 3 R1C1 R1C2**.",
        "@\n\u{1b}[1mcage\u{1b}[0m 3 r1c1 r1c2",
        "puzzle,clues\n@,cage\u{a0}3 r1c1 r1c2",
        "@\nCages:\n- cage 3 r1c1 r1c2",
        "@\n\n.Cage~3~R1C1~R1C2",
        "@\nKiller cages\ncage 3 r1c1 r1c2",
        "Killer 12\n@\ncage 3 r1c1 r1c2",
        "puzzle;Extra\n@;cage 3 r1c1 r1c2",
        "puzzle,cage\n@,3 r1c1 r1c2",
        "| Puzzle | Cage |\n|---|:--|\n| `@` | 3 r1c1 r1c2 |",
        "id,puzzle,clues\n1,@,\n,,cage 3 r1c1 r1c2",
        r#"{"type": "killer", "puzzle": "@", "more": {"hints": ["cage 3 r1c1 r1c2"]}}"#,
        "{\"puzzle\": \"@\"}\ncage 3 r1c1 r1c2",
    ];
    assert_each(&texts.map(|text| (text, &[CAGED][..])));
    let knights: &[&str] = &["1...............; anti-knight"];
    assert_each(&[
        (r#"{"puzzle": "@", "antiKnight": true, "diagonal": false}"#, knights),
        ("puzzle,variant\n@,Anti-Knight", knights),
        (
            "| # | Puzzle | Anti-knight |\n|---|---|---|\n| 1 | @ | ✓ |\n\n## Notes\nFrom May",
            knights,
        ),
        ("# puzzle,antiknight\n@,true", knights),
        ("An anti-knight puzzle\n@\nRules: anti knight", knights),
        ("@\nquadruple r1c1 1\n2", &["1...............; quadruple r1c1 1 2"]),
    ]);
}

#[test]
fn what_may_be_a_rule_and_is_not_understood_spoils_its_puzzle_alone() {
    assert_each(&[
        ("@\nBoth diagonals have every digit\n\n@", &["!2", ONE]),
        ("@\nthe cage in the corner totals 3\n@", &["!2", ONE]),
        ("@\nodd digits in the corners\n@", &["!2", ONE]),
        ("@ killer\n@", &["!1", ONE]),
        ("@\nwhite r2c1 r2c2\nAll dots are given\n@", &["!3", ONE]),
        ("@\nv r2c1 r2c2\nAll Xs and Vs are given\n@", &["!3", ONE]),
        ("@\nthermo r2c1 r2c2\nSlow thermos\n@", &["!3", ONE]),
        ("@\nDutch whispers:\nwhisper r2c1 r2c2\n@", &["!2", ONE]),
        ("@\nA2>B2\n@\nA2=3\n@", &["!2", "!4", ONE]),
        ("@\n(1,3)=4\n@\n[1,3] = 4\n@\n(1, 2) (1, 3) sum 5\n@", &["!2", "!4", "!6", ONE]),
        ("@\nCage #2: 10 r1c4 r2c2\n@\nSymmetry: Diagonal", &["!2", ONE]),
        ("| Puzzle | Type |\n|---|---|\n| @ | X |", &["!3"]),
        ("@\nA1-A2-A3 increasing\n@\nA1:A3\n@ C1-005", &["!2", "!4", ONE]),
        ("@\n10 A1 B1 C1\n@\n10 1 2 3\n@", &["!2", "!4", ONE]),
        ("1...\n....\n....\n....\n10 1 2 3 4\n\n@", &["!5", ONE]),
        ("| puzzle | cages |\n|---|---|\n| @ | 8:0,1 |\n| @ | |", &["!3", ONE]),
        (
            "{\"puzzle\": \"@\", \"lines\": [[0, 1]]}\n{\"puzzle\": \"@\", \"x\": true}",
            &["!1", "!2"],
        ),
        ("cage 3 r1c1 r1c2\n@\n@", &["!1", ONE]),
        ("@\n\ncage 3 r1c1 r1c2\n@", &["!3", "!3"]),
        ("puzzle,cages\n@,\"[[0,1]]\"\n@,", &["!2", ONE]),
        (
            "{\"puzzle\": \"@\", \"x\": [{\"sum\": 3, \"cells\": [0, 1]}]}\n{\"puzzle\": \"@\"}",
            &["!1", ONE],
        ),
        ("puzzle,state\n@,12..............\n@,@", &["!2", ONE]),
        ("anti-king\nid,puzzle\n1,@\n2,@", &["!1", "!1"]),
        ("@\n\n53.\nodd r1c1", &[ONE, "!3"]),
    ]);
    for page in [
        "Windoku.aspx?",
        "play?rules=anti-knight&",
        "jigsaw.aspx?shape=3&",
        "?variant=x&",
        "?diag=1&",
        "ColourSudoku.htm?",
    ] {
        assert_eq!(lines(&format!("https://example.org/{page}bd={P}")), ["!1"], "{page}");
    }
}

#[test]
fn a_title_that_names_a_rule_leaves_a_doubt() {
    let doubts = |text: &str| {
        read(&text.replace('@', ONE)).map(|it| it.unwrap().may_lack_a_rule()).collect_vec()
    };
    assert_eq!(doubts("Anti-Knight\n@\n\nKiller 2\n@\n\nWindoku 3\n@"), [true, false, true]);
    assert_eq!(doubts("@\n\nThe diagonals count too\n\n@"), [true, true]);
    assert_eq!(
        doubts("@\nRules: no repeats in the shaded cells\n\n@\nRules: classic"),
        [true, false]
    );
    assert_eq!(
        doubts("Rules: digits rise along the thermometer\n@\n\nVariant: X\n@"),
        [true, true]
    );
    for text in ["Sudoku #12 - Anti-Knight\n@", "@\nShaded cells are even", "@\nA3 is odd"] {
        assert_eq!(doubts(text), [true], "{text}");
    }
    assert_eq!(doubts("puzzle,symmetry,technique\n@,diagonal,Skyscraper"), [false]);
    assert_eq!(doubts(r#"{"title": "Sudoku X", "puzzle": "@"}"#), [true]);
}

#[test]
fn one_record_is_one_answer() {
    assert_each(&[
        ("n/a\n@\nlost in the post\n@\n@\nnull", &["!1", ONE, "!3", ONE, ONE, "!6"]),
        ("#id,puzzle\n#a1,@\n#a2,@", &[ONE, ONE]),
        ("Monday\n@\nTuesday\n@", &[ONE, ONE]),
        ("@\nDifficulty: easy\n@\nDifficulty: hard", &[ONE, ONE]),
        ("1,@,\"was\n2,@,old\"\n3,@,new", &[ONE, ONE]),
        ("1...\n....\nsee over\n....\n....\n\n@", &["!1", ONE]),
        ("{\"puzzle\": \"@\"}\n{\"puzzle\":\n{\"puzzle\": \"@\"}", &[ONE, "!2", ONE]),
        ("[\"@\", \"@\" \"@\", \"@\"]", &[ONE, ONE, "!1"]),
        ("id,puzzle\n1,@\n2,\"@\n3,@", &[ONE, "!3"]),
    ]);
}

#[test]
fn with_form_lines_each_line_is_whole() {
    let by_lines = ReadOptions::default().with_form(Form::Lines);
    let text = format!("Monday\n{CAGED}\n# a comment\n{ONE}\ncage 3 r1c1 r1c2");
    assert_eq!(lines_with(by_lines, &text), ["!1", CAGED, ONE, "!5"]);
}

#[test]
fn a_map_is_regions_or_with_totals_cages() {
    let jigsaw: &[&str] = &["1...............; jigsaw 1112 3122 3342 3444"];
    let killer: &[&str] =
        &["1...............; cage 10 r1c1 r1c2 r2c1 r2c2; cage 10 r1c3 r1c4 r2c3 r2c4; \
        cage 10 r3c1 r3c2 r3c3 r3c4; cage 3 r4c1 r4c2; cage 7 r4c3 r4c4"];
    assert_each(&[
        ("@0001201122312333", jigsaw),
        ("@ aaabcabbccdbcddd", jigsaw),
        ("@\n1112312233423444", jigsaw),
        ("@\njigsaw\naaab\ncabb\nccdb\ncddd", jigsaw),
        ("1...\n....\n....\n....\n\n1 1 1 2\n3 1 2 2\n3 3 4 2\n3 4 4 4", jigsaw),
        (r#"{"grid": "@", "regions": [[0,0,0,1],[2,0,1,1],[2,2,3,1],[2,3,3,3]]}"#, jigsaw),
        ("@\naabb\naabb\ncccc\nddee\na=10 b=10 c=10\nd=3\ne=7", killer),
        ("@\naabb\naabb\ncccc\nddee\na=10 b=10 c=10 d=3", &["!2"]),
        ("@\naabb\naabb\ncccc\nddee", &["!2"]),
        ("@\naabb\naabb\ncccc\nddee\na=10 b=10\nc=10 d=3\ne=7", killer),
        ("1... aabb\n.... aabb\n.... cccc\n.... ddee\na=10 b=10 c=10\nd=3 e=7", killer),
    ]);
}

#[test]
fn nine_totals_are_no_row() {
    let labels = || 'a'..='i';
    let map = labels().map(|it| it.to_string().repeat(9)).join("\n");
    let totals = labels().map(|it| format!("{it}=45")).join(" ");
    assert_eq!(lines(&format!("{map}\n{totals}")).concat().matches("cage 45").count(), 9);
}

/// The ids are Solo's own, which has one solution to each.
#[test]
fn each_kind_of_solo_game_has_one_solution() {
    for (id, clues) in [
        ("2x2x:c4c2_3c1c", 2),
        ("6j:h4a6c6a5_3_5_1a6c5a2h,ca_b____b__aaa_abf_a_cacaac_", 0),
        ("5jk:y,bb_b___ab_bc___ebb,_ab___a_______aab__ab_aaaa,8_7a5c13_8_6_11e3a6_8e", 10),
        (
            "2x3xk:zj,baa__b__aaa___aaaaaa_a_aaa_a_______a_a_,12b4a13_16a6_7f5a7_7a11a5a12a6d5a10a",
            17,
        ),
    ] {
        let puzzle = read(id).exactly_one().ok().unwrap().unwrap();
        assert_eq!(solved(&puzzle).clues().len(), clues, "{id}");
        assert_eq!(lines(&id[..id.len() - 1]), ["!1"], "{id}");
    }
}

#[test]
fn a_players_entries_are_never_givens_without_a_notice() {
    for name in ["hodoku_line.txt", "sudocue_progress.sdx", "sudokuwiki_s9b.txt"] {
        let bytes = std::fs::read(format!("tests/data/brought/{name}")).unwrap();
        assert!(
            read(&bytes).next().unwrap().unwrap().notice().unwrap().contains("placed"),
            "{name}"
        );
    }
}

#[test]
fn a_killer_code_may_be_wrapped() {
    let code =
        "2x2::k:768:768:1794:1794:2564:2564:2564:2564:2568:2568:2570:2570:2568:2568:2570:2570:";
    let (start, end) = code.split_at(40);
    assert_eq!(lines(&format!("{start}\n{end}\n{ONE}")), [&lines(code)[0], ONE]);
    assert_eq!(lines(&format!("{start}\n{ONE}")), ["!1", ONE]);
}

#[test]
fn no_grid_is_made_of_two_after_a_lost_row_in_a_long_stack() {
    let puzzles = include_str!("../../data/minimal.txt").lines().collect_vec();
    let forgetful = ReadOptions { forgetful: true, ..ReadOptions::default() };
    for lost in [3, 4000, 4090, 9000] {
        let stack = puzzles.iter().cycle().take(1500).flat_map(|puzzle| rows(puzzle, ".", ""));
        let text = stack.enumerate().filter(|it| it.0 != lost).map(|it| it.1).join("\n");
        let found = lines(&text);
        assert!(found == lines_with(forgetful, &text), "{lost}");
        let answered = found.iter().filter(|it| !it.starts_with('!')).collect_vec();
        assert!(answered.iter().all(|it| puzzles.contains(&it.as_str())), "{lost}");
        assert!(answered.len() + 456 > lost / 9, "{lost}");
    }
}
