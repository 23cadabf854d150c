//! Rust code as a flat list of tokens. Unlike the syntax tree, the list reaches inside macros.
//!
//! A token is known by its index, which is called `at` throughout the importer. Each mark of
//! punctuation is a token of its own, so `::` is two.
//!
//! ```text
//! code     fs::read("a")?
//! tokens   fs  :  :  read  (  "a"  )  ?      start_of_path(3) is 0
//! at       0   1  2  3     4  5    6  7      closing(4) is 6
//! ```
//!
//! A pattern is tokens with a space between each two: `is(1, ": : read")` holds above.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use syn::{Lit, LitInt};

#[derive(Default)]
pub struct Tokens(Vec<Token>);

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
        self.0[opening].closing = self.count();
        self.push(close.to_owned(), group.span_close());
    }

    fn push(&mut self, text: String, span: Span) {
        self.0.push(Token { text, bytes: span.byte_range(), closing: self.count() });
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The indices of all the tokens.
    pub fn all(&self) -> Range<usize> {
        0..self.count()
    }

    /// The index of the first token that starts at this byte or later.
    pub fn first_from(&self, byte: usize) -> usize {
        self.0.partition_point(|token| token.bytes.start < byte)
    }

    /// The token's text, which is empty beyond the end of the list.
    pub fn text(&self, at: usize) -> &str {
        self.0.get(at).map_or("", |token| &token.text)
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

    /// The decimal value of an integer literal, with a minus sign if there is one before it.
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
        self.0.get(at).map_or(at, |token| token.closing)
    }

    /// The bytes from the token `first` to the token `last`, or to the bracket that closes `last`.
    pub fn bytes(&self, first: usize, last: usize) -> Range<usize> {
        let last = self.closing(last.min(self.count() - 1));
        self.0[first].bytes.start..self.0[last].bytes.end
    }

    /// Whether the tokens from `at` on are those of the pattern.
    pub fn is(&self, at: usize, pattern: &str) -> bool {
        let Some(first) = self.0.get(at) else { return false };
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

    /// The tokens from `at` to the end of its brackets, without what is inside further brackets.
    pub fn siblings(&self, at: usize) -> impl Iterator<Item = usize> {
        let onwards = std::iter::successors(Some(at), |&at| Some(self.closing(at) + 1));
        onwards.take_while(|&at| !["", ")", "]", "}"].contains(&self.text(at)))
    }

    /// The first token of the path whose last name is `at`.
    pub fn start_of_path(&self, mut at: usize) -> usize {
        while at >= 3 && self.is(at - 2, ": :") {
            at -= 3;
        }
        at
    }

    /// The last token of the path whose first name is `at`.
    pub fn end_of_path(&self, mut at: usize) -> usize {
        while self.is(at + 1, ": :") {
            at += 3;
        }
        at
    }

    /// Every name that may be a crate's or a module's: each before `::`, and each in an import.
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
