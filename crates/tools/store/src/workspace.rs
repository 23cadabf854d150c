//! Where things are in a workspace.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::samples::{is_answer_file, is_sample};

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

    pub fn files(&self, id: &str) -> Files {
        let inputs = self.path("inputs");
        let with_ending = |ending| inputs.join(format!("{id}.{ending}"));
        Files {
            input: with_ending("txt"),
            small_input: with_ending("small.txt"),
            page: with_ending("html"),
            guesses: with_ending("proposals.toml"),
            sent_answers: with_ending("guesses.toml"),
            account: with_ending("account.toml"),
            benches: with_ending("bench.toml"),
            flame_graph: with_ending("flame.svg"),
            examples: inputs.join("examples").join(id),
            further_inputs: inputs.join(id),
        }
    }
}

/// Where the files of one puzzle are. Any of them may be missing.
pub struct Files {
    /// The user's own input.
    pub input: PathBuf,
    /// The small input on which `compare` last found the engines to disagree.
    pub small_input: PathBuf,
    /// The puzzle's page, as the site gave it.
    pub page: PathBuf,
    /// The examples that were guessed from the page, in `ID.proposals.toml`.
    pub guesses: PathBuf,
    /// The answers that went to the site, in `ID.guesses.toml`.
    pub sent_answers: PathBuf,
    pub account: PathBuf,
    pub benches: PathBuf,
    pub flame_graph: PathBuf,
    /// The folder of the examples.
    pub examples: PathBuf,
    /// The folder of the private inputs beside the user's own, such as a friend's.
    pub further_inputs: PathBuf,
}

/// Where a later part has an input of its own, in place of `input`.
pub fn part_input(input: &Path, part: usize) -> PathBuf {
    input.with_extension(format!("part{part}.txt"))
}

/// Where the answers of `input` are stored: `a.toml` for `a.txt`, and `a.rle.toml` for `a.rle`.
pub fn answers_of(input: &Path) -> PathBuf {
    let mut name = input.as_os_str().to_owned();
    name.push(".toml");
    if input.extension() == Some("txt".as_ref()) {
        input.with_extension("toml")
    } else {
        name.into()
    }
}

/// The inputs in a folder, by name. One whose answers are there is listed even if it is missing, so
/// that a renamed file cannot drop a test silently.
pub fn inputs_in(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    let paths = list(folder)?;
    let mut inputs = BTreeSet::from_iter(paths.iter().filter_map(|path| input_named_by(path)));
    for path in &paths {
        if is_answer_file(path) && !path.is_dir() && !is_named_after_any(path, &inputs) {
            inputs.insert(path.with_extension("in"));
        }
    }
    Ok(inputs)
}

/// The input that `path` is, or whose answers it holds as a TOML file.
fn input_named_by(path: &Path) -> Option<PathBuf> {
    match path.extension()?.to_str()? {
        "txt" => Some(path.to_owned()),
        "toml" => Some(input_of(path)),
        _ if is_sample(path) && !path.is_dir() => Some(path.to_owned()),
        _ => None,
    }
}

/// The reverse of [`answers_of`]. `a.rle.toml` may be for `a.rle` or for `a.rle.txt`, so the files
/// that exist decide.
fn input_of(answers: &Path) -> PathBuf {
    let bare = answers.with_extension("");
    let with_txt = answers.with_extension("txt");
    let is_for_bare = bare.is_file() && answers_of(&bare) == answers;
    let is_for_lost_sample = is_sample(&bare) && !with_txt.exists();
    if is_for_bare || is_for_lost_sample { bare } else { with_txt }
}

/// Whether `output` goes with one of `inputs` by its name, as `a.out` and `a.txt.out` do with `a.txt`.
fn is_named_after_any(output: &Path, inputs: &BTreeSet<PathBuf>) -> bool {
    let name = output.file_stem();
    inputs.iter().any(|input| input.file_stem() == name || input.file_name() == name)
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
