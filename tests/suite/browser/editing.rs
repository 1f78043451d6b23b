//! Nothing that a student types is lost.

use super::*;

const MINE: &str = "theorem mine: xs ++ [] = xs\n  by induction on xs";

fn reload(tab: &mut Tab) {
    tab.reload();
    tab.until(IDLE);
}

#[test]
#[ignore = "needs browsers and the playground"]
fn typed_text_survives_back_a_reload_an_example_and_a_link() {
    for mut tab in in_each_browser("") {
        click(&mut tab, "[data-tab=laws]");
        enter(&mut tab, "law", MINE);
        tab.eval("history.back()");
        tab.until("$('#tabs [aria-pressed=true]').textContent == 'Derivation'");
        click(&mut tab, "[data-tab=laws]");
        assert_eq!(tab.value("#law"), MINE);

        let longer = format!("{MINE} -- more");
        tab.fill("#law", &longer);
        reload(&mut tab);
        assert_eq!(tab.value("#law"), longer);

        tab.choose("[data-fills=law]", "map-map");
        assert!(tab.text("#reading pre").contains("map-map") && tab.value("#law") == longer);
        click(&mut tab, "#add-law");
        assert_eq!(tab.count(".finding.good"), 2);
        tab.press("Control+z");
        assert_eq!(tab.value("#law"), longer);

        tab.go(&format!("file://{FILE}#tab=laws&law=id%3Did"));
        tab.until(IDLE);
        assert_eq!(tab.value("#law"), "id=id");
        reload(&mut tab);
        tab.choose("[data-fills=law]", "theorem mine");
        assert_eq!(tab.value("#law"), longer);
    }
}

#[test]
#[ignore = "needs browsers and the playground"]
fn a_typed_puzzle_or_pipeline_comes_back_after_an_example() {
    let mut tab = open("tab=pipeline");
    for (field, text, example) in
        [("puzzle", "12..............", "hard"), ("pipeline", "rows", "One")]
    {
        enter(&mut tab, field, text);
        tab.choose(&format!("[data-fills={field}]"), example);
        assert_ne!(tab.value(&format!("#{field}")), text);
        tab.click(&format!("#{field}"));
        tab.press("Control+z");
        assert_eq!(tab.value(&format!("#{field}")), text);
    }
}

#[test]
#[ignore = "needs browsers and the playground"]
fn the_editor_indents_wraps_and_marks_the_bad_step() {
    for mut tab in in_each_browser("tab=laws") {
        tab.fill("#law", "theorem t: rows = cols");
        for (key, text) in
            [("Enter", ""), ("Tab", "  rows"), ("Enter", ""), ("Shift+Tab", "= {} cols")]
        {
            tab.press(key);
            tab.driver.insert(text);
        }
        assert_eq!(tab.value("#law"), "theorem t: rows = cols\n    rows\n  = {} cols");
        tab.until("$$('.lines .bad').length == 1");
        assert_eq!(tab.text(".lines .bad"), "  = {} cols");
        tab.press("Escape");
        tab.press("Tab");
        assert_eq!(tab.eval("document.activeElement.id == 'law'"), false);

        enter(&mut tab, "law", &format!("id = {}id", "id . ".repeat(50)));
        let fits = "$('#law').scrollWidth <= $('#law').clientWidth && $('#law').scrollHeight <= $('#law').clientHeight + 1";
        assert_eq!(tab.eval(fits), true);
    }
}

#[test]
#[ignore = "needs browsers and the playground"]
fn a_file_is_opened_and_saved() {
    let mut tab = open("tab=laws");
    tab.give_file(
        "[data-in=laws] [type=file]",
        "mine.calc",
        &format!("\u{feff}{}", MINE.replace('\n', "\r\n")),
    );
    tab.until("$('.badge').textContent == 'proved'");
    assert_eq!(tab.saved_by("[data-in=laws] [data-edit=save]"), ["mine.calc", MINE]);
    tab.click("#share");
    tab.until("$('#status').textContent.includes('only on this machine')");
}
