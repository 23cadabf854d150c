//! Whether a crate exports the constant `PUZZLE`, as far as its `lib.rs` tells.
//!
//! The code may not compile, so only its tokens are looked at. Comments, strings and inner modules
//! do not count.

use proc_macro2::{TokenStream, TokenTree};

use crate::Crate;

#[derive(Debug, PartialEq)]
pub enum Export {
    Present,
    Absent,
    /// A bracket or a string is still open, or a macro or a `pub use` with `*` may bring the constant.
    Unclear,
}

impl Export {
    pub fn of(krate: &Crate) -> Self {
        match store::read_text(&krate.library_file()) {
            Ok(code) => Self::in_code(&code),
            Err(_) => Self::Absent,
        }
    }

    fn in_code(code: &str) -> Self {
        let Ok(tokens) = code.parse::<TokenStream>() else { return Self::Unclear };
        let tokens = Vec::from_iter(tokens);
        let mut export = Self::Absent;
        for start in 0..tokens.len() {
            match &tokens[start..] {
                [public, keyword, rest @ ..] if is(public, "pub") => {
                    let names = exported_by(keyword, rest);
                    if names.iter().any(|name| name == "PUZZLE") {
                        return Self::Present;
                    }
                    if names.iter().any(|name| name == "*") {
                        export = Self::Unclear;
                    }
                }
                [TokenTree::Ident(_macro), bang, TokenTree::Group(_), ..] if is(bang, "!") => {
                    export = Self::Unclear;
                }
                _ => {}
            }
        }
        export
    }
}

/// The name of the constant, or all words of the `use`, that comes after `pub KEYWORD`.
fn exported_by(keyword: &TokenTree, rest: &[TokenTree]) -> Vec<String> {
    if is(keyword, "const") || is(keyword, "static") {
        return words(rest.first().cloned());
    }
    if is(keyword, "use") {
        return words(rest.iter().take_while(|token| !is(token, ";")).cloned());
    }
    Vec::new()
}

/// The text of each token, inside brackets too.
fn words(tokens: impl IntoIterator<Item = TokenTree>) -> Vec<String> {
    let mut all = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => all.extend(words(group.stream())),
            word => all.push(word.to_string()),
        }
    }
    all
}

/// Whether a token is this word or this sign.
fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(sign) => sign.to_string() == text,
        TokenTree::Group(_) | TokenTree::Literal(_) => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_public_item_at_the_top_counts() {
        for (code, export) in [
            ("use puzzle::*; pub const PUZZLE: Puzzle = puzzle!(_, a, _);", Export::Present),
            ("pub static PUZZLE: Puzzle = OTHER;", Export::Present),
            ("#[cfg(feature = \"a\")]\npub use command::PUZZLE;", Export::Present),
            ("pub use a::{b, c::{DAY as PUZZLE}};", Export::Present),
            ("pub const HEADING: &str = \"PUZZLE INPUT\";", Export::Absent),
            ("pub const CODE: &str = r\"\npub const PUZZLE: () = ();\n\";", Export::Absent),
            ("/* pub const PUZZLE: () = (); */", Export::Absent),
            ("const PUZZLE: u8 = 1; pub const OTHER: u8 = PUZZLE;", Export::Absent),
            ("pub(crate) const PUZZLE: u8 = 1;", Export::Absent),
            ("#![allow(unused)] mod tests { pub const PUZZLE: u8 = 1; }", Export::Absent),
            ("pub use a::b; use day::PUZZLE;", Export::Absent),
            ("fn parse(text: &str) {", Export::Unclear),
            ("pub use solution::*;", Export::Unclear),
            ("shared::day!(PUZZLE);", Export::Unclear),
        ] {
            assert_eq!(Export::in_code(code), export, "{code}");
        }
    }
}
