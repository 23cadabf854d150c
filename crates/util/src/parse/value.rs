//! The types that words and the holes of a pattern can become.

use std::fmt::Display;
use std::mem;
use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::numbers::too_large;
use super::pieces::Pieces;
use super::signs::with_ascii_signs;
use super::tidy::Tidy;
use super::touching::Kind;
use super::{Error, Integer, quote};
use crate::{Point, Point3};

/// The words of `text` as a [`Value`], such as a tuple or a `Vec`. White space and commas stand
/// between words. A word too many or too few is an error.
///
/// ```
/// # use util::parse::{each_line, words};
/// let program: Vec<(&str, Option<i64>)> = each_line("addx -5\nnoop\n", words)?;
/// assert_eq!(program, [("addx", Some(-5)), ("noop", None)]);
/// assert_eq!(words::<Vec<(u8, &str)>>("3 blue, 4 red")?, [(3, "blue"), (4, "red")]);
///
/// let error = words::<(char, u32)>("R four").unwrap_err();
/// assert_eq!(error.to_string(), r#"line 1, column 3: expected a whole number, found "four""#);
/// # Ok::<(), util::parse::Error>(())
/// ```
pub fn words<'a, T: Value<'a>>(text: &'a str) -> Result<T, Error> {
    Pieces::words(text).read(T::take)
}

/// `text.trim().parse()`, with an error that names the place. Use this function for types that are
/// no [`Value`].
///
/// ```
/// # use util::parse::{each_line, from_str};
/// let error = each_line("true\nmaybe\n", from_str::<bool>).unwrap_err();
/// assert!(error.to_string().starts_with(r#"line 2, column 1: cannot read "maybe""#));
/// ```
pub fn from_str<T: FromStr<Err: Display>>(text: &str) -> Result<T, Error> {
    let piece = text.trim();
    let fault = |cause| Error::at(text, piece, format!("cannot read {}: {cause}", quote(piece)));
    piece.parse().map_err(fault)
}

/// What [`words`] and [`scan`](super::scan) can give. No other type can be added; take a `&str` and
/// match on it, or hand it to [`from_str`].
///
/// | type | takes |
/// |---|---|
/// | an integer, `f64`, `char`, `&str`, `String` | one word or hole |
/// | a tuple of up to 8, an array | one value for each member |
/// | `RangeInclusive` | two values |
/// | [`Point`], [`Point3`] | two or three integers, in one hole or in a hole each |
/// | `Vec` | the words of one hole, or all the words that are left |
/// | `Option` | a value, if one is left |
///
/// ```
/// # use util::{Point, parse};
/// fn setting<'a, T: parse::Value<'a>>(line: &'a str) -> Result<T, parse::Error> {
///     parse::scan(line, "{_}: {}")
/// }
/// assert_eq!(setting::<Vec<Point>>("path: 1,2 3,4")?, [Point::new(1, 2), Point::new(3, 4)]);
/// assert_eq!(setting::<&str>("colour: light red")?, "light red");
/// # Ok::<(), util::parse::Error>(())
/// ```
pub trait Value<'a>: Take<'a> {}
impl<'a, T: Take<'a>> Value<'a> for T {}

/// The working part of [`Value`], which other crates cannot name.
pub trait Take<'a>: Sized {
    /// Whether the text of such a value starts with a number. A hole that touches the value on the
    /// left needs this to find its own end.
    const IS_NUMERIC: bool;

    /// Reads one value from the next pieces.
    fn take(pieces: &mut Pieces<'a>) -> Result<Self, Error>;

    /// Reads the same value by the short cut, if the type and the line allow that.
    fn take_tidy(_line: &mut Tidy<'a, '_>) -> Option<Self> {
        None
    }
}

fn integer<T: Integer>(pieces: &mut Pieces) -> Result<T, Error> {
    let piece = pieces.next(Kind::Integer, "a whole number")?;
    T::from_str(piece).or_else(|_| T::from_str(&with_ascii_signs(piece))).map_err(|error| {
        // An unsigned type calls the sign of a negative number a wrong digit.
        let is_whole = matches!(error.kind(), PosOverflow | NegOverflow)
            || with_ascii_signs(piece).parse::<i128>().is_ok();
        if is_whole { too_large::<T>(piece) } else { unexpected(piece, "a whole number") }
    })
}

#[inline]
fn decimal(pieces: &mut Pieces) -> Result<f64, Error> {
    let piece = pieces.next(Kind::Decimal, "a number")?;
    let number = piece.parse().or_else(|_| with_ascii_signs(piece).parse());
    let number: f64 = number.map_err(|_| unexpected(piece, "a number"))?;
    // Digits beyond the type's range parse as infinity.
    let overflows = number.is_infinite() && piece.bytes().any(|byte| byte.is_ascii_digit());
    if overflows { Err(too_large::<f64>(piece)) } else { Ok(number) }
}

#[inline]
fn character(pieces: &mut Pieces) -> Result<char, Error> {
    let piece = pieces.next(Kind::Char, "one character")?;
    piece.parse().map_err(|_| unexpected(piece, "one character"))
}

/// Takes a member of a tuple, an array or a range.
fn member<'a, T: Take<'a>>(pieces: &mut Pieces<'a>, number_follows: bool) -> Result<T, Error> {
    let outer = mem::replace(&mut pieces.number_follows, number_follows);
    let value = T::take(pieces);
    pieces.number_follows = outer;
    value
}

#[inline]
fn unexpected(piece: &str, expected: &str) -> Error {
    Error::at(piece, piece, format!("expected {expected}, found {}", quote(piece)))
}

/// Says for each type whether it is numeric, and how pieces and a tidy line give a value of it.
macro_rules! take {
    ($($($value:ty),+ => $is_numeric:literal, |$pieces:ident| $body:expr, |$line:ident| $tidy:expr;)+) => {$($(
        impl<'a> Take<'a> for $value {
            const IS_NUMERIC: bool = $is_numeric;

            #[inline]
            fn take($pieces: &mut Pieces<'a>) -> Result<Self, Error> {
                $body
            }

            #[inline(always)]
            fn take_tidy($line: &mut Tidy<'a, '_>) -> Option<Self> {
                $tidy
            }
        }
    )+)+};
}

take! {
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize =>
        true, |pieces| integer(pieces), |line| line.integer();
    f64 => true, |pieces| decimal(pieces), |_line| None;
    char => false, |pieces| character(pieces), |line| line.word(true)?.chars().next();
    String => false, |pieces| <&str>::take(pieces).map(String::from),
        |line| line.word(false).map(String::from);
    &'a str => false, |pieces| pieces.next(Kind::Text, "some text"), |line| line.word(false);
    Point => true, |pieces| pieces.numbers(<[i64; 2]>::take).map(Point::from),
        |line| Some(Point::new(line.integer()?, line.integer()?));
    Point3 => true, |pieces| pieces.numbers(<[i64; 3]>::take).map(Point3::from),
        |line| Some(Point3::new(line.integer()?, line.integer()?, line.integer()?));
}

/// Implements [`Take`] for the tuple of these members and for each shorter one.
macro_rules! tuples {
    () => {};
    ($first:ident $($member:ident)*) => {
        impl<'a, $first: Take<'a>, $($member: Take<'a>),*> Take<'a> for ($first, $($member),*) {
            const IS_NUMERIC: bool = $first::IS_NUMERIC;

            fn take(pieces: &mut Pieces<'a>) -> Result<Self, Error> {
                let mut followers = [$($member::IS_NUMERIC,)* pieces.number_follows].into_iter();
                let mut next = || followers.next() == Some(true);
                Ok((member(pieces, next())?, $(member::<$member>(pieces, next())?),*))
            }

            #[inline(always)]
            fn take_tidy(line: &mut Tidy<'a, '_>) -> Option<Self> {
                Some(($first::take_tidy(line)?, $($member::take_tidy(line)?),*))
            }
        }
        tuples!($($member)*);
    };
}

tuples!(A B C D E F G H);

impl<'a, T: Take<'a>, const N: usize> Take<'a> for [T; N] {
    const IS_NUMERIC: bool = T::IS_NUMERIC;

    fn take(pieces: &mut Pieces<'a>) -> Result<Self, Error> {
        // A list of empty arrays would never end.
        const { assert!(N > 0, "an array of values needs at least one") };
        let mut values = Vec::with_capacity(N);
        for _ in 1..N {
            values.push(member(pieces, T::IS_NUMERIC)?);
        }
        values.push(T::take(pieces)?);
        Ok(values.try_into().unwrap_or_else(|_| unreachable!("there are N values")))
    }

    #[inline(always)]
    fn take_tidy(line: &mut Tidy<'a, '_>) -> Option<Self> {
        let values = [(); N].map(|()| T::take_tidy(line));
        values.iter().all(Option::is_some).then(|| values.map(Option::unwrap))
    }
}

impl<'a, T: Take<'a>> Take<'a> for Vec<T> {
    const IS_NUMERIC: bool = T::IS_NUMERIC;

    fn take(pieces: &mut Pieces<'a>) -> Result<Self, Error> {
        pieces.list(if T::IS_NUMERIC { Kind::Numbers } else { Kind::Text }, |words| {
            let mut values = Vec::new();
            while words.has_value() {
                values.push(T::take(words)?);
            }
            Ok(values)
        })
    }
}

impl<'a, T: Take<'a>> Take<'a> for Option<T> {
    const IS_NUMERIC: bool = T::IS_NUMERIC;

    fn take(pieces: &mut Pieces<'a>) -> Result<Self, Error> {
        if pieces.has_value() { T::take(pieces).map(Some) } else { Ok(None) }
    }
}

impl<'a, T: Take<'a>> Take<'a> for RangeInclusive<T> {
    const IS_NUMERIC: bool = T::IS_NUMERIC;

    fn take(pieces: &mut Pieces<'a>) -> Result<Self, Error> {
        Ok(member(pieces, T::IS_NUMERIC)?..=T::take(pieces)?)
    }

    fn take_tidy(line: &mut Tidy<'a, '_>) -> Option<Self> {
        Some(T::take_tidy(line)?..=T::take_tidy(line)?)
    }
}
