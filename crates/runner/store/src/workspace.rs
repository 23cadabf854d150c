//! Where things are in a workspace.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

/// The folder that holds `inputs/`.
#[derive(Clone)]
pub struct Workspace {
    root: PathBuf,
}

impl Workspace {
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// The nearest folder, from the current one upwards, with `inputs/` beside a `Cargo.toml`.
    /// Failing that it is the current folder, which serves an installed runner.
    pub fn find() -> Self {
        let here = env::current_dir().unwrap_or_default();
        let is_root = |dir: &Path| dir.join("inputs").is_dir() && dir.join("Cargo.toml").is_file();
        // A relative path keeps messages short.
        let depth = here.ancestors().position(is_root).unwrap_or(0);
        Self::at((0..depth).map(|_| "..").collect::<PathBuf>())
    }

    /// A path from the root.
    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    /// The user's own input. Like each file below, it may not exist.
    pub fn input(&self, id: &str) -> PathBuf {
        self.beside_input(id, "txt")
    }

    /// Where a later part has an input of its own, beside the user's `input`.
    pub fn part_input(input: &Path, part: usize) -> PathBuf {
        input.with_extension(format!("part{part}.txt"))
    }

    /// Where the answers of `input` are stored: `a.toml` for `a.txt`, and `a.rle.toml` for `a.rle`.
    pub fn answers_of(input: &Path) -> PathBuf {
        if input.extension().is_some_and(|extension| extension == "txt") {
            return input.with_extension("toml");
        }
        let mut name = input.as_os_str().to_owned();
        name.push(".toml");
        name.into()
    }

    /// The puzzle's page, as the site gave it.
    pub fn page(&self, id: &str) -> PathBuf {
        self.beside_input(id, "html")
    }

    pub fn proposals(&self, id: &str) -> PathBuf {
        self.beside_input(id, "proposals.toml")
    }

    pub fn guesses(&self, id: &str) -> PathBuf {
        self.beside_input(id, "guesses.toml")
    }

    pub fn account(&self, id: &str) -> PathBuf {
        self.beside_input(id, "account.toml")
    }

    pub fn benches(&self, id: &str) -> PathBuf {
        self.beside_input(id, "bench.toml")
    }

    pub fn beside_input(&self, id: &str, ending: &str) -> PathBuf {
        self.path("inputs").join(format!("{id}.{ending}"))
    }

    pub fn stars(&self) -> PathBuf {
        self.path("inputs").join(".stars.toml")
    }

    pub fn lock_out(&self) -> PathBuf {
        self.path("inputs").join(".lock-out.toml")
    }

    pub fn example_folder(&self, id: &str) -> PathBuf {
        self.path("inputs").join("examples").join(id)
    }

    pub fn examples(&self, id: &str) -> Result<Vec<PathBuf>> {
        inputs_in(&self.example_folder(id))
    }

    /// The private inputs beside the user's own, such as a friend's.
    pub fn further_inputs(&self, id: &str) -> Result<Vec<PathBuf>> {
        let folder = self.path("inputs").join(id);
        if folder.is_dir() { inputs_in(&folder) } else { Ok(Vec::new()) }
    }
}

/// The inputs, by name. One whose answers are there is listed even if it is missing, so that a
/// renamed file cannot drop a test silently.
fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let input = |path: PathBuf| match path.extension()?.to_str()? {
        "txt" => Some(path),
        "toml" => Some(input_of(&path)),
        _ => None,
    };
    let inputs: BTreeSet<PathBuf> = list(folder)?.into_iter().filter_map(input).collect();
    Ok(inputs.into_iter().collect())
}

/// What a folder holds, sorted; nothing if it is missing. Hidden files are left out: editors make
/// them, and so does macOS, which writes `._a.txt` beside `a.txt` on other systems' drives.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>),
    };
    let entries = entries.with_context(|| folder.display().to_string())?.into_iter();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<PathBuf> = shown.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

fn input_of(answers: &Path) -> PathBuf {
    let other = answers.with_extension("");
    if other.is_file() && Workspace::answers_of(&other) == answers {
        other
    } else {
        answers.with_extension("txt")
    }
}
