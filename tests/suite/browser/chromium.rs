//! One tab of Chromium, driven over its debugging pipe with real keys and clicks.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::common::scratch;

pub struct Tab {
    browser: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    sent: u64,
    /// Each address that the page has asked for.
    pub requests: Vec<String>,
}

impl Tab {
    pub fn open(url: &str, window: (u32, u32)) -> Tab {
        let test = std::thread::current().name().unwrap().replace(':', "-");
        let profile = scratch(&format!("{test}.profile"));
        drop(std::fs::remove_dir_all(&profile));
        std::fs::create_dir_all(&profile).unwrap();
        // Chromium refuses to run as root inside its sandbox.
        let as_root = std::fs::metadata(&profile).unwrap().uid() == 0;
        let mut browser = Command::new("sh")
            .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#])
            .arg(std::env::var("CHROMIUM").unwrap_or("chromium".into()))
            .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"])
            .args([
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
            ])
            .args(["--remote-debugging-pipe", &format!("--user-data-dir={profile}")])
            .args(as_root.then_some("--no-sandbox"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(browser.stdout.take().unwrap());
        let mut tab = Tab { browser, replies, session: None, sent: 0, requests: vec![] };
        let mut target = tab.call("Target.createTarget", json!({"url": "about:blank"}));
        target["flatten"] = true.into();
        tab.session = Some(tab.call("Target.attachToTarget", target)["sessionId"].take());
        tab.call("Runtime.enable", json!({}));
        tab.call("Network.enable", json!({}));
        tab.resize(window);
        tab.go(url);
        tab
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.sent += 1;
        let mut message = json!({"id": self.sent, "method": method, "params": params});
        self.session.iter().for_each(|it| message["sessionId"] = it.clone());
        let pipe = self.browser.stdin.as_mut().unwrap();
        pipe.write_all(format!("{message}\0").as_bytes()).unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            bytes.pop().expect("chromium is on the PATH, or named by CHROMIUM");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            assert_ne!(reply["method"], "Runtime.exceptionThrown", "{reply}");
            self.requests.extend(reply["params"]["request"]["url"].as_str().map(String::from));
            if reply["id"] == self.sent {
                return reply["result"].take();
            }
        }
    }

    /// The value of some JavaScript, in which `$` and `$$` find elements; null if it throws.
    pub fn eval(&mut self, script: &str) -> Value {
        let params =
            json!({"expression": script, "returnByValue": true, "includeCommandLineAPI": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    pub fn until(&mut self, script: &str) {
        let start = Instant::now();
        while self.eval(script) != true {
            let is_late = start.elapsed() > Duration::from_secs(120);
            assert!(!is_late, "never {script}:\n{}", self.eval("document.body.innerText"));
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    pub fn go(&mut self, url: &str) {
        self.call("Page.navigate", json!({"url": "about:blank"}));
        self.until("location.href == 'about:blank'");
        self.call("Page.navigate", json!({"url": url}));
        self.until("location.protocol == 'file:' && document.readyState == 'complete'");
    }

    pub fn reload(&mut self) {
        self.eval("window.isOld = true; location.reload()");
        self.until("!window.isOld && document.readyState == 'complete'");
    }

    pub fn resize(&mut self, (width, height): (u32, u32)) {
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    /// How many pages it prints on.
    pub fn print(&mut self) -> usize {
        let pdf = self.call("Page.printToPDF", json!({}))["data"].take();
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
        let (x, y) = ((left + right) / 2.0, (top + bottom) / 2.0);
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn press(&mut self, key: &str) {
        let code = if key == "Tab" { 9 } else { 0 };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({"type": kind, "key": key, "windowsVirtualKeyCode": code});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Types over what a field holds.
    pub fn fill(&mut self, selector: &str, text: &str) {
        self.eval(&format!("$({0}).focus(); $({0}).select()", json!(selector)));
        self.call("Input.insertText", json!({"text": text}));
    }
}

impl Drop for Tab {
    /// Chromium ends when its pipe does.
    fn drop(&mut self) {
        drop(self.browser.stdin.take());
        drop(self.browser.wait());
    }
}
