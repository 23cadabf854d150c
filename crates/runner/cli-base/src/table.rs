//! Columns of text, laid out a row at a time so that each can be printed when it is known.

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
        let rows = rows.iter().map(|row| row.each_ref().map(String::as_str));
        rows.clone().for_each(|row| table.make_room(row.map(measure_text_width)));
        let lines = [headings].into_iter().chain(rows).map(|row| table.row(row));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// Widens the columns for rows that are still to come.
    pub fn make_room(&mut self, widths: [usize; N]) {
        self.widths.iter_mut().zip(widths).for_each(|(width, least)| *width = least.max(*width));
    }

    pub fn headings(&mut self) -> String {
        self.row(self.headings)
    }

    /// A cell that is too wide widens its column from this row on.
    pub fn row(&mut self, cells: [&str; N]) -> String {
        self.make_room(cells.map(measure_text_width));
        let cells = cells.into_iter().zip(self.widths);
        let padded = cells.map(|(cell, width)| pad_str(cell, width, Alignment::Left, None));
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    }
}
