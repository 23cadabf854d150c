//! Which of the files in a folder are inputs.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::answers_of;
use crate::samples::{is_answer_file, is_sample};

/// The inputs in a folder, in the order of their names.
///
/// | file                              | the input that it stands for                    |
/// |-----------------------------------|-------------------------------------------------|
/// | `a.txt`, `a.in`                   | itself                                          |
/// | `a.toml`, `a.in.toml`             | `a.txt`, `a.in`                                 |
/// | `a.rle.toml`                      | `a.rle`, whatever the ending                    |
/// | `a.out`, `a.ans`                  | `a.in`, unless another input has the name `a`   |
///
/// An input whose answers are there is listed even if it is missing, so that a renamed file cannot
/// drop a test silently.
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
        opened => opened.with_context(|| folder.display().to_string())?,
    };
    let mut paths = Vec::new();
    for entry in entries {
        let entry = entry.with_context(|| folder.display().to_string())?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
