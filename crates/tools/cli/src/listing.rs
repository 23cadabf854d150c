//! Results as they come: rows of a table for people, or lines of JSON.

use anyhow::Result;
use cli_base::{Table, Totals, Verdict, exit, output};
use puzzle::Puzzle;

use crate::args::Format;

pub struct Column {
    heading: &'static str,
    /// The width of a usual cell, since the rows are not known when the headings are printed.
    width: usize,
    is_hidden: bool,
}

impl Column {
    pub fn new(heading: &'static str, width: usize) -> Self {
        Self { heading, width, is_hidden: false }
    }

    pub fn ids(puzzles: &[Puzzle]) -> Self {
        let widest = puzzles.iter().map(|puzzle| puzzle.id().len()).max();
        Self::new("id", widest.unwrap_or(0))
    }

    pub fn engines(puzzles: &[Puzzle]) -> Self {
        let widest = puzzles.iter().flat_map(Puzzle::engines).map(str::len).max();
        Self::new("engine", widest.unwrap_or(0))
    }

    /// Few puzzles have a third part, so this column is hidden until a row fills it.
    pub fn third_part(width: usize) -> Self {
        Self { heading: "part 3", width, is_hidden: true }
    }
}

pub struct Listing {
    pub totals: Totals,
    columns: Vec<Column>,
    format: Format,
    /// There is a table once its headings are printed.
    table: Option<Table>,
}

impl Listing {
    pub fn new(columns: Vec<Column>, format: Format) -> Self {
        Self { totals: Totals::default(), columns, format, table: None }
    }

    /// Prints one result, as `json` or as `cells`. Without cells, the table gets no row.
    pub fn add(&mut self, json: &impl serde::Serialize, cells: &[&str]) -> Result<()> {
        match self.format {
            Format::Json => output::print_json(json),
            Format::ForPeople => self.add_row(cells),
        }
    }

    fn add_row(&mut self, cells: &[&str]) -> Result<()> {
        let mut shown = Vec::new();
        for (column, &cell) in self.columns.iter_mut().zip(cells) {
            if column.is_hidden && !cell.is_empty() {
                // The table gains a column, so it starts anew, with its headings.
                column.is_hidden = false;
                self.table = None;
            }
            if !column.is_hidden {
                shown.push(cell);
            }
        }
        let table = self.table_with_headings()?;
        if shown.is_empty() {
            return Ok(());
        }
        output::print(table.row(&shown))
    }

    /// The table. Its headings are printed now, if it is new.
    fn table_with_headings(&mut self) -> Result<&mut Table> {
        let table = match self.table.take() {
            Some(table) => table,
            None => {
                let shown = Vec::from_iter(self.columns.iter().filter(|column| !column.is_hidden));
                let headings = Vec::from_iter(shown.iter().map(|column| column.heading));
                let mut table = Table { widths: shown.iter().map(|column| column.width).collect() };
                output::print(table.row(&headings))?;
                table
            }
        };
        Ok(self.table.insert(table))
    }

    /// Prints `text` and the totals below the table; JSON has neither. Any failure fails the command.
    pub fn end(mut self, text: &str) -> Result<()> {
        if self.format == Format::ForPeople {
            self.table_with_headings()?;
            let totals = self.totals.in_words_with(&[Verdict::Passed, Verdict::Failed]);
            output::print(format!("{text}{totals}"))?;
        }
        let has_failed = self.totals.of(Verdict::Failed) > 0;
        exit::with(if has_failed { 1 } else { 0 })
    }
}
