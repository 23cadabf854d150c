//! The user's crates and the root manifest, with each dependency pointed at its new place.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};

use anyhow::Result;
use store::{edit_toml, read_toml};
use toml_edit::{Array, DocumentMut, Item, TableLike, value};

use crate::manifest::{Crate, table_at};
use crate::project::{Project, RUNNER_MANIFEST};
use crate::{cargo, files};

struct Move<'a> {
    project: &'a Project,
    /// Where the tools come from in this workspace, if that is a repository, and in the new one.
    urls: (Option<String>, &'a str),
    /// The folders that are copied, from the root. Those that a dependency names are added on the way.
    folders: Vec<PathBuf>,
    /// The keys that the manifests so far inherit from the root's.
    inherited: BTreeSet<String>,
}

/// Copies the `own` crates and those that they reach by path, and writes the root manifest.
pub fn move_out(project: &Project, own: &[Crate], root: &Path, url: &str) -> Result<()> {
    let folders = own.iter().map(|krate| Path::new("crates").join(krate.folder_name())).collect();
    let urls = (project.tools_url(), url);
    let mut all = Move { project, urls, folders, inherited: BTreeSet::new() };
    for path in [RUNNER_MANIFEST, "xtask/Cargo.toml"] {
        all.note_inherited(read_toml(&project.path(path))?.as_table());
    }

    let old_root = read_toml(&project.path("Cargo.toml"))?;
    let (mut manifest, mut copied) = (all.trimmed(old_root.clone()), 0);
    while let Some(folder) = all.folders.get(copied).cloned() {
        files::copy(&project.path(&folder), &root.join(&folder))?;
        edit_toml(&root.join(&folder).join("Cargo.toml"), |manifest| {
            all.note_inherited(manifest.as_table());
            all.repoint(manifest.as_table_mut(), &project.path(&folder));
        })?;
        // The crate may inherit a dependency whose path leads to a further crate.
        (manifest, copied) = (all.trimmed(old_root.clone()), copied + 1);
    }

    // Cargo warns of settings for a crate that is not there.
    let mut gone = Vec::from_iter(cargo::members()?.into_iter().map(|(krate, _)| krate));
    gone.retain(|krate| project.is_ours(krate) && !all.inherited.contains(&krate.id));
    for (_, profile) in table_at(&mut manifest, "profile").into_iter().flat_map(|it| it.iter_mut())
    {
        if let Some(packages) = profile.get_mut("package").and_then(Item::as_table_mut) {
            packages.retain(|id, _| gone.iter().all(|krate| krate.id != id));
            packages.set_implicit(true);
        }
    }
    store::create(&root.join("Cargo.toml"), manifest.to_string().as_bytes())
}

impl Move<'_> {
    /// The root manifest, with only what the crates so far inherit.
    fn trimmed(&mut self, mut root: DocumentMut) -> DocumentMut {
        root["workspace"]["members"] = value(Array::from_iter(["crates/*", "xtask"]));
        root["workspace"]["exclude"] = Item::None;
        for name in ["package", "dependencies"] {
            if let Some(table) = root["workspace"][name].as_table_mut() {
                table.retain(|key, _| self.inherited.contains(key) || key == "repository");
            }
        }
        self.repoint(root.as_table_mut(), &self.project.path("."));
        root
    }

    /// Notes each `KEY.workspace = true`, however deep in the tables it is.
    fn note_inherited(&mut self, table: &dyn TableLike) {
        for (key, item) in table.iter() {
            let inherits = item.get("workspace").is_some_and(Item::is_bool);
            self.inherited.extend(inherits.then(|| key.to_owned()));
            item.as_table_like().into_iter().for_each(|inner| self.note_inherited(inner));
        }
    }

    /// Goes through the tables of a manifest in the folder `base`, to each `path` that names a crate.
    fn repoint(&mut self, table: &mut dyn TableLike, base: &Path) {
        let inner = table.iter_mut().filter_map(|(_, item)| item.as_table_like_mut());
        inner.for_each(|inner| self.repoint(inner, base));
        let (old_url, url) = (self.urls.0.as_deref(), self.urls.1);
        if old_url.is_some() && table.get("git").and_then(Item::as_str) == old_url {
            table.insert("git", value(url));
        }
        let Some(path) = table.get("path").and_then(Item::as_str) else { return };
        let path = path::absolute(base.join(path)).unwrap_or_default();
        let Ok(krate) = Crate::read(&path) else { return };
        match krate.folder.strip_prefix(&self.project.root) {
            Ok(_) if self.project.is_ours(&krate) => {
                // Without a version, `cargo update` can take any later release.
                table.remove("path");
                table.remove("version");
                table.insert("git", value(url));
                table.fmt();
            }
            Ok(folder) if self.folders.iter().any(|known| known == folder) => {}
            Ok(folder) => self.folders.push(folder.to_owned()),
            Err(_) => drop(table.insert("path", value(path.display().to_string()))),
        }
    }
}
