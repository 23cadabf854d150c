//! The pieces of a text that values are taken from, one after another.

use super::{Error, quote};

/// The words of a text, or what stands in the holes of a pattern. Each is a slice of the text, so
/// that an error can name its place.
#[derive(Debug)]
pub struct Pieces<'a> {
    text: &'a str,
    /// The pieces that are left, with the next one last.
    left: Vec<&'a str>,
    /// A hole may hold several words.
    are_holes: bool,
}

impl<'a> Pieces<'a> {
    /// What stands between the white space and the commas of `text`.
    #[inline]
    pub(super) fn words(text: &'a str) -> Self {
        let left = text.rsplit(is_separator).filter(|word| !word.is_empty()).collect();
        Self { text, left, are_holes: false }
    }

    #[inline]
    pub(super) fn holes(text: &'a str, mut holes: Vec<&'a str>) -> Self {
        holes.reverse();
        Self { text, left: holes, are_holes: true }
    }

    /// What `take` makes of the pieces, which must use them up.
    pub(super) fn read<T>(mut self, take: fn(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let value = take(&mut self).map_err(|error| error.located(self.text))?;
        match self.left.last() {
            None => Ok(value),
            Some(extra) => {
                let message = format!("expected no more values, found {}", quote(extra));
                Err(Error::at(self.text, extra, message))
            }
        }
    }

    /// The next piece, which must not be empty. `expected` says what it is for.
    #[inline]
    pub(super) fn next(&mut self, expected: &str) -> Result<&'a str, Error> {
        self.left.pop().filter(|piece| !piece.is_empty()).ok_or_else(|| {
            let text = self.text.trim_end();
            let message = format!("expected {expected} after {}", quote(text));
            Error::at(text, &text[text.len()..], message)
        })
    }

    /// Whether a value comes next. An empty hole is none, and is passed over.
    #[inline]
    pub(super) fn has_value(&mut self) -> bool {
        self.left.pop_if(|piece| piece.is_empty()).is_none() && !self.left.is_empty()
    }

    /// Lets `take` read a list: the words of the next hole, or else all the words that are left.
    pub(super) fn list<T>(&mut self, take: fn(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if !self.are_holes {
            return take(self);
        }
        let empty_hole = self.left.pop_if(|hole| hole.is_empty());
        Self::words(empty_hole.map_or_else(|| self.next("a list"), Ok)?).read(take)
    }

    /// Lets `take` read several numbers, which may share a hole or have one each.
    pub(super) fn numbers<T>(
        &mut self,
        take: fn(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match self.left.pop_if(|piece| piece.contains(is_separator)) {
            Some(hole) => Self::words(hole).read(take),
            None => take(self),
        }
    }
}

#[inline]
fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}
