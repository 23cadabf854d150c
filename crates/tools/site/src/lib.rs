//! The Advent of Code client: `cargo xtask start`, `read`, `fetch`, `examples` and `submit`.
//!
//! The client is a program of its own, so that its HTTP stack stays out of every other build. The
//! xtask builds the client and passes its arguments on.
//!
//! [`command::dispatch`] reads the arguments and calls one of the commands. The other public modules
//! are public only for the tests and for fuzzing.
//!
//! | modules | their job |
//! |---|---|
//! | `start`, `fetch`, `guesses`, `submit` | the commands; `guesses` is `cargo xtask examples` |
//! | `site_day` | one puzzle, with its day and its files |
//! | `account` | whether a page and an input belong to one account |
//! | `saved_page`, `learn` | keeping a page, and storing the answers and examples that it shows |
//! | `html`, `page`, `text`, `examples` | reading a page, showing it as text, guessing its examples |
//! | `client`, `reply`, `token`, `settings` | making requests, and reading what the site replies |
//! | `clock` | when a puzzle unlocks |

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
fn contains_pattern(pattern: &str, text: &str) -> bool {
    let pattern = regex_lite::Regex::new(pattern).expect("our patterns are valid");
    pattern.is_match(text)
}
