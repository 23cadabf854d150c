//! Before the site client sends an answer, the other engines get a short try at the same part.

use puzzle::host::{Finding, Parts};

use crate::task::{Mode, Task};
use crate::{supervisor, verdict};

/// Says so if another engine gives another answer than the one in `finding`.
pub fn disagreement(task: &Task, finding: &Finding) -> Option<String> {
    finding.sound_answer()?;
    let short_try = Task {
        mode: Mode::Quiet,
        short_tries: Parts::ALL.into(),
        muted: true,
        ..task.with_parts(Parts::named([finding.part]))
    };
    for engine in task.puzzle.engines() {
        if engine == finding.engine {
            continue;
        }
        let report = supervisor::solve_quietly(&short_try.with_engine(engine));
        if let Some(other) = report.finding(finding.part)
            && let Some(sentence) = verdict::disagreement(task.puzzle.id(), finding, other)
        {
            return Some(sentence);
        }
    }
    None
}
