//! Chromium, driven over its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use super::driver::{Driver, new_profile};

pub struct Chromium {
    browser: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    sent: u64,
    requests: Vec<String>,
}

impl Chromium {
    pub fn start() -> Box<dyn Driver> {
        let profile = new_profile("chromium");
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
        let mut tab = Chromium { browser, replies, session: None, sent: 0, requests: vec![] };
        let mut target = tab.call("Target.createTarget", json!({"url": "about:blank"}));
        target["flatten"] = true.into();
        tab.session = Some(tab.call("Target.attachToTarget", target)["sessionId"].take());
        tab.call("Runtime.enable", json!({}));
        tab.call("Network.enable", json!({}));
        Box::new(tab)
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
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
}

impl Driver for Chromium {
    fn eval(&mut self, script: &str) -> Value {
        let params = json!({"expression": script, "returnByValue": true, "awaitPromise": true, "includeCommandLineAPI": true});
        let mut reply = self.call("Runtime.evaluate", params);
        if reply["exceptionDetails"].is_null() {
            reply["result"]["value"].take()
        } else {
            Value::Null
        }
    }

    fn navigate(&mut self, url: &str) {
        self.call("Page.navigate", json!({"url": url}));
    }

    fn resize(&mut self, (width, height): (u32, u32)) {
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    fn click_at(&mut self, x: f64, y: f64) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    fn press(&mut self, modifier: &str, key: &str) {
        let code = [("Tab", 9), ("PageDown", 34), ("ArrowRight", 39)]
            .iter()
            .find(|it| it.0 == key)
            .map_or(0, |it| it.1);
        let modifiers =
            [("Control", 2), ("Shift", 8)].iter().find(|it| it.0 == modifier).map_or(0, |it| it.1);
        for kind in ["keyDown", "keyUp"] {
            let event = json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "modifiers": modifiers});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    fn insert(&mut self, text: &str) {
        self.call("Input.insertText", json!({"text": text}));
    }

    fn print(&mut self) -> Value {
        self.call("Page.printToPDF", json!({}))["data"].take()
    }

    fn requests(&self) -> &[String] {
        &self.requests
    }
}

impl Drop for Chromium {
    /// Chromium ends when its pipe does.
    fn drop(&mut self) {
        drop(self.browser.stdin.take());
        drop(self.browser.wait());
    }
}
