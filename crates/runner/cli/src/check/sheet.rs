//! The results of a check as they come: rows of a table and a line of totals, or JSON.

use anyhow::Result;
use cli_base::Table;
use cli_base::output::{self, printable};
use cli_base::report::{CheckRow, Totals, Verdict};
use puzzle::Puzzle;

use super::case::Check;
use crate::cell::brief;
use crate::listing::Listing;
use crate::status::Status;
use crate::verdict;

pub struct Sheet {
    listing: Listing,
    /// Answers that a cell has no room for.
    details: String,
    totals: Totals,
}

impl Sheet {
    /// With room for the rows that `checks` should give.
    pub fn new<'a>(
        puzzles: &[Puzzle],
        checks: impl Iterator<Item = &'a Check>,
        as_json: bool,
    ) -> Self {
        let (mut label, mut answer) = (0, "unsolved".len());
        for check in checks {
            label = label.max(check.label().len());
            answer = check
                .example
                .expected
                .iter()
                .map(|one| brief(&one.answer).len())
                .fold(answer, usize::max);
        }
        #[rustfmt::skip]
        let columns = [
            ("id", 0), ("input", label), ("part", 0), ("engine", 0),
            ("expected", answer), ("actual", answer), ("result", 0),
        ];
        let listing = Listing::new(&columns, puzzles, as_json);
        Self { listing, details: String::new(), totals: Totals::default() }
    }

    /// Of a muted row, neither the error nor a long answer is shown.
    pub fn add(&mut self, row: &CheckRow, is_muted: bool) -> Result<()> {
        let CheckRow { id, result, .. } = row;
        let [label, engine, expected] =
            [&row.input, &row.engine, &row.expected].map(|it| it.as_deref().unwrap_or_default());
        let (label, part) = (printable(label), row.part.unwrap_or(0).to_string());
        let actual = row.actual.as_deref().unwrap_or(if row.error.is_some() {
            "failed"
        } else {
            "unsolved"
        });
        let cells: [&str; 7] = [
            id,
            &label,
            &part,
            engine,
            &brief(expected),
            &brief(actual),
            &verdict::coloured(*result),
        ];
        let has_cells = row.part.is_some() && *result != Verdict::Skipped;
        self.listing.add(row, if has_cells { &cells } else { &[] })?;
        // A guess may be wrong, so it counts for nothing.
        self.totals.add(*result, usize::from(!row.proposed));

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

    pub fn end(self) -> Result<Status> {
        self.listing.end(&format!("{}\n", self.details), &self.totals)?;
        Ok((&self.totals).into())
    }
}

/// A screenful of both answers, from a little above their first difference.
fn side_by_side(expected: &str, actual: &str) -> String {
    let [expected, actual] = [expected, actual].map(|text| text.lines().collect::<Vec<_>>());
    let alike = expected.iter().zip(&actual).take_while(|(a, b)| a == b).count();
    let row = |index: usize| {
        let [left, right] =
            [&expected, &actual].map(|lines| printable(lines.get(index).unwrap_or(&"")));
        let differs = !expected.is_empty() && left.trim_end() != right.trim_end();
        [(index + 1).to_string(), left, right, if differs { "differs" } else { "" }.to_owned()]
    };
    let shown = (alike.saturating_sub(10)..expected.len().max(actual.len())).take(30);
    Table::whole(["line", "expected", "actual", ""], &shown.map(row).collect::<Vec<_>>())
}
