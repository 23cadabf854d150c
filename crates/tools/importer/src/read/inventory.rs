//! The files of the other repository, and which of them may be published.
//!
//! Every file is private, except for source code that git does not ignore, and examples that git
//! tracks. So in a folder that is no git repository, even the examples are private.
//!
//! ```text
//! src/day01.rs      public, unless git ignores it or it holds an input
//! examples/01.txt   public if git tracks it
//! input/01.txt      private, even if git tracks it
//! ```

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cli_base::exit::usage_error;
use walkdir::{DirEntry, WalkDir};

use super::git::{GitFiles, has_dot_git};
use super::paths;
use super::private_texts::PrivateTexts;

const LARGEST_TEXT_FILE: u64 = 16 << 20;

#[derive(Default)]
pub struct Inventory {
    /// The folder that the user named, without links.
    pub top: PathBuf,
    /// The files under `top`, sorted, except for hidden files and build output.
    pub files: Vec<PathBuf>,
    pub private_texts: PrivateTexts,
    files_by_day: HashMap<u8, Vec<DayFile>>,
    git: GitFiles,
}

/// A text file whose path names a day.
pub struct DayFile {
    pub path: PathBuf,
    /// The year, if the path names one.
    pub year: Option<u16>,
}

impl Inventory {
    /// Lists the files under `path`, but none of `workspace`, which may lie inside it.
    pub fn read(path: &Path, workspace: &Path) -> Result<Self> {
        fs::read_dir(path).with_context(|| format!("cannot read the folder {}", path.display()))?;
        let top = path.canonicalize()?;
        let workspace = workspace.canonicalize()?;
        ensure!(top != workspace, usage_error("name the other repository, not this workspace"));

        let mut inventory = Self { top, ..Self::default() };
        inventory.list_files(&workspace)?;
        inventory.read_text_files();
        inventory.read_inputs_of(&workspace);
        Ok(inventory)
    }

    /// Walks the folders, and asks git about the top one and about each repository inside it.
    fn list_files(&mut self, workspace: &Path) -> Result<()> {
        let walk = WalkDir::new(&self.top).follow_links(true).sort_by_file_name();
        let entries = walk.into_iter().filter_entry(|entry| !is_skipped(entry, workspace));
        for entry in entries.flatten() {
            if entry.file_type().is_file() {
                self.files.push(entry.into_path());
            } else if entry.depth() == 0 || has_dot_git(entry.path()) {
                self.git.add_repository_of(entry.path())?;
            }
        }
        Ok(())
    }

    /// Sorts the repository's text files by their days, and remembers the private texts.
    fn read_text_files(&mut self) {
        for path in &self.files {
            let name = self.name(path);
            let Some(text) = read_if_plain_text(path, &name) else { continue };
            let day = self.day_of_text_file(path, &name);
            if paths::may_be_input(&name) {
                self.private_texts.add_input(&text, day);
            } else if !self.git.tracked.contains(path) && !paths::is_example(&name) {
                self.private_texts.add_other(&text);
            }
            if let Some(day) = day {
                let file = DayFile { path: path.clone(), year: paths::year_in(&name) };
                self.files_by_day.entry(day).or_default().push(file);
            }
        }
    }

    /// Remembers the inputs that the workspace has already, since the code may hold those too.
    fn read_inputs_of(&mut self, workspace: &Path) {
        let Ok(entries) = fs::read_dir(workspace.join("inputs")) else { return };
        for entry in entries.flatten() {
            let path = entry.path();
            let name = paths::below(workspace, &path);
            if let Some(text) = read_if_plain_text(&path, &name) {
                let day = self.day_of_text_file(&path, &name);
                self.private_texts.add_input(&text, day);
            }
        }
    }

    /// The day of a text file. Unlike for code, any small number will do, as in `input7.txt`.
    fn day_of_text_file(&self, path: &Path, name: &str) -> Option<u8> {
        self.day_of(path).or(paths::small_numbers(name).last().copied())
    }

    /// The path inside the repository.
    pub fn name(&self, path: &Path) -> String {
        paths::below(&self.top, path)
    }

    /// The day that the path names. The user may have named one day's own folder.
    pub fn day_of(&self, path: &Path) -> Option<u8> {
        let name_of_top = self.top.file_name().and_then(|name| name.to_str());
        name_of_top.and_then(paths::labelled_day).or_else(|| paths::day_in(&self.name(path)))
    }

    /// The text files whose paths name this day, of any year.
    pub fn files_of_day(&self, day: u8) -> &[DayFile] {
        self.files_by_day.get(&day).map_or(&[], Vec::as_slice)
    }

    pub fn has_tracked_files(&self) -> bool {
        self.git.tracked.iter().any(|file| file.starts_with(&self.top))
    }

    /// Whether git ignores the file, or a folder around it. A link counts as its target.
    pub fn is_ignored(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else { return false };
        let mut up_to_top = real.ancestors().take_while(|ancestor| *ancestor != self.top);
        up_to_top.any(|ancestor| self.git.ignored.contains(ancestor))
    }

    /// Whether the file may be copied to a place that git tracks. A link counts as its target.
    pub fn is_public(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else { return false };
        let is_example = self.git.tracked.contains(&real) && paths::is_example(&self.name(&real));
        let is_code = paths::is_rust(&real) && !self.is_ignored(&real);
        if !is_example && !is_code {
            return false;
        }
        let Ok(text) = fs::read_to_string(&real) else { return false };
        !self.private_texts.contains(&text) && !self.private_texts.has_input_inside(&text, None)
    }
}

/// Whether an entry below the top is hidden, is build output, or is this workspace.
fn is_skipped(entry: &DirEntry, workspace: &Path) -> bool {
    if entry.depth() == 0 {
        return false;
    }
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || name == "target" || name == "node_modules" || entry.path() == workspace
}

/// The text of a file whose `name` has the ending of an input or an example.
fn read_if_plain_text(path: &Path, name: &str) -> Option<String> {
    if paths::is_plain_text(name) { read_text(path) } else { None }
}

/// The text of a file, unless it is huge, blank or no text, as an encrypted input is.
pub fn read_text(path: &Path) -> Option<String> {
    let metadata = path.metadata().ok()?;
    if !metadata.is_file() || metadata.len() > LARGEST_TEXT_FILE {
        return None;
    }
    let text = fs::read_to_string(path).ok()?;
    if text.trim().is_empty() || text.contains('\0') {
        return None;
    }
    Some(text)
}
