//! `cargo xtask lint`: every check runs, whatever the others find.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use cli_base::output;

use crate::members::{self, Member, Role};
use crate::project::TOOLS;
use crate::{Project, cargo, freshness, register};

/// The lints that keep our own code plain. `crates/tools/clippy.toml` has their settings.
const PLAIN_CODE: [&str; 4] = [
    "--deny=clippy::manual_let_else",
    "--deny=clippy::match_bool",
    "--deny=clippy::needless_for_each",
    "--deny=clippy::too_many_lines",
];

pub fn run(project: &Project) -> Result<()> {
    let mut failed = Vec::new();
    if let Err(error) = register::check(project) {
        output::error(error);
        failed.push("registration");
    }

    freshness::renew(project, &[])?;
    for (name, mut check) in checks(project)? {
        let status = check.status().context("cannot start cargo")?;
        if !status.success() {
            failed.push(name);
        }
    }
    failed.dedup();
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    Ok(())
}

/// The commands to run, each with the name of its check.
fn checks(project: &Project) -> Result<Vec<(&'static str, Command)>> {
    let mut members = members::all(project)?;
    // The thin crates are a few lines each, and checking them would check all of the tools first.
    members.retain(|member| member.role != Role::Thin);
    let (ours, users): (Vec<_>, Vec<_>) = members.iter().partition(|member| member.is_ours());

    let mut checks = vec![("rustfmt", cargo::command(&["fmt", "--all", "--check"]))];
    if !ours.is_empty() {
        let mut strict = clippy(&ours);
        strict.args(PLAIN_CODE).env("CLIPPY_CONF_DIR", project.root.join(TOOLS));
        checks.push(("clippy", strict));
    }
    if !users.is_empty() {
        checks.push(("clippy", clippy(&users)));
    }
    if !members.is_empty() {
        checks.push(("rustdoc", rustdoc(&members)));
    }
    Ok(checks)
}

/// Any argument that is added to this command goes to clippy itself.
fn clippy(members: &[&Member]) -> Command {
    let mut clippy = cargo::command(&["clippy", "--all-targets", "--all-features", "--keep-going"]);
    for member in members {
        clippy.args(["--package", &member.package.name]);
    }
    clippy.args(["--", "--deny=warnings"]);
    clippy
}

fn rustdoc(members: &[Member]) -> Command {
    let mut rustdoc = cargo::command(&["doc", "--no-deps", "--document-private-items"]);
    for member in members {
        rustdoc.args(["--package", &member.package.name]);
    }
    rustdoc.env("RUSTDOCFLAGS", "--deny=warnings");
    rustdoc
}
