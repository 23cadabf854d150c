//! The output of `bench`, a row at a time.

use anyhow::{Error, Result};
use cli_base::{BenchRow, exit, output};

use super::history;
use crate::args::Batch;
use crate::cell::{self, TIME};
use crate::listing::{Column, Listing};
use crate::task::Task;

/// The JSON of an engine that has no times.
#[derive(serde::Serialize)]
struct Failed<'a> {
    id: &'a str,
    engine: &'a str,
    error: String,
}

pub struct Rows {
    listing: Listing,
    has_default_input: bool,
    status: u8,
}

impl Rows {
    pub fn new(batch: &Batch, has_default_input: bool) -> Self {
        let columns = vec![
            Column::ids(&batch.puzzles),
            Column::engines(&batch.puzzles),
            Column::new("median", TIME),
            Column::new("10% to 90%", TIME + " to ".len() + TIME),
            Column::new("parse", TIME),
            Column::new("part 1", TIME),
            Column::new("part 2", TIME),
            Column::third_part(TIME),
            Column::new("runs", "200000".len()),
            Column::new("memory", cell::MEMORY),
            Column::new("change", 0),
        ];
        Self { listing: Listing::new(columns, batch.format), has_default_input, status: 0 }
    }

    /// Prints an engine's times beside the change since its last bench, and keeps them for the next.
    pub fn add(&mut self, task: &Task, mut row: BenchRow) -> Result<()> {
        let mut change = "-".to_owned();
        match history::swap_times(task, self.has_default_input, &row) {
            Ok(Some(previous)) => {
                row.previous_median_ns = Some(previous.median_ns);
                change = history::in_words(previous, row.times);
            }
            Ok(None) => {}
            Err(error) => output::note(format!("the times were not kept: {error:#}")),
        }

        let [median, parse, part1, part2, part3] = row.stages().map(BenchRow::cell);
        let part3 = if row.part3_ns.is_some() { &part3 } else { "" };
        let quick = BenchRow::cell(Some(row.times.p10_ns));
        let slow = BenchRow::cell(Some(row.times.p90_ns));
        let cells = [
            &*row.id,
            &row.engine,
            &median,
            &format!("{quick} to {slow}"),
            &parse,
            &part1,
            &part2,
            part3,
            &row.runs.to_string(),
            &cell::memory(row.peak_memory),
            &change,
        ];
        self.listing.add(&row, &cells)
    }

    pub fn add_failed(&mut self, id: &str, engine: &str, error: Error) -> Result<()> {
        let json = Failed { id, engine, error: error.to_string() };
        self.listing.add(&json, &[id, engine, "failed"])?;
        self.fail(error.context(format!("{id}, engine {engine}")));
        Ok(())
    }

    /// Prints an error. Of several, the one with the highest status counts.
    pub fn fail(&mut self, error: Error) {
        self.status = self.status.max(exit::report(error));
    }

    pub fn end(self) -> Result<()> {
        exit::with(self.status)
    }
}
