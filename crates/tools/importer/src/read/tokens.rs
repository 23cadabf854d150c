//! Rust code as a flat list of tokens. Unlike the syntax tree, the list reaches inside macros.
//!
//! A token is known by its index, which is called `at` throughout the importer. Each mark of
//! punctuation is a token of its own, so `::` is two.
//!
//! ```text
//! code     fs::read("a")?
//! tokens   fs  :  :  read  (  "a"  )  ?
//! at       0   1  2  3     4  5    6  7
//! ```
//!
//! Here `start_of_path(3)` is 0, and `closing(4)` is 6. A pattern is written as tokens with spaces
//! between them, so `is(1, ": : read")` is true.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use syn::{Lit, LitInt, PathSegment};

/// Each further name of a path takes three tokens: two colons and the name.
const SEGMENT: usize = 3;

#[derive(Default)]
pub struct Tokens {
    list: Vec<Token>,
}

struct Token {
    text: String,
    bytes: Range<usize>,
    /// For an opening bracket the index of the closing one, and otherwise the token's own.
    closing: usize,
}

impl Tokens {
    /// Splits code into tokens. Text that is not Rust has none.
    pub fn of(code: &str) -> Self {
        let mut tokens = Self::default();
        tokens.push_stream(code.parse().unwrap_or_default());
        tokens
    }

    fn push_stream(&mut self, stream: TokenStream) {
        for tree in stream {
            match tree {
                TokenTree::Group(group) => self.push_group(&group),
                single => self.push(single.to_string(), single.span()),
            }
        }
    }

    /// Adds a pair of brackets, and the tokens between them.
    fn push_group(&mut self, group: &Group) {
        let [open, close] = match group.delimiter() {
            Delimiter::Brace => ["{", "}"],
            Delimiter::Bracket => ["[", "]"],
            Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
        };
        let opening = self.count();
        self.push(open.to_owned(), group.span_open());
        self.push_stream(group.stream());
        let closing = self.count();
        self.list[opening].closing = closing;
        self.push(close.to_owned(), group.span_close());
    }

    fn push(&mut self, text: String, span: Span) {
        let own_index = self.count();
        self.list.push(Token { text, bytes: span.byte_range(), closing: own_index });
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// The indices of all the tokens.
    pub fn all(&self) -> Range<usize> {
        0..self.count()
    }

    /// The index of the first token that starts at this byte or later.
    pub fn first_from(&self, byte: usize) -> usize {
        self.list.partition_point(|token| token.bytes.start < byte)
    }

    /// The token's text, which is empty beyond the end of the list.
    pub fn text(&self, at: usize) -> &str {
        self.list.get(at).map_or("", |token| &token.text)
    }

    /// The text of the token before this one, which is empty at the start of the list.
    pub fn previous(&self, at: usize) -> &str {
        at.checked_sub(1).map_or("", |before| self.text(before))
    }

    /// The value of a literal `"…"` or `b"…"`.
    pub fn string(&self, at: usize) -> Option<String> {
        let text = self.text(at);
        // Most tokens are no strings, and parsing them all would be slow.
        if !text.contains('"') {
            return None;
        }
        match syn::parse_str(text).ok()? {
            Lit::Str(literal) => Some(literal.value()),
            Lit::ByteStr(literal) => String::from_utf8(literal.value()).ok(),
            _ => None,
        }
    }

    /// The decimal value of an integer literal. A `-` before it is taken for its sign, even in `n - 1`.
    pub fn integer(&self, at: usize) -> Option<String> {
        let text = self.text(at);
        if !text.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        let literal: LitInt = syn::parse_str(text).ok()?;
        let sign = if self.previous(at) == "-" { "-" } else { "" };
        Some(format!("{sign}{}", literal.base10_digits()))
    }

    /// The bracket that closes the one `at`. Any other token closes itself.
    pub fn closing(&self, at: usize) -> usize {
        self.list.get(at).map_or(at, |token| token.closing)
    }

    /// The bytes from the token `first` to the token `last`, or to the bracket that closes `last`.
    /// The token `first` must exist.
    pub fn bytes(&self, first: usize, last: usize) -> Range<usize> {
        // In code that is cut short, a caller may expect more tokens than there are.
        let last = last.min(self.count() - 1);
        let last = self.closing(last);
        self.list[first].bytes.start..self.list[last].bytes.end
    }

    /// Whether the tokens from `at` on are those of the pattern.
    pub fn is(&self, at: usize, pattern: &str) -> bool {
        let Some(first) = self.list.get(at) else { return false };
        // Most tokens fail this test, which is quicker than splitting the pattern.
        if !pattern.starts_with(&first.text) {
            return false;
        }
        pattern.split(' ').enumerate().all(|(offset, text)| self.text(at + offset) == text)
    }

    /// Each place where the pattern starts.
    pub fn find<'a>(&'a self, pattern: &'a str) -> impl Iterator<Item = usize> + 'a {
        self.all().filter(move |&at| self.is(at, pattern))
    }

    /// Whether the pattern is anywhere in the code.
    pub fn has(&self, pattern: &str) -> bool {
        self.find(pattern).next().is_some()
    }

    /// The tokens from `at` to the end of the brackets around it. A pair of brackets on the way is
    /// given as its opening bracket alone.
    pub fn siblings(&self, at: usize) -> impl Iterator<Item = usize> {
        let next_sibling = |&at: &usize| Some(self.closing(at) + 1);
        let is_end = |at: usize| at >= self.count() || [")", "]", "}"].contains(&self.text(at));
        std::iter::successors(Some(at), next_sibling).take_while(move |&at| !is_end(at))
    }

    /// The first token of the path whose last name is `at`. In `::std::fs` that is a colon.
    pub fn start_of_path(&self, mut at: usize) -> usize {
        while at >= 2 && self.is(at - 2, ": :") {
            let colons = at - 2;
            let follows_a_name = syn::parse_str::<PathSegment>(self.previous(colons)).is_ok();
            if !follows_a_name {
                return colons;
            }
            at -= SEGMENT;
        }
        at
    }

    /// The last token of the path whose first name is `at`.
    pub fn end_of_path(&self, mut at: usize) -> usize {
        while self.is(at + 1, ": :") {
            at += SEGMENT;
        }
        at
    }

    /// Every token that may name a crate or a module: each that stands before `::`, and each in a
    /// `use` or an `extern crate`. Callers only ask whether a name is there, so the extra ones do no harm.
    pub fn path_names(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        let mut is_in_import = false;
        for at in self.all() {
            let text = self.text(at);
            if text == "use" || self.is(at, "extern crate") {
                is_in_import = true;
            } else if text == ";" {
                is_in_import = false;
            }
            if is_in_import || self.is(at + 1, ": :") {
                names.insert(text.to_owned());
            }
        }
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_takes_in_nothing_that_stands_before_it() {
        for (code, start) in
            [("x = crate::fs::read", 2), ("x = ::fs::read", 2), ("return ::read", 1)]
        {
            let tokens = Tokens::of(code);
            assert_eq!(tokens.start_of_path(tokens.count() - 1), start, "{code}");
        }
    }
}
