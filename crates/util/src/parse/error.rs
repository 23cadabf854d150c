//! What went wrong in a text, and where.

use std::fmt;

/// The words in a message that stand for a line above the fault. See [`Error::against_first_row`].
pub(crate) const FIRST_ROW: &str = "the first row";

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
    /// The start of the line that it lies in, or of as much of that line as was parsed.
    excerpt: Box<str>,
    /// How many lines above the fault [`FIRST_ROW`] is.
    first_row: Option<usize>,
    is_foreign: bool,
}

impl Error {
    /// A fault in a line whose number is known.
    ///
    /// ```
    /// assert_eq!(util::parse::Error::on_line(3, "too long").to_string(), "line 3: too long");
    /// ```
    pub fn on_line(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::unplaced(message.into()) }
    }

    /// A fault at the start of `piece`, which is a slice of `text`.
    ///
    /// ```
    /// let text = "left\nturn back";
    /// let error = util::parse::Error::at(text, &text[10..], "no such turn");
    /// assert_eq!(error.to_string(), "line 2, column 6: no such turn");
    /// ```
    pub fn at(text: &str, piece: &str, message: impl Into<String>) -> Self {
        Self::on_line(1, message).found_in(piece, 0, Some(1)).located(text)
    }

    /// Like [`at`](Self::at), for a fault of a whole line.
    pub(crate) fn near(text: &str, piece: &str, message: impl Into<String>) -> Self {
        Self { column: None, ..Self::at(text, piece, message) }
    }

    /// A fault in something other than a text.
    #[inline]
    pub(crate) fn unplaced(message: String) -> Self {
        let (line, column, address, excerpt, first_row, is_foreign) = Default::default();
        Self { line, column, message, address, excerpt, first_row, is_foreign }
    }

    /// This fault, with its place counted from the start of `text`.
    #[inline]
    pub(crate) fn located(mut self, text: &str) -> Self {
        self.locate(text);
        self
    }

    /// This fault, at byte `at` of the first line of `piece`.
    #[inline]
    pub(crate) fn found_in(self, piece: &str, at: usize, column: Option<usize>) -> Self {
        Self { column, address: Some(piece.as_ptr().addr() + at), excerpt: excerpt(piece), ..self }
    }

    /// Says that [`FIRST_ROW`] in the message is so many lines above the fault. It is shown as the
    /// number of that line, which changes as the fault is located.
    #[inline]
    pub(crate) fn against_first_row(self, lines_above: usize) -> Self {
        Self { first_row: Some(lines_above), ..self }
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
            let start = before.rfind('\n').map_or(0, |end| end + 1);
            self.column = self.column.and(Some(1 + before[start..].chars().count()));
            self.excerpt = excerpt(&text[start..]);
        }
    }

    /// Like [`locate`](Self::locate), but a fault that was found in a changed copy of `input`
    /// loses its place, since nothing says which line of `input` that came from. A fault in a
    /// text that cannot be traced to `input`, such as a string literal, shows that text instead.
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
    ///
    /// let mut error = util::parse::digits("12y").unwrap_err();
    /// error.locate_or_forget(input);
    /// assert!(error.to_string().ends_with(r#"found 'y' (in the solver's own text "12y")"#));
    /// ```
    pub fn locate_or_forget(&mut self, input: &str) {
        // The address is not enough: another text may start just where the input ends.
        if self.text_before(input).is_some() && input.contains(&*self.excerpt) {
            self.locate(input);
            self.is_foreign = false;
        } else if self.address.is_some() {
            self.line = None;
            self.is_foreign = !input.lines().any(|line| is_copy(&self.excerpt, line));
        }
    }

    /// Whether [`locate_or_forget`](Self::locate_or_forget) could not trace the faulty text to the
    /// input. The runner then leaves out the name of the input.
    #[doc(hidden)]
    #[inline]
    pub fn is_foreign(&self) -> bool {
        self.is_foreign
    }

    /// The part of `text` before the fault, if the fault lies in it.
    fn text_before<'t>(&self, text: &'t str) -> Option<&'t str> {
        text.get(..self.address?.checked_sub(text.as_ptr().addr())?)
    }

    fn place(&self) -> Option<String> {
        let column = self.column.map_or(String::new(), |column| format!(", column {column}"));
        Some(format!("line {}{column}", self.line?))
    }

    /// The message, with the number of the line that it compares with, if that is known.
    fn cause(&self) -> String {
        match self.line.zip(self.first_row).and_then(|(line, above)| line.checked_sub(above)) {
            Some(line) => self.message.replace(FIRST_ROW, &format!("line {line}")),
            None => self.message.clone(),
        }
    }
}

/// The first line of `text`, cut short.
#[inline]
fn excerpt(text: &str) -> Box<str> {
    text.chars().take(256).take_while(|&c| c != '\n').collect()
}

/// Whether `excerpt` looks like a changed copy of `line`: the two start with the same letters and
/// digits, or are the same if they have none. A looser test would take a short literal for a copy,
/// and so blame the input for it.
#[inline]
fn is_copy(excerpt: &str, line: &str) -> bool {
    fn essence(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(u8::is_ascii_alphanumeric).take(64).map(|b| b.to_ascii_lowercase())
    }
    match essence(excerpt).next() {
        Some(_) => essence(excerpt).eq(essence(line)),
        None => !excerpt.trim().is_empty() && excerpt.trim() == line.trim(),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Some(place) => write!(f, "{place}: {}", self.cause()),
            None if self.is_foreign => {
                write!(f, "{} (in the solver's own text {})", self.message, quote(&self.excerpt))
            }
            None => f.write_str(&self.message),
        }
    }
}

/// What `unwrap` shows. The runner has had no chance to find the line in the file then, so this
/// says what the place is counted in.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause())?;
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
