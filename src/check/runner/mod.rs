//! What a law is, and how one is checked.

// Each module uses only those above it.
mod config;
mod report;

mod trials;

mod law;

pub use config::Config;
pub use law::{Evidence, Grounds, Law};
pub use report::{Expect, Mix, Report, write_parts};
pub use trials::{Input, Tried, run};
