//! Columns of text, laid out a row at a time so that each can be printed when it is known.

use console::measure_text_width;

/// The width of each column.
pub struct Table(pub Vec<usize>);

impl Table {
    /// A whole table, whose rows are all known.
    pub fn whole<const N: usize>(headings: [&str; N], rows: &[[String; N]]) -> String {
        let rows = [&[headings.map(String::from)], rows].concat();
        let mut table = Self(vec![0; N]);
        // The first pass only widens the columns.
        rows.iter().for_each(|row| drop(table.row(row)));
        Vec::from_iter(rows.iter().map(|row| table.row(row))).join("\n")
    }

    /// A cell that is too wide widens its column from this row on.
    pub fn row(&mut self, cells: &[impl AsRef<str>]) -> String {
        let mut line = String::new();
        for (cell, column) in cells.iter().zip(&mut self.0) {
            let width = measure_text_width(cell.as_ref());
            *column = width.max(*column);
            line = line + cell.as_ref() + &" ".repeat(*column - width + 2);
        }
        line.trim_end().to_owned()
    }
}
