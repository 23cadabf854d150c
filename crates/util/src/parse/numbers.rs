//! The integers in a text, whatever stands between them.

use std::any::type_name;
use std::num::ParseIntError;
use std::str::FromStr;

use super::{Error, quote};

/// Any of the built-in integer types.
///
/// ```
/// fn first<T: util::parse::Integer>(text: &str) -> Option<T> {
///     util::parse::signed(text).ok()?.into_iter().next()
/// }
/// assert_eq!(first::<u8>("x=7"), Some(7));
/// ```
pub trait Integer: FromStr<Err = ParseIntError> + Copy {}
impl<T: FromStr<Err = ParseIntError> + Copy> Integer for T {}

/// Every integer in `text`. A `-` is a sign when a digit follows it and none comes before it.
///
/// ```
/// # use util::parse::signed;
/// assert_eq!(signed::<i32>("1 -> -2")?, [1, -2]);
/// assert_eq!(signed::<i32>("1-3")?, [1, 3]);
/// assert_eq!(signed::<i32>("a-b 5")?, [5]);
/// assert!(signed::<i8>("128").is_err());
/// # Ok::<(), util::parse::Error>(())
/// ```
pub fn signed<T: Integer>(text: &str) -> Result<Vec<T>, Error> {
    numerals(text, true).map(|numeral| convert(text, numeral)).collect()
}

/// Every run of digits in `text`. A `-` is never a sign.
///
/// ```
/// assert_eq!(util::parse::unsigned::<u32>("room-12, 3-4")?, [12, 3, 4]);
/// # Ok::<(), util::parse::Error>(())
/// ```
pub fn unsigned<T: Integer>(text: &str) -> Result<Vec<T>, Error> {
    numerals(text, false).map(|numeral| convert(text, numeral)).collect()
}

/// The integers of `text`, as [`signed`] finds them, when there are exactly `N`.
///
/// ```
/// let [x, y]: [i64; 2] = util::parse::array("x=3, y=-4")?;
/// assert_eq!((x, y), (3, -4));
/// assert!(util::parse::array::<i64, 2>("1 2 3").is_err());
/// # Ok::<(), util::parse::Error>(())
/// ```
pub fn array<T: Integer, const N: usize>(text: &str) -> Result<[T; N], Error> {
    signed(text)?.try_into().map_err(|all: Vec<T>| {
        let message = format!("expected {N} numbers, found {} in {}", all.len(), quote(text));
        Error::near(text, text, message)
    })
}

/// The integers of `text`, as [`signed`] finds them, `N` at a time. Leftovers are an error.
///
/// ```
/// assert_eq!(util::parse::groups::<u32, 2>("1-3\n5-8\n")?, [[1, 3], [5, 8]]);
/// assert!(util::parse::groups::<u32, 2>("1-3\n5\n").is_err());
/// # Ok::<(), util::parse::Error>(())
/// ```
pub fn groups<T: Integer, const N: usize>(text: &str) -> Result<Vec<[T; N]>, Error> {
    let all = signed(text)?;
    let (groups, rest) = all.as_chunks();
    if rest.is_empty() {
        return Ok(groups.to_vec());
    }
    let first_left = numerals(text, true).nth(groups.len() * N).unwrap_or(text);
    let message = format!("expected numbers in groups of {N}, found {} left over", rest.len());
    Err(Error::at(text, first_left, message))
}

/// The value of each digit of `text`. White space is skipped; anything else is an error.
///
/// ```
/// assert_eq!(util::parse::digits("2024\n")?, [2, 0, 2, 4]);
/// # Ok::<(), util::parse::Error>(())
/// ```
#[inline]
pub fn digits(text: &str) -> Result<Vec<u8>, Error> {
    text.char_indices()
        .filter(|(_, c)| !c.is_whitespace())
        .map(|(at, c)| match c.to_digit(10) {
            Some(digit) => Ok(digit as u8),
            None => Err(Error::at(text, &text[at..], format!("expected a digit, found {c:?}"))),
        })
        .collect()
}

/// The runs of digits in `text`, each with its sign if `signs`.
#[inline]
fn numerals(text: &str, signs: bool) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(u8::is_ascii_digit)?;
        let negative = signs && matches!(bytes[..start], [b'-'] | [.., ..b'0' | b':'.., b'-']);
        end = start + bytes[start..].iter().take_while(|b| b.is_ascii_digit()).count();
        Some(&text[start - usize::from(negative)..end])
    })
}

fn convert<T: Integer>(text: &str, numeral: &str) -> Result<T, Error> {
    numeral.parse().map_err(|_| {
        let message = format!("{} does not fit in {}", quote(numeral), type_name::<T>());
        Error::at(text, numeral, message)
    })
}
