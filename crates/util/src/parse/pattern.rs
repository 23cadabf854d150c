//! Takes text apart by a pattern.

use super::bytes::trim;
use super::holes::{End, Holes};
use super::split::Items;
use super::{Error, Value, mismatch};

/// What stands in the holes of `pattern`, as a [`Value`] such as a tuple. All of `text` must match.
///
/// - `{}` is a hole. A hole takes as little as it can, but at least one character, and loses the
///   white space around it. For a `Vec` or an `Option`, the hole may be empty at the end of the
///   text.
/// - `{_}` is a hole whose text, which may be empty, is dropped.
/// - Where holes touch, a number takes all its digits, and text or a `{_}` ends where a number
///   starts. Otherwise the first hole takes one character, so `123` is three numbers in `{}{}{}`.
/// - White space matches any run of white space, line ends too.
/// - Everything else matches itself. So does any other brace: do not double it as in `format!`.
///
/// ```
/// # use util::{Point, parse::scan};
/// let (id, wins): (u32, Vec<u8>) = scan("Card   7: 41 48  6", "Card {}: {}")?;
/// assert_eq!((id, wins), (7, vec![41, 48, 6]));
/// assert_eq!(scan::<(char, i64)>("R12", "{}{}")?, ('R', 12));
/// assert_eq!(scan::<(u32, &str)>("183cm", "{}{}")?, (183, "cm"));
/// assert_eq!(scan::<Point>("at x=2, y=-18", "{_}x={}, y={}")?, Point::new(2, -18));
///
/// let error = scan::<(u8, u8)>("move 1 onto 2", "move {} to {}").unwrap_err();
/// assert_eq!(error.to_string(), r#"line 1, column 6: expected " to " in "1 onto 2""#);
/// # Ok::<(), util::parse::Error>(())
/// ```
pub fn scan<'a, T: Value<'a>>(text: &'a str, pattern: &str) -> Result<T, Error> {
    let pattern = trim(pattern);
    match Holes::read(text, End::Known, pattern) {
        Ok((value, _)) => Ok(value),
        Err(error) => Err(mismatch::blame(*error, text, pattern)),
    }
}

/// [`scan`] for each line that is not blank.
///
/// ```
/// # use util::parse::scan_lines;
/// let roads: Vec<(&str, &str, u32)> = scan_lines("Ayr to Bude = 5\n", "{} to {} = {}")?;
/// assert_eq!(roads, [("Ayr", "Bude", 5)]);
///
/// let error = scan_lines::<(u8, u8)>("1-2\n3-x\n", "{}-{}").unwrap_err();
/// assert_eq!(error.to_string(), r#"line 2, column 3: expected a whole number, found "x""#);
/// # Ok::<(), util::parse::Error>(())
/// ```
pub fn scan_lines<'a, T: Value<'a>>(text: &'a str, pattern: &str) -> Result<Vec<T>, Error> {
    scan_list(text, "\n", pattern)
}

/// [`scan`] for each item of a list whose items have `separator` between them. Blank items are
/// passed over.
///
/// ```
/// # use util::parse::scan_list;
/// let turns: Vec<(char, u32)> = scan_list("R2, L13\n", ",", "{}{}")?;
/// assert_eq!(turns, [('R', 2), ('L', 13)]);
/// # Ok::<(), util::parse::Error>(())
/// ```
pub fn scan_list<'a, T: Value<'a>>(
    text: &'a str,
    separator: &str,
    pattern: &str,
) -> Result<Vec<T>, Error> {
    let pattern = trim(pattern);
    let mut values = Vec::new();
    let items_are_lines = separator == "\n" && !pattern.contains('\n');
    let mut items = Items { rest: text, separator };
    loop {
        let starts_visibly = items.rest.as_bytes().first().is_some_and(u8::is_ascii_graphic);
        let (item, end) = if items_are_lines && starts_visibly {
            (items.rest, End::FirstLine)
        } else if let Some(item) = items.next() {
            (item, End::Known)
        } else {
            return Ok(values);
        };
        let (value, length) = Holes::read(item, end, pattern)
            .map_err(|error| mismatch::blame(*error, text, pattern))?;
        values.push(value);
        if end == End::FirstLine {
            items.rest = match item.as_bytes()[length..] {
                [b'\n', ..] => &item[length + 1..],
                [b'\r', b'\n', ..] => &item[length + 2..],
                _ => &item[length..],
            };
        }
    }
}
