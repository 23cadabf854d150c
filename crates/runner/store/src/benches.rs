//! The last timing of each job of a puzzle, on this machine. The format is in `docs/commands.md`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use toml_edit::{Item, Table, value};

use crate::{Lock, Toml, Workspace, replace};

/// The times that 10%, 50% and 90% of the runs stayed within, in nanoseconds.
pub type Times = [u64; 3];

/// Their keys, here and in `runner bench --json`.
pub const TIME_KEYS: [&str; 3] = ["p10_ns", "median_ns", "p90_ns"];

pub struct Benches(Toml);

fn file(workspace: &Workspace, id: &str) -> PathBuf {
    workspace.input(id).with_extension("bench.toml")
}

fn times(job: &Item) -> Option<Times> {
    let [p10, median, p90] = TIME_KEYS.map(|key| u64::try_from(job.get(key)?.as_integer()?).ok());
    Some([p10?, median?, p90?])
}

impl Benches {
    pub fn read(workspace: &Workspace, id: &str) -> Result<Self> {
        Toml::read(&file(workspace, id)).map(Self)
    }

    /// That of the fastest engine on the usual job: both parts of the default input, optimised.
    pub fn usual_time(&self) -> Option<Duration> {
        let usual = self.0.root().iter().filter(|(_, job)| job.get("usual_for").is_some());
        usual
            .filter_map(|(_, job)| times(job))
            .map(|[_, median, _]| Duration::from_nanos(median))
            .min()
    }

    /// Keeps the times of a job, and gives those that it had. `usual_for` is the engine, if it is the
    /// usual job.
    pub fn record(
        workspace: &Workspace,
        id: &str,
        job: &str,
        usual_for: Option<&str>,
        new: Times,
    ) -> Result<Option<Times>> {
        let path = file(workspace, id);
        let _lock = Lock::for_file(&path)?;
        let mut document = Toml::read(&path)?.into_editable();
        let old = document.get(job).and_then(times);
        // A job on an earlier input is no longer the usual one.
        let is_replaced = |job: &Item| {
            usual_for.is_some() && job.get("usual_for").and_then(Item::as_str) == usual_for
        };
        document.retain(|_, job| !is_replaced(job));
        let mut table =
            Table::from_iter(TIME_KEYS.into_iter().zip(new.map(|time| value(time as i64))));
        table.extend(usual_for.map(|engine| ("usual_for", value(engine))));
        document.entry("format").or_insert(value(1));
        document[job] = table.into();
        replace(&path, document.to_string().as_bytes()).context("the times were not kept")?;
        Ok(old)
    }
}
