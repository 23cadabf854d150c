//! The results of a check as they come: rows of a table and a line of totals, or JSON.

use anyhow::Result;
use cli_base::output::{self, printable};
use cli_base::{CheckRow, Table, Verdict};
use puzzle::Puzzle;

use super::case::Check;
use crate::Listing;
use crate::cell::brief;
use crate::verdict::coloured;

pub struct Sheet {
    listing: Listing,
    /// Answers that a cell has no room for.
    details: String,
}

impl Sheet {
    /// With room for the rows that `checks` should give.
    pub fn new(puzzles: &[Puzzle], checks: &[&Check], as_json: bool) -> Self {
        let answers = checks.iter().flat_map(|check| &check.example.expected);
        let width = answers.map(|it| brief(&it.answer).len()).fold("unsolved".len(), usize::max);
        let headings = ["id", "input", "part", "engine", "expected", "actual", "result"];
        let mut listing = Listing::new(&headings, width, puzzles, as_json);
        let labels = checks.iter().map(|check| check.label().len());
        listing.columns[1] = ("input", labels.max().unwrap_or(0));
        Self { listing, details: String::new() }
    }

    /// Of a muted row, neither the error nor a long answer is shown.
    pub fn add(&mut self, row: &CheckRow, is_muted: bool) -> Result<()> {
        let CheckRow { id, result, .. } = row;
        let [label, part, engine, expected, actual] = &row.texts();
        let (label, verdict) = (&printable(label), &coloured(result));
        let cells = [&**id, label, part, engine, &brief(expected), &brief(actual), verdict];
        let has_cells = row.part.is_some() && *result != Verdict::Skipped;
        self.listing.add(row, if has_cells { &cells } else { &[] })?;
        // A guess may be wrong, so it counts for nothing.
        self.listing.totals.add(*result, usize::from(!row.proposed));

        let is_cut_short = |answer: &str| brief(answer) != printable(answer);
        match (result, &row.error) {
            _ if is_muted => {}
            (Verdict::Skipped | Verdict::Passed | Verdict::Agrees, _) => {}
            (Verdict::Failed, Some(error)) if row.proposed => output::note(error),
            (Verdict::Failed, Some(error)) => output::error(error),
            (_, Some(error)) => output::note(format!("{error}; no answer is stored for it")),
            _ if row.actual.is_some() && (is_cut_short(expected) || is_cut_short(actual)) => {
                let both = side_by_side(expected, actual);
                self.details += &format!("\n{id} {label}, part {part}, {engine}:\n{both}\n");
            }
            _ => {}
        }
        Ok(())
    }

    pub fn end(self) -> Result<()> {
        self.listing.end(&format!("{}\n", self.details))
    }
}

/// A screenful of both answers, from a little above their first difference.
fn side_by_side(expected: &str, actual: &str) -> String {
    let [expected, actual] = [expected, actual].map(|text| text.lines().collect::<Vec<_>>());
    let alike = expected.iter().zip(&actual).take_while(|(a, b)| a == b).count();
    let row = |index: usize| {
        let [left, right] = [&expected, &actual].map(|it| printable(it.get(index).unwrap_or(&"")));
        let differs = !expected.is_empty() && left.trim_end() != right.trim_end();
        [(index + 1).to_string(), left, right, if differs { "differs" } else { "" }.to_owned()]
    };
    let shown = (alike.saturating_sub(10)..expected.len().max(actual.len())).take(30);
    Table::whole(["line", "expected", "actual", ""], &Vec::from_iter(shown.map(row)))
}
