//! From the findings of a case to its rows, by the table in `goal.rs`.

use cli_base::{CheckRow, Verdict};
use puzzle::host::{Cause, Finding};
use store::Expected;

use super::case::{Case, Findings};
use super::goal::Goal;
use crate::{blame, verdict};

pub fn rows(case: &Case, findings: &Findings) -> Vec<CheckRow> {
    let mut rows = Vec::new();
    for (part, findings) in findings {
        match &case.goals[part] {
            Goal::Stored(answer) => rows.extend(against_stored(case, findings, answer)),
            Goal::Guessed(values) => {
                rows.extend(findings.iter().map(|finding| against_guesses(case, finding, values)));
            }
            goal @ (Goal::Open | Goal::Shown) => {
                rows.extend(without_answer(case, findings, goal));
                rows.extend(against_each_other(case, findings));
            }
            Goal::Compared => rows.extend(against_each_other(case, findings)),
        }
    }
    rows
}

/// Holds each engine to the stored answer. An engine may decline the case, and is then skipped.
fn against_stored(case: &Case, findings: &[Finding], stored: &str) -> Vec<CheckRow> {
    let mut rows = Vec::new();
    for finding in findings {
        let mut row = row_of(case, finding, Some(stored));
        row.result = verdict::judge(finding, stored, case.is_solved(finding.part));
        if finding.has_failed(Cause::is_refusal) {
            row.result = Verdict::Skipped;
        } else if row.result == Verdict::Failed && finding.is_unsolved() {
            // The row shows the word "unsolved", so it has to say why that fails.
            let why = verdict::mismatch(finding, stored);
            row.error = why.map(|why| format!("{}: {why}", case.task.source));
        }
        rows.push(row);
    }
    // Some engine has to run the case, unless the user has asked for just this one.
    let are_all_skipped = rows.iter().all(|row| row.result == Verdict::Skipped);
    if are_all_skipped
        && case.task.job.engine.is_none()
        && let Some(last) = rows.last_mut()
    {
        last.result = Verdict::Failed;
    }
    rows
}

/// The row has the guessed value that the solver agrees with, or else the likeliest.
fn against_guesses(case: &Case, finding: &Finding, values: &[Expected]) -> CheckRow {
    let agreed = values.iter().find(|value| verdict::gives(finding, &value.answer));
    let value = agreed.unwrap_or(&values[0]);
    let result = match verdict::judge(finding, &value.answer, case.is_solved(finding.part)) {
        Verdict::Passed => Verdict::Agrees,
        Verdict::Failed => Verdict::Differs,
        unsolved => unsolved,
    };
    CheckRow {
        input: value.guess.map(|number| format!("page, guess {number}")),
        result,
        proposed: true,
        text: case.task.source.text().map(String::from),
        number: value.guess,
        ..row_of(case, finding, Some(&value.answer))
    }
}

/// Shows what the first engine that takes the case makes of it.
fn without_answer(case: &Case, findings: &[Finding], goal: &Goal) -> Option<CheckRow> {
    let finding = findings.iter().find(|finding| !finding.has_failed(Cause::is_refusal))?;
    let mut result = verdict::without_answer(finding);
    let has_timed_out = finding.has_failed(|cause| cause == Cause::TimedOut);
    if result == Verdict::Failed && (has_timed_out || matches!(goal, Goal::Shown)) {
        result = Verdict::Unchecked;
    }
    Some(CheckRow { result, ..row_of(case, finding, None) })
}

/// A failed row for each engine whose answer differs from that of the first engine that has one.
fn against_each_other(case: &Case, findings: &[Finding]) -> Vec<CheckRow> {
    let Some(first) = findings.iter().find(|finding| finding.sound_answer().is_some()) else {
        return Vec::new();
    };
    let mut rows = Vec::new();
    for finding in findings {
        if let Some(sentence) = verdict::disagreement(case.task.puzzle.id(), first, finding) {
            let error = Some(format!("{}: {sentence}", case.task.source_of(finding.part)));
            let row = row_of(case, finding, first.answer());
            rows.push(CheckRow { result: Verdict::Failed, error, ..row });
        }
    }
    rows
}

/// A finding as a row, whose result is still to be set.
fn row_of(case: &Case, finding: &Finding, expected: Option<&str>) -> CheckRow {
    CheckRow {
        id: case.task.puzzle.id().to_owned(),
        input: Some(case.label()),
        part: Some(finding.part),
        engine: Some(finding.engine.clone()),
        expected: expected.map(String::from),
        actual: finding.answer().map(String::from),
        error: blame::part(&case.task, finding).map(|error| error.to_string()),
        ..CheckRow::default()
    }
}
