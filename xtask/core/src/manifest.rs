//! A crate, as its `Cargo.toml` describes it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cli_base::which::Listed;
use store::Day;
use toml_edit::{DocumentMut, Item};

#[derive(Clone)]
pub struct Crate {
    /// The package's name, which is a puzzle's id.
    pub id: String,
    /// The day of Advent of Code, for a puzzle from there.
    pub day: Option<Day>,
    /// The path has no links, so that it can be compared.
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

pub fn read_toml(path: &Path) -> Result<DocumentMut> {
    store::read_text(path)?.parse().with_context(|| path.display().to_string())
}

/// The item at a path of keys.
pub fn lookup<'a>(document: &'a DocumentMut, keys: &[&str]) -> Option<&'a Item> {
    keys.iter().try_fold(document.as_item(), |item, key| item.get(key))
}

impl Crate {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("Cargo.toml");
        let manifest = read_toml(&path)?;
        let text = |keys| lookup(&manifest, keys).and_then(Item::as_str);
        let id = text(&["package", "name"]);
        let id = id.with_context(|| format!("{}: expected a package's name", path.display()))?;
        let day = text(&["package", "metadata", "advent"]).map(str::parse).transpose();
        let day = day.with_context(|| path.display().to_string())?;
        Ok(Self { id: id.to_owned(), day, folder: folder.canonicalize()?, manifest })
    }

    /// Whether `[package.metadata]` sets this key to `true`.
    pub fn is_marked(&self, key: &str) -> bool {
        self.get(&["package", "metadata", key]).and_then(Item::as_bool) == Some(true)
    }

    /// The name of the folder, which mostly is the id.
    pub fn folder_name(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn get(&self, keys: &[&str]) -> Option<&Item> {
        lookup(&self.manifest, keys)
    }

    /// The crate's name in Rust code.
    pub fn library(&self) -> String {
        let name = self.get(&["lib", "name"]).and_then(Item::as_str);
        crate::id::in_code(name.unwrap_or(&self.id))
    }

    /// The library's first file, which may not exist.
    pub fn source(&self) -> PathBuf {
        self.folder.join(self.get(&["lib", "path"]).and_then(Item::as_str).unwrap_or("src/lib.rs"))
    }
}
