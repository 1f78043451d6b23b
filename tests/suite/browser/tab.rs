//! One tab of a browser, used with real keys and clicks.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::chromium::Chromium;
use super::driver::Driver;

pub struct Tab {
    pub driver: Box<dyn Driver>,
}

impl Tab {
    pub fn open(url: &str, window: (u32, u32)) -> Tab {
        Tab::open_in(Chromium::start(), url, window)
    }

    pub fn open_in(driver: Box<dyn Driver>, url: &str, window: (u32, u32)) -> Tab {
        let mut tab = Tab { driver };
        tab.resize(window);
        tab.go(url);
        tab
    }

    pub fn eval(&mut self, script: &str) -> Value {
        self.driver.eval(script)
    }

    pub fn until(&mut self, script: &str) {
        let start = Instant::now();
        while self.eval(script) != true {
            let is_late = start.elapsed() > Duration::from_secs(60);
            assert!(!is_late, "never {script}:\n{}", self.eval("document.body.innerText"));
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    pub fn go(&mut self, url: &str) {
        self.driver.navigate("about:blank");
        self.until("location.href == 'about:blank'");
        self.driver.navigate(url);
        self.until("location.protocol == 'file:' && document.readyState == 'complete'");
    }

    pub fn reload(&mut self) {
        self.eval("document.body.dataset.isOld = 1, location.reload()");
        self.until("!document.body.dataset.isOld && document.readyState == 'complete'");
    }

    pub fn resize(&mut self, window: (u32, u32)) {
        self.driver.resize(window);
    }

    /// How many pages it prints on.
    pub fn print(&mut self) -> usize {
        let pdf = self.driver.print();
        let pages = self.eval(&format!(r"atob({pdf}).match(/\/Type \/Page\b/g).length"));
        pages.as_u64().unwrap() as usize
    }

    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let texts = self.eval(&format!("$$({}).map((it) => it.textContent)", json!(selector)));
        serde_json::from_value(texts).unwrap()
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.texts(selector).into_iter().next().unwrap_or_else(|| panic!("no {selector}"))
    }

    pub fn count(&mut self, selector: &str) -> usize {
        self.texts(selector).len()
    }

    /// Its left, top, right and bottom in the window.
    pub fn place(&mut self, selector: &str) -> [f64; 4] {
        let sides = self.eval(&format!(
            "['left', 'top', 'right', 'bottom'].map((it) => $({}).getBoundingClientRect()[it])",
            json!(selector)
        ));
        serde_json::from_value(sides).unwrap_or_else(|_| panic!("no {selector}"))
    }

    pub fn fits_the_width(&mut self) -> bool {
        self.eval("document.documentElement.scrollWidth <= innerWidth") == true
    }

    pub fn click(&mut self, selector: &str) {
        self.eval(&format!("$({}).scrollIntoView({{block: 'nearest'}})", json!(selector)));
        let [left, top, right, bottom] = self.place(selector);
        self.driver.click_at((left + right) / 2.0, (top + bottom) / 2.0);
    }

    /// A key such as `Tab`, or `Control+z`.
    pub fn press(&mut self, keys: &str) {
        let (modifier, key) = keys.split_once('+').unwrap_or(("", keys));
        self.driver.press(modifier, key);
    }

    /// Types over what a field holds.
    pub fn fill(&mut self, selector: &str, text: &str) {
        self.eval(&format!("$({0}).focus(), $({0}).select()", json!(selector)));
        self.driver.insert(text);
    }

    pub fn value(&mut self, selector: &str) -> Value {
        self.eval(&format!("$({}).value", json!(selector)))
    }

    /// Chooses the first entry of a menu whose name starts so. The menu keeps the focus, as it would.
    pub fn choose(&mut self, selector: &str, start: &str) {
        let (menu, start) = (format!("$({})", json!(selector)), json!(start));
        let is_found = self.eval(&format!(
            "{menu}.focus(), {menu}.selectedIndex = [...{menu}.options].findIndex((it) => it.text.startsWith({start})),
             ['input', 'change'].forEach((it) => {menu}.dispatchEvent(new Event(it))), true"
        ));
        assert_eq!(is_found, true, "no {selector}");
    }

    /// As if the reader had picked a file with this name and text.
    pub fn give_file(&mut self, picker: &str, name: &str, text: &str) {
        let [picker, name, text] = [picker, name, text].map(|it| json!(it));
        self.eval(&format!(
            "((picker, picked) => (picked.items.add(new File([{text}], {name})), picker.files = picked.files,
               picker.dispatchEvent(new Event('change'))))($({picker}), new DataTransfer())"
        ));
    }

    /// The name and the text of the file that a click saves.
    pub fn saved_by(&mut self, selector: &str) -> [String; 2] {
        self.eval(
            "URL.createObjectURL = ((make) => (blob) => (window.blob = blob, make(blob)))(URL.createObjectURL),
             HTMLAnchorElement.prototype.click = function () { window.saved = Promise.all([this.download, blob.text()]) }",
        );
        self.click(selector);
        self.until("window.saved !== undefined");
        serde_json::from_value(self.eval("saved")).unwrap()
    }

    /// Whether all of each element that is found is in the window, and is not scrolled out of its box.
    pub fn shows(&mut self, selector: &str) -> bool {
        let is_within = "(a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1";
        let boxes = "[new DOMRect(0, 0, innerWidth, innerHeight), (it.parentElement.closest('.board, .story, .rest') ?? document.body).getBoundingClientRect()]";
        let is_shown = format!(
            "(it) => {boxes}.every((box) => ({is_within})(it.getBoundingClientRect(), box))"
        );
        self.count(selector) > 0
            && self.eval(&format!("$$({}).every({is_shown})", json!(selector))) == true
    }
}
