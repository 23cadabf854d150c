//! Asks git which files it tracks, and which it ignores.
//!
//! ```text
//! no `.git` in the folder or above it   nothing is tracked or ignored, and git need not be there
//! a `.git`, and git fails               an error, since an ignored file would pass for public
//! ```

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use path_clean::clean;
use xtask_core::git;

/// What git has said of one or more repositories. The paths are whole.
#[derive(Default)]
pub struct GitFiles {
    pub tracked: HashSet<PathBuf>,
    /// The ignored files and folders. The files inside such a folder are not listed.
    pub ignored: HashSet<PathBuf>,
}

impl GitFiles {
    /// Adds the files of the repository that holds `folder`, if there is one.
    pub fn add_repository_of(&mut self, folder: &Path) -> Result<()> {
        self.tracked.extend(list_files(folder, &["--cached"])?);
        let options = ["--others", "--ignored", "--exclude-standard", "--directory"];
        for path in list_files(folder, &options)? {
            // A repository further out may ignore this whole folder, which does not count.
            if !folder.starts_with(&path) {
                self.ignored.insert(path);
            }
        }
        Ok(())
    }
}

/// Whether the folder has a `.git`, which may be a folder, a file or a link.
pub fn has_dot_git(folder: &Path) -> bool {
    folder.join(".git").symlink_metadata().is_ok()
}

/// Runs `git ls-files` for the whole repository that holds `folder`.
fn list_files(folder: &Path, options: &[&str]) -> Result<Vec<PathBuf>> {
    let mut arguments = vec!["ls-files", "-z"];
    arguments.extend(options);
    // The path `:/` stands for the top of the repository.
    arguments.push(":/");
    match git::run(folder, &arguments) {
        Ok(list) => Ok(list.split_terminator('\0').map(|name| clean(folder.join(name))).collect()),
        Err(error) => {
            if !folder.ancestors().any(has_dot_git) {
                return Ok(Vec::new());
            }
            Err(error.context("cannot tell which files are private"))
        }
    }
}
