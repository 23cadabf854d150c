//! Rust code as a flat list of tokens. Unlike the syntax tree, the list shows what is inside macros.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::Lit;

#[derive(Default)]
pub struct Tokens(Vec<Token>);

struct Token {
    text: String,
    bytes: Range<usize>,
    /// For an opening bracket the index of the closing one, and otherwise the token's own.
    last: usize,
}

impl Tokens {
    /// Text that is not Rust has no tokens.
    pub fn of(code: &str) -> Self {
        let mut tokens = Self::default();
        tokens.extend(code.parse().unwrap_or_default());
        tokens
    }

    fn extend(&mut self, stream: TokenStream) {
        for tree in stream {
            let first = self.0.len();
            let TokenTree::Group(group) = tree else {
                self.push(tree.to_string(), tree.span());
                continue;
            };
            let [open, close] = match group.delimiter() {
                Delimiter::Brace => ["{", "}"],
                Delimiter::Bracket => ["[", "]"],
                _ => ["(", ")"],
            };
            self.push(open.into(), group.span_open());
            self.extend(group.stream());
            self.0[first].last = self.0.len();
            self.push(close.into(), group.span_close());
        }
    }

    fn push(&mut self, text: String, span: proc_macro2::Span) {
        self.0.push(Token { text, bytes: span.byte_range(), last: self.0.len() });
    }

    pub fn all(&self) -> Range<usize> {
        0..self.0.len()
    }

    /// The indices of the tokens that lie in these bytes.
    pub fn within(&self, bytes: Range<usize>) -> Range<usize> {
        let first_from = |byte| self.0.partition_point(|token| token.bytes.start < byte);
        first_from(bytes.start)..first_from(bytes.end)
    }

    /// The token's text, which is empty beyond either end of the list.
    pub fn text(&self, at: usize) -> &str {
        self.0.get(at).map_or("", |token| &token.text)
    }

    pub fn previous(&self, at: usize) -> &str {
        self.text(at.wrapping_sub(1))
    }

    /// The value of a literal `"…"` or `b"…"`.
    pub fn string(&self, at: usize) -> Option<String> {
        match syn::parse_str(Some(self.text(at)).filter(|text| text.contains('"'))?).ok()? {
            Lit::Str(literal) => Some(literal.value()),
            Lit::ByteStr(literal) => String::from_utf8(literal.value()).ok(),
            _ => None,
        }
    }

    /// The value of an integer literal, with a minus sign if there is one before it.
    pub fn integer(&self, at: usize) -> Option<String> {
        let text = Some(self.text(at)).filter(|it| it.starts_with(|c: char| c.is_ascii_digit()))?;
        let sign = if self.previous(at) == "-" { "-" } else { "" };
        Some(format!("{sign}{}", syn::parse_str::<syn::LitInt>(text).ok()?.base10_digits()))
    }

    /// The bracket that closes the one `at`. Any other token closes itself.
    pub fn closing(&self, at: usize) -> usize {
        self.0.get(at).map_or(at, |token| token.last)
    }

    /// The bytes from the token `first` to the token `last`, or to the bracket that closes `last`.
    pub fn bytes(&self, first: usize, last: usize) -> Range<usize> {
        self.0[first].bytes.start..self.0[self.closing(last.min(self.0.len() - 1))].bytes.end
    }

    /// Whether the tokens from `at` on are those of `pattern`, which has a space between each two.
    pub fn is(&self, at: usize, pattern: &str) -> bool {
        self.0.get(at).is_some_and(|first| pattern.starts_with(&first.text))
            && pattern.split(' ').zip(at..).all(|(text, at)| self.text(at) == text)
    }

    /// Each place where `pattern` starts.
    pub fn find<'a>(&'a self, pattern: &'a str) -> impl Iterator<Item = usize> + 'a {
        self.all().filter(move |&at| self.is(at, pattern))
    }

    pub fn has(&self, pattern: &str) -> bool {
        self.find(pattern).next().is_some()
    }

    /// The tokens from `at` to the end of its brackets, without what is inside further brackets.
    pub fn siblings(&self, at: usize) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(at), |&at| Some(self.closing(at) + 1));
        all.take_while(|&at| !["", ")", "]", "}"].contains(&self.text(at)))
    }

    /// The first token of the path whose last name is `at`.
    pub fn start_of_path(&self, mut at: usize) -> usize {
        while at >= 3 && self.is(at - 2, ": :") {
            at -= 3;
        }
        at
    }

    /// Every name that may be a crate's or a module's: each before `::`, and each in an import.
    pub fn path_names(&self) -> BTreeSet<String> {
        let mut in_import = false;
        let mut names = BTreeSet::new();
        for (at, Token { text, .. }) in self.0.iter().enumerate() {
            in_import = (in_import || text == "use" || self.is(at, "extern crate")) && text != ";";
            if in_import || self.is(at + 1, ": :") {
                names.insert(text.clone());
            }
        }
        names
    }
}
