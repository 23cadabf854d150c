//! A solved job as the object that `runner ID --json` and `runner all --json` print.

use puzzle::Puzzle;
use puzzle::host::{Finding, Report};
use serde::Serialize;

/// The keys of one command follow those that both have.
#[derive(Serialize)]
pub struct Solved<'a, More> {
    id: &'a str,
    engine: &'a str,
    answers: Vec<String>,
    elapsed_ns: u64,
    peak_memory: Option<u64>,
    parts: Vec<Part<'a>>,
    #[serde(flatten)]
    more: More,
}

/// In `answers`, a failure cannot be told from the answer "failed". Here it can.
#[derive(Serialize)]
struct Part<'a> {
    part: usize,
    answer: Option<&'a str>,
    letters: Option<String>,
    error: Option<String>,
    elapsed_ns: u64,
    after_failed: Option<usize>,
}

pub fn solved<'a, More>(puzzle: &Puzzle, report: &'a Report, more: More) -> Solved<'a, More> {
    let part = |finding: &'a Finding| Part {
        part: finding.part,
        answer: finding.answer(),
        letters: finding.answer().and_then(util::letters),
        error: finding.failure().map(|failure| crate::verdict::error_of(failure, "").to_string()),
        elapsed_ns: finding.time.as_nanos() as u64,
        after_failed: finding.after_failed,
    };
    Solved {
        id: puzzle.id(),
        engine: &report.engine,
        answers: report.asked().map(|finding| finding.outcome.to_string()).collect(),
        elapsed_ns: report.total_time.as_nanos() as u64,
        peak_memory: report.peak_memory,
        parts: report.findings.iter().map(part).collect(),
        more,
    }
}
