//! Runs a build, and reads cargo's report of it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message};
use cli_base::output;

use super::{PATIENCE, cannot_start};

/// What becomes of the compiler's messages. The text says what is being built, for a note that
/// appears if the build takes long.
#[derive(Clone, Copy)]
pub enum Messages<'a> {
    /// The messages go to standard error.
    Shown(&'a str),
    /// The messages go into [`Build::log`].
    Kept(&'a str),
    /// The messages go into the log, and no note appears.
    Silent,
    /// The errors go into [`Build::errors`], and no note appears. The log has only what cargo
    /// itself says, without colour.
    Parsed,
}

/// What came of a `cargo build` or a `cargo check`.
pub struct Build {
    pub succeeded: bool,
    pub log: String,
    /// The libraries, programs and build scripts that were built, or were there already.
    pub artifacts: Vec<Artifact>,
    /// The compiler's errors, under [`Messages::Parsed`].
    pub errors: Vec<CompilerMessage>,
}

impl Build {
    pub fn run(mut cargo: Command, messages: Messages) -> Result<Self> {
        cargo.arg("--quiet").stdin(Stdio::null());
        match messages {
            Messages::Parsed => cargo.args(["--message-format=json", "--color=never"]),
            _ => cargo.arg("--message-format=json-render-diagnostics"),
        };
        if let Messages::Shown(_) = messages {
            cargo.stderr(Stdio::inherit());
        }
        let output = match messages {
            Messages::Silent | Messages::Parsed => cargo.output(),
            Messages::Shown(what) | Messages::Kept(what) => {
                let note = format!("building {what}, or waiting for another cargo command to end");
                output::note_if_slow(note, PATIENCE, || cargo.output())
            }
        };
        let output = output.with_context(|| cannot_start(&cargo))?;

        let mut build = Self {
            succeeded: output.status.success(),
            log: String::from_utf8_lossy(&output.stderr).into_owned(),
            artifacts: Vec::new(),
            errors: Vec::new(),
        };
        // A procedural macro may print what it likes, so a line that is no message is skipped.
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
                Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                    build.errors.push(said);
                }
                _ => {}
            }
        }
        Ok(build)
    }

    /// The program that was built last, if the build has succeeded.
    pub fn program(&self) -> Option<&Path> {
        if !self.succeeded {
            return None;
        }
        let mut latest_first = self.artifacts.iter().rev();
        let program = latest_first.find_map(|artifact| artifact.executable.as_ref())?;
        Some(program.as_std_path())
    }

    /// The files that went into the program, of the crates that are reached by path. The paths
    /// have no links.
    pub fn sources(&self) -> Result<Vec<PathBuf>> {
        let list = self.program().context("nothing was built")?.with_extension("d");
        let text = fs::read_to_string(&list).with_context(|| list.display().to_string())?;
        let mut files = files_in_dep_info(&text);
        for artifact in self.local_artifacts() {
            files.push(artifact.manifest_path.clone().into());
        }
        Ok(files.into_iter().map(|file| file.canonicalize().unwrap_or(file)).collect())
    }

    /// The folders of crates with a build script, which may read any file there without saying so.
    pub fn folders_with_build_scripts(&self) -> Vec<PathBuf> {
        let scripts = self.local_artifacts().filter(|artifact| artifact.target.is_custom_build());
        scripts.map(|script| script.manifest_path.with_file_name("").into()).collect()
    }

    fn local_artifacts(&self) -> impl Iterator<Item = &Artifact> {
        self.artifacts.iter().filter(|artifact| artifact.package_id.repr.starts_with("path+"))
    }
}

/// Reads the list that cargo writes beside a program: `PROGRAM: FILE FILE…`, with `\ ` for a space
/// in a name.
fn files_in_dep_info(text: &str) -> Vec<PathBuf> {
    let Some((_program, files)) = text.split_once(": ") else { return Vec::new() };
    // No name has a null character, so one can stand for the spaces that separate nothing.
    let files = files.trim_end().replace("\\ ", "\0");
    files.split(' ').map(|file| PathBuf::from(file.replace('\0', " "))).collect()
}
