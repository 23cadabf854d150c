//! Columns of text, laid out a row at a time so that each can be printed when it is known.

use std::fmt::Display;

use console::{Alignment, measure_text_width, pad_str};

pub struct Table<const N: usize> {
    headings: [&'static str; N],
    widths: [usize; N],
}

impl<const N: usize> Table<N> {
    pub fn new(headings: [&'static str; N]) -> Self {
        Self { headings, widths: headings.map(str::len) }
    }

    /// A whole table, whose rows are all known.
    pub fn whole(headings: [&'static str; N], rows: &[[String; N]]) -> String {
        let mut table = Self::new(headings);
        rows.iter().for_each(|row| table.make_room(row.each_ref().map(String::as_str)));
        let mut lines = vec![table.headings()];
        lines.extend(rows.iter().map(|row| table.row(row.each_ref().map(|cell| cell as _))));
        lines.join("\n")
    }

    /// Widens the columns for a row like this one, which is still to come.
    pub fn make_room(&mut self, cells: [&str; N]) {
        for (width, cell) in self.widths.iter_mut().zip(cells) {
            *width = measure_text_width(cell).max(*width);
        }
    }

    pub fn headings(&self) -> String {
        self.line(self.headings)
    }

    /// A cell that is too wide widens its column from this row on.
    pub fn row(&mut self, cells: [&dyn Display; N]) -> String {
        let cells = cells.map(ToString::to_string);
        let cells = cells.each_ref().map(String::as_str);
        self.make_room(cells);
        self.line(cells)
    }

    fn line(&self, cells: [&str; N]) -> String {
        let cells = cells.into_iter().zip(self.widths);
        let padded = cells.map(|(cell, width)| pad_str(cell, width, Alignment::Left, None));
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    }
}
