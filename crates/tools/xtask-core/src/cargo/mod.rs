//! Running cargo.

mod build;

use std::env;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, MetadataCommand};

pub use build::{Build, Messages};

/// A build after an edit is quicker than this, and is not announced.
pub const PATIENCE: Duration = Duration::from_secs(3);

/// The cargo that started us, with these arguments.
pub fn command(args: &[&str]) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(args);
    // Cargo tells us about our own package. If we passed these variables on, build scripts that
    // watch them would see a change, and run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(&name);
        }
    }
    cargo
}

/// Runs a command and gives what it printed. If the command fails, the error is its standard error.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.stdin(Stdio::null()).output().with_context(|| cannot_start(command))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}

/// The error for a program that is missing, or that may not be run.
pub fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}

/// What cargo says of the workspace, without its dependencies.
pub fn metadata() -> Result<Metadata> {
    Ok(MetadataCommand::new().no_deps().exec()?)
}
