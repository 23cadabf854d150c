//! A package of the other repository, as its `Cargo.toml` describes it.
//!
//! Cargo is not asked, because it refuses a package inside a workspace that does not list it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_toml::{DependencyDetail, FeatureSet, Manifest, Product};
use path_clean::clean;
use serde::Serialize;
use store::read_toml;
use toml_edit::{DocumentMut, Item, Value};

pub struct Package {
    pub folder: PathBuf,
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

#[derive(Clone, PartialEq)]
pub struct Dependency {
    pub key: String,
    /// The heading of its table, such as `dev-dependencies`.
    pub table: String,
    /// For a crate that the import makes, `path` holds the crate's id.
    pub entry: DependencyDetail,
}

impl Dependency {
    pub fn name_in_code(&self) -> String {
        self.key.replace('-', "_")
    }

    pub fn package(&self) -> &str {
        self.entry.package.as_ref().unwrap_or(&self.key)
    }

    pub fn version(&self) -> String {
        let version = self.entry.version.as_ref().map(ToString::to_string).unwrap_or_default();
        version.trim_start_matches('^').to_owned()
    }

    /// The dependency's line in a manifest.
    pub fn line(&self) -> String {
        let entry = self.entry.serialize(toml_edit::ser::ValueSerializer::new());
        let Ok(Value::InlineTable(mut entry)) = entry else { unreachable!("an entry is a table") };
        entry.get_mut("version").into_iter().for_each(|version| *version = self.version().into());
        let short = entry.get("version").filter(|_| entry.len() == 1);
        format!("{} = {}", self.key, short.map_or(entry.to_string(), Value::to_string))
    }

    /// A version such as `*` says nothing, and a branch moves on. The lock file has what was used.
    fn pin(&mut self, lock: &DocumentMut) -> Option<()> {
        let packages = lock.get("package")?.as_array_of_tables()?.iter();
        let named = |name: Option<&Item>| name.and_then(Item::as_str) == Some(self.package());
        let locked = packages.filter(|locked| named(locked.get("name"))).last()?;
        if self.entry.git.is_some() {
            self.entry.rev = Some(locked.get("source")?.as_str()?.split_once('#')?.1.to_owned());
            (self.entry.branch, self.entry.tag) = (None, None);
        } else if matches!(&*self.version(), "*" | "0" | "0.*") || self.version().starts_with('>') {
            self.entry.version = locked.get("version")?.as_str()?.parse().ok();
        }
        Some(())
    }
}

impl Package {
    /// Reads the package with `features` on. A manifest of a workspace alone gives none.
    pub fn read(folder: &Path, features: Vec<String>) -> Result<Option<Self>> {
        let (folder, path) = (clean(folder), folder.join("Cargo.toml"));
        let manifest = Manifest::from_path(&path).with_context(|| path.display().to_string())?;
        let Some(about) = manifest.package.clone() else { return Ok(None) };
        // The lock file and the patches are those of the workspace, if there is one.
        let nearest = |name| folder.ancestors().flat_map(move |it| read_toml(&it.join(name)));
        let has_patch = nearest("Cargo.toml").any(|manifest| manifest.contains_key("patch"));
        let has_script = about.build.as_ref().is_some_and(|script| script.is_some());
        let mut dependencies = dependencies_in(&manifest);
        if let Some(lock) = nearest("Cargo.lock").next() {
            dependencies.iter_mut().for_each(|dependency| _ = dependency.pin(&lock));
        }
        let features = turn_on(features, &manifest.features, &mut dependencies);
        dependencies.retain(|dependency| !dependency.entry.optional);
        let root_of = |it: &Product| Some(clean(folder.join(it.path.as_ref()?)));
        let library_root = manifest.lib.as_ref().and_then(root_of);
        let programs = manifest.bin.iter().chain(&manifest.example).filter_map(root_of);
        let roots = library_root.into_iter().chain(programs).collect();
        let (library, has_custom_build) = (manifest.lib, has_patch || has_script);
        Ok(Some(Self { folder, about, library, roots, dependencies, features, has_custom_build }))
    }

    /// What code calls the package's library.
    pub fn library_name(&self) -> String {
        self.library.as_ref().and_then(|library| library.name.clone()).unwrap_or_default()
    }
}

fn dependencies_in(manifest: &Manifest) -> Vec<Dependency> {
    let for_all = (String::new(), [&manifest.dependencies, &manifest.dev_dependencies]);
    let for_targets = manifest.target.iter().map(|(name, target)| {
        (format!("target.{name:?}."), [&target.dependencies, &target.dev_dependencies])
    });
    let mut all = Vec::new();
    for (prefix, tables) in [for_all].into_iter().chain(for_targets) {
        for (kind, table) in ["dependencies", "dev-dependencies"].into_iter().zip(tables) {
            for (key, mut entry) in table.clone() {
                let Ok(entry) = entry.try_detail_mut() else { continue };
                // Cargo took this spelling until the edition of 2024.
                let old_spelling = entry.unstable.remove("default_features");
                entry.default_features &= old_spelling.and_then(|it| it.as_bool()) != Some(false);
                all.push(Dependency { key, table: prefix.clone() + kind, entry: entry.clone() });
            }
        }
    }
    all
}

/// Follows `wanted` through the table `[features]`, and gives the features that are on.
fn turn_on(mut wanted: Vec<String>, table: &FeatureSet, all: &mut [Dependency]) -> Vec<String> {
    let mut features = BTreeSet::new();
    while let Some(next) = wanted.pop() {
        let (name, inner) = next.split_once('/').unwrap_or((&next, ""));
        let key = name.trim_start_matches("dep:").trim_end_matches('?');
        for dependency in all.iter_mut().filter(|dependency| dependency.key == key) {
            dependency.entry.optional &= name.ends_with('?');
            dependency.entry.features.extend((!inner.is_empty()).then(|| inner.to_owned()));
        }
        if next == key && features.insert(next.clone()) {
            wanted.extend(table.get(key).into_iter().flatten().cloned());
        }
    }
    features.into_iter().filter(|name| name != "default").collect()
}
