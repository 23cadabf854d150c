//! Runs a build, and reads what cargo reports. Unlike the xtask's builds, this one keeps each error.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Artifact, Message};

/// Cargo's first error and its last cause, on one line.
fn summary(log: &str) -> String {
    let error = log.split_once("error: ").map_or(log, |(_, error)| error);
    let cause = error.rsplit_once("Caused by:").map(|(_, cause)| cause);
    let error = error.split(" as a dependency of").next().unwrap_or(error);
    let lines = [error].into_iter().chain(cause).filter_map(|text| text.trim().lines().next());
    // The status of a build script comes with a long path, and says nothing.
    lines.filter(|line| !line.starts_with("process didn't")).collect::<Vec<_>>().join(": ")
}

/// An error of the compiler's.
pub struct CompileError {
    pub message: String,
    /// Such as `E0432`, or the name of a lint.
    pub code: String,
    /// The file, and the byte in it.
    pub place: Option<(PathBuf, usize)>,
}

impl CompileError {
    fn new(error: Diagnostic) -> Self {
        let mut span = error.spans.iter().find(|span| span.is_primary);
        // An error inside a macro is shown where the macro is called.
        while let Some(expansion) = span.and_then(|span| span.expansion.as_ref()) {
            span = Some(&expansion.span);
        }
        Self {
            place: span.map(|span| (span.file_name.clone().into(), span.byte_start as usize)),
            message: error.message.lines().next().unwrap_or_default().to_owned(),
            code: error.code.map(|code| code.code).unwrap_or_default(),
        }
    }
}

/// What a build did. The keys are the names of targets, with `-` for `_`, which makes them ids.
#[derive(Default)]
pub struct Build {
    pub programs: BTreeMap<String, PathBuf>,
    pub errors: BTreeMap<String, Vec<CompileError>>,
    /// What cargo itself said, if the build failed.
    pub failure: Option<String>,
}

impl Build {
    /// Runs `cargo build` or `cargo check`.
    pub fn run(command: &mut Command) -> Result<Self> {
        command.args(["--quiet", "--color=never", "--keep-going", "--message-format=json"]);
        let output = command.output().context("cannot start cargo")?;
        let log = String::from_utf8_lossy(&output.stderr);
        let failure = (!output.status.success()).then(|| summary(&log));
        let mut build = Self { failure, ..Self::default() };
        // A procedural macro may print what it likes, so a line that is no message is skipped.
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(Artifact { target, executable: Some(path), .. }) => {
                    build.programs.insert(target.name.replace('_', "-"), path.into());
                }
                Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                    let errors = build.errors.entry(said.target.name.replace('_', "-"));
                    errors.or_default().push(CompileError::new(said.message));
                }
                _ => {}
            }
        }
        Ok(build)
    }
}
