//! The pages and the playground in headless browsers: `cargo test --test suite browser:: -- --ignored`.
//!
//! Build the playground first, as `docs/playground.md` says.
#![cfg(all(feature = "cli", unix))]

mod chromium;
mod driver;
mod firefox;
mod tab;

mod clues;
mod editing;
mod lab;
mod pages;
mod playground;
mod screens;
mod solving;

use serde_json::json;

use self::chromium::Chromium;
use self::driver::Driver;
use self::firefox::Firefox;
use self::tab::Tab;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/playground.html");
const IDLE: &str = "document.body.ariaBusy == 'false'";
const LAPTOP: (u32, u32) = (1280, 720);
const PHONE: (u32, u32) = (390, 720);
const TINY: &str = "1..4.41.2..3.3.1";

fn open(address: &str) -> Tab {
    open_in(Chromium::start(), address)
}

/// The playground in Chromium, and then in Firefox.
fn in_each_browser(address: &str) -> impl Iterator<Item = Tab> {
    [Chromium::start, Firefox::start].into_iter().map(|start| open_in(start(), address))
}

fn open_in(driver: Box<dyn Driver>, address: &str) -> Tab {
    assert!(std::fs::exists(FILE).unwrap(), "build the playground first: see docs/playground.md");
    let mut tab = Tab::open_in(driver, &format!("file://{FILE}#{address}"), LAPTOP);
    tab.until(IDLE);
    tab
}

/// Types into a field, and waits for the answer.
fn enter(tab: &mut Tab, field: &str, text: &str) {
    tab.fill(&format!("#{field}"), text);
    let written = format!("new URLSearchParams(location.hash.slice(1)).get('{field}')");
    tab.until(&format!("{written} == {} && {IDLE}", json!(text)));
}

fn click(tab: &mut Tab, selector: &str) {
    tab.click(selector);
    tab.until(IDLE);
}
