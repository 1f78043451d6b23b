//! The playground: the crate as WebAssembly, behind one function.
//!
//! The page in `page/` sends a request, which holds the same words as its address. Replies go back
//! as they are made, each a JSON object with a `kind`. The page only lays them out: every answer,
//! message and drawing comes from the library. `builder/` packs it all into one file.

// Each module uses only those above it.
mod host;
mod request;

mod figures;
mod lessons;

mod equations;
mod lab;
mod menus;
mod race;
mod solving;
mod trace;

use wasm_bindgen::prelude::wasm_bindgen;

use self::request::Request;

/// Answers a request, given as a JSON object of strings.
#[wasm_bindgen]
pub fn answer(request: &str) {
    std::panic::set_hook(Box::new(|panic| host::error(format!("a bug in pearl: {panic}"))));
    Request::new(request).and_then(|it| answered(&it)).unwrap_or_else(host::error);
}

fn answered(request: &Request) -> request::Answer {
    match request.text("ask") {
        "menus" => menus::tell_menus(),
        "derivation" | "pipeline" => equations::pipeline(request)?,
        "laws" => equations::check(request)?,
        "sheet" => lab::open(request)?,
        "lab" => lab::mark(request)?,
        "handout" => lab::handout(request)?,
        "race" => race::race(request)?,
        "trace" => trace::trace(request)?,
        "check" => solving::check(request)?,
        "nudge" => solving::nudge(request)?,
        "hint" => solving::hint(request)?,
        "solve" => solving::solve(request)?,
        "count" => solving::count(request)?,
        "explain" => solving::explain(request)?,
        other => return Err(format!("the playground cannot {other:?}").into()),
    }
    Ok(())
}
