//! What the tests need of a browser.

use serde_json::Value;

use crate::common::scratch;

pub trait Driver {
    /// The value of a JavaScript expression, in which `$` and `$$` find elements; null if it throws.
    fn eval(&mut self, script: &str) -> Value;
    fn navigate(&mut self, url: &str);
    fn resize(&mut self, window: (u32, u32));
    fn click_at(&mut self, x: f64, y: f64);
    /// `modifier` is `Control`, `Shift` or empty.
    fn press(&mut self, modifier: &str, key: &str);
    fn insert(&mut self, text: &str);
    /// The page as a PDF, in base 64.
    fn print(&mut self) -> Value;
    /// Each address that the page has asked for, where the browser tells.
    fn requests(&self) -> &[String] {
        &[]
    }
}

/// An empty folder, for the profile of this test's browser.
pub fn new_profile(browser: &str) -> String {
    let test = std::thread::current().name().unwrap().replace(':', "-");
    let profile = scratch(&format!("{test}.{browser}"));
    drop(std::fs::remove_dir_all(&profile));
    std::fs::create_dir_all(&profile).unwrap();
    profile
}
