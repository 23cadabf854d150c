//! The files of the other repository, and which of them may be published.
//!
//! Every file is private, except for source code that git does not ignore, and examples that git
//! tracks. So in a folder that is no git repository, even the examples are private.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cli_base::exit::usage;
use path_clean::clean;
use walkdir::{DirEntry, WalkDir};
use xtask_core::cargo::git;

use super::paths;

/// Code may hold a shorter text than this for another reason than that it is somebody's input.
const LONG_TEXT: usize = 100;
/// Even so, a whole string literal that equals a day's input is that input, from this length on.
const SHORT_INPUT: usize = 6;
const LARGEST_TEXT_FILE: u64 = 16 << 20;

#[derive(Default)]
pub struct Data {
    /// The folder that the user named, without links.
    pub top: PathBuf,
    /// The files under `top`, sorted, except for hidden files and build output.
    pub files: Vec<PathBuf>,
    /// The text files whose paths name each day, each with the year if its path names one.
    pub texts_by_day: HashMap<u8, Vec<(PathBuf, Option<u16>)>>,
    pub tracked: HashSet<PathBuf>,
    /// The files and folders that git ignores.
    ignored: HashSet<PathBuf>,
    /// The [`gist`] of each private text.
    private_texts: HashSet<String>,
    /// The [`gist`] of each long input, with its day if the path names one.
    long_inputs: Vec<(Option<u8>, String)>,
}

impl Data {
    /// Lists the files under `path`, but none of `workspace`, which may lie inside it.
    pub fn read(path: &Path, workspace: &Path) -> Result<Self> {
        fs::read_dir(path).with_context(|| format!("cannot read the folder {}", path.display()))?;
        let (top, workspace) = (path.canonicalize()?, workspace.canonicalize()?);
        ensure!(top != workspace, usage("name the other repository, not this workspace"));
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_foreign = name.starts_with('.') || name == "target" || name == "node_modules";
            entry.depth() == 0 || !(is_foreign || entry.path() == workspace)
        };
        let walk = WalkDir::new(&top).follow_links(true).sort_by_file_name();
        let mut data = Self { top, ..Self::default() };
        for entry in walk.into_iter().filter_entry(is_wanted).flatten() {
            if entry.file_type().is_file() {
                data.files.push(entry.into_path());
            } else if entry.depth() == 0 || has_dot_git(entry.path()) {
                data.ask_git(entry.path())?;
            }
        }
        data.read_texts(&workspace);
        Ok(data)
    }

    /// Notes what git tracks and what it ignores in the repository that holds `folder`.
    fn ask_git(&mut self, folder: &Path) -> Result<()> {
        self.tracked.extend(list_files(folder, "--cached")?);
        // A repository further out may ignore the whole folder, which says nothing about its files.
        let ignored = list_files(folder, "--others --ignored --exclude-standard --directory")?;
        self.ignored.extend(ignored.into_iter().filter(|path| !folder.starts_with(path)));
        Ok(())
    }

    /// Sorts the text files by their days, and remembers the private ones, also of `workspace`.
    fn read_texts(&mut self, workspace: &Path) {
        let ours = fs::read_dir(workspace.join("inputs")).into_iter().flatten().flatten();
        let ours = ours.map(|entry| (entry.path(), true));
        for (path, is_ours) in self.files.iter().map(|path| (path.clone(), false)).chain(ours) {
            let name = if is_ours { below(workspace, &path) } else { self.name(&path) };
            let text = paths::is_plain_text(&name).then(|| text(&path));
            let Some(gist) = text.flatten().map(|text| gist(&text)) else { continue };
            let day = self.day_of(&path).or(paths::small_numbers(&name).last().copied());
            let is_input = is_ours || paths::unusual_words_of_input(&name).is_some();
            let is_unknown = !(self.tracked.contains(&path) || paths::is_example(&name));
            if is_input && gist.len() >= LONG_TEXT {
                self.long_inputs.push((day, gist.clone()));
            }
            if (is_input && gist.len() >= SHORT_INPUT) || (is_unknown && gist.len() >= LONG_TEXT) {
                self.private_texts.insert(gist);
            }
            if let Some(day) = day.filter(|_| !is_ours) {
                self.texts_by_day.entry(day).or_default().push((path, paths::year_in(&name)));
            }
        }
    }

    /// The path inside the repository.
    pub fn name(&self, path: &Path) -> String {
        below(&self.top, path)
    }

    /// The day that the path names. The user may have named one day's own folder.
    pub fn day_of(&self, path: &Path) -> Option<u8> {
        let of_top = self.top.file_name().and_then(|name| paths::labelled_day(name.to_str()?));
        of_top.or_else(|| paths::day_in(&self.name(path)))
    }

    pub fn is_ignored(&self, path: &Path) -> bool {
        let real = path.canonicalize().unwrap_or_default();
        real.ancestors().take_while(|it| *it != self.top).any(|it| self.ignored.contains(it))
    }

    /// Whether the file may be copied to a place that git tracks. A link counts as its target.
    pub fn is_public(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else { return false };
        let is_example = self.tracked.contains(&real) && paths::is_example(&self.name(&real));
        let is_allowed = is_example || (is_rust(&real) && !self.is_ignored(&real));
        let is_harmless = |it: String| !self.is_private_text(&it) && !self.holds_input(&it, None);
        is_allowed && fs::read_to_string(&real).is_ok_and(is_harmless)
    }

    /// Whether the text is that of a private file, however it is indented.
    pub fn is_private_text(&self, text: &str) -> bool {
        self.private_texts.contains(&gist(text))
    }

    /// Whether a long input is anywhere in the text. With a `day`, other days' inputs are skipped.
    pub fn holds_input(&self, text: &str, day: Option<u8>) -> bool {
        let text = gist(text);
        let is_meant = |of: &Option<u8>| of.zip(day).is_none_or(|(of, day)| of == day);
        self.long_inputs.iter().any(|(of, input)| is_meant(of) && text.contains(input))
    }
}

/// Runs `git ls-files`. Outside a repository the list is empty, and git need not be installed.
fn list_files(folder: &Path, options: &str) -> Result<Vec<PathBuf>> {
    match git(folder, &format!("ls-files -z {options} :/")) {
        Ok(list) => Ok(list.split_terminator('\0').map(|path| clean(folder.join(path))).collect()),
        Err(error) if folder.ancestors().any(has_dot_git) => {
            Err(error.context(format!("cannot ask git what is private in {}", folder.display())))
        }
        Err(_) => Ok(Vec::new()),
    }
}

fn has_dot_git(folder: &Path) -> bool {
    folder.join(".git").symlink_metadata().is_ok()
}

/// A text without the characters that change when it is pasted into a literal, a list or a comment.
fn gist(text: &str) -> String {
    let text = text.replace("\\n", "").replace("\\r", "");
    text.chars().filter(|c| !c.is_whitespace() && !"\",/\\\u{feff}".contains(*c)).collect()
}

/// The text of a file, unless it is blank or no text, as an encrypted input is.
pub fn text(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= LARGEST_TEXT_FILE)?;
    fs::read_to_string(path).ok().filter(|text| !text.trim().is_empty() && !text.contains('\0'))
}

pub fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "rs")
}

/// The names in `path` after those that it shares with `base`, joined by `/`.
pub fn below(base: &Path, path: &Path) -> String {
    let path = clean(path);
    let rest = base.ancestors().find_map(|base| path.strip_prefix(base).ok()).unwrap_or(&path);
    let names = rest.components().filter(|component| matches!(component, Component::Normal(_)));
    Vec::from_iter(names.map(|name| name.as_os_str().to_string_lossy())).join("/")
}
