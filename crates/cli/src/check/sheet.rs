//! The results of a check, as a table and a line of totals.

use anyhow::{Error, Result};
use console::style;
use puzzle::host::Outcome;

use crate::output::{self, Status, printable};
use crate::table::{Table, brief};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    Unsolved,
    /// There is no stored answer to compare with.
    Unchecked,
    /// The engine cannot run the case. It is counted, but gets no row.
    Skipped,
}

const NAMES: [&str; 5] = ["passed", "failed", "unsolved", "unchecked", "skipped"];

/// One part of one case on one engine.
pub struct Row {
    pub id: &'static str,
    pub label: String,
    pub engine: String,
    pub part: usize,
    pub expected: Option<String>,
    pub outcome: Outcome,
}

pub struct Sheet {
    table: Table<7>,
    /// Answers that a cell has no room for.
    details: Vec<String>,
    totals: [usize; NAMES.len()],
}

impl Sheet {
    pub fn new() -> Self {
        let table = Table::new(["id", "input", "part", "engine", "expected", "actual", "result"]);
        Self { table, details: Vec::new(), totals: Default::default() }
    }

    pub fn add_error(&mut self, error: &Error) {
        self.totals[Verdict::Failed as usize] += 1;
        output::report(error);
    }

    pub fn add(&mut self, verdict: Verdict, row: Row) {
        self.totals[verdict as usize] += 1;
        let name = style(NAMES[verdict as usize]);
        let result = match verdict {
            Verdict::Skipped => return,
            Verdict::Passed => name.green(),
            Verdict::Failed => name.red().bold(),
            Verdict::Unsolved | Verdict::Unchecked => name.yellow(),
        };
        let Row { id, label, engine, part, expected, outcome } = row;
        let (label, expected, actual) =
            (printable(&label), expected.unwrap_or_default(), outcome.text());
        self.table.row([&id, &label, &part, &engine, &brief(&expected), &brief(actual), &result]);

        let cut_short = |answer: &str| brief(answer) != printable(answer);
        match &outcome {
            Outcome::Failed(error) if verdict == Verdict::Failed => drop(output::report(error)),
            Outcome::Answer(_)
                if verdict != Verdict::Passed && (cut_short(&expected) || cut_short(actual)) =>
            {
                let both = side_by_side(&expected, actual);
                self.details.push(format!("\n{id} {label}, part {part}, {engine}:\n{both}"));
            }
            _ => {}
        }
    }

    pub fn print(self) -> Result<Status> {
        output::print(self.table)?;
        self.details.iter().try_for_each(output::print)?;
        let totals = self.totals.iter().zip(NAMES).enumerate();
        let shown =
            totals.filter(|&(index, (&total, _))| total > 0 || index <= Verdict::Failed as usize);
        let totals: Vec<String> =
            shown.map(|(_, (total, name))| format!("{total} {name}")).collect();
        output::print(format_args!("\n{}", totals.join(", ")))?;
        Ok(if self.totals[Verdict::Failed as usize] == 0 { Status::Done } else { Status::Failed })
    }
}

/// A screenful of both answers, from a little above their first difference.
fn side_by_side(expected: &str, actual: &str) -> Table<4> {
    let [expected, actual] = [expected, actual].map(|text| text.lines().collect::<Vec<_>>());
    let alike = expected.iter().zip(&actual).take_while(|(a, b)| a == b).count();
    let mut table = Table::new(["line", "expected", "actual", ""]);
    for index in (alike.saturating_sub(10)..expected.len().max(actual.len())).take(30) {
        let [left, right] =
            [&expected, &actual].map(|lines| printable(lines.get(index).unwrap_or(&"")));
        let differs = !expected.is_empty() && left.trim_end() != right.trim_end();
        table.row([&(index + 1), &left, &right, &if differs { "differs" } else { "" }]);
    }
    table
}
