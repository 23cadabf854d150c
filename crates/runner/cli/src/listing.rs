//! Results as they come: rows of a table for people, or lines of JSON.

use anyhow::Result;
use cli_base::report::{Totals, Verdict};
use cli_base::{Table, output};
use puzzle::Puzzle;
use serde::Serialize;

/// Few puzzles have a third part, so a column of this name appears only once a row fills it.
pub const PART_3: &str = "part 3";

pub struct Listing {
    /// The heading of each column, and the width of a usual cell.
    columns: Vec<(&'static str, usize)>,
    as_json: bool,
    /// There is a table once its headings are printed.
    table: Option<Table>,
    shows_part_3: bool,
}

impl Listing {
    /// The columns `id` and `engine` get room for what `puzzles` have.
    pub fn new(columns: &[(&'static str, usize)], puzzles: &[Puzzle], as_json: bool) -> Self {
        let ids = puzzles.iter().map(|puzzle| puzzle.id().len()).max();
        let engines = puzzles.iter().flat_map(Puzzle::engines).map(str::len).max();
        let column = |&(heading, usual)| match heading {
            "id" => (heading, ids.unwrap_or(usual)),
            "engine" => (heading, engines.unwrap_or(usual)),
            _ => (heading, usual),
        };
        Self {
            columns: columns.iter().map(column).collect(),
            as_json,
            table: None,
            shows_part_3: false,
        }
    }

    /// Without `cells`, the table gets no row.
    pub fn add(&mut self, json: &impl Serialize, cells: &[&str]) -> Result<()> {
        if self.as_json { output::print_json(json) } else { self.add_row(cells) }
    }

    fn add_row(&mut self, cells: &[&str]) -> Result<()> {
        let cells = self.columns.iter().map(|column| column.0).zip(cells.iter().copied());
        if !self.shows_part_3
            && cells.clone().any(|(name, cell)| name == PART_3 && !cell.is_empty())
        {
            (self.table, self.shows_part_3) = (None, true);
        }
        let is_shown = |heading| heading != PART_3 || self.shows_part_3;
        if self.table.is_none() {
            let shown = self.columns.iter().copied().filter(|column| is_shown(column.0));
            let (headings, widths): (Vec<_>, _) = shown.unzip();
            output::print(self.table.insert(Table(widths)).row(&headings))?;
        }
        let cells = Vec::from_iter(cells.filter(|cell| is_shown(cell.0)).map(|cell| cell.1));
        let table = self.table.as_mut().filter(|_| !cells.is_empty());
        table.map_or(Ok(()), |table| output::print(table.row(&cells)))
    }

    /// Prints `text` and the totals below the table. JSON has neither.
    pub fn end(mut self, text: &str, totals: &Totals) -> Result<()> {
        if self.as_json {
            return Ok(());
        }
        self.add_row(&[])?;
        output::print(format!("{text}{}", totals.in_words(&[Verdict::Passed, Verdict::Failed])))
    }
}
