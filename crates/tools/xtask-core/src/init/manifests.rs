//! The user's crates and the root manifest, with each dependency pointed at its new place.
//!
//! ```text
//! a dependency on                   becomes
//! one of our crates                 a dependency on the repository of the tools
//! another crate in this workspace   the same, and that crate is copied too
//! a crate outside this workspace    its whole path
//! ```

use std::collections::BTreeSet;
use std::path::{self, Component, Path, PathBuf};

use anyhow::Result;
use store::{edit_toml, read_toml};
use toml_edit::{Array, DocumentMut, Item, TableLike, value};

use super::Crates;
use crate::new::MANIFEST_TEMPLATE;
use crate::project::RUNNER_MANIFEST;
use crate::{Crate, Project, files};

/// The manifests that are copied as they are, and that inherit from the root's.
const UNCHANGED: [&str; 3] = [RUNNER_MANIFEST, "xtask/Cargo.toml", MANIFEST_TEMPLATE];

/// Copies the user's crates and those that they reach by path, and writes the root manifest.
pub fn move_out(project: &Project, crates: &Crates, root: &Path, url: &str) -> Result<()> {
    let mut mover = Mover {
        project,
        crates,
        old_url: project.tools_url(),
        url,
        found: BTreeSet::new(),
        waiting: Vec::new(),
        inherited: BTreeSet::new(),
    };
    for krate in &crates.users {
        mover.add_folder(Path::new("crates").join(krate.folder_name()));
    }
    for path in UNCHANGED {
        if project.path(path).exists() {
            mover.note_inherited(read_toml(&project.path(path))?.as_table());
        }
    }

    loop {
        while let Some(folder) = mover.waiting.pop() {
            mover.copy_crate(&folder, root)?;
        }
        // A dependency that the crates inherit may lead to a further crate.
        let manifest = mover.root_manifest()?;
        if mover.waiting.is_empty() {
            return store::create(&root.join("Cargo.toml"), manifest.to_string().as_bytes());
        }
    }
}

struct Mover<'a> {
    project: &'a Project,
    crates: &'a Crates,
    /// Where this workspace takes the tools from, if that is a repository.
    old_url: Option<String>,
    /// Where the new workspace takes them from.
    url: &'a str,
    /// The folders of the crates that go to the new workspace, from the root.
    found: BTreeSet<PathBuf>,
    /// The folders among those that are not copied yet.
    waiting: Vec<PathBuf>,
    /// The keys that the manifests so far inherit from the root's.
    inherited: BTreeSet<String>,
}

impl Mover<'_> {
    fn add_folder(&mut self, folder: PathBuf) {
        if self.found.insert(folder.clone()) {
            self.waiting.push(folder);
        }
    }

    fn copy_crate(&mut self, folder: &Path, root: &Path) -> Result<()> {
        files::copy(&self.project.path(folder), &root.join(folder))?;
        edit_toml(&root.join(folder).join("Cargo.toml"), |manifest| {
            self.note_inherited(manifest.as_table());
            self.repoint_all(manifest.as_table_mut(), folder);
        })
    }

    /// The root manifest, with only what the crates so far inherit.
    fn root_manifest(&mut self) -> Result<DocumentMut> {
        let mut root = read_toml(&self.project.path("Cargo.toml"))?;
        root["workspace"]["members"] = value(Array::from_iter(["crates/*", "xtask"]));
        root["workspace"]["exclude"] = Item::None;
        for name in ["package", "dependencies"] {
            if let Some(table) = root["workspace"][name].as_table_mut() {
                // The site client reads `repository`.
                table.retain(|key, _| self.inherited.contains(key) || key == "repository");
            }
        }
        self.repoint_all(root.as_table_mut(), Path::new(""));
        Ok(root)
    }

    /// Notes each `KEY.workspace = true`, however deep in the tables it is.
    fn note_inherited(&mut self, table: &dyn TableLike) {
        for (key, item) in table.iter() {
            let Some(inner) = item.as_table_like() else { continue };
            if inner.get("workspace").is_some_and(Item::is_bool) {
                self.inherited.insert(key.to_owned());
            }
            self.note_inherited(inner);
        }
    }

    /// Repoints each dependency in a table of the manifest in `folder`, however deep it is.
    fn repoint_all(&mut self, table: &mut dyn TableLike, folder: &Path) {
        for (_, item) in table.iter_mut() {
            if let Some(inner) = item.as_table_like_mut() {
                self.repoint(inner, folder);
                self.repoint_all(inner, folder);
            }
        }
    }

    /// Repoints one dependency. A table that is no dependency stays as it is.
    fn repoint(&mut self, dependency: &mut dyn TableLike, folder: &Path) {
        if let Some(git) = dependency.get("git").and_then(Item::as_str)
            && self.old_url.as_deref() == Some(git)
        {
            dependency.insert("git", value(self.url));
        }

        let Some(path) = dependency.get("path").and_then(Item::as_str) else { return };
        let path = without_dots(&folder.join(path));
        let Ok(krate) = Crate::read(&self.project.path(&path)) else { return };
        let is_outside = path.is_absolute() || path.starts_with("..");
        if self.crates.is_ours(&krate) {
            // Without a version, `cargo update` can take any later release.
            dependency.remove("path");
            dependency.remove("version");
            dependency.insert("git", value(self.url));
            dependency.fmt();
        } else if is_outside {
            let whole = path::absolute(self.project.path(&path)).unwrap_or(krate.folder);
            dependency.insert("path", value(whole.display().to_string()));
        } else {
            self.add_folder(path);
        }
    }
}

/// Shortens `a/b/../c` to `a/c`. As in cargo, it does not matter whether `b` is a link.
fn without_dots(path: &Path) -> PathBuf {
    let mut short = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if short.file_name().is_some() => {
                short.pop();
            }
            _ => short.push(component),
        }
    }
    short
}
