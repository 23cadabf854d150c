//! Takes text apart by a pattern.
//!
//! A pattern is fixed text with holes in it. Each hole ends where the fixed text after it is first
//! found, so nothing is ever tried twice.
//!
//! ```text
//! pattern   move {} from {} to {}
//! text      move 12 from 3  to 1
//!           ╰───╯  ╰────╯ ╰───╯      fixed
//! ```

use super::pieces::{Piece, Pieces};
use super::{Error, Value, quote, tidy};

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
    let pattern = Pattern::new(pattern);
    pattern.scan(text).map_err(|error| pattern.explain(error, text))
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
    let fits_a_line = !pattern.contains('\n');
    let pattern = Pattern::new(pattern);
    let (mut values, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        // A tidy line ends where its pattern does, so nothing has to search for the line end.
        if fits_a_line
            && let Some((value, after)) = tidy::read(&pattern, rest)
            && let Some(next) = after.strip_prefix('\n').or_else(|| after.strip_prefix("\r\n"))
        {
            values.push(value);
            rest = next;
            continue;
        }
        let line;
        (line, rest) = rest.split_once('\n').unwrap_or((rest, ""));
        if !line.trim().is_empty() {
            values.push(pattern.scan_fully(line).map_err(|error| pattern.explain(error, text))?);
        }
    }
    Ok(values)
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
    let pattern = Pattern::new(pattern);
    let items = text.split(separator).filter(|item| !item.trim().is_empty());
    items.map(|item| pattern.scan(item).map_err(|error| pattern.explain(error, text))).collect()
}

pub(super) struct Pattern<'p> {
    /// The fixed text before the first hole.
    pub opening: &'p str,
    pub holes: Vec<Hole<'p>>,
}

pub(super) struct Hole<'p> {
    pub is_kept: bool,
    /// The fixed text up to the next hole.
    pub closing: &'p str,
    pub touches_next: bool,
}

impl<'p> Pattern<'p> {
    #[inline]
    fn new(pattern: &'p str) -> Self {
        // The pattern is read from the right, so that the closing text of each hole is known when
        // the hole is found.
        let mut opening = pattern.trim();
        let mut holes = Vec::new();
        for at in (0..opening.len()).rev() {
            let (is_kept, closing) = match opening.as_bytes()[at..] {
                [b'{', b'}', ..] => (true, &opening[at + 2..]),
                [b'{', b'_', b'}', ..] => (false, &opening[at + 3..]),
                _ => continue,
            };
            let touches_next = closing.is_empty() && !holes.is_empty();
            holes.push(Hole { is_kept, closing, touches_next });
            opening = &opening[..at];
        }
        holes.reverse();
        Self { opening, holes }
    }

    fn scan<'a, T: Value<'a>>(&self, text: &'a str) -> Result<T, Error> {
        match tidy::read(self, text.trim()) {
            Some((value, "")) => Ok(value),
            _ => self.scan_fully(text),
        }
    }

    fn scan_fully<'a, T: Value<'a>>(&self, text: &'a str) -> Result<T, Error> {
        Pieces::holes(text, self.fill(text)?).read(T::take)
    }

    /// Places `error` in `text`, unless its cause is a brace that is doubled as for `format!`.
    fn explain(&self, error: Error, text: &str) -> Error {
        for brace in ['{', '}'] {
            let has_two = |text: &str| text.as_bytes().windows(2).any(|w| w == [brace as u8; 2]);
            let in_pattern = has_two(self.opening) || self.holes.iter().any(|h| has_two(h.closing));
            if in_pattern && text.bytes().any(|byte| byte == brace as u8) && !has_two(text) {
                return Error::of_solver(format!(
                    "the pattern has \"{brace}{brace}\" where the text has \"{brace}\"; a brace in \
                     a pattern matches itself, so do not double it as in `format!`"
                ));
            }
        }
        error.located(text)
    }

    /// What `text` has in the holes that are kept.
    #[inline]
    fn fill<'a>(&self, text: &'a str) -> Result<Vec<Piece<'a>>, Error> {
        let fault = |rest: &str, expected: &str, relation: &str| {
            Error::at(text, rest, format!("expected {expected}{relation} {}", quote(rest)))
        };
        let whole = text.trim();
        let mut rest = after(whole, self.opening)
            .ok_or_else(|| fault(whole, &quote(self.opening), " at the start of"))?;
        let mut kept = Vec::new();
        // The first of the holes that touch this one, and the text from there on.
        let (mut first, mut from_first) = (0, rest);
        for (index, hole) in self.holes.iter().enumerate() {
            let is_last = index + 1 == self.holes.len();
            let relation = if is_last { " at the end of" } else { " in" };
            let Some((content, next)) = hole.split(rest, is_last) else {
                return Err(fault(rest, &quote(hole.closing), relation));
            };
            if !hole.touches_next {
                let length = from_first.len() - rest.len() + content.len();
                share(from_first[..length].trim(), &self.holes[first..=index], &mut kept);
                (first, from_first) = (index + 1, next);
            }
            rest = next;
        }
        if rest.is_empty() { Ok(kept) } else { Err(fault(rest, "nothing more", ", found")) }
    }
}

/// Adds a piece for each of `holes` that is kept. The holes touch each other, and `text` fills them
/// all.
#[inline]
fn share<'a>(mut text: &'a str, holes: &[Hole], pieces: &mut Vec<Piece<'a>>) {
    for (index, _) in holes.iter().enumerate().filter(|(_, hole)| hole.is_kept) {
        let (before, after) = (&holes[..index], &holes[index + 1..]);
        pieces.push(Piece {
            text,
            after_dropped: before.last().is_some_and(|hole| !hole.is_kept),
            touches: !after.is_empty(),
            passes_on: after.iter().any(|hole| hole.is_kept),
        });
        text = &text[text.len()..];
    }
}

impl Hole<'_> {
    /// What this hole takes from the start of `text`, and what is left after its closing text.
    #[inline]
    fn split<'a>(&self, text: &'a str, is_last: bool) -> Option<(&'a str, &'a str)> {
        let space = if self.is_kept { text.len() - text.trim_start().len() } else { 0 };
        let mut follows_space = false;
        for (end, c) in text.char_indices() {
            let is_too_short = self.is_kept && end <= space;
            // To try each place in a run of white space would take quadratic time.
            let is_inside_space = follows_space && c.is_whitespace();
            follows_space = c.is_whitespace();
            if is_too_short || is_inside_space {
                continue;
            }
            match after(&text[end..], self.closing) {
                Some(rest) if !is_last || rest.is_empty() => return Some((&text[..end], rest)),
                _ => {}
            }
        }
        Some((text, after(&text[text.len()..], self.closing)?))
    }
}

/// What follows `fixed`, if `text` starts with it.
#[inline]
fn after<'a>(mut text: &'a str, fixed: &str) -> Option<&'a str> {
    let mut follows_space = false;
    for c in fixed.chars() {
        if !c.is_whitespace() {
            text = text.strip_prefix(c)?;
        } else if text.starts_with(char::is_whitespace) {
            text = text.trim_start();
        } else if !follows_space && !text.is_empty() {
            // The end of the text counts as white space, since editors trim lines.
            return None;
        }
        follows_space = c.is_whitespace();
    }
    Some(text)
}
