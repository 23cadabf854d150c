//! Checks that lines of characters form a rectangle.

use super::{Error, quote};

/// Reads a rectangle of characters a line at a time, by the rules of
/// [`Grid::parse`](crate::Grid::parse). This reader is for pictures that are not kept as a `Grid`.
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
        push: impl FnMut(T),
    ) -> Result<bool, Error> {
        self.read_row(line, &cell, |row| each_cell(row, &cell, push))
    }

    /// Like [`read`](Self::read), but adds the cells to a list, which is quicker.
    pub(crate) fn read_into<T>(
        &mut self,
        line: &str,
        cell: impl Fn(char) -> Option<T>,
        cells: &mut Vec<T>,
    ) -> Result<bool, Error> {
        self.read_row(line, &cell, |row| push_cells(row, &cell, cells))
    }

    /// `take_cells` gives the width of the row, or `None` if a character is no cell.
    fn read_row<T>(
        &mut self,
        line: &str,
        cell: impl Fn(char) -> Option<T>,
        take_cells: impl FnOnce(&str) -> Option<usize>,
    ) -> Result<bool, Error> {
        self.line += 1;
        let (indent, row) = if self.spaces_are_cells { (0, line) } else { without_indent(line) };
        if row.is_empty() {
            self.after_blank = self.first.is_some();
            return Ok(false);
        }
        let accepts = |c| cell(c).is_some();
        let width = take_cells(row).ok_or_else(|| self.stray_cell(row, indent, &accepts))?;
        let first = *self.first.get_or_insert(FirstRow { line: self.line, indent, width });
        if self.after_blank || (indent, width) != (first.indent, first.width) {
            return Err(self.wrong_shape(row, indent, width, first));
        }
        Ok(true)
    }

    /// The error for the first character of `row` that is no cell.
    fn stray_cell(&self, row: &str, indent: usize, accepts: &dyn Fn(char) -> bool) -> Error {
        let at = row.find(|c| !accepts(c)).unwrap_or(0);
        let found = row[at..].chars().next().expect("the row is not empty");
        let error = Error::on_line(self.line, stray(found, row, accepts));
        error.found_in(row, at, Some(indent + row[..at].chars().count() + 1))
    }

    fn wrong_shape(&self, row: &str, indent: usize, width: usize, first: FirstRow) -> Error {
        let fault = |message: String| Error::on_line(self.line, message).found_in(row, 0, None);
        if self.after_blank {
            return fault("expected one grid, found another row after a blank line".to_owned());
        }
        let lines_above = self.line - first.line;
        if width != first.width {
            return fault(format!("expected {} cells", first.width))
                .unlike_line(lines_above, width);
        }
        let message = format!("expected an indentation of {}", first.indent);
        fault(message).unlike_line(lines_above, indent)
    }
}

/// Hands the cells of `row` to `push`, and counts them. Gives `None` if a character is no cell.
fn each_cell<T>(
    row: &str,
    cell: impl Fn(char) -> Option<T>,
    mut push: impl FnMut(T),
) -> Option<usize> {
    let mut width = 0;
    for symbol in row.chars() {
        push(cell(symbol)?);
        width += 1;
    }
    Some(width)
}

/// Like [`each_cell`], but adds the cells of an ASCII row to `cells` all at once.
#[inline]
pub(crate) fn push_cells<T>(
    row: &str,
    cell: impl Fn(char) -> Option<T>,
    cells: &mut Vec<T>,
) -> Option<usize> {
    let Some(&first) = row.as_bytes().first() else { return Some(0) };
    if !row.is_ascii() {
        return each_cell(row, cell, |value| cells.push(value));
    }
    // `extend` is quick only if it cannot stop early. So the first cell, which is checked here,
    // stands in for any character that is no cell.
    cells.push(cell(first.into())?);
    let mut width = Some(row.len());
    cells.extend(row.as_bytes()[1..].iter().map(|&byte| {
        cell(byte.into()).unwrap_or_else(|| {
            width = None;
            cell(first.into()).expect("the first character is a cell")
        })
    }));
    width
}

/// The width of a line's indentation, and the line without the white space around it.
fn without_indent(line: &str) -> (usize, &str) {
    match line.as_bytes() {
        // Most lines have no white space around them, and `trim` would decode them from both ends
        // to find that out.
        [b'!'..=b'~', .., b'!'..=b'~'] => (0, line),
        _ => (line.chars().take_while(|c| c.is_whitespace()).count(), line.trim()),
    }
}

/// Says what was expected by asking the cell mapper about every printable ASCII character.
pub(crate) fn stray(found: char, row: &str, accepts: &dyn Fn(char) -> bool) -> String {
    let expected: String = (' '..='~').filter(|&c| accepts(c)).collect();
    match expected.len() {
        1..=20 => format!("expected one of {expected:?}, found {found:?} in {}", quote(row)),
        _ => format!("unexpected {found:?} in {}", quote(row)),
    }
}
