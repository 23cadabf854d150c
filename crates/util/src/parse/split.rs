//! A text as lines, or as blocks of lines.

use std::iter;

use super::Error;
use super::bytes::{self, after_space, is_blank, skip_char, skip_spaces};

/// The blocks of lines between blank lines, each without its last line end.
///
/// ```
/// let blocks: Vec<_> = util::parse::blocks("a\n b\n\n\nc\n").collect();
/// assert_eq!(blocks, ["a\n b", "c"]);
/// ```
#[inline]
pub fn blocks(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    iter::from_fn(move || {
        // The block starts with the line of the first character that is no white space.
        let spaces = &rest[..rest.len() - skip_spaces(rest.as_bytes()).len()];
        if spaces.len() == rest.len() {
            return None;
        }
        let start = spaces.bytes().rposition(|byte| byte == b'\n').map_or(0, |at| at + 1);
        let block;
        (block, rest) = rest[start..].split_at(block_length(&rest.as_bytes()[start..]));
        Some(block.trim_end_matches(['\n', '\r']))
    })
}

/// How many bytes come before the first blank line of `text`, whose first line is not blank.
#[inline]
fn block_length(text: &[u8]) -> usize {
    let mut length = 0;
    while let Some(line) = bytes::find(&text[length..], b'\n') {
        length += line + 1;
        if starts_with_blank_line(&text[length..]) {
            return length;
        }
    }
    text.len()
}

#[inline]
fn starts_with_blank_line(mut text: &[u8]) -> bool {
    while !matches!(text, [] | [b'\n', ..]) {
        let Some(rest) = after_space(text) else { return false };
        text = rest;
    }
    true
}

/// The [`blocks`] of a text that has exactly `N`.
///
/// ```
/// let [rules, updates] = util::parse::sections("1|2\n2|3\n\n1,2,3\n")?;
/// assert_eq!((rules, updates), ("1|2\n2|3", "1,2,3"));
/// # Ok::<(), util::parse::Error>(())
/// ```
pub fn sections<const N: usize>(text: &str) -> Result<[&str; N], Error> {
    blocks(text).collect::<Vec<_>>().try_into().map_err(|all: Vec<&str>| {
        let place = all.get(N).or(all.last()).unwrap_or(&text);
        let message = format!("expected {N} blocks between blank lines, found {}", all.len());
        Error::near(text, place, message)
    })
}

/// What `read` makes of each line that is not blank.
///
/// ```
/// # use util::parse::{each_line, signed};
/// assert_eq!(each_line("1 2\n3\n", signed::<u8>)?, [vec![1, 2], vec![3]]);
/// let error = each_line("1 2\n300\n", signed::<u8>).unwrap_err();
/// assert_eq!(error.to_string(), r#"line 2, column 1: "300" does not fit in u8"#);
/// # Ok::<(), util::parse::Error>(())
/// ```
pub fn each_line<'a, T>(
    text: &'a str,
    read: impl FnMut(&'a str) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let lines = Items { rest: text, separator: "\n" };
    let lines = lines.map(|line| line.strip_suffix('\r').unwrap_or(line));
    read_all(text, lines, read)
}

/// What `read` makes of each of the [`blocks`].
///
/// ```
/// # use util::parse::{each_block, groups};
/// let maps: Vec<Vec<[u32; 2]>> = each_block("a:\n1 2\n3 4\n\nb:\n5 6\n", groups)?;
/// assert_eq!(maps, [vec![[1, 2], [3, 4]], vec![[5, 6]]]);
/// # Ok::<(), util::parse::Error>(())
/// ```
pub fn each_block<'a, T>(
    text: &'a str,
    read: impl FnMut(&'a str) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    read_all(text, blocks(text), read)
}

/// What `read` makes of each of `parts`, which are slices of `text`.
fn read_all<'a, T>(
    text: &str,
    parts: impl Iterator<Item = &'a str>,
    mut read: impl FnMut(&'a str) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    for part in parts {
        match read(part) {
            Ok(value) => values.push(value),
            Err(error) => return Err(error.located(text)),
        }
    }
    Ok(values)
}

/// What `text.split(separator)` gives, less the items that are blank.
pub(super) struct Items<'a, 's> {
    pub rest: &'a str,
    pub separator: &'s str,
}

impl<'a> Iterator for Items<'a, '_> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            let item = &self.rest[..item_length(self.rest.as_bytes(), self.separator.as_bytes())];
            self.rest = self.rest.get(item.len() + self.separator.len()..).unwrap_or("");
            if !is_blank(item) {
                return Some(item);
            }
        }
        None
    }
}

/// How many bytes of `text` come before the first `separator`. An empty separator stands after each
/// character.
#[inline(always)]
fn item_length(text: &[u8], separator: &[u8]) -> usize {
    let [first, others @ ..] = separator else { return text.len() - skip_char(text).len() };
    let mut length = 0;
    while let Some(distance) = bytes::find(&text[length..], *first) {
        length += distance;
        if others.is_empty() || text[length + 1..].starts_with(others) {
            return length;
        }
        length += 1;
    }
    text.len()
}
