//! The wait that the site has asked for after a wrong answer. The format is in `docs/site.md`.

use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use store::{Toml, Workspace};
use toml_edit::Item;

fn file(workspace: &Workspace) -> PathBuf {
    workspace.path("inputs/.lock-out.toml")
}

/// When the wait ends, if the site has named one to the token with this fingerprint.
pub fn end(workspace: &Workspace, token: Option<&str>) -> Result<Option<SystemTime>> {
    let (path, toml) = (file(workspace), Toml::read(&file(workspace))?);
    let Some(until) = toml.root().get("until") else { return Ok(None) };
    let seconds = until.as_integer().and_then(|seconds| u64::try_from(seconds).ok());
    let end = seconds.and_then(|seconds| UNIX_EPOCH.checked_add(Duration::from_secs(seconds)));
    let place = || format!("{}: {}", path.display(), toml.place(toml.root(), "until"));
    let end = end.with_context(|| format!("{}: expected the seconds since 1970", place()))?;
    Ok((toml.root().get("token").and_then(Item::as_str) == token).then_some(end))
}

pub fn record(workspace: &Workspace, token: &str, end: SystemTime) -> Result<()> {
    // Rounded up, so that no answer comes a moment too soon.
    let until = end.duration_since(UNIX_EPOCH)?.as_secs() + 1;
    let text = format!("format = 1\nuntil = {until}\ntoken = \"{token}\"\n");
    store::replace(&file(workspace), text.as_bytes())
}
