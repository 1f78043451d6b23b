//! The playground, against the answers of the command.

use itertools::Itertools;

use super::*;
use crate::common::{pearl, pearl_with};

/// A message of the command, less the name of its source.
fn cause(message: &str) -> &str {
    message.split_once(':').unwrap().1.trim_end()
}

#[test]
#[ignore = "needs browsers and the playground"]
fn a_newcomer_walks_from_the_specification_to_search() {
    for mut tab in in_each_browser("") {
        assert!(tab.text("main section").contains("Richard Bird"));
        assert_eq!(tab.text("#definition"), "solveNaive = filter complete . expand . choices");
        for name in tab.texts("#lessons button") {
            assert!(tab.text("#definition").starts_with(&name), "{name}");
            assert_eq!((tab.count(".value"), tab.count(".error")), (1, 0), "{name}");
            click(&mut tab, "#next-lesson");
        }
        assert_eq!(tab.text("#tabs [aria-pressed=true]"), "Laws");
        assert!(tab.texts("#functions pre").contains(&"ungroup = concat".into()));
    }
}

#[test]
#[ignore = "needs Chromium and the playground"]
fn a_list_that_is_not_whole_does_not_look_it() {
    let mut tab = open("pipeline=sum . map length . concat . choices");
    assert!(tab.texts(".card pre").contains(&"[1,4,4,...]".into()));
    enter(&mut tab, "pipeline", "filter (const (length [1..] < 0)) . expand . choices");
    assert_eq!(tab.texts(".card pre"), ["..."]);
    assert!(tab.texts(".card p").last().unwrap().ends_with("before the work stopped"));
}

#[test]
#[ignore = "needs Chromium and the playground"]
fn it_is_one_small_file_that_refutes_a_law_in_one_click() {
    let mut tab = open("tab=pipeline");
    assert!(std::fs::metadata(FILE).unwrap().len() < 2_000_000);
    assert!(tab.count(".card svg") == 5 && tab.count(".card .struck") > 0);
    click(&mut tab, "#challenge");
    assert_eq!(tab.texts(".finding > header > :is(b, code)"), ["false", "prune . prune = prune"]);
    assert_eq!(tab.texts(".sides figcaption"), ["prune (prune m)", "prune m"]);
    assert!(tab.count(".sides .fault") >= 2 && tab.place(".sides")[3] < 720.0);

    // The command agrees that this matrix refutes it.
    let text = tab.text(".finding details pre");
    let m = text.lines().skip(1).take_while(|line| line.starts_with(['+', '|'])).join("\n");
    let value = |pipeline| pearl_with(&["eval", pipeline], &m).out;
    assert!(value("prune").starts_with("[[[") && value("prune . prune") != value("prune"));
    let is_own = |url: &String| ["file:", "blob:", "data:"].iter().any(|it| url.starts_with(it));
    assert!(tab.driver.requests().iter().all(is_own));
    assert_eq!(tab.driver.requests().iter().filter(|it| it.starts_with("file:")).count(), 1);
}

#[test]
#[ignore = "needs Chromium and the playground"]
fn pipelines_have_the_stages_the_values_and_the_errors_of_the_command() {
    let mut tab = open("tab=pipeline");
    let source = "product . map length . concat . pruneBy cols . choices";
    enter(&mut tab, "pipeline", source);
    let native = pearl_with(&["eval", "--json", "--stages", source], TINY).objects().remove(0);
    let stages =
        native["stages"].as_array().unwrap().iter().map(|it| it["stage"].as_str().unwrap());
    assert_eq!(tab.texts(".card figcaption code"), stages.collect_vec());
    assert_eq!(tab.text(".value pre"), native["value"]);
    for wrong in ["prun . choices", "choices . prune", "head []", "<img src=x>"] {
        enter(&mut tab, "pipeline", wrong);
        let native = pearl_with(&["eval", wrong], TINY).err;
        assert!(tab.text(".error").ends_with(cause(&native).trim_start()), "{native}");
    }
    assert_eq!(tab.count("img"), 0);
    // As deep as the library allows, which must fit a browser's stack too.
    enter(&mut tab, "pipeline", &format!("length . {}choices", "map id . ".repeat(60)));
    assert_eq!(tab.text(".value pre"), "4");
}

#[test]
#[ignore = "needs Chromium and the playground"]
fn laws_and_calculations_get_the_verdicts_of_the_command() {
    let mut tab = open("tab=laws");
    let offered = tab.eval("$$('[data-fills=law] optgroup:not(.shelf)').flatMap((it) => [...it.children].slice(0, 2).map((it) => it.value))");
    let offered: Vec<String> = serde_json::from_value(offered).unwrap();
    assert_eq!(offered.len(), 8);
    for text in offered.iter().rev() {
        enter(&mut tab, "law", text);
        let native = pearl("check --seed 1", text);
        assert!(native.status < 2, "{native:?}");
        assert_eq!(tab.text(".badge"), native.out.split(' ').next().unwrap(), "{text}");
        if native.out.starts_with("fails") {
            assert_eq!(cause(&tab.text(".finding .error")), cause(&native.err));
        }
    }
}

#[test]
#[ignore = "needs Chromium and the playground"]
fn a_race_visits_what_the_command_does_and_is_plotted() {
    let mine = "filter complete . reverse . expand . pruneBy rows . choices";
    let mut tab =
        open(&format!("tab=race&puzzle={TINY}&rungs=prune,search,groups,lanes&rival={mine}"));
    let arguments = ["compare", "--json", "--solver", "prune,search,groups", "--pipeline", mine];
    let native = pearl_with(&arguments, TINY).objects();
    for (column, field) in [(1, "solver"), (3, "visited"), (4, "solutions")] {
        let expected = native.iter().map(|it| it[field].to_string().replace('"', ""));
        assert_eq!(tab.texts(&format!("td:nth-child({column})")), expected.collect_vec());
    }
    assert!(tab.texts("td:nth-child(5)").iter().all(|it| !it.starts_with("0.0")));
    assert!(tab.texts(".notice").iter().any(|it| it.contains("only 9x9")));
    assert!(tab.text(".plot svg").contains(mine));
}

#[test]
#[ignore = "needs Chromium and the playground"]
fn a_trace_has_the_steps_of_the_command_and_a_link_shares_one() {
    let mut tab = open("tab=trace&step=35");
    let native = pearl("trace --json --example needs-search", "").objects();
    tab.press("ArrowRight");
    let link = tab.eval("location.href");
    click(&mut tab, "[data-tab=solve]");
    tab.eval("history.back()");
    tab.until("$('.counter').value.startsWith('36 /')");
    tab.go(link.as_str().unwrap());
    tab.until(IDLE);
    assert_eq!(tab.text(".counter"), format!("36 / {}", native.len()));
    assert_eq!(tab.text(".story h3"), native[35]["step"]);
    assert!(tab.place(".board")[3] <= 720.0);
}

#[test]
#[ignore = "needs Chromium and the playground"]
fn pasted_puzzles_are_solved_counted_and_explained_as_by_the_command() {
    let mut tab = open("tab=solve");
    let killer = pearl("convert --format iss --example killer", "").out;
    let puzzles = [
        include_str!("../../data/readable/size6_tall_drawn.txt"),
        include_str!("../../data/readable/jigsaw5.txt"),
        include_str!("../../data/readable/size16_numbers.txt"),
        include_str!("../../data/minimal.txt").lines().next().unwrap(),
        &killer,
    ];
    for puzzle in puzzles {
        enter(&mut tab, "puzzle", puzzle);
        click(&mut tab, "[data-action=solve]");
        assert_eq!(tab.text(".line"), pearl("solve --json", puzzle).objects()[0]["grid"]);
    }
    click(&mut tab, "[data-action=explain]");
    tab.press("End");
    let summary = pearl("explain", &killer).out.trim_end().lines().last().unwrap().to_lowercase();
    assert_eq!(tab.text(".detail").to_lowercase(), summary + ".");

    enter(&mut tab, "puzzle", "1...............\n11..............\n1234567");
    click(&mut tab, "[data-action=count]");
    click(&mut tab, "#more summary");
    click(&mut tab, "[value=diagonals]");
    let native = pearl("count --rules diagonals 1...............", "").out;
    assert_eq!(tab.text(".verdict"), format!("{} solutions", native.trim()));
    assert_eq!(tab.text("#puzzles"), "3");
    tab.fill("[name=number]", "2");
    tab.until("$('.verdict').textContent == 'No solution' && $$('.fault').length == 2");
    tab.fill("[name=number]", "3");
    tab.until("$('.error').textContent.startsWith('puzzle:3:')");
    tab.fill("#puzzle", &format!("{TINY}{}\n", " ".repeat(1000)).repeat(100));
    tab.until(
        "$('#puzzles').textContent == '100' && $('#messages').textContent.includes('too long')",
    );
}

#[test]
#[ignore = "needs Chromium and the playground"]
fn endless_work_leaves_the_page_alive_and_can_be_stopped() {
    let mut tab = open("tab=solve&action=count");
    tab.fill("#puzzle", &".".repeat(625));
    tab.until("$('#run').textContent == 'Stop' && $$('#board .ruler').length == 50");
    click(&mut tab, "#run");
    assert_eq!(tab.text("#status"), "Stopped.");
    enter(&mut tab, "puzzle", TINY);
    assert_eq!(tab.text(".verdict"), "1 solution");
}

#[test]
#[ignore = "needs Chromium and the playground"]
fn every_tab_fits_a_phone_and_prints_and_a_damaged_address_is_told_so() {
    let mut tab = open("rungs=search");
    tab.resize((390, 800));
    for name in ["laws", "race", "trace", "solve", "pipeline", "derivation"] {
        click(&mut tab, &format!("[data-tab={name}]"));
        assert!(tab.fits_the_width() && tab.count("#answer svg") > 0, "{name}");
        assert_eq!(tab.print(), 1, "{name}");
    }
    tab.eval("location.hash = 'tab=trace&solver=<b>'");
    tab.until("$('.error').textContent.startsWith('solver: the solvers are')");
}
