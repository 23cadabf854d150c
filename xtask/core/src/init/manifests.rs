//! The user's crates and the root manifest, with each dependency pointed at its new place.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, Item, TableLike, value};

use crate::files::copy;
use crate::manifest::{Crate, read_toml};
use crate::project::{Project, RUNNER_MANIFEST};

struct Move<'a> {
    project: &'a Project,
    url: &'a str,
    /// The folders that are copied, from the root. Those that a dependency names are added on the way.
    folders: Vec<PathBuf>,
    /// The keys that the manifests so far inherit from the root's.
    inherited: BTreeSet<String>,
}

/// Copies the `own` crates and those that they reach by path, and writes the root manifest.
pub fn move_out(project: &Project, own: &[Crate], root: &Path, url: &str) -> Result<()> {
    let folders = own.iter().map(|krate| Path::new("crates").join(krate.folder_name())).collect();
    let mut all = Move { project, url, folders, inherited: BTreeSet::new() };
    for path in [RUNNER_MANIFEST, "xtask/Cargo.toml"] {
        all.note_inherited(read_toml(&project.path(path))?.as_table());
    }

    let mut manifest = read_toml(&project.path("Cargo.toml"))?;
    let mut copied = 0;
    // A crate may inherit a dependency whose path leads to a further crate, and so on.
    loop {
        while let Some(folder) = all.folders.get(copied).cloned() {
            all.copy_crate(&folder, root)?;
            copied += 1;
        }
        let mut trimmed = manifest.clone();
        all.trim_root(&mut trimmed)?;
        if copied == all.folders.len() {
            manifest = trimmed;
            break;
        }
    }
    store::create(&root.join("Cargo.toml"), manifest.to_string().as_bytes())
}

impl Move<'_> {
    fn copy_crate(&mut self, folder: &Path, root: &Path) -> Result<()> {
        let from = self.project.workspace.path(folder);
        copy(&from, &root.join(folder))?;
        let mut manifest = read_toml(&from.join("Cargo.toml"))?;
        self.note_inherited(manifest.as_table());
        self.repoint(manifest.as_table_mut(), &from);
        store::replace(&root.join(folder).join("Cargo.toml"), manifest.to_string().as_bytes())
    }

    fn trim_root(&mut self, manifest: &mut DocumentMut) -> Result<()> {
        let workspace =
            manifest["workspace"].as_table_mut().context("Cargo.toml: expected [workspace]")?;
        workspace["members"] = value(Array::from_iter(["crates/*", "xtask"]));
        for name in ["package", "dependencies"] {
            if let Some(table) = workspace.get_mut(name).and_then(Item::as_table_mut) {
                table.retain(|key, _| self.inherited.contains(key) || key == "repository");
            }
        }
        // Cargo warns of settings for a crate that is not there.
        let mut gone = self.project.members()?;
        gone.retain(|krate| self.project.is_ours(krate) && !self.inherited.contains(&krate.id));
        let profiles = manifest.get_mut("profile").and_then(Item::as_table_mut);
        for (_, profile) in profiles.into_iter().flat_map(|profiles| profiles.iter_mut()) {
            if let Some(packages) = profile.get_mut("package").and_then(Item::as_table_mut) {
                packages.retain(|id, _| gone.iter().all(|krate| krate.id != id));
                packages.set_implicit(true);
            }
        }
        self.repoint(manifest.as_table_mut(), &self.project.path("."));
        Ok(())
    }

    /// Notes each `KEY.workspace = true`, however deep in the tables it is.
    fn note_inherited(&mut self, table: &dyn TableLike) {
        for (key, inner) in
            table.iter().filter_map(|(key, item)| Some((key, item.as_table_like()?)))
        {
            self.inherited
                .extend(inner.get("workspace").and_then(Item::as_bool).map(|_| key.to_owned()));
            self.note_inherited(inner);
        }
    }

    /// Goes through the tables of a manifest in the folder `base`, to each `path` that names a crate.
    fn repoint(&mut self, table: &mut dyn TableLike, base: &Path) {
        table
            .iter_mut()
            .filter_map(|(_, item)| item.as_table_like_mut())
            .for_each(|it| self.repoint(it, base));
        let old_url = self.project.tools_url();
        if old_url.is_some() && table.get("git").and_then(Item::as_str) == old_url.as_deref() {
            table.insert("git", value(self.url));
        }
        let Some(path) = table.get("path").and_then(Item::as_str).map(|path| base.join(path))
        else {
            return;
        };
        let Ok(krate) = Crate::read(&path) else { return };
        match krate.folder.strip_prefix(&self.project.root) {
            Ok(_) if self.project.is_ours(&krate) => {
                // Without a version, `cargo update` can take any later release.
                table.remove("path");
                table.remove("version");
                table.insert("git", value(self.url));
                table.fmt();
            }
            Ok(folder) if self.folders.iter().any(|known| known == folder) => {}
            Ok(folder) => self.folders.push(folder.to_owned()),
            Err(_) => drop(table.insert(
                "path",
                value(path::absolute(&path).unwrap_or(path).display().to_string()),
            )),
        }
    }
}
