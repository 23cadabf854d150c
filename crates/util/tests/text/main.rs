//! Reading numbers, patterns and words out of text.

#[path = "../common/mod.rs"]
mod common;

mod parse;
mod pattern;
