//! One dependency of a package, as it is read from the author's manifest and written to ours.
//!
//! ```text
//! [dev-dependencies]                            the table
//! hash = { package = "md-5", version = "*" }    the key, and the entry
//! ```

use cargo_toml::{DependencyDetail, DepsSet, Manifest};
use serde::Serialize;
use toml_edit::ser::ValueSerializer;
use toml_edit::{DocumentMut, Table, Value};

#[derive(Clone, PartialEq)]
pub struct Dependency {
    pub key: String,
    /// The heading of the table, such as `dev-dependencies`.
    pub table: String,
    /// For a crate that the import makes, `path` holds the crate's id.
    pub entry: DependencyDetail,
}

impl Dependency {
    /// A dependency on the imported crate `id`, which the code calls `key`.
    pub fn on_imported(key: &str, id: &str) -> Self {
        let entry = DependencyDetail {
            package: if key == id { None } else { Some(id.to_owned()) },
            version: "=0.1.0".parse().ok(),
            path: Some(id.to_owned()),
            ..DependencyDetail::default()
        };
        Self { key: key.to_owned(), table: "dependencies".to_owned(), entry }
    }

    /// The id of the crate, if this dependency was made by [`Dependency::on_imported`].
    pub fn imported_id(&self) -> Option<&str> {
        self.entry.path.as_deref()
    }

    pub fn name_in_code(&self) -> String {
        self.key.replace('-', "_")
    }

    /// The name of the package, which is the key unless the entry names another.
    pub fn package(&self) -> &str {
        self.entry.package.as_ref().unwrap_or(&self.key)
    }

    /// The requirement as people write it, with no `^`. The text is empty if there is none.
    pub fn version(&self) -> String {
        let Some(version) = &self.entry.version else { return String::new() };
        version.to_string().trim_start_matches('^').to_owned()
    }

    /// The dependency's line in a manifest, as short as `nom = "7"` if it has only a version.
    pub fn line(&self) -> String {
        let Ok(Value::InlineTable(mut entry)) = self.entry.serialize(ValueSerializer::new()) else {
            unreachable!("an entry is a table")
        };
        let has_one_key = entry.len() == 1;
        if let Some(version) = entry.get_mut("version") {
            *version = self.version().into();
            if has_one_key {
                return format!("{} = {version}", self.key);
            }
        }
        format!("{} = {entry}", self.key)
    }

    /// Replaces a git branch, or a version such as `*`, with what the lock file says was used.
    pub fn pin(&mut self, lock_file: &DocumentMut) {
        let Some(locked) = locked_package(lock_file, self.package()) else { return };
        if self.entry.git.is_some() {
            // The source reads `git+URL#COMMIT`.
            let source = string_in(locked, "source").unwrap_or_default();
            if let Some((_url, commit)) = source.split_once('#') {
                self.entry.rev = Some(commit.to_owned());
                self.entry.branch = None;
                self.entry.tag = None;
            }
        } else if self.has_loose_version()
            && let Some(version) = string_in(locked, "version")
        {
            self.entry.version = version.parse().ok();
        }
    }

    /// Whether the requirement admits versions that are not compatible with each other.
    fn has_loose_version(&self) -> bool {
        let version = self.version();
        ["*", "0", "0.*"].contains(&version.as_str()) || version.starts_with('>')
    }
}

/// The last `[[package]]` of this name in a lock file.
fn locked_package<'a>(lock_file: &'a DocumentMut, name: &str) -> Option<&'a Table> {
    let packages = lock_file.get("package")?.as_array_of_tables()?;
    packages.iter().filter(|package| string_in(package, "name") == Some(name)).last()
}

fn string_in<'a>(table: &'a Table, key: &str) -> Option<&'a str> {
    table.get(key)?.as_str()
}

/// The dependencies of the manifest's code and tests, on every platform.
pub fn all_in(manifest: &Manifest) -> Vec<Dependency> {
    let mut all = read_table("dependencies", &manifest.dependencies);
    all.extend(read_table("dev-dependencies", &manifest.dev_dependencies));
    for (platform, target) in &manifest.target {
        let prefix = format!("target.{platform:?}");
        all.extend(read_table(&format!("{prefix}.dependencies"), &target.dependencies));
        all.extend(read_table(&format!("{prefix}.dev-dependencies"), &target.dev_dependencies));
    }
    all
}

fn read_table(heading: &str, table: &DepsSet) -> Vec<Dependency> {
    let mut dependencies = Vec::new();
    for (key, mut written) in table.clone() {
        let Ok(entry) = written.try_detail_mut() else { continue };
        // Cargo took this spelling until the edition of 2024.
        let old_spelling = entry.unstable.remove("default_features");
        if old_spelling.and_then(|value| value.as_bool()) == Some(false) {
            entry.default_features = false;
        }
        dependencies.push(Dependency { key, table: heading.to_owned(), entry: entry.clone() });
    }
    dependencies
}
