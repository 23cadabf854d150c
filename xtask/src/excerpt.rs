//! A workspace of one puzzle, for the way from an edit to its answer.
//!
//! Before it builds anything, cargo reads every manifest of a workspace and resolves them all. With
//! hundreds of puzzles that takes longer than compiling one. So cargo is given this instead:
//!
//! ```text
//! target/excerpts/ID/
//!     Cargo.toml        the workspace's own, with solo/runner as its only member
//!     Cargo.lock        the workspace's own, less what is not needed here
//!     crates, inputs    links to the real folders
//!     solo/runner/      a runner with this puzzle alone, as deep down as the real one
//!     made-from         the lock file and the manifests that all this was made from
//! ```
//!
//! Cargo knows a crate by its path from the root, which is the same here, so the two workspaces
//! share what either has built. Where no excerpt can be made, the real workspace serves.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Result, ensure};
use store::Lock;
use toml_edit::{Array, value};

use crate::cargo::cargo;
use crate::manifest::{self, Crate};
use crate::project::Project;
use crate::register::registry_entry;

const LINKED: [&str; 2] = ["crates", "inputs"];
const RUNNER: &str = "solo/runner";

/// Linking is the longest step, and a program that lasts until the next edit needs neither its
/// strings merged nor a checksum.
const BUILD_SCRIPT: &str = r#"fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("TARGET").is_ok_and(|target| target.contains("linux")) {
        println!("cargo::rustc-link-arg=-Wl,-O0,--build-id=none");
    }
}
"#;

pub struct Excerpt {
    folder: PathBuf,
    target: PathBuf,
}

impl Excerpt {
    /// The puzzle's excerpt, brought up to date.
    pub fn of(project: &Project, puzzle: &Crate) -> Option<Self> {
        let target = env::var_os("CARGO_TARGET_DIR").map_or(project.path("target"), PathBuf::from);
        let target = path::absolute(target).ok()?;
        // Cargo's configuration may have it build elsewhere, and then there is nothing to share.
        if !cfg!(unix) || !target.join("debug/deps").is_dir() {
            return None;
        }
        let excerpt = Self { folder: target.join("excerpts").join(&puzzle.id), target };
        excerpt.refresh(project, puzzle).ok().map(|()| excerpt)
    }

    /// Cargo with `args`, in this workspace.
    pub fn cargo(&self, args: &str) -> Command {
        let mut command = cargo(args);
        command.arg("--manifest-path").arg(self.folder.join("Cargo.toml"));
        command.env("CARGO_TARGET_DIR", &self.target).env("CARGO_BUILD_BUILD_DIR", &self.target);
        command
    }

    fn refresh(&self, project: &Project, puzzle: &Crate) -> Result<()> {
        let (root, stamp) = (project.path(".").canonicalize()?, self.folder.join("made-from"));
        fs::create_dir_all(self.folder.join(RUNNER).join("src"))?;
        let _turn = Lock::for_file(&stamp)?;
        for name in LINKED {
            link(&root.join(name), &self.folder.join(name))?;
        }

        let runner = [
            ("Cargo.toml", runner_manifest(puzzle)),
            ("build.rs", BUILD_SCRIPT.to_owned()),
            ("src/main.rs", runner(puzzle)),
        ];
        let lock_file = project.read("Cargo.lock")?;
        let mut made_from = lock_file.clone();
        made_from.extend(runner.iter().map(|(_, text)| &**text));
        for folder in project.reach(puzzle).iter().chain([&root]) {
            made_from += &fs::read_to_string(folder.join("Cargo.toml"))?;
        }
        if fs::read_to_string(&stamp).is_ok_and(|old| old == made_from) {
            return Ok(());
        }

        let write =
            |name: &str, text: &str| store::replace(&self.folder.join(name), text.as_bytes());
        write("made-from", "")?;
        write("Cargo.toml", &workspace_manifest(project)?)?;
        write("Cargo.lock", &lock_file)?;
        runner.iter().try_for_each(|(name, text)| write(&format!("{RUNNER}/{name}"), text))?;
        // This prunes the lock file. It fails if the puzzle needs a folder that is not linked.
        let pruned = self.cargo("update --workspace --offline --quiet").output()?;
        ensure!(pruned.status.success(), "the puzzle needs the real workspace");
        write("made-from", &made_from)
    }
}

/// A copy of the target folder may have left a link to another clone, or a folder of stale code.
fn link(real: &Path, link: &Path) -> io::Result<()> {
    if fs::read_link(link).is_ok_and(|old| old == real) {
        return Ok(());
    }
    // Of a link, this removes the link alone.
    let _ = fs::remove_dir_all(link);
    #[cfg(unix)]
    return std::os::unix::fs::symlink(real, link);
    #[cfg(not(unix))]
    Err(io::ErrorKind::Unsupported.into())
}

fn workspace_manifest(project: &Project) -> Result<String> {
    let mut manifest = manifest::read(&project.path("Cargo.toml"))?;
    for key in ["members", "default-members"] {
        manifest["workspace"][key] = value(Array::from_iter([RUNNER]));
    }
    Ok(manifest.to_string())
}

fn runner_manifest(puzzle: &Crate) -> String {
    let (id, folder) = (&puzzle.id, value(format!("../../crates/{}", puzzle.folder_name())));
    format!(
        "[package]\nname = \"runner\"\nversion.workspace = true\nedition.workspace = true\n\n\
         [[bin]]\nname = \"solo\"\npath = \"src/main.rs\"\n\n\
         [dependencies]\ncli.workspace = true\n{id} = {{ path = {folder} }}\n"
    )
}

fn runner(puzzle: &Crate) -> String {
    let entry = registry_entry(puzzle);
    format!("fn main() -> std::process::ExitCode {{\n    cli::main(const {{ &[{entry}] }})\n}}\n")
}
