//! Firefox, driven over its Marionette port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use super::driver::{Driver, new_profile};

/// Firefox picks a free port, and asks no server of its maker's for anything.
const PREFERENCES: &str = r#"
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
"#;

/// WebDriver's code points for keys that are no characters.
const KEYS: [(&str, &str); 10] = [
    ("Tab", "\u{E004}"),
    ("Enter", "\u{E006}"),
    ("Shift", "\u{E008}"),
    ("Control", "\u{E009}"),
    ("Escape", "\u{E00C}"),
    ("PageDown", "\u{E00F}"),
    ("End", "\u{E010}"),
    ("Home", "\u{E011}"),
    ("ArrowRight", "\u{E014}"),
    ("ArrowDown", "\u{E015}"),
];

pub struct Firefox {
    browser: Child,
    port: BufReader<TcpStream>,
}

impl Firefox {
    pub fn start() -> Box<dyn Driver> {
        let profile = new_profile("firefox");
        std::fs::write(format!("{profile}/user.js"), PREFERENCES).unwrap();
        let browser = Command::new(std::env::var("FIREFOX").unwrap_or("firefox-esr".into()))
            .args(["--headless", "--marionette", "--no-remote", "--profile", &profile])
            .env("HOME", &profile)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("firefox-esr is on the PATH, or FIREFOX names another");
        let connect = |_| {
            std::thread::sleep(Duration::from_millis(100));
            let port = std::fs::read_to_string(format!("{profile}/MarionetteActivePort")).ok()?;
            TcpStream::connect(("127.0.0.1", port.trim().parse().ok()?)).ok()
        };
        let port = BufReader::new((0..1200).find_map(connect).expect("Firefox opens its port"));
        let mut firefox = Firefox { browser, port };
        firefox.receive();
        firefox.call("NewSession", json!({}));
        Box::new(firefox)
    }

    fn receive(&mut self) -> Value {
        let mut length = vec![];
        self.port.read_until(b':', &mut length).unwrap();
        let mut message =
            vec![0; str::from_utf8(&length).unwrap().trim_end_matches(':').parse().unwrap()];
        self.port.read_exact(&mut message).unwrap();
        serde_json::from_slice(&message).unwrap()
    }

    fn call(&mut self, command: &str, params: Value) -> Value {
        let message = json!([0, 1, format!("WebDriver:{command}"), params]).to_string();
        self.port.get_mut().write_all(format!("{}:{message}", message.len()).as_bytes()).unwrap();
        let mut reply = self.receive();
        assert!(reply[2].is_null() || command == "ExecuteScript", "{reply}");
        reply[3]["value"].take()
    }

    fn act(&mut self, device: &str, actions: Vec<Value>) {
        self.call(
            "PerformActions",
            json!({"actions": [{"type": device, "id": device, "actions": actions}]}),
        );
    }
}

fn stroke(kind: &str, key: &str) -> Value {
    json!({"type": kind, "value": KEYS.iter().find(|it| it.0 == key).map_or(key, |it| it.1)})
}

impl Driver for Firefox {
    fn eval(&mut self, script: &str) -> Value {
        let finders = "const $ = (it) => document.querySelector(it), $$ = (it) => [...document.querySelectorAll(it)];";
        self.call(
            "ExecuteScript",
            json!({"script": format!("{finders} return ({script});"), "args": []}),
        )
    }

    fn navigate(&mut self, url: &str) {
        self.call("Navigate", json!({"url": url}));
    }

    fn resize(&mut self, (width, height): (u32, u32)) {
        let frame = self.eval("outerHeight - innerHeight").as_u64().unwrap_or(0);
        self.call("SetWindowRect", json!({"width": width, "height": u64::from(height) + frame}));
    }

    fn click_at(&mut self, x: f64, y: f64) {
        let button = |kind| json!({"type": kind, "button": 0});
        let point = json!({"type": "pointerMove", "x": x as i32, "y": y as i32});
        self.act("pointer", vec![point, button("pointerDown"), button("pointerUp")]);
    }

    fn press(&mut self, modifier: &str, key: &str) {
        let strokes =
            [("keyDown", modifier), ("keyDown", key), ("keyUp", key), ("keyUp", modifier)];
        self.act(
            "key",
            strokes.iter().filter(|it| !it.1.is_empty()).map(|it| stroke(it.0, it.1)).collect(),
        );
    }

    fn insert(&mut self, text: &str) {
        self.eval(&format!("document.execCommand('insertText', false, {})", json!(text)));
    }

    fn print(&mut self) -> Value {
        self.call("Print", json!({}))
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        drop(self.browser.kill());
        drop(self.browser.wait());
    }
}
