//! A solved job as the object that `runner ID --json` and `runner all --json` print.

use jzon::{JsonValue, object};
use puzzle::Puzzle;
use puzzle::host::{Finding, Outcome};

use crate::cell::nanos;
use crate::supervisor::Solved;

pub fn solved(puzzle: &Puzzle, solved: &Solved) -> JsonValue {
    let report = &solved.report;
    let answers: Vec<&str> = report.asked().map(|finding| finding.outcome.text()).collect();
    let parts: Vec<JsonValue> = report.findings.iter().map(part).collect();
    object! {
        id: puzzle.id(), engine: &*report.engine, answers: answers,
        elapsed_ns: nanos(report.total_time), peak_memory: solved.peak_memory, parts: parts,
    }
}

/// In `answers`, a failure cannot be told from the answer "failed". Here it can.
fn part(finding: &Finding) -> JsonValue {
    let (answer, error) = match &finding.outcome {
        Outcome::Answer(answer) if finding.asked => (Some(answer.as_str()), None),
        Outcome::Failed(error) => (None, Some(format!("{error:#}"))),
        _ => (None, None),
    };
    object! {
        part: finding.part, answer: answer, letters: answer.and_then(util::letters), error: error,
        elapsed_ns: nanos(finding.time), after_failed: finding.after_failed,
    }
}
