//! What went wrong in a text, and where.

use std::fmt;

/// A fault in a text, with its line and, where it has one, its column. Both count from 1.
///
/// ```
/// let error = util::parse::signed::<u8>("1\n2 300").unwrap_err();
/// assert_eq!(error.to_string(), r#"line 2, column 3: "300" does not fit in u8"#);
/// ```
#[derive(Clone)]
pub struct Error {
    /// `None` for a fault outside any text, or in a changed copy, whose lines are not the file's.
    line: Option<usize>,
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
        Self { line: Some(line), column: None, message: message.into(), address: None }
    }

    /// A fault at the start of `piece`, which is a slice of `text`.
    ///
    /// ```
    /// let text = "left\nturn back";
    /// let error = util::parse::Error::at(text, &text[10..], "no such turn");
    /// assert_eq!(error.to_string(), "line 2, column 6: no such turn");
    /// ```
    pub fn at(text: &str, piece: &str, message: impl Into<String>) -> Self {
        Self::on_line(1, message).found_at(piece, Some(1)).located(text)
    }

    /// Like [`at`](Self::at), for a fault of a whole line.
    pub(crate) fn near(text: &str, piece: &str, message: impl Into<String>) -> Self {
        Self { column: None, ..Self::at(text, piece, message) }
    }

    /// A fault in something other than a text.
    #[inline]
    pub(crate) fn unplaced(message: String) -> Self {
        Self { line: None, column: None, message, address: None }
    }

    /// This fault, with its place counted from the start of `text`.
    #[inline]
    pub(crate) fn located(mut self, text: &str) -> Self {
        self.locate(text);
        self
    }

    pub(crate) fn found_at(self, piece: &str, column: Option<usize>) -> Self {
        Self { column, address: Some(piece.as_ptr().addr()), ..self }
    }

    /// Counts the place from the start of `text`, if the fault was found in a slice of it.
    ///
    /// ```
    /// let text = "1\n2\nx\n";
    /// let mut error = text.lines().find_map(|line| util::parse::digits(line).err()).unwrap();
    /// error.locate(text);
    /// assert_eq!(error.to_string(), "line 3, column 1: expected a digit, found 'x'");
    /// ```
    pub fn locate(&mut self, text: &str) {
        if let Some(before) = self.text_before(text) {
            self.line = Some(1 + before.matches('\n').count());
            let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
            self.column = self.column.and(Some(column));
        }
    }

    /// Like [`locate`](Self::locate), but a fault that was found in a changed copy of `input`
    /// loses its place, since nothing says which line of `input` that came from.
    ///
    /// The runner does this with the whole input, so a puzzle that parses line by line or block by
    /// block reports the line of the file, or none.
    ///
    /// ```
    /// let input = "1\n2\n3-x\n";
    /// let copy = input.lines().last().unwrap().replace('-', "");
    /// let mut error = util::parse::digits(&copy).unwrap_err();
    /// error.locate_or_forget(input);
    /// assert_eq!(error.to_string(), "expected a digit, found 'x'");
    /// ```
    pub fn locate_or_forget(&mut self, input: &str) {
        self.locate(input);
        if self.address.is_some() && self.text_before(input).is_none() {
            self.line = None;
        }
    }

    /// The part of `text` before the fault, if the fault lies in it.
    fn text_before<'t>(&self, text: &'t str) -> Option<&'t str> {
        text.get(..self.address?.checked_sub(text.as_ptr().addr())?)
    }

    fn place(&self) -> Option<String> {
        let column = self.column.map_or(String::new(), |column| format!(", column {column}"));
        Some(format!("line {}{column}", self.line?))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Some(place) => write!(f, "{place}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// What `unwrap` shows. The runner has had no chance to find the line in the file then, so this
/// says what the place is counted in.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.place().map_or(Ok(()), |place| write!(f, " ({place} of the piece that was parsed)"))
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
