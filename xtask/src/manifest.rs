//! A crate, as its `Cargo.toml` describes it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use store::{Day, Listed};
use toml_edit::{DocumentMut, Item, TableLike};

#[derive(Clone)]
pub struct Crate {
    /// The package's name, which is a puzzle's id.
    pub id: String,
    /// Its day of Advent of Code, if it is from there.
    pub day: Option<Day>,
    pub folder: PathBuf,
    manifest: DocumentMut,
}

impl Listed for Crate {
    fn id(&self) -> &str {
        &self.id
    }

    fn day(&self) -> Option<Day> {
        self.day
    }
}

pub fn read(path: &Path) -> Result<DocumentMut> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    text.parse().with_context(|| path.display().to_string())
}

/// The item at a path of keys.
pub fn lookup<'a>(document: &'a DocumentMut, keys: &[&str]) -> Option<&'a Item> {
    keys.iter().try_fold(document.as_item(), |item, key| item.get(key))
}

impl Crate {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("Cargo.toml");
        let manifest = read(&path)?;
        let text = |keys| lookup(&manifest, keys).and_then(Item::as_str);
        let id = text(&["package", "name"]);
        let id = id.with_context(|| format!("{}: expected a package's name", path.display()))?;
        let day = text(&["package", "metadata", "advent"]).map(str::parse).transpose();
        let day = day.with_context(|| path.display().to_string())?;
        Ok(Self { id: id.to_owned(), day, folder: folder.to_owned(), manifest })
    }

    /// Mostly that is its id.
    pub fn folder_name(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn get(&self, keys: &[&str]) -> Option<&Item> {
        lookup(&self.manifest, keys)
    }

    /// Its name in Rust code.
    pub fn library(&self) -> String {
        let name = self.get(&["lib", "name"]).and_then(Item::as_str);
        crate::id::in_code(name.unwrap_or(&self.id))
    }

    /// The library's first file, which may not exist.
    pub fn source(&self) -> PathBuf {
        self.folder.join(self.get(&["lib", "path"]).and_then(Item::as_str).unwrap_or("src/lib.rs"))
    }

    /// The folders of the crates that it names by path, itself or through the workspace's manifest
    /// in `root`. They are of every kind and for every target.
    pub fn path_dependencies(&self, root: &Path, workspace: &DocumentMut) -> Vec<PathBuf> {
        let targets = self.get(&["target"]).and_then(Item::as_table_like).into_iter();
        let targets = targets.flat_map(TableLike::iter).map(|(_, target)| target);
        let kinds = ["dependencies", "build-dependencies", "dev-dependencies"];
        let lists = targets.chain([self.manifest.as_item()]);
        let lists = lists.flat_map(|item| kinds.map(|kind| item.get(kind)?.as_table_like()));
        let folder_of = |(name, item): (&str, &Item)| match item.get("workspace") {
            Some(_) => {
                let path = lookup(workspace, &["workspace", "dependencies", name, "path"])?;
                Some(root.join(path.as_str()?))
            }
            None => Some(self.folder.join(item.get("path")?.as_str()?)),
        };
        let folders = lists.flatten().flat_map(TableLike::iter).filter_map(folder_of);
        folders.filter_map(|folder| folder.canonicalize().ok()).collect()
    }
}

/// Every file under `path`, but for build output and what editors keep beside the real ones.
pub fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return Vec::from_iter(path.is_file().then(|| path.to_owned()));
    };
    let is_real = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        !name.starts_with(['.', '#']) && !name.ends_with('~') && name != "target"
    };
    entries.flatten().filter(is_real).flat_map(|entry| files_under(&entry.path())).collect()
}
