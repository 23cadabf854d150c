//! The Advent of Code client: `cargo xtask start`, `read`, `fetch`, `examples` and `submit`.
//!
//! The client is a program of its own, so that its HTTP stack stays out of every other build. The
//! xtask builds the client and passes its arguments on.
//!
//! | layer | modules |
//! |---|---|
//! | the commands | `command`, which leads to `start`, `fetch`, `guesses` and `submit` |
//! | one puzzle's files | `site_day`, `account`, `saved_page`, `learn` |
//! | reading a page | `html`, `page`, `text`, `examples` |
//! | talking to the site | `client`, `reply`, `token`, `clock`, `settings` |
//!
//! A workspace's own thin crate calls [`command::dispatch`]. The other public modules are there for
//! the tests and for fuzzing.

#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they can panic")]

mod account;
pub mod client;
pub mod clock;
pub mod command;
pub mod examples;
mod fetch;
mod guesses;
pub mod html;
mod learn;
pub mod page;
pub mod reply;
mod saved_page;
mod settings;
mod site_day;
mod start;
mod submit;
pub mod text;
pub mod token;

use clock::Clock;
use page::Page;
use site_day::{Site, SiteDay};
use text::Layout;
use token::Token;

/// Whether a regular expression of ours is found in `text`.
fn matches(pattern: &str, text: &str) -> bool {
    let pattern = regex_lite::Regex::new(pattern).expect("our patterns are valid");
    pattern.is_match(text)
}
