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
    /// The line is `None` for a fault outside any text, and for a fault in a changed copy of the
    /// input, whose lines are not those of the file.
    line: Option<usize>,
    column: Option<usize>,
    message: String,
    /// The end of the message for a row that differs from the first row. This part is kept apart
    /// because it names a line, whose number changes as the fault is located.
    mismatch: Option<Mismatch>,
    source: Option<Source>,
    is_foreign: bool,
}

/// Shown as "as in line 3, found 5".
#[derive(Clone, Copy)]
struct Mismatch {
    lines_above: usize,
    found: usize,
}

/// The line that a fault lies in, or as much of it as was parsed.
#[derive(Clone)]
struct Source {
    /// Where the line starts in memory, so that it can be found again in a larger text.
    address: usize,
    /// How many bytes of the line come before the fault.
    offset: usize,
    /// The line, cut short.
    excerpt: Box<str>,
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
        Self { line: None, column: None, message, mismatch: None, source: None, is_foreign: false }
    }

    /// A fault in the solver's own call, for which no input is to blame.
    pub(crate) fn of_solver(message: String) -> Self {
        Self { is_foreign: true, ..Self::unplaced(message) }
    }

    /// This fault, with its place counted from the start of `text`.
    #[inline]
    pub(crate) fn located(mut self, text: &str) -> Self {
        self.locate(text);
        self
    }

    /// This fault, at byte `offset` of the first line of `piece`.
    #[inline]
    pub(crate) fn found_in(mut self, piece: &str, offset: usize, column: Option<usize>) -> Self {
        self.column = column;
        self.source = Some(Source::new(piece, offset));
        self
    }

    /// Ends the message with the line that set what was expected, and with what was found.
    #[inline]
    pub(crate) fn unlike_line(mut self, lines_above: usize, found: usize) -> Self {
        self.mismatch = Some(Mismatch { lines_above, found });
        self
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
        let Some(source) = &self.source else { return };
        let Some(before) = source.before(text) else { return };
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = before.matches('\n').count() + 1;
        self.line = Some(line);
        if self.column.is_some() {
            self.column = Some(before[line_start..].chars().count() + 1);
        }
        self.source = Some(Source::new(&text[line_start..], before.len() - line_start));
        self.is_foreign = false;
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
    #[inline]
    pub fn locate_or_forget(&mut self, input: &str) {
        let Some(source) = &self.source else { return };
        if source.lies_in(input) {
            self.locate(input);
        } else {
            self.is_foreign = !source.is_copied_from(input);
            self.line = None;
        }
    }

    /// Whether the fault is in a pattern, or [`locate_or_forget`](Self::locate_or_forget) could
    /// not trace the faulty text to the input. The runner then leaves out the name of the input.
    #[doc(hidden)]
    #[inline]
    pub fn is_foreign(&self) -> bool {
        self.is_foreign
    }

    fn write_place(&self, f: &mut fmt::Formatter<'_>, line: usize) -> fmt::Result {
        write!(f, "line {line}")?;
        let Some(column) = self.column else { return Ok(()) };
        write!(f, ", column {column}")
    }

    fn write_cause(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        let Some(Mismatch { lines_above, found }) = self.mismatch else { return Ok(()) };
        match self.line {
            Some(line) if line > lines_above => {
                write!(f, " as in line {}, found {found}", line - lines_above)
            }
            _ => write!(f, " as in the first row, found {found}"),
        }
    }
}

impl Source {
    /// The first line of `text`, with a fault at `offset`.
    fn new(text: &str, offset: usize) -> Self {
        let is_end = |&(at, c): &(usize, char)| c == '\n' || at >= 256;
        let end = text.char_indices().find(is_end).map_or(text.len(), |(at, _)| at);
        Self { address: text.as_ptr().addr(), offset, excerpt: text[..end].into() }
    }

    /// The part of `text` before the fault, if the fault lies in it.
    #[inline]
    fn before<'t>(&self, text: &'t str) -> Option<&'t str> {
        let fault = self.address + self.offset;
        text.get(..fault.checked_sub(text.as_ptr().addr())?)
    }

    /// Whether the line is a slice of `input`. The place of the fault alone cannot tell, since
    /// another text may start just where the input ends.
    #[inline]
    fn lies_in(&self, input: &str) -> bool {
        let start = self.address.checked_sub(input.as_ptr().addr());
        let rest = start.and_then(|start| input.get(start..));
        rest.is_some_and(|rest| rest.starts_with(&*self.excerpt))
    }

    /// Whether the line looks like a changed copy of one of `input`: the two start with the same
    /// letters and digits, or are the same if they have none. A looser test would take a short
    /// literal for a copy, and so blame the input for it.
    #[inline]
    fn is_copied_from(&self, input: &str) -> bool {
        fn essence(line: &[u8]) -> impl Iterator<Item = u8> {
            let letters_and_digits = line.iter().filter(|byte| byte.is_ascii_alphanumeric());
            letters_and_digits.take(64).map(u8::to_ascii_lowercase)
        }
        let own = self.excerpt.as_bytes().trim_ascii();
        let mut lines = input.as_bytes().split(|&byte| byte == b'\n');
        match essence(own).next() {
            Some(_) => lines.any(|line| essence(line).eq(essence(own))),
            None => !own.is_empty() && lines.any(|line| line.trim_ascii() == own),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            self.write_place(f, line)?;
            f.write_str(": ")?;
        }
        self.write_cause(f)?;
        match &self.source {
            Some(source) if self.is_foreign => {
                write!(f, " (in the solver's own text {})", quote(&source.excerpt))
            }
            _ => Ok(()),
        }
    }
}

/// What `unwrap` shows. The runner has had no chance to find the line in the file then, so the
/// message says that the place is counted within the parsed piece.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_cause(f)?;
        let Some(line) = self.line else { return Ok(()) };
        f.write_str(" (")?;
        self.write_place(f, line)?;
        f.write_str(" of the piece that was parsed)")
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
