//! The playground's keys, and its layout on small screens.

use super::*;
use crate::common::pearl;

fn step(tab: &mut Tab) -> String {
    tab.text(".counter").split(' ').next().unwrap().into()
}

#[test]
#[ignore = "needs browsers and the playground"]
fn keys_step_after_a_menu_and_the_step_is_kept() {
    for mut tab in in_each_browser("tab=trace") {
        tab.choose("[name=solver]", "search");
        tab.until(IDLE);
        tab.press("ArrowRight");
        tab.press("PageDown");
        assert_eq!((step(&mut tab), tab.value("[name=solver]")), ("3".into(), "search".into()));
        tab.press("End");
        tab.eval("history.back()");
        tab.until("$('.counter').value.startsWith('3 /')");
        click(&mut tab, "[data-tab=pipeline]");
        click(&mut tab, "[data-tab=trace]");
        assert_eq!(step(&mut tab), "3");
    }
}

#[test]
#[ignore = "needs browsers and the playground"]
fn on_a_phone_each_step_is_in_view_with_its_sentence() {
    let mut tab = open("tab=solve");
    tab.resize(PHONE);
    enter(&mut tab, "puzzle", &pearl("generate --killer --seed 1", "").out);
    let header = tab.place("#bar");
    click(&mut tab, "[data-action=explain]");
    for _ in 0..30 {
        tab.press("ArrowRight");
        assert!(tab.shows(".board svg, .story, .slides nav"), "step {}", step(&mut tab));
    }
    tab.fill("#puzzle", "12345");
    tab.until("$$('aside .error').length == 1");
    assert!(tab.place(".error")[1] - tab.place("#puzzle")[3] < 20.0);
    tab.eval("$('#status').textContent = 'Working…'");
    let later = tab.place("#bar");
    assert_eq!(later[3] - later[1], header[3] - header[1]);
}

#[test]
#[ignore = "needs browsers and the playground"]
fn a_small_laptop_shows_the_tree_a_whole_grid_and_a_legible_plot() {
    let mut tab = open("tab=race&rungs=search");
    let size = "Math.min(...$$('.plot text').map((it) => it.getAttribute('font-size') * it.getScreenCTM().a))";
    assert!(tab.eval(size).as_f64().unwrap() >= 12.0 && tab.shows(".plot svg, .standings"));
    tab.resize((1024, 768));
    click(&mut tab, "[data-tab=trace]");
    assert!(tab.shows(".board svg, .story, .search"));
    enter(&mut tab, "puzzle", include_str!("../../data/readable/size16_numbers.txt"));
    assert!(tab.shows(".board svg"));
}
