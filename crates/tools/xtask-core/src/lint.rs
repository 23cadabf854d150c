//! `cargo xtask lint`: every check runs, whatever the others find.

use anyhow::{Context, Result, ensure};
use cli_base::output;

use crate::cargo::{cargo, metadata};
use crate::{Project, freshness, register};

pub fn run(project: &Project) -> Result<()> {
    let mut failed = Vec::new();
    if let Err(error) = register::check(project) {
        output::error(error);
        failed.push("registration");
    }
    freshness::renew(project, &[])?;

    // These two are a few generated lines each, and checking them would check all of the tools first.
    let ids = metadata()?.packages.into_iter().map(|it| it.name);
    let ids = ids.filter(|id| *id != "runner" && *id != "xtask");
    let crates: String = ids.map(|id| format!(" -p {id}")).collect();
    let checks = [
        ("rustfmt", "fmt --all --check".to_owned()),
        ("clippy", format!("clippy {crates} --all-targets --all-features -- -D warnings")),
        ("rustdoc", format!("doc {crates} --no-deps --document-private-items")),
    ];
    for (name, args) in checks.iter().filter(|check| check.0 == "rustfmt" || !crates.is_empty()) {
        let status = cargo(args).env("RUSTDOCFLAGS", "-D warnings").status();
        failed.extend((!status.context("cannot start cargo")?.success()).then_some(name));
    }
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    Ok(())
}
