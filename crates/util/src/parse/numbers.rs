//! The integers in a text, whatever stands between them.

use std::any::type_name;
use std::num::ParseIntError;
use std::str::FromStr;

use super::signs::{self, MINUS};
use super::{Error, quote};

/// Any of the built-in integer types.
///
/// ```
/// fn first<T: util::parse::Integer>(text: &str) -> Option<T> {
///     util::parse::signed(text).ok()?.into_iter().next()
/// }
/// assert_eq!(first::<u8>("x=7"), Some(7));
/// ```
pub trait Integer: FromStr<Err = ParseIntError> + TryFrom<i64> + Copy {}
impl<T: FromStr<Err = ParseIntError> + TryFrom<i64> + Copy> Integer for T {}

/// Every integer in `text`. A `-` is a sign when a digit follows it and none comes before it. A
/// point or a comma parts two integers; [`words`](super::words) reads `1.5` as an `f64`.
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
    integers(text, |_| Ok(true))
}

/// Every integer in a `text` that has no negative ones. A `-` that joins a number to a word, a
/// closing bracket or another `-` is a hyphen. Any other `-` before a digit is an error.
///
/// ```
/// assert_eq!(util::parse::unsigned::<u32>("room-12, 3-4")?, [12, 3, 4]);
/// assert!(util::parse::unsigned::<u32>("3 -4").is_err());
/// # Ok::<(), util::parse::Error>(())
/// ```
pub fn unsigned<T: Integer>(text: &str) -> Result<Vec<T>, Error> {
    integers(text, |at| {
        let joins = |c: char| c.is_alphanumeric() || ")]}_".contains(c) || MINUS.contains(&c);
        if text[..at].ends_with(joins) {
            return Ok(false);
        }
        Err(Error::at(text, &text[at..], "found a negative number; `parse::signed` reads those"))
    })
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
    let mut runs = text.rsplit(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    let start = runs.nth(rest.len() - 1).unwrap_or(text).as_ptr().addr() - text.as_ptr().addr();
    let first_left = &text[minus_before(text, start).unwrap_or(start)..];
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

/// The integers of `text`. `is_sign` is asked about the place of each minus that could be a sign.
fn integers<T: Integer>(
    text: &str,
    is_sign: impl Fn(usize) -> Result<bool, Error>,
) -> Result<Vec<T>, Error> {
    signs::check(text)?;
    let bytes = text.as_bytes();
    // The capacity is a guess, which saves a short text from growing the list at all.
    let mut numbers = Vec::with_capacity((text.len() / 3 + 1).min(1 << 13));
    let mut at = 0;
    while let Some(byte) = bytes.get(at) {
        if !byte.is_ascii_digit() {
            at += 1;
            continue;
        }
        let sign = match minus_before(text, at) {
            Some(sign) if is_sign(sign)? => sign,
            _ => at,
        };
        let (number, end) = read_digits(bytes, at, sign < at);
        numbers.push(if let Some(number) = number { number } else { convert(text, sign..end)? });
        // The byte at `end` is known to be no digit.
        at = end + 1;
    }
    Ok(numbers)
}

/// Where the minus starts that stands just before byte `at`, unless a digit comes before the minus.
#[inline(always)]
fn minus_before(text: &str, at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let sign = match bytes[..at] {
        [.., b'-'] => at - 1,
        [.., 0x80..=0xff] => text[..at].strip_suffix(MINUS)?.len(),
        _ => return None,
    };
    (!matches!(bytes[..sign], [.., b'0'..=b'9'])).then_some(sign)
}

/// The number whose digits begin at `at`, and where they end. The number is built while its digits
/// are scanned, and is `None` without digits, beyond 18 digits, or if `T` cannot hold it.
#[inline(always)]
pub(super) fn read_digits<T: Integer>(bytes: &[u8], at: usize, minus: bool) -> (Option<T>, usize) {
    let (mut size, mut end) = (0_i64, at);
    while let Some(digit @ 0..=9) = bytes.get(end).map(|byte| byte.wrapping_sub(b'0')) {
        size = size.wrapping_mul(10).wrapping_add(digit.into());
        end += 1;
    }
    // 18 digits always fit in `i64`, so nothing has wrapped in a number that is used.
    let number = if minus { size.wrapping_neg() } else { size };
    (T::try_from(number).ok().filter(|_| matches!(end - at, 1..=18)), end)
}

/// Reads the number at `place`, however long it is, or says that it does not fit.
#[cold]
fn convert<T: Integer>(text: &str, place: std::ops::Range<usize>) -> Result<T, Error> {
    let numeral = &text[place];
    signs::with_ascii_signs(numeral).parse().map_err(|_| too_large::<T>(numeral).located(text))
}

pub(super) fn too_large<T>(numeral: &str) -> Error {
    Error::at(numeral, numeral, format!("{} does not fit in {}", quote(numeral), type_name::<T>()))
}
