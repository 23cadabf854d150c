//! A grid out of text.

use std::iter;

use super::Grid;
use crate::parse::{Error, Rows, stray};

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
        let mut cells = Vec::new();
        for line in &lines {
            let padding = iter::repeat((line.len(), ' '));
            for (at, symbol) in line.char_indices().chain(padding).take(width) {
                let fault =
                    || Error::at(text, &line[at..], stray(symbol, line, &|c| cell(c).is_some()));
                cells.push(cell(symbol).ok_or_else(fault)?);
            }
        }
        Ok(Self { width, height: lines.len(), cells })
    }

    fn read(text: &str, mut rows: Rows, cell: impl Fn(char) -> Option<T>) -> Result<Self, Error> {
        let mut cells = Vec::with_capacity(text.len());
        let mut height = 0;
        let is_ascii = text.is_ascii();
        for line in text.lines() {
            height += usize::from(match is_ascii {
                true => rows.read_ascii(line, &cell, &mut cells)?,
                false => rows.read(line, &cell, |value| cells.push(value))?,
            });
        }
        if height == 0 {
            return Err(Error::near(text, text, NO_ROWS));
        }
        Ok(Self { width: cells.len() / height, height, cells })
    }
}
