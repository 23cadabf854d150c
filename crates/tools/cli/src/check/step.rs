//! One piece of a check, which one thread carries out.

use cli_base::{CheckRow, Sink};
use puzzle::host::{Cause, Finding};

use super::case::Case;
use super::judge;

/// Each guess that runs out of time holds up the real input, so after this many the rest are left.
const MOST_TIMEOUTS: usize = 2;

pub enum Step {
    Case(Box<Case>),
    /// The examples that were guessed for one part, the likeliest first.
    Guesses(Vec<Case>),
    /// The row of a file that cannot be checked.
    Fault(Box<CheckRow>),
}

/// A row on its way to the output.
pub struct Line {
    pub row: CheckRow,
    /// Of a muted row, neither the error nor a long answer is shown.
    pub is_muted: bool,
}

impl Step {
    pub fn cases(&self) -> &[Case] {
        match self {
            Self::Case(case) => std::slice::from_ref(case),
            Self::Guesses(cases) => cases,
            Self::Fault(_) => &[],
        }
    }

    pub fn run(self, send: Sink<Line>) {
        match self {
            Self::Case(case) => {
                run_case(&case, send);
            }
            Self::Guesses(cases) => run_guesses(&cases, send),
            Self::Fault(row) => send(Line { row: *row, is_muted: false }),
        }
    }
}

/// Sends the rows of a case, and gives its findings.
fn run_case(case: &Case, send: Sink<Line>) -> Vec<Finding> {
    let findings = case.run();
    for row in judge::rows(case, &findings) {
        send(Line { row, is_muted: case.task.muted });
    }
    findings.into_values().flatten().collect()
}

/// Runs the guesses until one shows that the part is not written, or too many have timed out.
fn run_guesses(cases: &[Case], send: Sink<Line>) {
    let mut timeouts = 0;
    for case in cases {
        for finding in run_case(case, send) {
            if finding.has_failed(|cause| cause == Cause::TimedOut) {
                timeouts += 1;
            }
            if finding.is_unsolved() || timeouts == MOST_TIMEOUTS {
                return;
            }
        }
    }
}
