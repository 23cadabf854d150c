//! The Advent of Code client: `cargo xtask start`, `read`, `fetch`, `examples` and `submit`.
//!
//! The client is a program of its own, so that its HTTP stack stays out of every other build. The xtask
//! builds it and passes its arguments on; `command.rs` has what each command does. Modules are
//! public for the tests and for fuzzing.

#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they can panic")]

mod account;
pub mod client;
pub mod clock;
pub mod command;
pub mod examples;
mod fetch;
mod guesses;
pub mod html;
pub mod page;
pub mod reply;
mod settings;
mod site_day;
mod submit;
pub mod text;
pub mod token;

use account::Unrecorded;
use clock::Clock;
use guesses::{listing, promote};
use page::Page;
use site_day::{Site, SiteDay};
use submit::{answer, doubts};
use text::Layout;
use token::Token;

/// Whether a regular expression of ours is found in `text`.
fn matches(pattern: &str, text: &str) -> bool {
    regex_lite::Regex::new(pattern).expect("our patterns are valid").is_match(text)
}
