//! What stands between the white space and the commas of a text.

use super::Integer;
use super::bytes::{after_space, between};
use super::numbers::leading_integer;
use super::pieces::{Kind, Pieces, Taken, missing, unexpected};

/// The words of a text that are still to be taken.
pub struct Words<'a> {
    text: &'a str,
    /// The end of `text`, from the start of the next word.
    rest: &'a [u8],
}

impl<'a> Words<'a> {
    /// What `take` makes of the words of `text`, which it must use up.
    #[inline(always)]
    pub(super) fn read<T>(text: &'a str, take: impl FnOnce(&mut Self) -> Taken<T>) -> Taken<T> {
        let mut words = Self { text, rest: skip_separators(text.as_bytes()) };
        let value = take(&mut words)?;
        if words.has_value() {
            return Err(unexpected(words.take_word(), "no more values"));
        }
        Ok(value)
    }

    #[inline]
    fn take_word(&mut self) -> &'a str {
        let end = skip_word(self.rest);
        let word = between(self.text, self.rest, end);
        self.rest = skip_separators(end);
        word
    }
}

impl<'a> Pieces<'a> for Words<'a> {
    type List = Self;

    #[inline]
    fn next(&mut self, _kind: Kind, _follower: Kind, expected: &str) -> Taken<&'a str> {
        if self.has_value() { Ok(self.take_word()) } else { Err(missing(self.text, expected)) }
    }

    #[inline(always)]
    fn plain_integer<T: Integer>(&mut self) -> Option<T> {
        let (number, end) = leading_integer(self.rest)?;
        self.rest = if end.is_empty() { end } else { skip_separators(after_separator(end)?) };
        Some(number)
    }

    #[inline]
    fn plain_coordinates<const N: usize>(&mut self) -> Option<[i64; N]> {
        // A word has no comma.
        None
    }

    #[inline]
    fn has_value(&mut self) -> bool {
        !self.rest.is_empty()
    }

    #[inline]
    fn take_several(&mut self, _follower: Kind) -> Taken<Option<&'a str>> {
        Ok(None)
    }

    #[inline]
    fn list<T>(
        &mut self,
        _kind: Kind,
        _follower: Kind,
        take: impl FnOnce(&mut Self) -> Taken<T>,
    ) -> Taken<T> {
        take(self)
    }

    #[inline]
    fn bytes_left(&self) -> usize {
        self.rest.len()
    }
}

/// Whether `text` has a comma or white space.
#[inline(always)]
pub(super) fn has_separator(text: &str) -> bool {
    !skip_word(text.as_bytes()).is_empty()
}

/// `bytes` from their first separator on.
#[inline(always)]
fn skip_word(mut bytes: &[u8]) -> &[u8] {
    while !bytes.is_empty() && after_separator(bytes).is_none() {
        bytes = &bytes[1..];
    }
    bytes
}

#[inline(always)]
pub(super) fn skip_separators(mut bytes: &[u8]) -> &[u8] {
    while let Some(rest) = after_separator(bytes) {
        bytes = rest;
    }
    bytes
}

/// What follows the first character of `bytes`, if that is a comma or white space.
#[inline(always)]
fn after_separator(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b',' | b' ', rest @ ..] => Some(rest),
        _ => after_space(bytes),
    }
}
