//! Results as they come: rows of a table for people, or lines of JSON.

use anyhow::Result;
use cli_base::{Table, Totals, Verdict, exit, output};
use puzzle::Puzzle;

use crate::cell::TIME;

pub struct Listing {
    /// The heading of each column, and the width of a usual cell.
    pub columns: Vec<(&'static str, usize)>,
    pub totals: Totals,
    as_json: bool,
    /// There is a table once its headings are printed.
    table: Option<Table>,
    /// Few puzzles have a third part, so that column is hidden until a row fills it.
    hidden: Option<usize>,
}

impl Listing {
    /// The rows are not known yet, so a column gets the width that its heading suggests. `part` is
    /// the width for what a part gives.
    pub fn new(headings: &[&'static str], part: usize, puzzles: &[Puzzle], as_json: bool) -> Self {
        let width = |heading| match heading {
            "id" => puzzles.iter().map(|puzzle| puzzle.id().len()).fold(0, usize::max),
            "engine" => puzzles.iter().flat_map(Puzzle::engines).map(str::len).fold(0, usize::max),
            "part 1" | "part 2" | "part 3" | "expected" | "actual" => part,
            "time" | "median" | "parse" => TIME,
            "10% to 90%" => TIME + " to ".len() + TIME,
            "memory" => "999.9 MiB".len(),
            "runs" => "200000".len(),
            _ => 0,
        };
        let columns = headings.iter().map(|&heading| (heading, width(heading))).collect();
        let hidden = headings.iter().position(|&heading| heading == "part 3");
        Self { columns, totals: Totals::default(), as_json, table: None, hidden }
    }

    /// Without `cells`, the table gets no row.
    pub fn add(&mut self, json: &impl serde::Serialize, cells: &[&str]) -> Result<()> {
        if self.as_json { output::print_json(json) } else { self.add_row(cells.to_vec()) }
    }

    fn add_row(&mut self, mut cells: Vec<&str>) -> Result<()> {
        match self.hidden.filter(|&column| column < cells.len()) {
            Some(column) if cells[column].is_empty() => drop(cells.remove(column)),
            Some(_) => (self.table, self.hidden) = (None, None),
            None => {}
        }
        if self.table.is_none() {
            let shown = (0..self.columns.len()).filter(|&column| Some(column) != self.hidden);
            let (headings, widths): (Vec<_>, _) = shown.map(|column| self.columns[column]).unzip();
            output::print(self.table.insert(Table(widths)).row(&headings))?;
        }
        let table = self.table.as_mut().filter(|_| !cells.is_empty());
        table.map_or(Ok(()), |table| output::print(table.row(&cells)))
    }

    /// Prints `text` and the totals below the table; JSON has neither. Any failure fails the command.
    pub fn end(mut self, text: &str) -> Result<()> {
        if !self.as_json {
            self.add_row(Vec::new())?;
            let totals = self.totals.in_words(&[Verdict::Passed, Verdict::Failed]);
            output::print(format!("{text}{totals}"))?;
        }
        exit::with(u8::from(self.totals.of(Verdict::Failed) > 0))
    }
}
