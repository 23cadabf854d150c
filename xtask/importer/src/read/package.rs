//! A package of the other repository, as its `Cargo.toml` describes it.
//!
//! Cargo is not asked, since it refuses a package that lies inside a workspace it is no member of.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use toml_edit::{Array, DocumentMut, InlineTable, Item, TableLike, Value};
use xtask::manifest::{lookup, read_toml};

pub struct Package {
    pub folder: PathBuf,
    pub name: String,
    pub dependencies: Vec<Dependency>,
    /// The features that are on. The others are left behind, with what only they depend on.
    pub features: BTreeSet<String>,
    manifest: DocumentMut,
    /// The folder and the manifest of the workspace that it inherits from.
    workspace: Option<(PathBuf, DocumentMut)>,
}

#[derive(Clone)]
pub struct Dependency {
    pub key: String,
    /// The keys of its table, such as `["dev-dependencies"]`.
    pub table: Vec<String>,
    pub entry: InlineTable,
    /// Where it is, if it is named by path. For a crate that the import makes, that is its id.
    pub folder: Option<PathBuf>,
}

impl Dependency {
    pub fn name_in_code(&self) -> String {
        self.key.replace('-', "_")
    }

    pub fn package(&self) -> &str {
        self.entry.get("package").and_then(Value::as_str).unwrap_or(&self.key)
    }

    pub fn version(&self) -> &str {
        self.entry.get("version").and_then(Value::as_str).unwrap_or_default()
    }

    pub fn is_for_tests(&self) -> bool {
        self.table.last().is_some_and(|table| table == "dev-dependencies")
    }

    /// The features that it asks for, `default` among them.
    pub fn features(&self) -> Vec<String> {
        let has_default = self.entry.get("default-features").and_then(Value::as_bool);
        let default = (has_default != Some(false)).then(|| "default".to_owned());
        strings(self.entry.get("features")).chain(default).collect()
    }

    fn add_feature(&mut self, feature: &str) {
        let features = self.entry.entry("features").or_insert(Array::new().into());
        features.as_array_mut().into_iter().for_each(|features| features.push(feature));
    }

    /// A version such as `*` says nothing, and a branch moves on. The lock file has what the author used.
    fn pin(&mut self, lock: &DocumentMut) -> Option<()> {
        let mut packages = lock.get("package")?.as_array_of_tables()?.iter();
        let name = self.package().to_owned();
        let locked = packages.by_ref().filter(|locked| text(locked.get("name")) == Some(&name));
        let locked = locked.last()?;
        if self.entry.contains_key("git") {
            let (_, commit) = text(locked.get("source"))?.split_once('#')?;
            self.entry.retain(|key, _| key != "branch" && key != "tag");
            self.entry.insert("rev", commit.into());
        } else if matches!(self.version(), "*" | "0" | "0.*") || self.version().starts_with('>') {
            self.entry.insert("version", text(locked.get("version"))?.into());
        }
        Some(())
    }
}

fn text(item: Option<&Item>) -> Option<&str> {
    item?.as_str()
}

fn strings(array: Option<&Value>) -> impl Iterator<Item = String> {
    array.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str).map(Into::into)
}

fn entries(table: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    table.and_then(Item::as_table_like).into_iter().flat_map(TableLike::iter)
}

/// A dependency's entry in its long form.
fn long_form(item: &Item) -> InlineTable {
    let values = entries(Some(item))
        .filter_map(|(key, value)| Some((key.replace('_', "-"), value.as_value()?.clone())));
    values.chain(item.as_str().map(|version| ("version".into(), version.into()))).collect()
}

impl Package {
    /// Reads the package with `features` on. A manifest of a workspace alone gives none.
    pub fn read(folder: &Path, features: Vec<String>) -> Result<Option<Self>> {
        let manifest = read_toml(&folder.join("Cargo.toml"))?;
        let Some(name) = text(lookup(&manifest, &["package", "name"])) else { return Ok(None) };
        let whole_path = folder.canonicalize()?;
        let workspace = whole_path.ancestors().find_map(|folder| {
            let manifest = read_toml(&folder.join("Cargo.toml")).ok()?;
            manifest.contains_key("workspace").then(|| (folder.to_owned(), manifest))
        });
        let (folder, name) = (folder.to_owned(), name.to_owned());
        let (dependencies, on) = Default::default();
        let mut package = Self { folder, name, dependencies, features: on, manifest, workspace };
        package.dependencies = package.all_dependencies();
        package.turn_on(features);
        Ok(Some(package))
    }

    fn all_dependencies(&self) -> Vec<Dependency> {
        let locked_in = [&self.folder].into_iter().chain(self.workspace.as_ref().map(|it| &it.0));
        let lock = locked_in.flat_map(|folder| read_toml(&folder.join("Cargo.lock"))).next();
        let targets = entries(self.manifest.get("target")).map(|(name, _)| vec!["target", name]);
        let mut all = Vec::new();
        for target in [Vec::new()].into_iter().chain(targets) {
            for kind in ["dependencies", "dev-dependencies"] {
                let table = [&target[..], &[kind]].concat();
                for (key, item) in entries(lookup(&self.manifest, &table)) {
                    let mut dependency = self.dependency(&table, key, item);
                    lock.as_ref().and_then(|lock| dependency.pin(lock));
                    all.push(dependency);
                }
            }
        }
        all
    }

    fn dependency(&self, table: &[&str], key: &str, item: &Item) -> Dependency {
        let (mut entry, mut base) = (long_form(item), &self.folder);
        let mut more_features = Vec::new();
        if entry.remove("workspace").is_some()
            && let Some((folder, workspace)) = &self.workspace
            && let Some(inherited) = lookup(workspace, &["workspace", "dependencies", key])
        {
            more_features.extend(strings(entry.remove("features").as_ref()));
            entry.extend(long_form(inherited));
            base = folder;
        }
        let folder = entry.get("path").and_then(Value::as_str).map(|path| base.join(path));
        let table = table.iter().map(|&key| key.to_owned()).collect();
        let mut dependency = Dependency { key: key.to_owned(), table, entry, folder };
        more_features.iter().for_each(|feature| dependency.add_feature(feature));
        dependency
    }

    /// Follows `wanted` through the table `[features]`, and drops the dependencies that stay optional.
    fn turn_on(&mut self, mut wanted: Vec<String>) {
        while let Some(next) = wanted.pop() {
            let (name, inner) = next.split_once('/').unwrap_or((&next, ""));
            let key = name.trim_start_matches("dep:").trim_end_matches('?');
            for dependency in self.dependencies.iter_mut().filter(|it| it.key == key) {
                if !name.ends_with('?') {
                    dependency.entry.remove("optional");
                }
                if !inner.is_empty() {
                    dependency.add_feature(inner);
                }
            }
            if next == key && self.features.insert(next.clone()) {
                let implied = lookup(&self.manifest, &["features", key]);
                wanted.extend(strings(implied.and_then(Item::as_value)));
            }
        }
        self.features.remove("default");
        self.dependencies
            .retain(|it| it.entry.get("optional").and_then(Value::as_bool) != Some(true));
    }

    /// A value of `[package]`, its own or inherited.
    pub fn field(&self, key: &str) -> Option<&Value> {
        let own = lookup(&self.manifest, &["package", key])?;
        match own.get("workspace") {
            Some(_) => lookup(&self.workspace.as_ref()?.1, &["workspace", "package", key]),
            None => Some(own),
        }?
        .as_value()
    }

    pub fn edition(&self) -> &str {
        self.field("edition").and_then(Value::as_str).unwrap_or("2015")
    }

    pub fn is_proc_macro(&self) -> bool {
        let flag = |key| lookup(&self.manifest, &["lib", key])?.as_bool();
        flag("proc-macro").or(flag("proc_macro")) == Some(true)
    }

    /// What code calls its library.
    pub fn library_name(&self) -> String {
        text(lookup(&self.manifest, &["lib", "name"])).unwrap_or(&self.name).replace('-', "_")
    }

    /// The first file of its library.
    pub fn library(&self) -> Option<PathBuf> {
        let path = text(lookup(&self.manifest, &["lib", "path"])).unwrap_or("src/lib.rs");
        Some(self.folder.join(path)).filter(|path| path.is_file())
    }

    /// The first file of each program. Of `01.rs` and `01-fast.rs`, the shorter comes first.
    pub fn programs(&self) -> Vec<PathBuf> {
        let declared = self.manifest.get("bin").and_then(Item::as_array_of_tables).into_iter();
        let declared = declared.flatten().filter_map(|bin| text(bin.get("path")));
        let in_bin = fs::read_dir(self.folder.join("src/bin")).into_iter().flatten().flatten();
        let in_bin = in_bin.flat_map(|entry| [entry.path().join("main.rs"), entry.path()]);
        let paths = declared.chain(["src/main.rs"]).map(|path| self.folder.join(path));
        let mut paths: Vec<PathBuf> = paths.chain(in_bin).collect();
        paths.retain(|path| path.is_file() && path.extension().is_some_and(|it| it == "rs"));
        paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
        paths.dedup();
        paths
    }
}
