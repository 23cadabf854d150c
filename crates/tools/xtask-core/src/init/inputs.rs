//! The files under `inputs/`, which go to the new workspace unless they are a shipped puzzle's.
//!
//! The files of a puzzle are `inputs/ID`, `inputs/ID.…` and `inputs/examples/ID`.

use std::path::Path;

use anyhow::Result;
use store::{LockOut, Stars, Workspace};

use crate::project::CURRENT;
use crate::{Project, files, git};

/// The hidden files that are worth keeping.
const HIDDEN: [&str; 3] = [Stars::FILE, LockOut::FILE, CURRENT];

/// Copies the files into the workspace at `root`. `shipped` has the ids of the shipped puzzles.
pub fn copy(project: &Project, shipped: &[String], root: &Path) -> Result<()> {
    for path in HIDDEN {
        if project.path(path).exists() {
            files::copy(&project.path(path), &root.join(path))?;
        }
    }
    for folder in ["inputs", "inputs/examples"] {
        for path in store::list(&project.path(folder))? {
            let name = path.file_name().unwrap_or_default();
            if name != "examples" && !belongs_to(shipped, &path) {
                files::copy(&path, &root.join(folder).join(name))?;
            }
        }
    }

    let workspace = Workspace::at(root);
    for id in shipped {
        Stars::open(&workspace)?.set(id, None)?;
    }
    Ok(())
}

/// The user's files that are not copied: the inputs of the `shipped` puzzles, and those examples of
/// theirs that git does not have.
pub fn left_behind(project: &Project, shipped: &[String]) -> Result<Vec<String>> {
    let mut left = Vec::new();
    for path in store::list(&project.path("inputs"))? {
        if belongs_to(shipped, &path) {
            left.push(format!("inputs/{}", path.file_name().unwrap_or_default().display()));
        }
    }
    if git::is_clone(&project.root) {
        for id in shipped {
            let examples = format!("inputs/examples/{id}");
            let untracked = git::run(&project.root, &["ls-files", "--others", "--", &examples])?;
            left.extend(untracked.lines().map(String::from));
        }
    }
    Ok(left)
}

/// Whether the name of a file or a folder is one of the `ids`, up to its first dot.
fn belongs_to(ids: &[String], path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let owner = name.split('.').next().unwrap_or_default();
    ids.iter().any(|id| id == owner)
}
