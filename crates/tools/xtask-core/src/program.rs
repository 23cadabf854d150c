//! A program that cargo has built, in a copy that the next build leaves alone.
//!
//! Cargo puts every runner in one place, whatever its puzzles, and Windows cannot replace a program that
//! is running. So one command builds at a time, and takes a copy before the next begins. A copy is used
//! again while its build is the latest, and deleted once it is neither that nor locked by a command.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cli_base::{exit, process, take_turn};

use crate::cargo::{Build, Messages, cannot_start, own_file};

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
    let _turn = take_turn(&own_file(&format!("locks/{profile}"))?, "is building")?;
    let purpose = format!("{:?}", cargo.args(["--profile", profile]).get_args());
    let build = Build::run(cargo, messages)?;
    let Some(built) = build.program() else { return Ok((build, None)) };
    let cannot_copy = format!("cannot copy {}", built.display());
    Program::copy(built, &purpose).context(cannot_copy).map(|program| (build, Some(program)))
}

impl Program {
    fn copy(built: &Path, purpose: &str) -> Result<Self> {
        let prefix = format!("{}-", built.file_stem().unwrap_or_default().display());
        let digest = store::digest(format!("{purpose} {:?}", store::stamp(built)));
        let path = built.with_file_name(format!("{prefix}{digest}{EXE_SUFFIX}"));
        if !path.exists() {
            let staged = path.with_extension("tmp");
            fs::copy(built, &staged).and_then(|_| store::rename(&staged, &path))?;
        }
        let in_use = File::open(&path)?;
        let _ = in_use.lock_shared();

        for other in store::list(&built.with_file_name(""))? {
            let digest = other.file_stem().and_then(|name| name.to_str()?.strip_prefix(&prefix));
            let is_copy = digest.is_some_and(|digest| u64::from_str_radix(digest, 16).is_ok());
            let is_unused = || File::open(&other).is_ok_and(|file| file.try_lock().is_ok());
            if is_copy && other != path && is_unused() {
                let _ = fs::remove_file(other);
            }
        }
        Ok(Self { path, in_use })
    }

    /// Runs the program in our place, so that it cannot outlive us, and gives its exit status.
    pub fn hand_over(&self, args: impl Iterator<Item = OsString>) -> Result<()> {
        let mut command = Command::new(&self.path);
        let status = process::hand_over(command.args(args), &self.in_use);
        exit::like(status.with_context(|| cannot_start(&command))?)
    }
}
