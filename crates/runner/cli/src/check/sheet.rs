//! The results of a check as they come: rows of a table and a line of totals, or JSON.

use anyhow::{Error, Result, anyhow};
use cli_base::Table;
use cli_base::output::{self, printable};
use puzzle::Puzzle;

use super::case::{Check, Row};
use crate::attempt::{Totals, Verdict};
use crate::cell::brief;
use crate::listing::Listing;
use crate::status::Status;

pub struct Sheet {
    listing: Listing<7>,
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
            answer =
                check.stored.iter().flatten().map(|one| brief(one).len()).fold(answer, usize::max);
        }
        #[rustfmt::skip]
        let columns = [
            ("id", 0), ("input", label), ("part", 0), ("engine", 0),
            ("expected", answer), ("actual", answer), ("result", 0),
        ];
        let listing = Listing::new(columns, puzzles, as_json);
        Self { listing, details: String::new(), totals: Totals::default() }
    }

    /// Something stored that cannot be checked.
    pub fn add_fault(&mut self, id: &str, error: &Error) -> Result<()> {
        self.totals.add(Verdict::Failed);
        output::error(error);
        self.listing
            .add(jzon::object! { id: id, result: "failed", error: format!("{error:#}") }, None)
    }

    pub fn add(&mut self, row: &Row) -> Result<()> {
        let Row { id, part, engine, attempt, verdict, proposal, .. } = row;
        let json = jzon::object! {
            id: *id, input: &*row.label, part: *part, engine: &**engine,
            expected: row.expected.as_deref(), actual: attempt.answer(),
            result: verdict.name(), error: attempt.error(), proposed: proposal.is_some(),
            text: proposal.as_ref().map(|(_, text)| &**text), number: proposal.as_ref().map(|(number, _)| *number),
        };
        let (label, expected) =
            (printable(&row.label), row.expected.as_deref().unwrap_or_default());
        let cells: [&str; 7] = [
            id,
            &label,
            &part.to_string(),
            engine,
            &brief(expected),
            &brief(attempt.text()),
            &verdict.coloured(),
        ];
        self.listing.add(json, (*verdict != Verdict::Skipped).then_some(cells))?;
        if proposal.is_none() {
            self.totals.add(*verdict);
        }

        let is_cut_short = |answer: &str| brief(answer) != printable(answer);
        match (verdict, attempt.error(), attempt.answer()) {
            _ if row.is_muted => {}
            (Verdict::Skipped | Verdict::Passed | Verdict::Agrees, ..) => {}
            (Verdict::Failed, Some(error), _) => output::error(&anyhow!("{error}")),
            (_, Some(error), _) => output::note(format!("{error}; no answer is stored for it")),
            (_, _, Some(actual)) if is_cut_short(expected) || is_cut_short(actual) => {
                let both = side_by_side(expected, actual);
                self.details += &format!("\n{id} {label}, part {part}, {engine}:\n{both}\n");
            }
            _ => {}
        }
        Ok(())
    }

    pub fn end(self) -> Result<Status> {
        self.listing.end(format!("{}\n{}", self.details, self.totals))?;
        Ok(self.totals.status())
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
