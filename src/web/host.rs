//! The two effects that the browser lends: sending a reply, and a clock.

use std::fmt::Display;
use std::time::Duration;

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(json: &str);

    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Sends an object to the page, which has a view for each kind.
pub(super) fn tell(kind: &str, mut object: Value) {
    object["kind"] = kind.into();
    post_message(&object.to_string());
}

pub(super) fn error(cause: impl Display) {
    tell("error", json!({"text": cause.to_string()}));
}

pub(super) fn notice(text: impl Display) {
    tell("notice", json!({"text": text.to_string()}));
}

pub(super) fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}
