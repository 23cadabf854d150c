//! What went wrong in a text, and where.

use std::fmt;

/// A fault in a text, with its line and, where it has one, its column. Both count from 1.
///
/// ```
/// let error = util::parse::signed::<u8>("1\n2 300").unwrap_err();
/// assert_eq!(error.to_string(), r#"line 2, column 3: "300" does not fit in u8"#);
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    line: usize,
    column: Option<usize>,
    message: String,
    /// Where the fault lies in memory, so that it can be found again in a larger text.
    address: Option<usize>,
}

impl Error {
    /// A fault in a line whose number is known.
    ///
    /// ```
    /// assert_eq!(util::parse::Error::on_line(3, "too long").to_string(), "line 3: too long");
    /// ```
    pub fn on_line(line: usize, message: impl Into<String>) -> Self {
        Self { line, column: None, message: message.into(), address: None }
    }

    /// A fault at the start of `piece`, which is a slice of `text`.
    ///
    /// ```
    /// let text = "left\nturn back";
    /// let error = util::parse::Error::at(text, &text[10..], "no such turn");
    /// assert_eq!(error.to_string(), "line 2, column 6: no such turn");
    /// ```
    pub fn at(text: &str, piece: &str, message: impl Into<String>) -> Self {
        let mut error = Self::on_line(1, message).found_at(piece, Some(1));
        error.locate(text);
        error
    }

    /// Like [`at`](Self::at), for a fault of a whole line.
    pub(crate) fn near(text: &str, piece: &str, message: impl Into<String>) -> Self {
        Self { column: None, ..Self::at(text, piece, message) }
    }

    pub(crate) fn found_at(self, piece: &str, column: Option<usize>) -> Self {
        Self { column, address: Some(piece.as_ptr().addr()), ..self }
    }

    /// Counts the place from the start of `text`, if the fault was found in a slice of it.
    ///
    /// The runner does this with the whole input, so a puzzle that parses line by line or block by
    /// block still reports the line of the file.
    ///
    /// ```
    /// let text = "1\n2\nx\n";
    /// let mut error = text.lines().find_map(|line| util::parse::digits(line).err()).unwrap();
    /// error.locate(text);
    /// assert_eq!(error.to_string(), "line 3, column 1: expected a digit, found 'x'");
    /// ```
    pub fn locate(&mut self, text: &str) {
        let offset = self.address.and_then(|address| address.checked_sub(text.as_ptr().addr()));
        if let Some(before) = offset.and_then(|offset| text.get(..offset)) {
            self.line = 1 + before.matches('\n').count();
            let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
            self.column = self.column.and(Some(column));
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(column) = self.column {
            write!(f, ", column {column}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Error {}

/// Text from an input, fit for a message: quoted, cut short, and with control characters escaped.
///
/// ```
/// assert_eq!(util::parse::quote("a\x1b[2J"), r#""a\u{1b}[2J""#);
/// ```
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
