//! The pieces of a text that values are taken from, one after another.

use super::touching::{self, Kind};
use super::{Error, quote, signs};

/// The words of a text, or what stands in the holes of a pattern. Each piece is a slice of the
/// text, so that an error can name its place.
#[derive(Debug)]
pub struct Pieces<'a> {
    text: &'a str,
    /// The pieces that are left, with the next one last.
    left: Vec<Piece<'a>>,
    /// Whether the pieces are holes, each of which may hold several words.
    are_holes: bool,
    /// Whether the value after the one being taken starts with a number.
    pub(super) number_follows: bool,
}

/// A word, or the text of a hole that is kept.
///
/// Only the types can tell where holes that touch meet. So the first of these holes starts with the
/// text of them all, and each hole passes on the text that its value does not use.
#[derive(Debug, Default)]
pub(super) struct Piece<'a> {
    pub text: &'a str,
    /// A `{_}` touches this hole on the left.
    pub after_dropped: bool,
    /// A `{}` or a `{_}` touches this hole on the right.
    pub touches: bool,
    /// The next piece gets what this one leaves.
    pub passes_on: bool,
}

impl<'a> Pieces<'a> {
    /// What stands between the white space and the commas of `text`.
    #[inline]
    pub(super) fn words(text: &'a str) -> Self {
        let words = text.rsplit(is_separator).filter(|word| !word.is_empty());
        let left = words.map(|text| Piece { text, ..Piece::default() }).collect();
        Self { text, left, are_holes: false, number_follows: false }
    }

    #[inline]
    pub(super) fn holes(text: &'a str, mut holes: Vec<Piece<'a>>) -> Self {
        holes.reverse();
        Self { text, left: holes, are_holes: true, number_follows: false }
    }

    /// What `take` makes of the pieces, which must use them up.
    pub(super) fn read<T>(mut self, take: fn(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let value = take(&mut self).map_err(|error| error.located(self.text))?;
        let Some(extra) = self.left.last() else { return Ok(value) };
        let message = format!("expected no more values, found {}", quote(extra.text));
        Err(Error::at(self.text, extra.text, message))
    }

    /// The next piece, which must not be empty. `expected` names the value for the error.
    #[inline]
    pub(super) fn next(&mut self, kind: Kind, expected: &str) -> Result<&'a str, Error> {
        // Where holes touch, the digits and signs decide what belongs to a number.
        if let Some(piece) = self.left.last().filter(|piece| piece.touches || piece.after_dropped)
            && (self.number_follows || !matches!(kind, Kind::Char | Kind::Text))
        {
            signs::check(piece.text)?;
        }
        self.pop(kind).filter(|piece| !piece.is_empty()).ok_or_else(|| {
            let text = self.text.trim_end();
            let message = format!("expected {expected} after {}", quote(text));
            Error::at(text, &text[text.len()..], message)
        })
    }

    /// Whether a value comes next. An empty hole holds no value, and is passed over.
    #[inline]
    pub(super) fn has_value(&mut self) -> bool {
        self.left.pop_if(|piece| piece.text.is_empty()).is_none() && !self.left.is_empty()
    }

    /// Lets `take` read a list: the words of the next hole, or else all the words that are left.
    pub(super) fn list<T>(
        &mut self,
        kind: Kind,
        take: fn(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if !self.are_holes {
            return take(self);
        }
        let empty_hole = self.left.pop_if(|hole| hole.text.is_empty()).map(|hole| hole.text);
        Self::words(empty_hole.map_or_else(|| self.next(kind, "a list"), Ok)?).read(take)
    }

    /// Lets `take` read several numbers, which may share a hole or have one each.
    pub(super) fn numbers<T>(
        &mut self,
        take: fn(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        // White space may also be what stands between holes that touch.
        let share_a_hole = self.left.last().is_some_and(|piece| match piece.passes_on {
            true => piece.text.contains(','),
            false => piece.text.contains(is_separator),
        });
        if share_a_hole { self.list(Kind::Numbers, take) } else { take(self) }
    }

    /// The text of the next piece, less what belongs to the holes that it touches.
    #[inline]
    fn pop(&mut self, kind: Kind) -> Option<&'a str> {
        let Piece { mut text, after_dropped, touches, passes_on } = self.left.pop()?;
        if after_dropped && kind != Kind::Char && kind != Kind::Text {
            text = &text[touching::number_start(text).unwrap_or(0)..];
        }
        if !touches {
            return Some(text);
        }
        let next = self.left.last_mut().filter(|_| passes_on);
        let before_number = self.number_follows && next.as_ref().is_some_and(|n| !n.after_dropped);
        let (own, rest) = text.split_at(touching::length(text, kind, before_number));
        if let Some(next) = next {
            next.text = rest.trim_start();
        }
        Some(own.trim_end())
    }
}

#[inline]
fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}
