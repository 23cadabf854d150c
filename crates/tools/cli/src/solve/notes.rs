//! What a plain run tells beside its answers. No note changes the exit status.

use cli_base::output;
use puzzle::host::{Finding, Parts, Report};
use store::{Answers, Source};

use crate::known::{Sent, Stored};
use crate::task::Task;
use crate::verdict;

/// Tells the user of an answer that is known to be wrong. The default knows of none.
#[derive(Default)]
pub struct Notes {
    stored: Stored,
    sent: Sent,
}

impl Notes {
    /// Reads what is known of the task's answers. A damaged file gets a note, and the run goes on.
    pub fn on(task: &Task) -> Self {
        if task.job.options.is_empty() && is_example_that_needs_options(&task.source) {
            output::note("this example's stored options apply only with --example");
        }
        let mut notes = Self::default();
        match Stored::read(task) {
            Ok(stored) => notes.stored = stored,
            Err(error) => output::note(error),
        }
        match Sent::read(task) {
            Ok(sent) => notes.sent = sent,
            Err(error) => output::note(error),
        }
        notes
    }

    pub fn has_stored_answer(&self) -> bool {
        Parts::ALL.into_iter().any(|part| self.stored.of_part(part).is_some())
    }

    pub fn after_answer(&self, finding: &Finding) {
        if !finding.asked {
            return;
        }
        if let Some(stored) = self.stored.of_part(finding.part)
            && let Some(mismatch) = verdict::mismatch(finding, stored)
        {
            output::note(mismatch);
        }
        if let Some(rejection) = self.sent.rejection(finding) {
            output::note(format!("part {} is wrong: {rejection}", finding.part));
        }
    }
}

/// Tells of a part that was not asked for and has failed, if an answer came after it.
pub fn after_run(report: &Report) {
    for finding in &report.findings {
        let is_relied_on = report
            .findings
            .iter()
            .any(|later| later.answer().is_some() && later.after_failed == Some(finding.part));
        if let Some(failure) = finding.failure()
            && !finding.asked
            && is_relied_on
        {
            let part = finding.part;
            output::note(format!("the answer may rely on part {part}, which failed: {failure}"));
        }
    }
}

/// Whether the input is an example, and each of its stored cases has options.
fn is_example_that_needs_options(source: &Source) -> bool {
    let Some(file) = source.file() else { return false };
    if !file.iter().any(|folder| folder == "examples") {
        return false;
    }
    let Ok(answers) = Answers::beside(file) else { return false };
    let cases = Vec::from_iter(answers.cases());
    !cases.is_empty() && cases.iter().all(|case| !case.options.is_empty())
}
