//! The results of a check as they come: rows of a table and a line of totals, or JSON.

use anyhow::{Error, Result, anyhow};
use cli_base::Table;
use cli_base::output::{self, printable};

use super::{Proposals, Task};
use crate::attempt::{Attempt, Totals, Verdict};
use crate::cell::brief;
use crate::status::Status;

pub enum Entry {
    Row(Row),
    Fault(&'static str, Error),
}

/// One part of one case on one engine.
pub struct Row {
    pub id: &'static str,
    pub label: String,
    pub part: usize,
    pub engine: String,
    pub expected: Option<String>,
    pub attempt: Attempt,
    pub verdict: Verdict,
    /// The input, if it is a guess from the puzzle's page.
    pub proposed_text: Option<String>,
}

pub struct Sheet {
    /// `None` for JSON.
    table: Option<Table<7>>,
    /// Answers that a cell has no room for.
    details: Vec<String>,
    totals: Totals,
}

impl Sheet {
    /// Prints the headings, with room for the rows that `tasks` should give.
    pub fn begin(tasks: &[Task], as_json: bool) -> Result<Self> {
        let table = (!as_json).then(|| table_for(tasks));
        table.iter().try_for_each(|table| output::print(table.headings()))?;
        Ok(Self { table, details: Vec::new(), totals: Totals::default() })
    }

    pub fn add(&mut self, entry: Entry) -> Result<()> {
        match entry {
            Entry::Row(row) => self.add_row(&row),
            Entry::Fault(id, error) => {
                self.totals.add(Verdict::Failed);
                output::error(&error);
                let json = jzon::object! { id: id, result: "failed", error: format!("{error:#}") };
                if self.table.is_none() { output::print(json) } else { Ok(()) }
            }
        }
    }

    fn add_row(&mut self, row: &Row) -> Result<()> {
        let Row { id, part, engine, attempt, verdict, proposed_text, .. } = row;
        if proposed_text.is_none() {
            self.totals.add(*verdict);
        }
        let (label, expected) =
            (printable(&row.label), row.expected.as_deref().unwrap_or_default());
        match &mut self.table {
            None => output::print(row.json())?,
            Some(_) if *verdict == Verdict::Skipped => {}
            Some(table) => {
                let [expected, actual] = [expected, attempt.text()].map(brief);
                let result = verdict.coloured();
                output::print(table.row([id, &label, part, engine, &expected, &actual, &result]))?;
            }
        }

        let is_cut_short = |answer: &str| brief(answer) != printable(answer);
        match (verdict, attempt.error(), attempt.answer()) {
            (Verdict::Skipped | Verdict::Passed | Verdict::Agrees, ..) => {}
            (Verdict::Failed, Some(error), _) => output::error(&anyhow!("{error}")),
            (_, Some(error), _) => output::note(format!("{error}; no answer is stored for it")),
            (_, _, Some(actual)) if is_cut_short(expected) || is_cut_short(actual) => {
                let both = side_by_side(expected, actual);
                self.details.push(format!("\n{id} {label}, part {part}, {engine}:\n{both}"));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn end(self) -> Result<Status> {
        if self.table.is_some() {
            self.details.iter().try_for_each(output::print)?;
            output::print(format_args!("\n{}", self.totals))?;
        }
        Ok(if self.totals.any_failed() { Status::Failed } else { Status::Done })
    }
}

impl Row {
    fn json(&self) -> jzon::JsonValue {
        jzon::object! {
            id: self.id, input: &*self.label, part: self.part, engine: &*self.engine,
            expected: self.expected.as_deref(), actual: self.attempt.answer(),
            result: self.verdict.name(), error: self.attempt.error(),
            proposed: self.proposed_text.is_some(), text: self.proposed_text.as_deref(),
        }
    }
}

fn table_for(tasks: &[Task]) -> Table<7> {
    let mut table = Table::new(["id", "input", "part", "engine", "expected", "actual", "result"]);
    for task in tasks {
        let (puzzle, label, answers): (_, _, Vec<&str>) = match task {
            Task::Case(check) => (
                check.puzzle,
                check.label(),
                [1, 2].iter().flat_map(|&n| check.stored(n)).collect(),
            ),
            Task::Proposals(Proposals { puzzle, proposals, .. }) => {
                let label = format!("{} 1", Proposals::LABEL);
                (*puzzle, label, proposals.iter().map(|one| &*one.answer).collect())
            }
            Task::Fault(..) => continue,
        };
        for engine in puzzle.engines() {
            table.make_room([puzzle.id(), &label, "", engine, "", "unsolved", ""]);
        }
        for answer in answers.into_iter().map(brief) {
            table.make_room(["", "", "", "", &answer, &answer, ""]);
        }
    }
    table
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
