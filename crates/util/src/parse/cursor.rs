//! Moves through a text and its pattern side by side.
//!
//! A pattern is fixed text with holes in it. Each hole ends where the fixed text after it is first
//! found, so nothing is ever tried twice, and the pattern needs no preparing.
//!
//! ```text
//! pattern   move {} from {} to {}
//! text      move 12 from 3  to 1
//!           ╰───╯  ╰────╯ ╰───╯      fixed
//! ```

use super::bytes::{self, after_space, skip_char, skip_spaces};

/// A hole whose text becomes a value.
pub(super) const KEPT: &[u8] = b"{}";
/// A hole whose text is dropped.
pub(super) const DROPPED: &[u8] = b"{_}";

/// What follows the hole that `pattern` starts with, if it starts with one.
#[inline(always)]
pub(super) fn after_hole(pattern: &[u8]) -> Option<&[u8]> {
    pattern.strip_prefix(KEPT).or_else(|| pattern.strip_prefix(DROPPED))
}

/// How many bytes of fixed text come before the first hole of `pattern`.
pub(super) fn fixed_length(pattern: &[u8]) -> usize {
    let first_hole = (0..pattern.len()).find(|&at| after_hole(&pattern[at..]).is_some());
    first_hole.unwrap_or(pattern.len())
}

/// What follows `fixed`, if `text` starts with it. White space matches any run of white space.
fn after_fixed<'a>(mut text: &'a [u8], mut fixed: &[u8]) -> Option<&'a [u8]> {
    while let [byte, rest @ ..] = fixed {
        if let Some(rest) = after_space(fixed) {
            // The end of the text counts as white space, since editors trim lines.
            if !text.is_empty() {
                text = skip_spaces(after_space(text)?);
            }
            fixed = skip_spaces(rest);
        } else {
            text = text.strip_prefix(&[*byte])?;
            fixed = rest;
        }
    }
    Some(text)
}

/// What is left of a text and of its pattern.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a, 'p> {
    pub text: &'a [u8],
    pub pattern: &'p [u8],
}

/// Where the fixed text after a hole was found.
pub(super) struct Closing<'a, 'p> {
    /// The text from the end of the hole on.
    pub start: &'a [u8],
    pub end: Cursor<'a, 'p>,
}

impl<'a, 'p> Cursor<'a, 'p> {
    #[inline(always)]
    pub fn is_at_hole(self) -> bool {
        after_hole(self.pattern).is_some()
    }

    /// Moves past the hole that stands here, and past the least text that the hole can take: one
    /// character that is no white space for a `{}`, and nothing for a `{_}`.
    #[inline(always)]
    pub fn past_hole(self) -> Option<Self> {
        if let Some(pattern) = self.pattern.strip_prefix(KEPT) {
            return Some(Self { text: skip_char(skip_spaces(self.text)), pattern });
        }
        Some(Self { text: self.text, pattern: self.pattern.strip_prefix(DROPPED)? })
    }

    /// Moves past the bytes that the text and the pattern have in common, up to a `{`.
    #[inline(always)]
    pub fn past_same(mut self) -> Self {
        while let [wanted, pattern @ ..] = self.pattern
            && *wanted != b'{'
            && let Some(text) = self.text.strip_prefix(&[*wanted])
        {
            self = Self { text, pattern };
        }
        self
    }

    /// Moves past the fixed text up to the next hole, if the text has the same here.
    #[inline(always)]
    pub fn past_fixed(self) -> Option<Self> {
        // Most texts repeat the fixed text byte for byte up to the next `{}`.
        let end = self.past_same();
        match (end.pattern, end.text) {
            ([], _) | ([b'{', b'}', ..], [b'!'..=b'~', ..]) => Some(end),
            // Two visible characters differ.
            ([b'!'..=b'z' | b'|'..=b'~', ..], [b'!'..=b'~', ..]) => None,
            // White space, a brace or a character beyond ASCII needs a closer look.
            _ => {
                let (fixed, pattern) = self.pattern.split_at(fixed_length(self.pattern));
                Some(Self { text: after_fixed(self.text, fixed)?, pattern })
            }
        }
    }

    /// Like [`past_fixed`](Self::past_fixed), for the fixed text that closes a hole. Where the
    /// pattern ends, the text must end too.
    #[inline(always)]
    fn past_closing(self) -> Option<Self> {
        let end = self.past_fixed()?;
        if end.pattern.is_empty() && !end.text.is_empty() { None } else { Some(end) }
    }

    /// Looks for the first place, from here on, at which the fixed text can close a hole.
    #[inline(always)]
    pub fn find_closing(mut self) -> Option<Closing<'a, 'p>> {
        loop {
            self.text = &self.text[self.distance_to_candidate()..];
            if let Some(end) = self.past_closing() {
                return Some(Closing { start: self.text, end });
            }
            self.text = match after_space(self.text) {
                // To try each place in a run of white space would take quadratic time.
                Some(rest) => skip_spaces(rest),
                None => self.text.get(1..)?,
            };
        }
    }

    /// How many bytes come before the first that may start the fixed text.
    #[inline(always)]
    fn distance_to_candidate(self) -> usize {
        let Some(&first) = self.pattern.first() else { return self.text.len() };
        let found = if after_space(self.pattern).is_some() {
            bytes::find_possible_space(self.text)
        } else {
            bytes::find(self.text, first)
        };
        found.unwrap_or(self.text.len())
    }
}
