//! `cargo xtask lint`: every check runs, whatever the others find.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use cli_base::output;

use crate::cargo::{cargo, finish};
use crate::project::Project;
use crate::register;

pub fn run(project: &Project) -> Result<ExitCode> {
    let registered = register::check(project).inspect_err(output::error);
    let mut failed = Vec::from_iter(registered.is_err().then_some("registration"));
    let mut doc = cargo("doc --workspace --no-deps --document-private-items");
    doc.env("RUSTDOCFLAGS", "-D warnings");
    let clippy = cargo("clippy --workspace --all-targets --all-features -- -D warnings");
    for (name, mut check) in
        [("rustfmt", cargo("fmt --all --check")), ("clippy", clippy), ("rustdoc", doc)]
    {
        failed.extend((finish(&mut check)? != ExitCode::SUCCESS).then_some(name));
    }
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    Ok(ExitCode::SUCCESS)
}
