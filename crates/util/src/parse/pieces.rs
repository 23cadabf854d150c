//! The pieces of a text that values are taken from, one after another.

use super::{Error, Integer, quote};

/// A value, or why there is none. The box keeps the result small, which makes reading quicker.
pub(super) type Taken<T> = Result<T, Box<Error>>;

/// What a value looks like in the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Char,
    Text,
    Integer,
    Decimal,
    /// A list of numbers, or a point.
    Numbers,
}

impl Kind {
    #[inline]
    pub(super) fn is_numeric(self) -> bool {
        !matches!(self, Self::Char | Self::Text)
    }
}

/// The words of a text, or what stands in the holes of a pattern. Each piece is a slice of the
/// text, so that an error can name its place.
///
/// A `follower` is the kind of the value after the one that is being taken. Only a hole that touches
/// the next hole needs to know it.
pub trait Pieces<'a> {
    /// The words of a list.
    type List: Pieces<'a>;

    /// Takes the next piece, which must not be empty. `expected` names the value for the error.
    fn next(&mut self, kind: Kind, follower: Kind, expected: &str) -> Taken<&'a str>;

    /// Takes the next piece if it is an integer that needs no closer look. The end of the digits
    /// is then the end of the piece, which saves a search.
    fn plain_integer<T: Integer>(&mut self) -> Option<T>;

    /// Like [`plain_integer`](Self::plain_integer), for a piece such as `3,-4`.
    fn plain_coordinates<const N: usize>(&mut self) -> Option<[i64; N]>;

    /// Whether a value comes next. An empty hole holds no value, and is passed over.
    fn has_value(&mut self) -> bool;

    /// Takes the next piece if it has several words, such as both coordinates of a point.
    fn take_several(&mut self, follower: Kind) -> Taken<Option<&'a str>>;

    /// Lets `take` read a list: the words of the next hole, or else all the words that are left.
    fn list<T>(
        &mut self,
        kind: Kind,
        follower: Kind,
        take: impl FnOnce(&mut Self::List) -> Taken<T>,
    ) -> Taken<T>;

    /// How many bytes of text are left.
    fn bytes_left(&self) -> usize;
}

/// The error for a value that `text` has no piece for.
#[cold]
pub(super) fn missing(text: &str, expected: &str) -> Box<Error> {
    let text = text.trim_end();
    let message = format!("expected {expected} after {}", quote(text));
    Box::new(Error::at(text, &text[text.len()..], message))
}

/// The error for a piece that is not what was `expected`.
#[cold]
pub(super) fn unexpected(piece: &str, expected: &str) -> Box<Error> {
    Box::new(Error::at(piece, piece, format!("expected {expected}, found {}", quote(piece))))
}
