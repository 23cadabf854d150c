//! Columns of text, and what goes into their cells.

use std::fmt::{self, Display};
use std::time::Duration;

use console::{Alignment, measure_text_width, pad_str};

use crate::output::printable;

pub struct Table<const N: usize> {
    rows: Vec<[String; N]>,
}

impl<const N: usize> Table<N> {
    pub fn new(headings: [&str; N]) -> Self {
        Self { rows: vec![headings.map(str::to_owned)] }
    }

    pub fn row(&mut self, cells: [&dyn Display; N]) {
        self.rows.push(cells.map(ToString::to_string));
    }
}

impl<const N: usize> Display for Table<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width =
            |column: usize| self.rows.iter().map(|row| measure_text_width(&row[column])).max();
        let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
        let lines = self.rows.iter().map(|row| {
            let cells = row.iter().zip(widths);
            let padded = cells.map(|(cell, width)| pad_str(cell, width, Alignment::Left, None));
            padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        });
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}

/// An answer in the room of one cell.
pub fn brief(answer: &str) -> String {
    match (answer.lines().count(), answer.chars().count()) {
        (lines @ 2.., _) => format!("({lines} lines)"),
        (_, characters @ 41..) => format!("({characters} characters)"),
        _ => printable(answer),
    }
}

/// A time in the unit that suits it.
pub fn time(duration: Duration) -> String {
    format!("{duration:.1?}")
}
