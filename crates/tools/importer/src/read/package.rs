//! A package of the other repository, as its `Cargo.toml` describes it.
//!
//! Cargo is not asked, because it refuses a package inside a workspace that does not list it.
//!
//! ```text
//! Cargo.toml                    the dependencies and the features
//! src/lib.rs, src/bin/01.rs     the roots
//! Cargo.lock, here or above     the versions that the author used
//! ```

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_toml::{Manifest, Product};
use path_clean::clean;
use store::read_toml;
use toml_edit::DocumentMut;

use super::{Dependency, dependency, features};

pub struct Package {
    pub folder: PathBuf,
    /// The table `[package]`.
    pub about: cargo_toml::Package,
    pub library: Option<Product>,
    /// The first file of the library, if there is one, and then of each program.
    pub roots: Vec<PathBuf>,
    pub dependencies: Vec<Dependency>,
    /// The features that are on. The others are left behind, with what only they depend on.
    pub features: Vec<String>,
    /// Whether a build script or a `[patch]` had a say in what was built.
    pub has_custom_build: bool,
}

impl Package {
    /// Reads the package with `wanted_features` on. A manifest of a workspace alone gives none.
    pub fn read(folder: &Path, wanted_features: Vec<String>) -> Result<Option<Self>> {
        let path = folder.join("Cargo.toml");
        let manifest = Manifest::from_path(&path).with_context(|| path.display().to_string())?;
        let Some(about) = manifest.package.clone() else { return Ok(None) };
        let folder = clean(folder);

        let mut dependencies = dependency::all_in(&manifest);
        if let Some(lock_file) = read_here_and_above(&folder, "Cargo.lock").next() {
            for dependency in &mut dependencies {
                dependency.pin(&lock_file);
            }
        }
        let features = features::turn_on(wanted_features, &manifest.features, &mut dependencies);
        dependencies.retain(|dependency| !dependency.entry.optional);

        let has_script = about.build.as_ref().is_some_and(|script| script.is_some());
        let has_patch =
            read_here_and_above(&folder, "Cargo.toml").any(|outer| outer.contains_key("patch"));
        Ok(Some(Self {
            roots: roots_in(&manifest, &folder),
            folder,
            about,
            library: manifest.lib,
            dependencies,
            features,
            has_custom_build: has_script || has_patch,
        }))
    }

    /// The first file of the package's library, if the package has a library.
    pub fn library_root(&self) -> Option<&Path> {
        if self.library.is_some() { self.roots.first().map(PathBuf::as_path) } else { None }
    }

    /// What code calls the package's library. The name is empty if there is no library.
    pub fn library_name(&self) -> String {
        self.library.as_ref().and_then(|library| library.name.clone()).unwrap_or_default()
    }
}

/// Each TOML file of this name in the folder or above it, where a workspace may be, nearest first.
fn read_here_and_above(folder: &Path, name: &str) -> impl Iterator<Item = DocumentMut> {
    folder.ancestors().filter_map(move |ancestor| read_toml(&ancestor.join(name)).ok())
}

/// The first file of the library, of each program and of each of cargo's examples.
fn roots_in(manifest: &Manifest, folder: &Path) -> Vec<PathBuf> {
    let products = manifest.lib.iter().chain(&manifest.bin).chain(&manifest.example);
    let paths = products.filter_map(|product| product.path.as_ref());
    paths.map(|path| clean(folder.join(path))).collect()
}
