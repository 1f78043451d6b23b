//! The HTML pages in headless Chromium: `cargo test --test suite browser:: -- --ignored`.
#![cfg(all(feature = "cli", unix))]

use std::os::unix::fs::MetadataExt;
use std::process::Command;

use crate::common::{command, pearl, scratch};
use serde_json::Value;

/// What `checks.js` sees on the page at `path`, in a window of this size.
fn visit(path: &str, window: &str) -> Value {
    let page = std::fs::read_to_string(path).unwrap();
    let checks = include_str!("browser.js");
    let copy = format!("{path}.{window}.html");
    std::fs::write(&copy, page.replace("</body>", &format!("<script>{checks}</script></body>")))
        .unwrap();
    // Chromium refuses to run as root inside its sandbox.
    let as_root = std::fs::metadata(&copy).unwrap().uid() == 0;
    let output = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()))
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update", "--dump-dom"])
        .args(as_root.then_some("--no-sandbox"))
        .args([format!("--window-size={window}"), format!("--user-data-dir={copy}.profile")])
        .arg(format!("file://{copy}"))
        .output()
        .expect("chromium is on the PATH, or named by CHROMIUM");
    let dom = String::from_utf8(output.stdout).unwrap();
    let seen = dom.split("SEEN").nth(1).expect("the checks ran to their end");
    let byte = |piece: &str| {
        (u8::from_str_radix(&piece[..2], 16).unwrap() as char).to_string() + &piece[2..]
    };
    serde_json::from_str(&seen.split('%').skip(1).map(byte).collect::<String>()).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn a_trace_can_be_stepped_through_on_a_projector_and_a_phone() {
    let path = scratch("trace.html");
    assert_eq!(pearl(&format!("trace --example two-solutions --html {path}"), "").status, 0);
    for window in ["1920,1080", "500,900"] {
        let seen = visit(&path, window);
        assert_eq!((&seen["cells"], &seen["first"]), (&81.into(), &"choices".into()));
        assert_eq!(seen["equation"], "pruneBy rows = rows . map pruneRow . rows");
        assert_eq!(seen["struck"], 28);
        assert_eq!(seen["third"], "pass 1: pruneBy cols");
        assert_eq!((&seen["last"], &seen["nodes"]), (&"a solution".into(), &3.into()));
        assert_eq!(seen["clicked"], "try r1c2 = 3");
        assert_eq!((&seen["themes"], &seen["fits"]), (&true.into(), &true.into()));
        assert_eq!(seen["fetched"], 0);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn text_from_the_input_stays_text() {
    let folder = scratch("<");
    std::fs::create_dir_all(&folder).unwrap();
    let (file, path) = (format!("{folder}/script><img src=x>{{data}}<!--"), scratch("name.html"));
    std::fs::write(&file, "1..4.41.2..3.3.1").unwrap();
    assert!(command(&format!("trace --html {path}")).arg(&file).status().unwrap().success());
    let seen = visit(&path, "800,600");
    assert_eq!(seen["title"], format!("search on {file}"));
    assert_eq!(seen["injected"], 0);
}

#[test]
#[ignore = "needs Chromium"]
fn an_explanation_marks_its_pattern_and_its_removals() {
    let path = scratch("explain.html");
    let pointing =
        "1.7..3.6..8.79..........3..8.6.25..99.......6.2.....3.7...6..4..1..7......2....5.";
    assert!(pearl(&format!("explain --html {path}"), pointing).err.is_empty());
    let seen = visit(&path, "1280,720");
    assert_eq!(
        (&seen["second"], &seen["marked"], &seen["struck"]),
        (&"pointing".into(), &2.into(), &2.into())
    );
}
