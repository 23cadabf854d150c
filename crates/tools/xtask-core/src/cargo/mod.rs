//! Running cargo.

mod build;

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package};

use crate::Crate;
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

/// The same, with `args` split at spaces.
pub fn cargo(args: &str) -> Command {
    command(&Vec::from_iter(args.split_whitespace()))
}

/// Runs a command and gives what it printed. If it fails, the error is what it said.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.stdin(Stdio::null()).output().with_context(|| cannot_start(command))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}

/// Runs git in a folder, with `args` split at spaces.
pub fn git(folder: &Path, args: &str) -> Result<String> {
    output_of(Command::new("git").args(args.split(' ')).current_dir(folder))
}

pub fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}

/// What cargo says of the workspace, without its dependencies.
pub fn metadata() -> Result<Metadata> {
    Ok(MetadataCommand::new().no_deps().exec()?)
}

/// The workspace's members, each with what cargo says of it.
pub fn members() -> Result<Vec<(Crate, Package)>> {
    let read = |it: Package| Ok((Crate::read(it.manifest_path.with_file_name("").as_ref())?, it));
    metadata()?.packages.into_iter().map(read).collect()
}

/// A file of our own beside the xtask. All who share its target folder share that file too.
pub fn own_file(name: &str) -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name(format!("xtask-{name}")))
}
