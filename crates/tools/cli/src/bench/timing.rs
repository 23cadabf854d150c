//! Chooses how an engine's runs are repeated.
//!
//! | the engine … | is timed |
//! |---|---|
//! | takes seconds | by its first run alone |
//! | is far quicker when it is run again in one process, or fails then | in a new process for each run |
//! | otherwise | by one worker that repeats the job |

use std::time::Duration;

use anyhow::Result;
use cli_base::{BenchRow, output};
use puzzle::host::Report;

use super::measure::{FEWEST_RUNS, Sample, summary};
use crate::supervisor;
use crate::task::{Mode, Task};

const TOO_LONG_TO_REPEAT: Duration = Duration::from_secs(3);

/// Times a task whose `first` run is done. Each run in a process of its own must pass `judge`.
pub fn time(
    task: &Task,
    first: &Report,
    judge: &dyn Fn(&Report) -> Result<()>,
) -> Result<BenchRow> {
    judge(first)?;
    let mut fresh_runs = vec![Sample::of(first)];
    if first.total_time > TOO_LONG_TO_REPEAT {
        return Ok(summary(&fresh_runs));
    }

    let repeated = supervisor::repeat::<BenchRow>(task, Mode::Bench);
    // One slow run may be chance, so more of them are made before the repeats are doubted.
    loop {
        if repeated.as_ref().is_ok_and(|times| !is_far_quicker(times, &summary(&fresh_runs))) {
            return repeated;
        }
        if fresh_runs.len() == FEWEST_RUNS {
            break;
        }
        let report = supervisor::solve_quietly(task);
        judge(&report)?;
        fresh_runs.push(Sample::of(&report));
    }

    let what_happens = match repeated {
        Ok(_) => "is far quicker".to_owned(),
        Err(error) => format!("fails ({error})"),
    };
    let advice = "so it may keep state; each run gets a fresh process";
    output::note(format!("{} {what_happens} when run again, {advice}", task.puzzle.id()));
    Ok(BenchRow { fresh_processes: true, ..summary(&fresh_runs) })
}

/// Whether any stage gains more by being repeated than warm caches and mapped pages explain.
fn is_far_quicker(repeated: &BenchRow, fresh: &BenchRow) -> bool {
    const FACTOR: u64 = 4;
    const SLACK_NS: u64 = 1_000_000;
    repeated.stages().into_iter().zip(fresh.stages()).any(|times| match times {
        (Some(repeated), Some(fresh)) => fresh > FACTOR * repeated + SLACK_NS,
        // A part that has no time when it is repeated has not done its work then.
        (None, Some(_)) => true,
        (_, None) => false,
    })
}
