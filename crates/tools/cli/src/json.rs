//! A solved job as the object that `runner ID --json` and `runner all --json` print.

use cli_base::{Solved, SolvedPart};
use puzzle::Puzzle;
use puzzle::host::{Finding, Report};

use crate::blame;

/// The keys that both commands have, followed by those of one command.
#[derive(serde::Serialize)]
pub struct Object<More> {
    #[serde(flatten)]
    pub solved: Solved,
    #[serde(flatten)]
    more: More,
}

pub fn solved<More>(puzzle: &Puzzle, report: &Report, more: More) -> Object<More> {
    let solved = Solved {
        id: puzzle.id().to_owned(),
        engine: report.engine.clone(),
        answers: report.asked().map(|finding| finding.outcome.to_string()).collect(),
        elapsed_ns: report.total_time.as_nanos() as u64,
        peak_memory: report.peak_memory,
        parts: report.findings.iter().map(part).collect(),
    };
    Object { solved, more }
}

fn part(finding: &Finding) -> SolvedPart {
    SolvedPart {
        part: finding.part,
        answer: finding.answer().map(String::from),
        letters: finding.answer().and_then(util::letters),
        error: finding.failure().map(|failure| blame::without_place(failure).to_string()),
        elapsed_ns: finding.time.as_nanos() as u64,
        after_failed: finding.after_failed,
        disagreement: None,
    }
}
