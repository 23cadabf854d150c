//! Rust code as a flat list of tokens. Unlike the syntax tree, that also shows what is inside macros.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};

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
                proc_macro2::Delimiter::Brace => ["{", "}"],
                proc_macro2::Delimiter::Bracket => ["[", "]"],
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

    /// It is empty beyond either end.
    pub fn text(&self, at: usize) -> &str {
        self.0.get(at).map_or("", |token| &token.text)
    }

    pub fn previous(&self, at: usize) -> &str {
        self.text(at.wrapping_sub(1))
    }

    /// The value of a string literal.
    pub fn string(&self, at: usize) -> Option<String> {
        let text = Some(self.text(at)).filter(|text| text.contains('"'))?;
        syn::parse_str::<syn::LitStr>(text).ok().map(|literal| literal.value())
    }

    /// The bracket that closes the one `at`.
    pub fn closing(&self, at: usize) -> usize {
        self.0.get(at).map_or(at, |token| token.last)
    }

    /// The bytes from the token `first` to the token `last`, and to the end of any bracket that this opens.
    pub fn bytes(&self, first: usize, last: usize) -> Range<usize> {
        self.0[first].bytes.start..self.0[self.closing(last.min(self.0.len() - 1))].bytes.end
    }

    /// Whether the tokens from `at` on are those of `pattern`, which has a space between each two.
    pub fn is(&self, at: usize, pattern: &str) -> bool {
        pattern.split(' ').zip(at..).all(|(text, at)| self.text(at) == text)
    }

    /// Each place where `pattern` starts.
    pub fn find<'a>(&'a self, pattern: &'a str) -> impl Iterator<Item = usize> + 'a {
        let first = pattern.split(' ').next().unwrap_or_default();
        self.all().filter(move |&at| self.0[at].text == first && self.is(at, pattern))
    }

    pub fn has(&self, pattern: &str) -> bool {
        self.find(pattern).next().is_some()
    }

    /// The brackets `open` around the token `at`, from the innermost outwards.
    pub fn around<'a>(&'a self, at: usize, open: &'a str) -> impl Iterator<Item = usize> + 'a {
        (0..at).rev().filter(move |&before| self.closing(before) > at && self.text(before) == open)
    }

    /// The first token of the path whose last name is `at`.
    pub fn start_of_path(&self, mut at: usize) -> usize {
        while at >= 3 && self.is(at - 2, ": :") {
            at -= 3;
        }
        at
    }

    /// Every name that may be a crate's or a module's: it stands before `::`, or in an import.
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
