//! The last timing of each job of a puzzle, on this machine. The format is in `docs/files.md`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::toml::{Format, Record};

/// The times that 10%, 50% and 90% of the runs stayed within.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Times {
    pub p10_ns: u64,
    pub median_ns: u64,
    pub p90_ns: u64,
}

/// The times of one puzzle, by the name of the job.
#[derive(Serialize, Deserialize)]
pub struct Benches {
    #[serde(default)]
    format: Format,
    #[serde(flatten)]
    jobs: BTreeMap<String, Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    times: Times,
    /// The engine, if this is the usual job: all parts of the default input, optimised.
    usual_for: Option<String>,
}

impl Record for Benches {}

impl Benches {
    /// The time of the fastest engine on the usual job.
    pub fn usual_time(&self) -> Option<Duration> {
        let usual = self.jobs.values().filter(|entry| entry.usual_for.is_some());
        usual.map(|entry| Duration::from_nanos(entry.times.median_ns)).min()
    }

    /// Keeps the times of a job, and gives those that it had.
    pub fn swap(&mut self, job: String, times: Times, usual_for: Option<String>) -> Option<Times> {
        let old = self.jobs.remove(&job);
        if usual_for.is_some() {
            // An engine has one usual job. Its earlier one was on an input that has since changed.
            self.jobs.retain(|_, entry| entry.usual_for != usual_for);
        }
        self.jobs.insert(job, Entry { times, usual_for });
        old.map(|entry| entry.times)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Users hold files like this one. It must open the same in every later release.
    #[test]
    fn format_1_opens_whole_and_a_new_usual_job_replaces_the_old() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.bench.toml");
        let entry = "p10_ns = 1\nmedian_ns = 25\np90_ns = 90\n";
        let old = format!("format = 1\n[plain-1]\n{entry}usual_for = 'plain'\n[plain-2]\n{entry}");
        std::fs::write(&path, old).unwrap();
        assert_eq!(Benches::read(&path).unwrap().usual_time(), Some(Duration::from_nanos(25)));

        let slower = Times { median_ns: 70, ..Times::default() };
        Benches::update(&path, |all| all.swap("plain-3".into(), slower, Some("plain".into())))
            .unwrap();
        let benches = Benches::read(&path).unwrap();
        assert_eq!(benches.usual_time(), Some(Duration::from_nanos(70)));
        assert_eq!(benches.jobs["plain-2"].times.p90_ns, 90);
    }
}
