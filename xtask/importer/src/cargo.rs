//! Calls cargo, and reads what it reports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use jzon::JsonValue;
use store::Workspace;

use crate::convert::manifest::CHECKSUM;
use crate::plan::Existing;

pub fn cargo(args: &str) -> Command {
    let mut command = xtask::cargo::cargo(args);
    command.args(["--quiet", "--color=never"]).stdin(Stdio::null());
    command
}

/// Runs the command, and gives its output. If it fails, the error is what it said.
pub fn output(command: &mut Command) -> Result<String> {
    let program = Path::new(command.get_program()).display().to_string();
    let output = command.output().with_context(|| format!("cannot start {program}"))?;
    if !output.status.success() {
        bail!(summary(&String::from_utf8_lossy(&output.stderr)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Cargo's first error and its last cause, on one line.
fn summary(log: &str) -> String {
    let error = log.split_once("error: ").map_or(log, |(_, error)| error);
    let cause = error.rsplit_once("Caused by:").map(|(_, cause)| cause);
    let lines = [error].into_iter().chain(cause).filter_map(|text| text.trim().lines().next());
    // The status of a build script comes with a long path, and says nothing.
    lines.filter(|line| !line.starts_with("process didn't")).collect::<Vec<_>>().join(": ")
}

/// The workspace as cargo sees it.
pub struct Metadata(JsonValue);

impl Metadata {
    pub fn of(workspace: &Workspace) -> Result<Self> {
        let mut command = cargo("metadata --no-deps --format-version=1");
        let json = output(command.arg("--manifest-path").arg(workspace.path("Cargo.toml")))?;
        Ok(Self(jzon::parse(&json)?))
    }

    pub fn target_folder(&self) -> &str {
        self.0["target_directory"].as_str().unwrap_or("target")
    }

    /// The folder of each member, by its name.
    pub fn members(&self) -> BTreeMap<&str, &Path> {
        let packages = self.0["packages"].members();
        packages.filter_map(|package| package["name"].as_str().zip(folder_of(package))).collect()
    }

    pub fn existing(&self, workspace: &Workspace) -> Result<Existing> {
        let mut existing = Existing::default();
        for entry in fs::read_dir(workspace.path("crates")).context("cannot read crates")? {
            existing.names.insert(entry?.file_name().to_string_lossy().into_owned());
        }
        for package in self.0["packages"].members() {
            let name = package["name"].to_string();
            let is_in_place = folder_of(package).is_some_and(|folder| folder.ends_with(&name));
            let checksum = package["metadata"][CHECKSUM].as_str().filter(|_| is_in_place);
            existing.libraries.extend(checksum.map(|checksum| (checksum.to_owned(), name.clone())));
            existing.names.insert(name);
        }
        Ok(existing)
    }
}

fn folder_of(package: &JsonValue) -> Option<&Path> {
    Path::new(package["manifest_path"].as_str()?).parent()
}

/// An error of the compiler's.
#[derive(Default)]
pub struct Diagnostic {
    pub message: String,
    /// Such as `E0432`, or the name of a lint.
    pub code: String,
    /// The file from the workspace's root, the line's number and its text.
    pub place: Option<(PathBuf, usize, String)>,
}

impl Diagnostic {
    fn new(json: &JsonValue) -> Self {
        let mut span = json["spans"].members().find(|span| span["is_primary"] == true);
        // An error inside a macro is shown where the macro is called.
        while let Some(call) = span.map(|it| &it["expansion"]["span"]).filter(|it| !it.is_null()) {
            span = Some(call);
        }
        let place = span.and_then(|span| {
            let text = span["text"][0]["text"].to_string();
            Some((span["file_name"].as_str()?.into(), span["line_start"].as_usize()?, text))
        });
        let message = json["message"].to_string().lines().next().unwrap_or_default().to_owned();
        Self { message, code: json["code"]["code"].as_str().unwrap_or_default().into(), place }
    }
}

/// What a build did, by the names of the crates' folders.
#[derive(Default)]
pub struct Build {
    pub libraries: BTreeSet<String>,
    pub tests: BTreeSet<String>,
    pub errors: BTreeMap<String, Vec<Diagnostic>>,
    /// What cargo itself said.
    pub summary: String,
}

impl Build {
    /// Runs a `cargo build`, and calls `on_built` with each crate's folder name.
    pub fn run(command: &mut Command, mut on_built: impl FnMut(&str)) -> Result<Self> {
        let (mut build, mut log) = (Self::default(), tempfile::tempfile()?);
        command.args(["--keep-going", "--message-format=json"]);
        command.stdout(Stdio::piped()).stderr(log.try_clone()?);
        let mut child = command.spawn().context("cannot start cargo")?;
        for line in BufReader::new(child.stdout.take().expect("it is piped")).split(b'\n') {
            // A procedural macro may print what it likes.
            let Ok(json) = jzon::parse(&String::from_utf8_lossy(&line?)) else { continue };
            let Some(name) = folder_of(&json).and_then(Path::file_name) else { continue };
            let name = name.to_string_lossy().into_owned();
            if json["reason"] == "compiler-artifact" {
                on_built(&name);
                let is_test = json["profile"]["test"] == true;
                if is_test { &mut build.tests } else { &mut build.libraries }.insert(name);
            } else if json["message"]["level"] == "error" {
                build.errors.entry(name).or_default().push(Diagnostic::new(&json["message"]));
            }
        }
        child.wait()?;
        let mut said = Vec::new();
        log.rewind().and_then(|()| log.read_to_end(&mut said))?;
        Ok(Self { summary: summary(&String::from_utf8_lossy(&said)), ..build })
    }
}
