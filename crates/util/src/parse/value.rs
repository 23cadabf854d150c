//! The types that words and the holes of a pattern can become.

use std::fmt::Display;
use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::numbers::{any_integer, too_large};
use super::pieces::{Kind, Pieces, Taken, unexpected};
use super::signs::with_ascii_signs;
use super::words::Words;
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
    Words::read(text, |words| T::take(words, Kind::Text)).map_err(|error| error.located(text))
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
    /// What the start of such a value looks like. A hole that touches the value on the left needs
    /// this to find its own end.
    const START: Kind;

    /// Reads one value from the next pieces. `follower` is the `START` of the value after it.
    fn take(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<Self>;
}

macro_rules! integers {
    ($($integer:ty)+) => {$(
        impl<'a> Take<'a> for $integer {
            const START: Kind = Kind::Integer;

            #[inline(always)]
            fn take(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<Self> {
                match pieces.plain_integer() {
                    Some(number) => Ok(number),
                    None => integer(pieces, follower),
                }
            }
        }
    )+};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// Takes an integer of any length and spelling, from a piece that may touch others.
#[inline(never)]
fn integer<'a, T: Integer>(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<T> {
    let piece = pieces.next(Kind::Integer, follower, "a whole number")?;
    let error = match any_integer(piece) {
        Ok(number) => return Ok(number),
        Err(error) => error,
    };
    // An unsigned type calls the sign of a negative number a wrong digit.
    let overflows = matches!(error.kind(), PosOverflow | NegOverflow);
    if overflows || any_integer::<i128>(piece).is_ok() {
        return Err(too_large::<T>(piece).into());
    }
    Err(unexpected(piece, "a whole number"))
}

impl<'a> Take<'a> for f64 {
    const START: Kind = Kind::Decimal;

    fn take(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<Self> {
        let piece = pieces.next(Kind::Decimal, follower, "a number")?;
        let number = piece.parse().or_else(|_| with_ascii_signs(piece).parse());
        let number: f64 = number.map_err(|_| unexpected(piece, "a number"))?;
        // Digits beyond the type's range parse as infinity.
        if number.is_infinite() && piece.bytes().any(|byte| byte.is_ascii_digit()) {
            return Err(too_large::<f64>(piece).into());
        }
        Ok(number)
    }
}

impl<'a> Take<'a> for char {
    const START: Kind = Kind::Char;

    #[inline]
    fn take(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<Self> {
        let piece = pieces.next(Kind::Char, follower, "one character")?;
        piece.parse().map_err(|_| unexpected(piece, "one character"))
    }
}

impl<'a> Take<'a> for &'a str {
    const START: Kind = Kind::Text;

    #[inline]
    fn take(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<Self> {
        pieces.next(Kind::Text, follower, "some text")
    }
}

impl<'a> Take<'a> for String {
    const START: Kind = Kind::Text;

    fn take(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<Self> {
        <&str>::take(pieces, follower).map(String::from)
    }
}

impl<'a> Take<'a> for Point {
    const START: Kind = Kind::Numbers;

    #[inline(always)]
    fn take(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<Self> {
        coordinates::<2>(pieces, follower).map(Point::from)
    }
}

impl<'a> Take<'a> for Point3 {
    const START: Kind = Kind::Numbers;

    #[inline(always)]
    fn take(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<Self> {
        coordinates::<3>(pieces, follower).map(Point3::from)
    }
}

/// Takes `N` integers, which may share a hole or have one each.
#[inline(always)]
fn coordinates<'a, const N: usize>(
    pieces: &mut impl Pieces<'a>,
    follower: Kind,
) -> Taken<[i64; N]> {
    if let Some(numbers) = pieces.plain_coordinates() {
        return Ok(numbers);
    }
    let mut numbers = [0; N];
    if let Some(first) = pieces.plain_integer() {
        numbers[0] = first;
    } else if let Some(piece) = pieces.take_several(follower)? {
        return Words::read(piece, |words| Take::take(words, follower));
    } else {
        numbers[0] = integer(pieces, Kind::Integer)?;
    }
    for (axis, number) in numbers.iter_mut().enumerate().skip(1) {
        *number = i64::take(pieces, if axis + 1 < N { Kind::Integer } else { follower })?;
    }
    Ok(numbers)
}

/// Implements [`Take`] for the tuple of these members and for each shorter one.
macro_rules! tuples {
    () => {};
    ($first:ident $($member:ident)*) => {
        impl<'a, $first: Take<'a>, $($member: Take<'a>),*> Take<'a> for ($first, $($member),*) {
            const START: Kind = $first::START;

            #[inline(always)]
            fn take(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<Self> {
                // Each member is followed by the next, and the last by what follows the tuple.
                let mut followers = [$($member::START),*].into_iter();
                let mut next = || followers.next().unwrap_or(follower);
                Ok(($first::take(pieces, next())?, $($member::take(pieces, next())?),*))
            }
        }
        tuples!($($member)*);
    };
}

tuples!(A B C D E F G H);

impl<'a, T: Take<'a>, const N: usize> Take<'a> for [T; N] {
    const START: Kind = T::START;

    #[inline(always)]
    fn take(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<Self> {
        // A list of empty arrays would never end.
        const { assert!(N > 0, "an array of values needs at least one") };
        let mut values = [const { None }; N];
        for (index, value) in values.iter_mut().enumerate() {
            let follower = if index + 1 < N { T::START } else { follower };
            *value = Some(T::take(pieces, follower)?);
        }
        Ok(values.map(|value| value.expect("the loop has taken every value")))
    }
}

impl<'a, T: Take<'a>> Take<'a> for Vec<T> {
    const START: Kind = T::START;

    fn take(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<Self> {
        let kind = if T::START.is_numeric() { Kind::Numbers } else { Kind::Text };
        pieces.list(kind, follower, |words| {
            // The capacity is an estimate, which saves a short list from growing at all.
            let mut values = Vec::with_capacity(words.bytes_left().div_ceil(3).min(32));
            while words.has_value() {
                values.push(T::take(words, T::START)?);
            }
            Ok(values)
        })
    }
}

impl<'a, T: Take<'a>> Take<'a> for Option<T> {
    const START: Kind = T::START;

    #[inline]
    fn take(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<Self> {
        if pieces.has_value() { T::take(pieces, follower).map(Some) } else { Ok(None) }
    }
}

impl<'a, T: Take<'a>> Take<'a> for RangeInclusive<T> {
    const START: Kind = T::START;

    #[inline]
    fn take(pieces: &mut impl Pieces<'a>, follower: Kind) -> Taken<Self> {
        let [first, last] = Take::take(pieces, follower)?;
        Ok(first..=last)
    }
}
