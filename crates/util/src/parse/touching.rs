//! Where a hole ends when another follows it with no fixed text between.
//!
//! ```text
//! 183│cm    a number takes all its digits
//! ab│-12    text ends where a number starts, if the next value is one
//! R│12      anything else takes one character,
//! 1│2│3     and so does a number that runs into the next
//! ```

use super::bytes::trim;
use super::cursor::{DROPPED, KEPT};
use super::pieces::{Kind, Taken};
use super::signs::{self, MINUS};

/// One hole, or several that touch, of which at least one is kept. Only the types of the values can
/// tell where such holes meet, so each hole passes on the text that its value does not use.
#[derive(Clone, Copy)]
pub(super) struct Run<'a, 'p> {
    /// What fills all the holes.
    pub text: &'a str,
    /// The holes as the pattern has them, such as `{}{_}{}`.
    holes: &'p [u8],
}

impl<'a, 'p> Run<'a, 'p> {
    /// The run of these holes, unless all of them are dropped.
    #[inline]
    pub fn new(text: &'a str, holes: &'p [u8]) -> Option<Self> {
        if skip_dropped(holes).is_empty() { None } else { Some(Self { text, holes }) }
    }

    /// The run of the holes after the first that is kept, with all of the text.
    #[inline]
    pub fn without_first(self) -> Option<Self> {
        Self::new(self.text, self.later_holes())
    }

    /// The holes after the first that is kept.
    #[inline]
    fn later_holes(self) -> &'p [u8] {
        &skip_dropped(self.holes)[KEPT.len()..]
    }

    /// The text of the first hole that is kept, and the run that is left.
    #[inline]
    pub fn split_first(self, kind: Kind, follower: Kind) -> Taken<(&'a str, Option<Self>)> {
        if self.holes == KEPT {
            return Ok((self.text, None));
        }
        // The digits and the signs decide what belongs to a number, so they must leave no doubt.
        if kind.is_numeric() || follower.is_numeric() {
            signs::check(self.text)?;
        }
        let mut text = self.text;
        if kind.is_numeric() && self.holes.starts_with(DROPPED) {
            text = &text[number_start(text).unwrap_or(0)..];
        }
        let later = self.later_holes();
        if later.is_empty() {
            return Ok((text, None));
        }
        // A value that comes after a `{_}` has no say in where this hole ends.
        let neighbour = if later.starts_with(KEPT) { follower } else { Kind::Text };
        let (own, rest) = text.split_at(length(text, kind, neighbour));
        Ok((trim(own), Self::new(trim(rest), later)))
    }
}

#[inline]
fn skip_dropped(mut holes: &[u8]) -> &[u8] {
    while let Some(rest) = holes.strip_prefix(DROPPED) {
        holes = rest;
    }
    holes
}

/// How many bytes at the start of `text` belong to a value of this kind, which touches a value of
/// the kind `neighbour`.
#[inline]
fn length(text: &str, kind: Kind, neighbour: Kind) -> usize {
    let before_number = neighbour.is_numeric();
    let first = text.chars().next().map_or(0, char::len_utf8);
    let number = match kind {
        Kind::Text if before_number => return first + number_start(&text[first..]).unwrap_or(0),
        Kind::Char | Kind::Text => return first,
        Kind::Integer => integer_length(text),
        Kind::Decimal => decimal_length(text),
        Kind::Numbers => {
            let belongs = |c: char| "0123456789+.,".contains(c) || MINUS.contains(&c);
            text.find(|c: char| !belongs(c) && !c.is_whitespace()).unwrap_or(text.len())
        }
    };
    if number == 0 {
        // The text is no number, and the error will show all of the text.
        text.len()
    } else if before_number && !starts_with_number(text[number..].trim_start()) {
        first
    } else {
        number
    }
}

/// Where the first number in `text` starts, with its sign.
#[inline]
fn number_start(text: &str) -> Option<usize> {
    text.char_indices().map(|(at, _)| at).find(|&at| starts_with_number(&text[at..]))
}

#[inline]
fn starts_with_number(text: &str) -> bool {
    matches!(without_sign(text).as_bytes(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
}

#[inline]
fn without_sign(text: &str) -> &str {
    text.strip_prefix(|c| c == '+' || MINUS.contains(&c)).unwrap_or(text)
}

/// The length of the sign and the digits that `text` starts with.
#[inline]
fn integer_length(text: &str) -> usize {
    let unsigned = without_sign(text);
    text.len() - unsigned.len() + unsigned.bytes().take_while(u8::is_ascii_digit).count()
}

/// Like [`integer_length`], with a fraction and an exponent if they have digits.
#[inline]
fn decimal_length(text: &str) -> usize {
    let mut end = integer_length(text);
    for marks in [".", "eE"] {
        if text.as_bytes().get(end).is_some_and(|mark| marks.as_bytes().contains(mark)) {
            let further = end + 1 + integer_length(&text[end + 1..]);
            if text.as_bytes()[further - 1].is_ascii_digit() {
                end = further;
            }
        }
    }
    end
}
