//! What has changed since the last bench of a job.

use cli_base::output;
use store::{Benches, Times, Workspace};

use crate::options::respelled;
use crate::source::Source;
use crate::supervisor::Supervised;

/// Keeps the times of this job, and gives its last ones. Outside a workspace nothing is kept.
pub fn swap_times(
    run: &Supervised,
    engine: &str,
    has_default_input: bool,
    new: Times,
) -> Option<Times> {
    let (workspace, options) = (Workspace::find(), respelled(run.puzzle, &run.job.options));
    let Source::Text { text, .. } = run.source else { return None };
    // A build with overflow checks is slower, and is compared only with its like.
    let is_optimised = !cfg!(debug_assertions);
    let digest = store::digest(&(text, &options, run.job.part, is_optimised));
    let is_usual =
        has_default_input && options.is_empty() && run.job.part.is_none() && is_optimised;
    let job = format!("{engine}-{digest:x}");
    let swap =
        || Benches::record(&workspace, run.puzzle.id(), &job, is_usual.then_some(engine), new);
    let old = workspace.path("inputs").is_dir().then(swap)?;
    old.inspect_err(|error| output::note(format!("{error:#}"))).ok()?
}

/// It is a change only if the middle 80% of the two series lie apart, with a tenth to spare for
/// what differs from one process to the next.
pub fn in_words([old_low, old, old_high]: Times, [low, median, high]: Times) -> String {
    let is_below = |high: u64, low: u64| (high as f64) * 1.1 < low as f64;
    let ratio = old.max(median) as f64 / old.min(median).max(1) as f64;
    match (is_below(high, old_low), is_below(old_high, low)) {
        (true, _) => format!("{ratio:.1}x faster"),
        (_, true) => format!("{ratio:.1}x slower"),
        _ => "within noise".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_beyond_the_noise_is_a_change() {
        assert_eq!(in_words([390, 400, 440], [95, 100, 120]), "4.0x faster");
        assert_eq!(in_words([95, 100, 120], [140, 150, 160]), "1.5x slower");
        assert_eq!(in_words([95, 100, 160], [140, 150, 160]), "within noise");
        assert_eq!(in_words([100, 100, 100], [105, 105, 105]), "within noise");
    }
}
