//! What makes lines of characters a rectangle.

use super::{Error, quote};

/// Reads a rectangle of characters a line at a time, by the rules of
/// [`Grid::parse`](crate::Grid::parse). It is for pictures that are not kept as a `Grid`.
///
/// ```
/// let mut rows = util::parse::Rows::new();
/// let mut cells = String::new();
/// for line in ["", "  ab ", "  cd"] {
///     rows.read(line, Some, |cell| cells.push(cell))?;
/// }
/// assert_eq!(cells, "abcd");
/// assert!(rows.read("  e", Some, drop).is_err());
/// # Ok::<(), util::parse::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Rows {
    spaces_are_cells: bool,
    line: usize,
    first: Option<FirstRow>,
    after_blank: bool,
}

#[derive(Clone, Copy, Debug)]
struct FirstRow {
    line: usize,
    indent: usize,
    width: usize,
}

impl Rows {
    /// A reader that stands before line 1.
    ///
    /// ```
    /// assert_eq!(util::parse::Rows::new().read("ab", Some, drop).ok(), Some(true));
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn with_spaces() -> Self {
        Self { spaces_are_cells: true, ..Self::default() }
    }

    /// Takes the next line and hands its cells to `push`. Gives `false` for a blank line.
    ///
    /// ```
    /// assert_eq!(util::parse::Rows::new().read("  ", Some, drop).ok(), Some(false));
    /// ```
    pub fn read<T>(
        &mut self,
        line: &str,
        cell: impl Fn(char) -> Option<T>,
        mut push: impl FnMut(T),
    ) -> Result<bool, Error> {
        self.line += 1;
        let (indent, row) = if self.spaces_are_cells { (0, line) } else { without_indent(line) };
        if row.is_empty() {
            self.after_blank = self.first.is_some();
            return Ok(false);
        }
        let mut width = 0;
        for c in row.chars() {
            let Some(value) = cell(c) else {
                return Err(self.stray_cell(row, indent, width, &|c| cell(c).is_some()));
            };
            push(value);
            width += 1;
        }
        let first = *self.first.get_or_insert(FirstRow { line: self.line, indent, width });
        if self.after_blank || (indent, width) != (first.indent, first.width) {
            return Err(self.wrong_shape(row, indent, width, first));
        }
        Ok(true)
    }

    /// The error for the character that follows so many good `cells` of a row.
    fn stray_cell(
        &self,
        row: &str,
        indent: usize,
        cells: usize,
        accepts: &dyn Fn(char) -> bool,
    ) -> Error {
        let (at, found) = row.char_indices().nth(cells).expect("it has just been read");
        let error = Error::on_line(self.line, stray(found, row, accepts));
        error.found_in(row, at, Some(indent + cells + 1))
    }

    fn wrong_shape(&self, row: &str, indent: usize, width: usize, first: FirstRow) -> Error {
        let fault = |message: String| Error::on_line(self.line, message).found_in(row, 0, None);
        let (message, found) = if self.after_blank {
            return fault("expected one grid, found another row after a blank line".to_owned());
        } else if width != first.width {
            (format!("expected {} cells", first.width), width)
        } else {
            (format!("expected an indentation of {}", first.indent), indent)
        };
        fault(message).unlike_line(self.line - first.line, found)
    }
}

/// The characters of white space that a line begins with, and the line without any around it.
fn without_indent(line: &str) -> (usize, &str) {
    match line.as_bytes() {
        // Most lines have none, and `trim` would decode them from both ends to find that out.
        [b'!'..=b'~', .., b'!'..=b'~'] => (0, line),
        _ => (line.chars().take_while(|c| c.is_whitespace()).count(), line.trim()),
    }
}

/// Says what was expected by asking the cell mapper about every printable ASCII character.
pub(crate) fn stray(found: char, row: &str, accepts: &dyn Fn(char) -> bool) -> String {
    let mut expected = String::new();
    for byte in b' '..b'~' + 1 {
        if accepts(char::from(byte)) {
            expected.push(char::from(byte));
        }
    }
    match expected.len() {
        1..=20 => format!("expected one of {expected:?}, found {found:?} in {}", quote(row)),
        _ => format!("unexpected {found:?} in {}", quote(row)),
    }
}
