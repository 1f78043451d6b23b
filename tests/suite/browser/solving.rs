//! The Solve tab, as someone uses it who is solving.

use super::*;
use crate::common::pearl;

/// The example `needs-search` with 9 for its 7 at r1c9, which repeats no digit.
const SLIP: &str =
    ".....6..9......43.2.5.7.....2..693..8.....62.3.......19.83...64.......9.7..5....8";

#[test]
#[ignore = "needs browsers and the playground"]
fn help_comes_a_step_at_a_time_and_only_when_asked() {
    for mut tab in in_each_browser(&format!("tab=solve&puzzle={TINY}")) {
        assert!(
            tab.text(".verdict").starts_with("A proper puzzle") && tab.count("#results svg") == 0
        );
        click(&mut tab, "[data-action=nudge]");
        assert_eq!(tab.text(".nudge"), pearl("hint --nudge", TINY).out.trim_end());
        click(&mut tab, "[data-action=hint]");
        assert!(pearl("hint", TINY).out.contains(tab.text(".detail").trim_end_matches('.')));
        click(&mut tab, "[data-action=solve]");
        let names = tab.eval("$$('[download]').map((it) => it.download)");
        assert_eq!(names, json!(["puzzle.svg", "solution.svg"]));

        tab.click("[aria-label=r1c1]");
        tab.press("ArrowRight");
        tab.driver.insert("3");
        assert!(tab.value("#puzzle").as_str().unwrap().starts_with("1 3 . 4\n. 4 1 ."));
        tab.until("$('.verdict').textContent == 'No solution' && $$('#board .fault').length == 2");
        tab.driver.insert("2");
        tab.until("$('.verdict').textContent.startsWith('A proper')");
        assert_eq!((tab.value("[aria-label=r1c2]"), tab.count("#results svg")), ("2".into(), 0));
    }
}

#[test]
#[ignore = "needs browsers and the playground"]
fn typing_in_the_grid_keeps_its_clues_and_regions() {
    let mut tab = open("tab=solve");
    let jigsaw = include_str!("../../data/readable/jigsaw5.txt");
    for puzzle in [jigsaw, &pearl("convert --format line --example lines", "").out] {
        enter(&mut tab, "puzzle", puzzle);
        let solution = pearl("solve --json", puzzle).objects().remove(0)["grid"].take();
        tab.click("[aria-label=r1c1]");
        tab.driver.insert(&solution.as_str().unwrap()[..1]);
        let text = tab.value("#puzzle");
        let again = pearl("solve --json", text.as_str().unwrap()).objects().remove(0);
        assert!(
            text != puzzle && again["grid"] == solution && again["outcome"] == "solved",
            "{text}"
        );
    }
}

#[test]
#[ignore = "needs browsers and the playground"]
fn the_grid_edits_the_newest_text_and_back_shows_no_other_puzzles_solution() {
    let mut tab = open(&format!("tab=solve&action=solve&puzzle={TINY}"));
    click(&mut tab, "[data-action=check]");
    tab.fill("#puzzle", &format!("{TINY}\ncage 6 r1c2 r2c2"));
    tab.click("[aria-label=r1c3]");
    tab.driver.insert("3");
    tab.until("$('#puzzle').value.startsWith('1 . 3 4') && $('#puzzle').value.includes('cage 6')");
    tab.eval("history.back()");
    tab.until(&format!("location.hash.includes('cage') && {IDLE}"));
    assert_eq!((tab.text("#actions [aria-pressed=true]"), tab.count(".grid")), ("Check".into(), 0));
}

#[test]
#[ignore = "needs browsers and the playground"]
fn a_slip_is_pointed_out_before_any_help() {
    let mut tab = open(&format!("tab=solve&puzzle={SLIP}"));
    let told = tab.text("#results .notice");
    assert!(told.contains("r1c9=9") && pearl("solve", SLIP).err.contains("r1c9=9"));
    assert_eq!(tab.count("#board .fault"), told.matches('=').count());
    enter(&mut tab, "puzzle", &SLIP.replacen('9', ".", 1).replacen('6', ".", 1));
    click(&mut tab, "[data-action=explain]");
    assert_eq!(tab.text(".story h3"), "several solutions");
}
