//! What has changed since the last bench of a job.

use anyhow::Result;
use cli_base::BenchRow;
use store::{Benches, Record, Times, Workspace};

use crate::task::Task;
use crate::{options, supervisor};

/// Keeps the times of this job, and gives its last ones. Outside a workspace nothing is kept.
pub fn swap_times(task: &Task, has_default_input: bool, row: &BenchRow) -> Result<Option<Times>> {
    let workspace = Workspace::find();
    if !workspace.path("inputs").is_dir() {
        return Ok(None);
    }
    let texts = Vec::from_iter(supervisor::jobs_with_texts(task)?.into_iter().map(|job| job.text));
    let options = options::respelled(&task.puzzle, &task.job.options);
    let part = task.job.parts.only();
    // A build with overflow checks is slower, and is compared only with its like.
    let is_optimised = !cfg!(debug_assertions);
    let digest = store::digest(serde_json::to_string(&(texts, &options, part, is_optimised))?);
    let key = format!("{}-{digest}", row.engine);

    // `cargo xtask readme` shows the time of the usual job.
    let is_usual = has_default_input && options.is_empty() && part.is_none() && is_optimised;
    let usual_for = if is_usual { Some(row.engine.clone()) } else { None };
    let file = workspace.files(&row.id).benches;
    Benches::update(&file, |benches| benches.swap(key, row.times, usual_for))
}

/// A time has changed only if the middle 80% of the two series lie apart, with a tenth to spare for
/// what differs from one process to the next.
pub fn in_words(old: Times, new: Times) -> String {
    let is_quicker = |one: Times, other: Times| (one.p90_ns as f64) * 1.1 < other.p10_ns as f64;
    let gain = old.median_ns.max(1) as f64 / new.median_ns.max(1) as f64;
    if is_quicker(new, old) {
        format!("{gain:.1}x faster")
    } else if is_quicker(old, new) {
        format!("{:.1}x slower", 1.0 / gain)
    } else {
        "within noise".to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_beyond_the_noise_is_a_change() {
        let times = |[p10_ns, median_ns, p90_ns]: [u64; 3]| Times { p10_ns, median_ns, p90_ns };
        let change = |old, new| in_words(times(old), times(new));
        assert_eq!(change([390, 400, 440], [95, 100, 120]), "4.0x faster");
        assert_eq!(change([95, 100, 120], [140, 150, 160]), "1.5x slower");
        assert_eq!(change([95, 100, 160], [140, 150, 160]), "within noise");
        assert_eq!(change([100, 100, 100], [105, 105, 105]), "within noise");
    }
}
