//! Columns of text, laid out a row at a time so that each can be printed when it is known.

use console::{Alignment, measure_text_width, pad_str};

/// The width of each column.
pub struct Table(pub Vec<usize>);

impl Table {
    /// A whole table, whose rows are all known.
    pub fn whole<const N: usize>(headings: [&str; N], rows: &[[String; N]]) -> String {
        let rows = rows.iter().map(|row| row.each_ref().map(String::as_str));
        let rows: Vec<[&str; N]> = [headings].into_iter().chain(rows).collect();
        let mut table = Self(vec![0; N]);
        rows.iter().for_each(|row| table.make_room(row));
        Vec::from_iter(rows.iter().map(|row| table.row(row))).join("\n")
    }

    /// A cell that is too wide widens its column from this row on.
    pub fn row(&mut self, cells: &[&str]) -> String {
        self.make_room(cells);
        let cells = cells.iter().zip(&self.0);
        let padded = cells.map(|(cell, &width)| pad_str(cell, width, Alignment::Left, None));
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    }

    fn make_room(&mut self, cells: &[&str]) {
        for (width, cell) in self.0.iter_mut().zip(cells) {
            *width = measure_text_width(cell).max(*width);
        }
    }
}
