//! `cargo xtask watch`: the examples and then the real input, on every save.
//!
//! A puzzle has a handful of files, so their times are simply polled. That also works on network
//! drives and in containers, where change events get lost.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, ExitCode, Stdio};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use crate::project::{Project, Puzzle};

const POLL: Duration = Duration::from_millis(50);
/// Cargo's exit status when the build fails.
const BUILD_FAILED: i32 = 101;

type Stamps = Vec<(PathBuf, Option<SystemTime>, u64)>;

pub fn forever(project: &Project, puzzle: &Puzzle, args: &[OsString]) -> Result<ExitCode> {
    let (id, workspace) = (&puzzle.id, &project.workspace);
    let watched = [
        project.path(&format!("crates/{id}")),
        project.path("crates/util"),
        workspace.example_folder(id),
        workspace.input(id),
    ];
    let stamps = || {
        let mut stamps = Stamps::new();
        watched.iter().for_each(|path| stamp(path, &mut stamps));
        stamps.sort();
        stamps
    };
    // Examples bring their own options.
    let mut example: Vec<OsString> =
        args.iter().filter(|&arg| arg == "--release").cloned().collect();
    example.push("--example".into());
    loop {
        let before = stamps();
        let changed = || stamps() != before;
        for (title, args) in [("examples", &example[..]), ("input", args)] {
            eprintln!("\n==== {id}: {title} ====");
            let child =
                puzzle.solve(args).stdin(Stdio::null()).spawn().context("cannot start cargo")?;
            if wait(child, changed)? == Some(BUILD_FAILED) || changed() {
                break;
            }
        }
        eprintln!("==== waiting for a save; Ctrl-C ends ====");
        while !changed() {
            sleep(POLL);
        }
    }
}

/// Gives the child's exit code. A save ends it early, so that an endless loop can be edited away.
fn wait(mut child: Child, changed: impl Fn() -> bool) -> Result<Option<i32>> {
    while child.try_wait()?.is_none() {
        if changed() {
            child.kill()?;
        }
        sleep(POLL / 5);
    }
    Ok(child.wait()?.code())
}

fn stamp(path: &Path, stamps: &mut Stamps) {
    let Ok(metadata) = path.metadata() else { return };
    if metadata.is_file() {
        stamps.push((path.to_owned(), metadata.modified().ok(), metadata.len()));
    }
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        // Editors keep swap files and backups beside the real ones.
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with(['.', '#']) && !name.ends_with('~') {
            stamp(&entry.path(), stamps);
        }
    }
}
