//! The pages of `trace --html` and `explain --html`.

use serde_json::json;

use super::{LAPTOP, Tab};
use crate::common::{command, pearl, scratch};

const PROJECTOR: (u32, u32) = (1920, 1080);
const NEXT: &str = "[aria-label='Next step']";

/// The address of the page that a command writes.
fn page(name: &str, arguments: &str, input: &str) -> String {
    let path = scratch(&format!("{name}.html"));
    let run = pearl(&format!("{arguments} --html {path}"), input);
    assert!(run.status < 2, "{run:?}");
    format!("file://{path}")
}

fn heading(tab: &mut Tab) -> String {
    tab.text(".story h3")
}

/// Steps on to the next slide whose heading starts so.
fn step_to(tab: &mut Tab, start: &str) {
    let found = tab.eval(&format!(
        "deck.slides.findIndex((it, at) => at >= $('input').value && it.heading.startsWith({}))",
        json!(start)
    ));
    let step = found.as_u64().unwrap_or_else(|| panic!("no {start}")) + 1;
    tab.eval(&format!("location.hash = {step}"));
    tab.until(&format!("$('input').value == {step}"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_address_and_the_step_always_agree() {
    let url = page("address", "trace --example needs-search", "");
    let mut tab = Tab::open(&format!("{url}#35"), LAPTOP);
    let step = |tab: &mut Tab| (tab.eval("location.hash"), tab.eval("$('input').valueAsNumber"));
    tab.press("ArrowRight");
    tab.click("#theme");
    tab.reload();
    assert_eq!(step(&mut tab), ("#36".into(), 36.into()));
    assert_eq!(tab.eval("getComputedStyle(document.body).backgroundColor"), "rgb(20, 23, 28)");
    assert_eq!(tab.eval("getComputedStyle($('.board rect')).fill"), "rgb(20, 23, 28)");
    tab.eval("location.hash = 20");
    tab.until("$('.counter').value.startsWith('20 /')");
    tab.eval("history.back()");
    tab.until("$('.counter').value.startsWith('36 /') && location.hash == '#36'");
    tab.press("End");
    tab.eval("history.back()");
    tab.until("$('.counter').value.startsWith('36 /')");
    tab.eval("location.hash = 9999");
    tab.until("location.hash == '#' + deck.slides.length");
    assert!(tab.driver.requests().iter().all(|it| it.starts_with(&url) || it.starts_with("data:")));
}

#[test]
#[ignore = "needs Chromium"]
fn a_trace_shows_its_splits_its_dead_ends_and_its_result() {
    let mut tab = Tab::open(&page("search", "trace --example needs-search", ""), PROJECTOR);
    tab.press("ArrowRight");
    let native = pearl("trace --json --example needs-search", "").objects();
    assert_eq!(tab.count(".board .struck"), native[1]["remove"].as_array().unwrap().len());
    step_to(&mut tab, "still open");
    assert!(tab.text(".detail").starts_with("r1c1") && tab.count(".board .focus") == 1);
    step_to(&mut tab, "blocked");
    assert!(tab.text(".detail").contains("r9c2 and r9c3 both hold 3 in row 9"));
    assert!(tab.count(".board .fault") >= 2);
    tab.press("ArrowRight");
    assert_eq!(heading(&mut tab), "backtrack, and try r1c1 = 4");
    tab.press("End");
    assert_eq!(heading(&mut tab), "result: 1 solution");
    tab.click(".references button");
    assert_eq!(heading(&mut tab), "a solution");
    // Stepping back must undo each slide's pieces exactly.
    tab.press("Home");
    assert_eq!((tab.count(".board .struck"), tab.count(".board .fault")), (0, 0));
}

#[test]
#[ignore = "needs Chromium"]
fn the_tree_is_large_labelled_and_reached_by_keyboard() {
    let mut tab = Tab::open(&page("tree", "trace --example needs-search", ""), PROJECTOR);
    tab.until("$('.tree').getBoundingClientRect().width > 600");
    assert_eq!(tab.texts(".tree text")[..3], ["1: start", "2: r1c1=1 ×", "3: r1c1=4"]);
    let reaches = |_: &usize| {
        tab.press("Tab");
        tab.eval("document.activeElement.matches('.tree g')") == true
    };
    assert!((0..8).find(reaches).is_some());
    tab.press("ArrowDown");
    assert_eq!(heading(&mut tab), "blocked: no solution here");
    tab.click(".tree .solved");
    assert_eq!(heading(&mut tab), "a solution");
}

#[test]
#[ignore = "needs Chromium"]
fn the_controls_keep_still_and_in_view_and_a_page_prints_on_one_sheet() {
    let mut tab = Tab::open(&page("controls", "trace --example needs-search", ""), LAPTOP);
    for window @ (_, height) in [LAPTOP, PROJECTOR, (960, 1000), (390, 800)] {
        tab.resize(window);
        tab.press("Home");
        let first = tab.place(NEXT);
        tab.press("End");
        assert_eq!(tab.place(NEXT), first);
        let lowest = [NEXT, ".board", ".story h3"].map(|it| tab.place(it)[3]);
        assert!(
            lowest.iter().all(|&it| it <= f64::from(height)) && tab.fits_the_width(),
            "{window:?}"
        );
    }
    assert_eq!(tab.print(), 1);
}

#[test]
#[ignore = "needs Chromium"]
fn the_marks_of_a_large_grid_can_be_read() {
    let puzzle = include_str!("../../data/readable/size16_numbers.txt");
    let mut tab = Tab::open(&page("large", "trace --steps 5", puzzle), LAPTOP);
    tab.until("!$('.zoom').hidden");
    tab.click(".zoom");
    for window in [LAPTOP, (390, 800)] {
        tab.resize(window);
        tab.until("$$('.board text').every((it) => it.getAttribute('font-size') * it.getScreenCTM().a >= 9.5)");
        assert!(tab.fits_the_width());
    }
    assert_eq!(tab.text("header h2"), "search on your puzzle");
}

#[test]
#[ignore = "needs Chromium"]
fn a_trace_names_its_rules_and_gives_one_reason_a_step() {
    let arguments = "trace --rules diagonals,anti-knight --steps 40";
    let mut tab = Tab::open(&page("rules", arguments, &format!("1{}", ".".repeat(80))), LAPTOP);
    assert!(tab.text(".rules").contains("diagonal") && tab.text(".rules").contains("Anti-knight"));
    assert_eq!(tab.count(".board path[d$='L900 900'], .board path[d$='L850 50L900 0']"), 2);
    step_to(&mut tab, "fixed digits");
    assert_eq!((tab.count(".board .area"), tab.count(".board .struck")), (0, 26));
    tab.go(&page("clues", "trace --example lines", ""));
    step_to(&mut tab, "clue");
    assert_eq!(tab.count(".board .area"), 2);
}

#[test]
#[ignore = "needs Chromium"]
fn an_explanation_draws_its_reasons() {
    let pointing =
        "1.7..3.6..8.79..........3..8.6.25..99.......6.2.....3.7...6..4..1..7......2....5.";
    let mut tab = Tab::open(&page("reasons", "explain", pointing), LAPTOP);
    let steps = pearl("explain --json", pointing).objects().remove(0)["steps"].take();
    assert_eq!(tab.count(".board .ruler"), 18);
    assert!(tab.text(".key").contains("r4c13<>2"));
    step_to(&mut tab, "pointing");
    assert_eq!(
        [".area", ".struck", ".placed"].map(|it| tab.count(&format!(".board {it}"))),
        [9, 2, 0]
    );
    step_to(&mut tab, "hidden-single");
    assert_eq!([".area", ".placed"].map(|it| tab.count(&format!(".board {it}"))), [9, 1]);

    let chain =
        steps.as_array().unwrap().iter().find(|it| it["reason"]["closed"] == false).unwrap();
    tab.press("Home");
    step_to(&mut tab, chain["technique"].as_str().unwrap());
    let links = 2 * chain["reason"]["links"].as_array().unwrap().len() - 1;
    let mut numbers: Vec<usize> =
        tab.texts(".board .number").iter().flat_map(|it| it.parse()).collect();
    numbers.sort();
    assert_eq!((tab.count(".board .link"), numbers), (links, (1..=links).collect()));

    tab.go(&page("assumption", "explain --techniques naked-single,contradiction", pointing));
    step_to(&mut tab, "contradiction");
    assert!(tab.count(".board .fault") > 0 && tab.count(".board .true") > 0);
}

#[test]
#[ignore = "needs Chromium"]
fn text_from_the_input_stays_text() {
    let folder = scratch("<");
    std::fs::create_dir_all(&folder).unwrap();
    let (file, path) = (format!("{folder}/script><img src=x>{{data}}<!--"), scratch("name.html"));
    std::fs::write(&file, "1..4.41.2..3.3.1").unwrap();
    assert!(command(&format!("trace --html {path}")).arg(&file).status().unwrap().success());
    let mut tab = Tab::open(&format!("file://{path}"), LAPTOP);
    assert_eq!((tab.text("header h2"), tab.count("img")), (format!("search on {file}"), 0));
}
