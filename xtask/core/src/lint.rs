//! `cargo xtask lint`: every check runs, whatever the others find.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use cli_base::output;

use crate::cargo::{self, cannot_start, cargo};
use crate::project::Project;
use crate::{freshness, register};

pub fn run(project: &Project) -> Result<ExitCode> {
    let registered = register::check(project).inspect_err(|error| output::error(error));
    let mut failed = Vec::from_iter(registered.is_err().then_some("registration"));
    freshness::renew(project, &[])?;

    // These two are a few generated lines each, and checking them would check all of the tools first.
    let mut members = cargo::members()?;
    members.retain(|member| member.name != "runner" && member.name != "xtask");
    let crates: String = members.iter().map(|member| format!(" -p {}", member.name)).collect();
    let mut checks = vec![("rustfmt", cargo("fmt --all --check"))];
    if !members.is_empty() {
        let mut doc = cargo(&format!("doc {crates} --no-deps --document-private-items"));
        doc.env("RUSTDOCFLAGS", "-D warnings");
        let clippy = cargo(&format!("clippy {crates} --all-targets --all-features -- -D warnings"));
        checks.extend([("clippy", clippy), ("rustdoc", doc)]);
    }
    for (name, mut check) in checks {
        failed.extend(
            (!check.status().with_context(|| cannot_start(&check))?.success()).then_some(name),
        );
    }
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    Ok(ExitCode::SUCCESS)
}
