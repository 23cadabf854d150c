//! A program that cargo has built, in a copy that the next build leaves alone.
//!
//! Cargo puts every runner in one place, whatever its puzzles, and Windows cannot replace a program
//! that is running. So one command builds at a time, and takes a copy before the next begins. A copy
//! is used again while its build is the latest. An older copy is deleted once no command has it locked.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cli_base::{exit, process, take_turn};

use crate::cargo::{Build, Messages, cannot_start};
use crate::own_files;

pub struct Program {
    pub path: PathBuf,
    /// The copy itself, with a shared lock.
    in_use: File,
}

/// Runs a `cargo build` of one program in `profile`. There is no program if the build fails.
pub fn build(
    mut cargo: Command,
    profile: &str,
    messages: Messages,
) -> Result<(Build, Option<Program>)> {
    let lock = own_files::beside_xtask("locks")?.join(profile);
    let _turn = take_turn(&lock, "is building")?;
    cargo.args(["--profile", profile]);
    let request = format!("{:?}", cargo.get_args());
    let build = Build::run(cargo, messages)?;
    let Some(built) = build.program() else { return Ok((build, None)) };
    let program = Program::copy(built, &request)
        .with_context(|| format!("cannot copy {}", built.display()))?;
    Ok((build, Some(program)))
}

impl Program {
    /// Copies `NAME` to `NAME-DIGEST`. The digest is of the `request` to cargo, and of the program's
    /// time and size.
    fn copy(built: &Path, request: &str) -> Result<Self> {
        let prefix = format!("{}-", built.file_stem().unwrap_or_default().display());
        let digest = store::digest(format!("{request} {:?}", store::stamp(built)));
        let path = built.with_file_name(format!("{prefix}{digest}{EXE_SUFFIX}"));
        if !path.exists() {
            let staged = path.with_extension("tmp");
            fs::copy(built, &staged)?;
            store::rename(&staged, &path)?;
        }
        let in_use = File::open(&path)?;
        // Some network drives have no locks. There no copy counts as unused either.
        let _ = in_use.lock_shared();

        for other in store::list(&built.with_file_name(""))? {
            if other != path && is_copy(&other, &prefix) && is_unused(&other) {
                let _ = fs::remove_file(other);
            }
        }
        Ok(Self { path, in_use })
    }

    /// Runs the program in our place, so that it cannot outlive us, and gives its exit status.
    pub fn hand_over(&self, args: impl IntoIterator<Item = OsString>) -> Result<()> {
        let mut command = Command::new(&self.path);
        let status = process::hand_over(command.args(args), &self.in_use);
        exit::like(status.with_context(|| cannot_start(&command))?)
    }
}

/// Whether a file's name is the prefix and then a digest.
fn is_copy(file: &Path, prefix: &str) -> bool {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let Some(digest) = name.strip_prefix(prefix) else { return false };
    u64::from_str_radix(digest, 16).is_ok()
}

fn is_unused(copy: &Path) -> bool {
    File::open(copy).is_ok_and(|file| file.try_lock().is_ok())
}
