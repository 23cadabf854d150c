//! `cargo xtask watch`: the examples and then the real input, on every save.
//!
//! A build reads few files, so their times are simply polled. That also works on network drives and
//! in containers, where change events get lost.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::thread::sleep;
use std::time::{Duration, SystemTime};
use std::{fs, slice};

use anyhow::{Context, Result};
use cli_base::output;

use crate::cargo::{Build, folder_of};
use crate::manifest::Crate;
use crate::project::Project;
use crate::register::ensure_registered;
use crate::runner::{Profile, Runner, solo};

/// How often files are looked at, and how often a running child is.
const POLL: Duration = Duration::from_millis(40);
const CHILD_POLL: Duration = Duration::from_millis(2);
/// The seconds that an example gets, so that the real input is always reached.
const EXAMPLE_TIMEOUT: &str = "10";

/// When each file was changed, and its size.
type Stamps = BTreeMap<PathBuf, (SystemTime, u64)>;

pub fn forever(project: &Project, puzzle: &Crate, mut args: Vec<OsString>) -> Result<ExitCode> {
    let (id, profile, puzzles) =
        (&*puzzle.id, Profile::take_from(&mut args), slice::from_ref(puzzle));
    ensure_registered(project, puzzles)?;
    let (workspace, manifest) = (&project.workspace, project.path("Cargo.toml"));
    let inputs =
        [manifest, workspace.example_folder(id), workspace.input(id), workspace.proposals(id)];
    let mut sources = Vec::new();
    loop {
        // Only a build that succeeds tells what it reads. Until then, any crate's file may matter.
        let mut watched =
            [&inputs[..], &sources, &[project.path("crates").canonicalize()?]].concat();
        let mut before = stamps(&watched);
        output::aside(format!("\n==== {id}: examples ===="));
        let build = Build::shown(&mut solo(puzzles, profile), id)?;
        if let Some(runner) = Runner::built(&build, puzzles) {
            sources = sources_of(&build)?;
            watched = [&inputs[..], &sources].concat();
            // A file keeps its stamp from before the build, so that a save meanwhile is seen.
            let earlier = |(file, now)| before.remove_entry(&file).unwrap_or((file, now));
            before = stamps(&watched).into_iter().map(earlier).collect();

            let changed = || stamps(&watched) != before;
            // Examples bring their own options.
            let examples = ["--timeout", EXAMPLE_TIMEOUT, id, "--example"];
            if run_until(runner.command().args(examples), changed)? {
                output::aside(format!("\n==== {id}: input ===="));
                run_until(runner.command().arg(id).args(&args), changed)?;
            }
        }
        output::aside("==== waiting for a save; Ctrl-C ends ====");
        // A build script may read any file of its crate without saying so. What the solver has
        // written there by now is no save.
        let scripted = folders_with_build_script(&build);
        let scripted_before = stamps(&scripted);
        while stamps(&watched) == before && stamps(&scripted) == scripted_before {
            sleep(POLL);
        }
    }
}

/// What a build has read of the workspace: its manifests, and the files that cargo lists beside the
/// program, as `PROGRAM: FILE FILE…` with a backslash before each space in a name.
fn sources_of(build: &Build) -> Result<Vec<PathBuf>> {
    let list = build.executable().unwrap_or_default().with_extension("d");
    let list = fs::read_to_string(&list).with_context(|| list.display().to_string())?;
    let list = list.split_once(": ").unwrap_or_default().1.trim_end().replace("\\ ", "\0");
    let files = list.split(' ').map(|file| PathBuf::from(file.replace('\0', " ")));
    let manifests = build.local_artifacts().map(|one| folder_of(one).join("Cargo.toml"));
    Ok(files.chain(manifests).map(|file| file.canonicalize().unwrap_or(file)).collect())
}

fn folders_with_build_script(build: &Build) -> Vec<PathBuf> {
    build.local_artifacts().map(folder_of).filter(|one| one.join("build.rs").is_file()).collect()
}

fn stamps(watched: &[PathBuf]) -> Stamps {
    let stamp = |file: PathBuf| {
        let about = file.metadata().ok()?;
        Some((file, (about.modified().ok()?, about.len())))
    };
    watched.iter().flat_map(|path| files_under(path)).filter_map(stamp).collect()
}

/// Every file under `path`, but for build output and what editors keep beside the real ones.
pub fn files_under(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let is_real = |path: &&PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('#') && !name.ends_with('~') && name != "target"
    };
    store::list(path).iter().flatten().filter(is_real).flat_map(|path| files_under(path)).collect()
}

/// Gives whether the command ran to its end. A save ends it early, so that an endless loop can be
/// edited away.
fn run_until(command: &mut Command, changed: impl Fn() -> bool) -> Result<bool> {
    let mut child = command.spawn().context("cannot start the runner")?;
    let mut since_look = Duration::ZERO;
    while child.try_wait()?.is_none() {
        sleep(CHILD_POLL);
        since_look += CHILD_POLL;
        if since_look >= POLL {
            since_look = Duration::ZERO;
            if changed() {
                // This closes its parent pipe, so it can give the terminal back before it ends.
                child.wait()?;
                return Ok(false);
            }
        }
    }
    Ok(true)
}
