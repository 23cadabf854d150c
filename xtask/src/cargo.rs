//! Running cargo, and reading its reports.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitCode, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cli_base::output;
use jzon::JsonValue;
use store::digest;

use crate::exit;

/// A build after an edit is quicker than this, and is not announced.
const PATIENCE: Duration = Duration::from_secs(3);

/// The cargo that started us, with `args` split at spaces.
pub fn cargo(args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(args.split_whitespace());
    // Cargo tells us about our own package. Passed on, that would look like a change to build
    // scripts that watch these variables, and they would run again.
    let is_ours =
        |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours)) {
        command.env_remove(name);
    }
    command
}

/// Runs a command to its end, and takes its exit status for our own.
pub fn finish(command: &mut Command) -> Result<ExitCode> {
    Ok(exit::same_as(command.status().with_context(|| cannot_start(command))?))
}

/// Like [`finish`]. Where it can, the command becomes this process, and so cannot outlive it.
pub fn hand_over(command: &mut Command) -> Result<ExitCode> {
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(command)).context(cannot_start(command));
    #[cfg(not(unix))]
    finish(command)
}

pub fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}

/// What came of a cargo command that reports in JSON.
pub struct Build {
    pub succeeded: bool,
    /// The lines of its standard output. Those that a macro printed are left out.
    pub messages: Vec<JsonValue>,
    /// Its standard error, unless that was shown.
    pub log: String,
}

impl Build {
    /// Builds with the compiler's messages in the user's sight.
    pub fn shown(command: &mut Command, what: &str) -> Result<Self> {
        command.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
        Self::of(command, what)
    }

    /// Builds all that can be built, and keeps the errors.
    pub fn quiet(command: &mut Command, what: &str) -> Result<Self> {
        Self::of(command.args(["--keep-going", "--message-format=json"]), what)
    }

    pub fn of(command: &mut Command, what: &str) -> Result<Self> {
        let slow = format!("building {what}, or waiting for another cargo command to end");
        output::note_if_slow(slow, PATIENCE, || Self::run(command))
    }

    /// Builds without a word, however long it takes.
    pub fn silent(command: &mut Command) -> Result<Self> {
        Self::run(command.arg("--message-format=json"))
    }

    fn run(command: &mut Command) -> Result<Self> {
        let output =
            command.stdin(Stdio::null()).output().with_context(|| cannot_start(command))?;
        let lines = String::from_utf8_lossy(&output.stdout);
        Ok(Self {
            succeeded: output.status.success(),
            messages: lines.lines().filter_map(|line| jzon::parse(line).ok()).collect(),
            log: String::from_utf8_lossy(&output.stderr).into_owned(),
        })
    }

    /// The libraries and programs that were built, or were there already.
    pub fn artifacts(&self) -> impl Iterator<Item = &JsonValue> {
        self.messages.iter().filter(|one| one["reason"] == "compiler-artifact" && !is_script(one))
    }

    /// Those of crates that are reached by path.
    pub fn local_artifacts(&self) -> impl Iterator<Item = &JsonValue> {
        self.artifacts().filter(|one| is_local(one))
    }

    fn program(&self) -> Option<&Path> {
        let program = self.artifacts().filter_map(|one| one["executable"].as_str()).last();
        program.filter(|_| self.succeeded).map(Path::new)
    }

    /// The program that was built, under a name that goes by `purpose`. The next build can then
    /// replace cargo's own while this one runs, which Windows would otherwise refuse.
    pub fn copy_of_program(&self, purpose: &impl Hash) -> Result<Option<PathBuf>> {
        let Some(program) = self.program() else { return Ok(None) };
        let (name, ending) =
            (program.file_stem().unwrap_or_default().display(), env::consts::EXE_SUFFIX);
        let own = program.with_file_name(format!("{name}-{:x}{ending}", digest(purpose)));
        let staged = program.with_file_name(format!("{name}-{}{ending}", process::id()));
        fs::copy(program, &staged).with_context(|| format!("cannot copy {}", program.display()))?;
        // On Windows this fails while the last copy runs, and the new one then keeps its name.
        Ok(Some(if fs::rename(&staged, &own).is_ok() { own } else { staged }))
    }

    /// What the build has read of the workspace: its manifests, and the files that cargo lists beside
    /// the program, as `PROGRAM: FILE FILE…` with a backslash before each space in a name.
    pub fn sources(&self) -> Result<Vec<PathBuf>> {
        let list = self.program().context("nothing was built")?.with_extension("d");
        let list = fs::read_to_string(&list).with_context(|| list.display().to_string())?;
        let list = list.split_once(": ").unwrap_or_default().1.trim_end().replace("\\ ", "\0");
        let files = list.split(' ').map(|file| PathBuf::from(file.replace('\0', " ")));
        let manifests = self.local_artifacts().map(|one| folder_of(one).join("Cargo.toml"));
        Ok(files.chain(manifests).map(|file| file.canonicalize().unwrap_or(file)).collect())
    }

    /// The folders of crates with a build script, which may read any file there without saying so.
    pub fn scripted(&self) -> Vec<PathBuf> {
        self.messages.iter().filter(|one| is_script(one) && is_local(one)).map(folder_of).collect()
    }

    /// The compiler's errors, by the folder of their crate.
    pub fn errors(&self) -> BTreeMap<PathBuf, String> {
        let mut errors = BTreeMap::<_, String>::new();
        for one in self.messages.iter().filter(|one| one["message"]["level"] == "error") {
            let (all, text) =
                (errors.entry(folder_of(one)).or_default(), &one["message"]["rendered"]);
            // A library and its tests fail in the same words.
            all.extend(text.as_str().filter(|text| !all.contains(text)));
        }
        errors
    }
}

fn is_script(message: &JsonValue) -> bool {
    message["target"]["kind"].contains("custom-build")
}

fn is_local(message: &JsonValue) -> bool {
    message["package_id"].to_string().starts_with("path+")
}

/// A file of our own beside the xtask. All who share its target folder share that too.
pub fn own_file(name: &str) -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name(format!("xtask-{name}")))
}

/// The folder of the crate that one of cargo's messages is about.
pub fn folder_of(message: &JsonValue) -> PathBuf {
    let folder =
        Path::new(message["manifest_path"].as_str().unwrap_or_default()).with_file_name("");
    folder.canonicalize().unwrap_or(folder)
}

/// The workspace's members, as `cargo metadata` describes them.
pub fn members() -> Result<Vec<JsonValue>> {
    let mut build =
        Build::of(&mut cargo("metadata --no-deps --format-version 1"), "the list of crates")?;
    ensure!(build.succeeded, "{}", build.log);
    Ok(build.messages.pop().iter().flat_map(|all| all["packages"].members()).cloned().collect())
}
