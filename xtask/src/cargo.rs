//! Running cargo, and reading its reports.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result};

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
    Ok(exit_code(command.status().context("cannot start cargo")?.code()))
}

pub fn exit_code(code: Option<i32>) -> ExitCode {
    code.and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from)
}

/// Like [`finish`]. Where it can, the command becomes this process, and so cannot outlive it.
pub fn hand_over(command: &mut Command) -> Result<ExitCode> {
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(command)).context("cannot start cargo");
    #[cfg(not(unix))]
    finish(command)
}

/// What came of a `cargo build`. Crates are known by their folders' names.
#[derive(Default)]
pub struct Build {
    pub succeeded: bool,
    /// The crates whose library was built.
    pub libraries: BTreeSet<String>,
    pub programs: Vec<PathBuf>,
    pub tests: BTreeMap<String, Vec<PathBuf>>,
    /// The compiler's errors, unless they were shown.
    pub errors: BTreeMap<String, String>,
    /// What cargo itself said, unless that was shown.
    pub log: String,
}

impl Build {
    /// Builds in the user's sight.
    pub fn shown(command: &mut Command) -> Result<Self> {
        Self::of(command.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit()))
    }

    /// Builds all that can be built, and keeps the errors.
    pub fn quiet(command: &mut Command) -> Result<Self> {
        Self::of(command.args(["--keep-going", "--message-format=json"]))
    }

    fn of(command: &mut Command) -> Result<Self> {
        let output = command.stdin(Stdio::null()).output().context("cannot start cargo")?;
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        let mut build = Self { succeeded: output.status.success(), log, ..Self::default() };
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            // Macros may print while they are expanded.
            let _ = jzon::parse(line).map(|message| build.note(&message));
        }
        Ok(build)
    }

    fn note(&mut self, message: &jzon::JsonValue) -> Option<()> {
        let folder = Path::new(message["manifest_path"].as_str()?).parent()?.file_name()?;
        let folder = folder.to_string_lossy().into_owned();
        match (message["reason"].as_str()?, message["executable"].as_str()) {
            ("compiler-artifact", Some(path)) if message["profile"]["test"] == true => {
                self.tests.entry(folder).or_default().push(path.into());
            }
            ("compiler-artifact", Some(path)) => self.programs.push(path.into()),
            ("compiler-artifact", None) if !message["target"]["kind"].contains("custom-build") => {
                self.libraries.insert(folder);
            }
            ("compiler-message", _) if message["message"]["level"] == "error" => {
                *self.errors.entry(folder).or_default() +=
                    message["message"]["rendered"].as_str()?;
            }
            _ => {}
        }
        Some(())
    }
}
