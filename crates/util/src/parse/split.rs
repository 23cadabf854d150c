//! A text as lines, or as blocks of lines.

use super::Error;

/// The blocks of lines between blank lines, each without its last line end.
///
/// ```
/// let blocks: Vec<_> = util::parse::blocks("a\n b\n\n\nc\n").collect();
/// assert_eq!(blocks, ["a\n b", "c"]);
/// ```
#[inline]
pub fn blocks(text: &str) -> impl Iterator<Item = &str> {
    let length_of_lines = |text: &str, blank: bool| -> usize {
        let lines = text.split_inclusive('\n');
        lines.take_while(|line| line.trim().is_empty() == blank).map(str::len).sum()
    };
    let mut rest = text;
    std::iter::from_fn(move || {
        let block;
        rest = &rest[length_of_lines(rest, true)..];
        (block, rest) = rest.split_at(length_of_lines(rest, false));
        (!block.is_empty()).then(|| block.trim_end_matches(['\n', '\r']))
    })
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
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(read).collect::<Result<_, _>>().map_err(|error| error.located(text))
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
    blocks(text).map(read).collect::<Result<_, _>>().map_err(|error| error.located(text))
}
