//! The pages and the playground in headless Chromium: `cargo test --test suite browser:: -- --ignored`.
//!
//! Build the playground first, as `docs/playground.md` says.
#![cfg(all(feature = "cli", unix))]

mod chromium;
mod pages;
mod playground;
