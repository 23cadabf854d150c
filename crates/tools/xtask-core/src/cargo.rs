//! Running cargo and git, and reading cargo's reports.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand, Package};
use cli_base::output;

use crate::Crate;

/// A build after an edit is quicker than this, and is not announced.
pub const PATIENCE: Duration = Duration::from_secs(3);

/// The cargo that started us, with `args` split at spaces.
pub fn cargo(args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(args.split_whitespace());
    // Cargo tells us about our own package. Passed on, that would look like a change to build
    // scripts that watch these variables, and they would run again.
    let is_ours = |it: &str| it.starts_with("CARGO_PKG_") || it.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours)) {
        command.env_remove(name);
    }
    command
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

/// What becomes of the compiler's messages. The text says what is being built, should that take long.
#[derive(Clone, Copy)]
pub enum Messages<'a> {
    Shown(&'a str),
    /// They go into [`Build::log`].
    Kept(&'a str),
    /// They go into the log, and the build is not announced either.
    Silent,
}

/// What came of a `cargo build`.
pub struct Build {
    pub succeeded: bool,
    pub log: String,
    /// The libraries, programs and build scripts that were built, or were there already.
    artifacts: Vec<Artifact>,
}

impl Build {
    pub fn run(mut command: Command, messages: Messages) -> Result<Self> {
        command.args(["--quiet", "--message-format=json-render-diagnostics"]).stdin(Stdio::null());
        if let Messages::Shown(_) = messages {
            command.stderr(Stdio::inherit());
        }
        let mut run = || command.output().with_context(|| cannot_start(&command));
        let output = match messages {
            Messages::Silent => run(),
            Messages::Shown(what) | Messages::Kept(what) => {
                let slow = format!("building {what}, or waiting for another cargo command to end");
                output::note_if_slow(slow, PATIENCE, run)
            }
        }?;
        let artifacts = Message::parse_stream(&output.stdout[..]).filter_map(|message| {
            if let Ok(Message::CompilerArtifact(artifact)) = message {
                Some(artifact)
            } else {
                None
            }
        });
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        Ok(Self { succeeded: output.status.success(), log, artifacts: artifacts.collect() })
    }

    /// The program, if the build has succeeded.
    pub fn program(&self) -> Option<&Path> {
        let program = self.artifacts.iter().rev().find_map(|artifact| artifact.executable.as_ref());
        program.filter(|_| self.succeeded).map(|path| path.as_std_path())
    }

    /// What the build has read of the crates that are reached by path: their manifests, and the files
    /// that cargo lists beside the program, as `PROGRAM: FILE FILE…` with `\ ` for a space in a name.
    pub fn sources(&self) -> Result<Vec<PathBuf>> {
        let list = self.program().context("nothing was built")?.with_extension("d");
        let list = fs::read_to_string(&list).with_context(|| list.display().to_string())?;
        let list = list.split_once(": ").unwrap_or_default().1.trim_end().replace("\\ ", "\0");
        let files = list.split(' ').map(|file| PathBuf::from(file.replace('\0', " ")));
        let manifests = self.local().map(|artifact| artifact.manifest_path.clone().into());
        Ok(files.chain(manifests).map(|file| file.canonicalize().unwrap_or(file)).collect())
    }

    /// The folders of crates with a build script, which may read any file there without saying so.
    pub fn scripted(&self) -> Vec<PathBuf> {
        let scripts = self.local().filter(|artifact| artifact.target.is_custom_build());
        scripts.map(|script| script.manifest_path.with_file_name("").into()).collect()
    }

    fn local(&self) -> impl Iterator<Item = &Artifact> {
        self.artifacts.iter().filter(|artifact| artifact.package_id.repr.starts_with("path+"))
    }
}

/// A file of our own beside the xtask. All who share its target folder share that file too.
pub fn own_file(name: &str) -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name(format!("xtask-{name}")))
}
