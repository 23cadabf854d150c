//! A grid out of text.

use super::Grid;
use crate::parse::{Error, Rows, push_cells, stray};

const NO_ROWS: &str = "expected a grid, found no rows";

impl<T> Grid<T> {
    /// Reads one cell from each character. `cell` gives `None` for a character that does not
    /// belong; pass `Some` to keep them all.
    ///
    /// Blank lines around the grid, trailing spaces and an even indentation are dropped. Ragged
    /// rows, a gap and an empty text are errors.
    ///
    /// ```
    /// # use util::Grid;
    /// let heights = Grid::parse("12\n34\n", |c| c.to_digit(10))?;
    /// assert_eq!(heights.cells(), [1, 2, 3, 4]);
    ///
    /// let ragged = Grid::parse("ab\nc\n", Some).unwrap_err();
    /// assert_eq!(ragged.to_string(), "line 2: expected 2 cells as in line 1, found 1");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn parse(text: &str, cell: impl Fn(char) -> Option<T>) -> Result<Self, Error> {
        Self::read(text, Rows::new(), cell)
    }

    /// Like [`parse`](Self::parse), for grids in which a space is a cell. Ragged rows are an error
    /// here too; [`parse_padded`](Self::parse_padded) takes them.
    ///
    /// ```
    /// assert_eq!(util::Grid::parse_with_spaces(" a\nb \n", Some)?.cells(), [' ', 'a', 'b', ' ']);
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn parse_with_spaces(text: &str, cell: impl Fn(char) -> Option<T>) -> Result<Self, Error> {
        Self::read(text, Rows::with_spaces(), cell)
    }

    /// Like [`parse_with_spaces`](Self::parse_with_spaces), but short lines are filled up with
    /// spaces, so a drawing can be read after an editor has trimmed it. Empty lines around the grid
    /// are dropped.
    ///
    /// ```
    /// let crates = util::Grid::parse_padded("    [D]\n[N]\n", Some)?;
    /// assert_eq!(crates.to_string(), "    [D]\n[N]    ");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn parse_padded(text: &str, cell: impl Fn(char) -> Option<T>) -> Result<Self, Error> {
        let lines: Vec<&str> = text.trim_matches(['\r', '\n']).lines().collect();
        let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        if width == 0 {
            return Err(Error::near(text, text, NO_ROWS));
        }
        let mut cells = Vec::with_capacity(text.len());
        let spaces = " ".repeat(width);
        for line in &lines {
            let fault = || stray_cell(text, line, &|c| cell(c).is_some());
            let length = push_cells(line, &cell, &mut cells).ok_or_else(fault)?;
            push_cells(&spaces[length..], &cell, &mut cells).ok_or_else(fault)?;
        }
        Ok(Self { width, height: lines.len(), cells })
    }

    fn read(text: &str, mut rows: Rows, cell: impl Fn(char) -> Option<T>) -> Result<Self, Error> {
        let mut cells = Vec::with_capacity(text.len());
        let mut height = 0;
        for line in text.lines() {
            if rows.read_into(line, &cell, &mut cells)? {
                height += 1;
            }
        }
        if height == 0 {
            return Err(Error::near(text, text, NO_ROWS));
        }
        Ok(Self { width: cells.len() / height, height, cells })
    }
}

/// The error for the first character of `line` that is no cell, or else for the padding after it.
#[inline]
fn stray_cell(text: &str, line: &str, accepts: &dyn Fn(char) -> bool) -> Error {
    let rest = &line[line.find(|c| !accepts(c)).unwrap_or(line.len())..];
    let found = rest.chars().next().unwrap_or(' ');
    Error::at(text, rest, stray(found, line, accepts))
}
