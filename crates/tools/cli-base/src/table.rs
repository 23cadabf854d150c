//! Columns of text, laid out a row at a time so that each can be printed when it is known.

use console::{Alignment, measure_text_width, pad_str};

/// The spaces between two columns.
const GAP: usize = 2;

pub struct Table {
    /// The width of each column so far.
    pub widths: Vec<usize>,
}

impl Table {
    /// The text of a table whose rows are all known.
    pub fn whole<const N: usize>(headings: [&str; N], rows: &[[String; N]]) -> String {
        let mut table = Self { widths: vec![0; N] };
        for row in rows {
            table.widen_for(row);
        }
        let mut text = table.row(&headings);
        for row in rows {
            text.push('\n');
            text.push_str(&table.row(row));
        }
        text
    }

    /// The text of one row. A cell that is too wide widens its column from this row on.
    pub fn row(&mut self, cells: &[impl AsRef<str>]) -> String {
        self.widen_for(cells);
        let mut line = String::new();
        for (cell, width) in cells.iter().zip(&self.widths) {
            line.push_str(&pad_str(cell.as_ref(), width + GAP, Alignment::Left, None));
        }
        line.trim_end().to_owned()
    }

    fn widen_for(&mut self, cells: &[impl AsRef<str>]) {
        for (cell, width) in cells.iter().zip(&mut self.widths) {
            *width = measure_text_width(cell.as_ref()).max(*width);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_column_is_as_wide_as_its_widest_cell_or_heading() {
        let rows = [["a", "b", ""], ["long", "c", "d"]].map(|row| row.map(String::from));
        let table = Table::whole(["id", "title", "day"], &rows);
        assert_eq!(table, "id    title  day\na     b\nlong  c      d");
    }
}
