//! The Advent of Code client: `cargo xtask start`, `read`, `fetch`, `examples` and `submit`.
//!
//! It is a program of its own, so that its HTTP stack stays out of every other build. The xtask
//! builds it and passes its arguments on; `command.rs` has what each command does. Modules are
//! public for the tests and for fuzzing.

#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they can panic; see `print`")]

mod answer;
pub mod client;
pub mod clock;
pub mod command;
pub mod doubts;
pub mod examples;
pub mod fetch;
pub mod guesses;
pub mod html;
mod listing;
mod lock_out;
pub mod page;
mod print;
mod promote;
mod read;
pub mod reply;
mod settings;
pub mod site_day;
pub mod submit;
pub mod text;
pub mod token;
