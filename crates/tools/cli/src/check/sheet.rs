//! The results of a check as they come: rows of a table and a line of totals, or JSON.

use anyhow::Result;
use cli_base::difference::{Difference, excerpt};
use cli_base::output::{self, printable};
use cli_base::{CheckRow, Table, Verdict};
use puzzle::Puzzle;

use super::goal::Goal;
use super::step::{Line, Step};
use crate::args::Format;
use crate::listing::{Column, Listing};
use crate::{cell, verdict};

pub struct Sheet {
    listing: Listing,
    /// What goes below the table: the answers that a cell cannot show.
    details: String,
}

impl Sheet {
    /// A sheet with room for the rows that `steps` should give.
    pub fn new(puzzles: &[Puzzle], steps: &[Step], format: Format) -> Self {
        let mut label_width = 0;
        let mut answer_width = "unsolved".len();
        for case in steps.iter().flat_map(Step::cases) {
            label_width = label_width.max(case.label().len());
            for answer in case.goals.values().flat_map(Goal::answers) {
                answer_width = answer_width.max(cell::brief(answer).len());
            }
        }
        let columns = vec![
            Column::ids(puzzles),
            Column::new("input", label_width),
            Column::new("part", 0),
            Column::engines(puzzles),
            Column::new("expected", answer_width),
            Column::new("actual", answer_width),
            Column::new("result", 0),
        ];
        Self { listing: Listing::new(columns, format), details: String::new() }
    }

    pub fn add(&mut self, line: &Line) -> Result<()> {
        let row = &line.row;
        let [label, part, engine, expected, actual] = row.texts();
        let cells = [
            &*row.id,
            &printable(&label),
            &part,
            &engine,
            &cell::brief(&expected),
            &cell::brief(&actual),
            &verdict::coloured(row.result),
        ];
        // A faulty file and a skipped engine have a line of JSON, but no row in the table.
        let is_in_table = row.part.is_some() && row.result != Verdict::Skipped;
        self.listing.add(row, if is_in_table { &cells } else { &[] })?;
        // A guess may be wrong, so it counts for nothing.
        if !row.proposed {
            self.listing.totals.add(row.result, 1);
        }
        // A failure that counts is always explained.
        if !line.is_muted || row.result == Verdict::Failed {
            self.explain(row);
        }
        Ok(())
    }

    /// Tells a row's error now, or keeps for later what its cells do not show.
    fn explain(&mut self, row: &CheckRow) {
        if matches!(row.result, Verdict::Skipped | Verdict::Passed | Verdict::Agrees) {
            return;
        }
        match &row.error {
            Some(error) if row.result != Verdict::Failed => {
                output::note(format!("{error}; no answer is stored for it"));
            }
            Some(error) if row.proposed => output::note(error),
            Some(error) => output::error(error),
            None => self.details += &details_of(row),
        }
    }

    pub fn end(self) -> Result<()> {
        self.listing.end(&format!("{}\n", self.details))
    }
}

/// A closer look at the answers of a row, or nothing if its cells show them plainly.
fn details_of(row: &CheckRow) -> String {
    let Some(actual) = &row.actual else { return String::new() };
    let [label, part, engine, expected, _] = row.texts();
    let heading = format!("{} {}, part {part}, {engine}:", row.id, printable(&label));
    if row.expected.is_none() {
        if cell::fits(actual) {
            return String::new();
        }
        return format!("\n{heading}\n{}\n", side_by_side("", actual));
    }
    if cell::is_plain(&expected) && cell::is_plain(actual) {
        return String::new();
    }
    let mut details = format!("\n{heading} {}\n", Difference::between(&expected, actual));
    if expected.trim_end().contains('\n') || actual.trim_end().contains('\n') {
        details += &format!("{}\n", side_by_side(&expected, actual));
    }
    details
}

/// A screenful of both answers around their first difference.
fn side_by_side(expected: &str, actual: &str) -> String {
    const LINES_ABOVE: usize = 10;
    const LINES: usize = 30;
    let difference = Difference::between(expected, actual);
    let expected_lines = Vec::from_iter(expected.lines());
    let actual_lines = Vec::from_iter(actual.lines());

    let first = difference.line.saturating_sub(LINES_ABOVE);
    let end = expected_lines.len().max(actual_lines.len()).min(first + LINES);
    let mut rows = Vec::new();
    for index in first..end {
        let left = expected_lines.get(index).map_or("", |line| line.trim_end());
        let right = actual_lines.get(index).map_or("", |line| line.trim_end());
        let mark = if !expected.is_empty() && left != right { "differs" } else { "" };
        rows.push([
            (index + 1).to_string(),
            excerpt(left, difference.column),
            excerpt(right, difference.column),
            mark.to_owned(),
        ]);
    }
    Table::whole(["line", "expected", "actual", ""], &rows)
}
