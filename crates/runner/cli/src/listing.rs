//! Results as they come: rows of a table for people, or lines of JSON.

use anyhow::Result;
use cli_base::{Table, output};
use jzon::JsonValue;
use puzzle::Puzzle;

pub struct Listing<const N: usize> {
    /// `None` for JSON.
    table: Option<Table<N>>,
    has_headings: bool,
}

impl<const N: usize> Listing<N> {
    /// Each column has a heading and the width of a usual cell. Those named `id` and `engine` get
    /// room for what `puzzles` have.
    pub fn new(columns: [(&'static str, usize); N], puzzles: &[Puzzle], as_json: bool) -> Self {
        let ids = puzzles.iter().map(|puzzle| puzzle.id().len()).max();
        let engines = puzzles.iter().flat_map(Puzzle::engines).map(str::len).max();
        let width = |(heading, usual)| match heading {
            "id" => ids.unwrap_or(usual),
            "engine" => engines.unwrap_or(usual),
            _ => usual,
        };
        let mut table = Table::new(columns.map(|(heading, _)| heading));
        table.make_room(columns.map(width));
        Self { table: (!as_json).then_some(table), has_headings: false }
    }

    /// Without `cells`, the table gets no row.
    pub fn add(&mut self, json: JsonValue, cells: Option<[&str; N]>) -> Result<()> {
        let Some(table) = &mut self.table else { return output::print(json) };
        if !std::mem::replace(&mut self.has_headings, true) {
            output::print(table.headings())?;
        }
        cells.map_or(Ok(()), |cells| output::print(table.row(cells)))
    }

    /// Prints text below the table. JSON has none.
    pub fn end(mut self, text: String) -> Result<()> {
        if self.table.is_none() {
            return Ok(());
        }
        self.add(JsonValue::Null, None)?;
        output::print(text)
    }
}
