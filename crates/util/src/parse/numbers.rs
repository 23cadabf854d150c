//! The integers in a text, whatever stands between them.

use std::any::type_name;
use std::num::ParseIntError;
use std::ops::Range;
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
/// point or a comma parts two integers; [`words`](super::words()) reads `1.5` as an `f64`.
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
    list(text, Minus::Sign)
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
    list(text, Minus::Hyphen)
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
    let mut numbers = [None; N];
    let mut count = 0;
    each_integer(text, Minus::Sign, |number| {
        if let Some(place) = numbers.get_mut(count) {
            *place = Some(number);
        }
        count += 1;
    })?;
    if count != N {
        let message = format!("expected {N} numbers, found {count} in {}", quote(text));
        return Err(Error::near(text, text, message));
    }
    Ok(numbers.map(|number| number.expect("the text has a number for each place")))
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
    // The error points at the first number that is left over, which is counted from the end.
    let mut runs = text.rsplit(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    let digits = runs.nth(rest.len() - 1).unwrap_or(text);
    let start = digits.as_ptr().addr() - text.as_ptr().addr();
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
    // The usual text is one line of digits. Both passes over it handle many bytes at a time, since
    // neither can stop early.
    let line = text.as_bytes().trim_ascii();
    let mut digits = Vec::from_iter(line.iter().map(|byte| byte.wrapping_sub(b'0')));
    if digits.iter().fold(0, |highest, &digit| digit.max(highest)) <= 9 {
        return Ok(digits);
    }
    digits.clear();
    for (at, c) in text.char_indices() {
        if let Some(digit) = c.to_digit(10) {
            digits.push(digit as u8);
        } else if !c.is_whitespace() {
            return Err(Error::at(text, &text[at..], format!("expected a digit, found {c:?}")));
        }
    }
    Ok(digits)
}

/// What a minus means that stands before a digit, and not after one.
#[derive(Clone, Copy, PartialEq)]
enum Minus {
    Sign,
    Hyphen,
}

#[inline]
fn list<T: Integer>(text: &str, minus: Minus) -> Result<Vec<T>, Error> {
    // The capacity is an estimate, which saves a short text from growing the list at all.
    let mut numbers = Vec::with_capacity((text.len() / 3 + 1).min(1 << 13));
    each_integer(text, minus, |number| numbers.push(number))?;
    Ok(numbers)
}

/// Hands the integers of `text` to `take`, from left to right.
#[inline(always)]
fn each_integer<T: Integer>(
    text: &str,
    minus: Minus,
    mut take: impl FnMut(T),
) -> Result<(), Error> {
    signs::check(text)?;
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(byte) = bytes.get(at) {
        if !byte.is_ascii_digit() {
            at += 1;
            continue;
        }
        let mut start = minus_before(text, at).unwrap_or(at);
        if minus == Minus::Hyphen && start < at {
            check_hyphen(text, start)?;
            start = at;
        }
        let digits = Digits::read(bytes, at);
        take(match digits.number(start < at) {
            Some(number) => number,
            None => long_integer(text, start..digits.end)?,
        });
        // The byte after the digits is known to be no digit.
        at = digits.end + 1;
    }
    Ok(())
}

/// Refuses the minus at byte `at`, unless it joins a number to something before it.
#[inline]
fn check_hyphen(text: &str, at: usize) -> Result<(), Error> {
    let joins = |c: char| c.is_alphanumeric() || ")]}_".contains(c) || MINUS.contains(&c);
    if text[..at].ends_with(joins) {
        return Ok(());
    }
    Err(Error::at(text, &text[at..], "found a negative number; `parse::signed` reads those"))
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
    if matches!(bytes[..sign], [.., b'0'..=b'9']) { None } else { Some(sign) }
}

/// The integer that `bytes` start with, and what follows it. The result is `None` unless the
/// integer is ASCII, has at most 18 digits, and fits in `T`.
#[inline(always)]
pub(super) fn leading_integer<T: Integer>(bytes: &[u8]) -> Option<(T, &[u8])> {
    let is_negative = bytes.first() == Some(&b'-');
    let digits = Digits::read(bytes, usize::from(is_negative));
    Some((digits.number(is_negative)?, bytes.get(digits.end..)?))
}

/// A run of digits in a text.
#[derive(Clone, Copy)]
struct Digits {
    start: usize,
    end: usize,
    /// The number that the digits make, which may have wrapped if there are more than 18.
    size: i64,
}

impl Digits {
    #[inline(always)]
    fn read(bytes: &[u8], start: usize) -> Self {
        let mut size = 0_i64;
        let mut end = start;
        while let Some(digit @ 0..=9) = bytes.get(end).map(|byte| byte.wrapping_sub(b'0')) {
            size = size.wrapping_mul(10).wrapping_add(digit.into());
            end += 1;
        }
        Self { start, end, size }
    }

    /// The number with its sign, if it has 1 to 18 digits and fits in `T`.
    #[inline(always)]
    fn number<T: Integer>(self, is_negative: bool) -> Option<T> {
        let number = if is_negative { self.size.wrapping_neg() } else { self.size };
        match self.end - self.start {
            1..=18 => T::try_from(number).ok(),
            _ => None,
        }
    }
}

/// Reads the number at `place`, however long it is, or says that it does not fit.
#[cold]
fn long_integer<T: Integer>(text: &str, place: Range<usize>) -> Result<T, Error> {
    let numeral = &text[place];
    any_integer(numeral).map_err(|_| too_large::<T>(numeral).located(text))
}

/// Reads an integer of any length, with any form of the minus sign. `-0` is 0 for every type.
pub(super) fn any_integer<T: Integer>(numeral: &str) -> Result<T, ParseIntError> {
    if let Ok(number) = numeral.parse() {
        return Ok(number);
    }
    let ascii = signs::with_ascii_signs(numeral);
    match ascii.strip_prefix('-') {
        Some(zeros) if zeros.bytes().all(|digit| digit == b'0') => zeros.parse(),
        _ => ascii.parse(),
    }
}

pub(super) fn too_large<T>(numeral: &str) -> Error {
    Error::at(numeral, numeral, format!("{} does not fit in {}", quote(numeral), type_name::<T>()))
}
