//! `cargo xtask profile`: prints what a worker's samples say, and saves its flame graph.

use anyhow::{Context, Result};
use cli_base::{Table, output};
use jzon::JsonValue;
use puzzle::host::Silent;
use store::Workspace;

use crate::status::Status;
use crate::supervisor::{Mode, Supervised};

const MOST_ROWS: usize = 12;

pub fn run(run: Supervised) -> Result<Status> {
    let solved = Supervised { mode: Mode::Profile, ..run.clone() }.solve(&Silent);
    solved.report.into_result().map_err(|error| run.source.blame(error, None))?;
    let profile = solved.timing.context("no samples came")?;

    let share = |samples: &JsonValue| {
        100.0 * samples.as_f64().unwrap_or(0.0) / profile["samples"].as_f64().unwrap_or(1.0)
    };
    let row = |one: &JsonValue| {
        let [own, total] = ["own", "total"].map(|key| format!("{:5.1}%", share(&one[key])));
        [own, total, one["name"].to_string(), one["line"].to_string()]
    };
    let rows: Vec<_> = profile["functions"].members().take(MOST_ROWS).map(row).collect();
    output::print(Table::whole(["own", "total", "function", "costliest line"], &rows))?;

    let path = Workspace::find().input(run.puzzle.id()).with_extension("flame.svg");
    store::replace(&path, profile["svg"].to_string().as_bytes())?;
    let runs = match profile["runs"].as_u64() {
        Some(0) => "a run that had not ended".to_owned(),
        Some(1) => "one run".to_owned(),
        _ => format!("{} runs", profile["runs"]),
    };
    output::print(format!(
        "\n{} samples of {runs}. The flame graph is in {}.",
        profile["samples"],
        path.display()
    ))?;
    Ok(Status::Done)
}
