//! Searching a text for any of some symbols, which are given as a string.
//!
//! The methods of `str` are generic, so each use of one is compiled and optimised anew. The readers
//! of rules and comments search in dozens of places, and share the copies here.

pub const DIGITS: &str = "0123456789";

#[inline(never)]
fn is_among(symbol: char, symbols: &str) -> bool {
    symbols.chars().any(|listed| listed == symbol)
}

/// The text before the first of the `symbols`, and the rest from that symbol on.
#[inline(never)]
pub fn split_before_any<'a>(text: &'a str, symbols: &str) -> (&'a str, &'a str) {
    let at = text.find(|symbol| is_among(symbol, symbols));
    text.split_at(at.unwrap_or(text.len()))
}

/// The texts before and after the first of the `symbols`, if there is one.
#[inline(never)]
pub fn cut_at_any<'a>(text: &'a str, symbols: &str) -> Option<(&'a str, &'a str)> {
    let (before, rest) = split_before_any(text, symbols);
    let mut after = rest.chars();
    after.next()?;
    Some((before, after.as_str()))
}

/// `text` without the `symbols` at its start.
#[inline(never)]
pub fn skip_any<'a>(text: &'a str, symbols: &str) -> &'a str {
    text.trim_start_matches(|symbol| is_among(symbol, symbols))
}

/// `text` without the white space at its start.
#[inline(never)]
pub fn skip_space(text: &str) -> &str {
    text.trim_start()
}

pub fn has_any(text: &str, symbols: &str) -> bool {
    cut_at_any(text, symbols).is_some()
}

pub fn begins_with_any(text: &str, symbols: &str) -> bool {
    skip_any(text, symbols).len() < text.len()
}

pub fn is_made_of(text: &str, symbols: &str) -> bool {
    skip_any(text, symbols).is_empty()
}

/// `text` without any of the `symbols`.
#[inline(never)]
pub fn without(text: &str, symbols: &str) -> String {
    let mut kept = String::new();
    for symbol in text.chars() {
        if !is_among(symbol, symbols) {
            kept.push(symbol);
        }
    }
    kept
}
