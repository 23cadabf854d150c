//! `cargo xtask profile`: the runner, built with its profiler.

use std::ffi::OsString;
use std::process::ExitCode;
use std::slice;

use anyhow::{Context, Result, ensure};

use crate::cargo::Build;
use crate::manifest::Crate;
use crate::project::Project;
use crate::register::ensure_registered;
use crate::runner::{Profile, Runner};

pub fn run(project: &Project, puzzle: &Crate, args: Vec<OsString>) -> Result<ExitCode> {
    ensure!(
        cfg!(any(target_os = "linux", target_os = "macos")),
        "the profiler works on Linux and macOS. Here, try samply (`cargo install samply`): \
         `samply record cargo xtask bench {}`",
        puzzle.id
    );
    let puzzles = slice::from_ref(puzzle);
    ensure_registered(project, puzzles)?;
    let build =
        |solo: &mut std::process::Command| Build::shown(solo.arg("-Fcli/profiler"), "the profiler");
    let runner = Runner::build_by(puzzles, Profile::Timing, build)?
        .1
        .context("the runner could not be built")?;
    runner.show(&[vec![puzzle.id.clone().into(), "--PROFILE".into()], args].concat())
}
