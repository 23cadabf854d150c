//! The runner's manifest, in which each puzzle is an optional dependency and a default feature.
//!
//! This module rewrites the entries of puzzles, and leaves all others alone.

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, InlineTable, Item, TableLike, Value, table, value};

use super::registry::Registry;
use crate::manifest::{lookup, table_at, text_at};
use crate::project::RUNNER_MANIFEST;
use crate::{Crate, Project};

/// The text of the runner's manifest with these puzzles and no others.
pub fn with_puzzles(project: &Project, puzzles: &[&Crate]) -> Result<String> {
    let root = store::read_toml(&project.path("Cargo.toml"))?;
    let mut manifest: DocumentMut = project.read(RUNNER_MANIFEST)?.parse()?;
    let dependencies = manifest["dependencies"].as_table_mut().context("no [dependencies]")?;

    // An entry goes if it is a puzzle's, was one's, or leads nowhere.
    let registry = Registry::read(project);
    dependencies.retain(|name, entry| {
        let Some(path) = entry.get("path").and_then(Item::as_str) else { return true };
        let is_puzzle = puzzles.iter().any(|puzzle| puzzle.id == name || path == path_to(puzzle));
        let is_there = project.path("crates/runner").join(path).join("Cargo.toml").is_file();
        is_there && !is_puzzle && !registry.has_id(name)
    });
    let others = Vec::from_iter(dependencies.iter().map(|(name, _)| name.to_owned()));
    for puzzle in puzzles {
        dependencies.insert(&puzzle.id, value(dependency(puzzle, &root)));
    }

    manifest.entry("features").or_insert(table());
    let features = table_at(&mut manifest, "features").context("no [features]")?;
    let mut default = other_default_features(features, &others);
    default.extend(puzzles.iter().map(|puzzle| puzzle.id.clone()));
    *features.entry("default").or_insert(Item::None) = value(one_a_line(&default));
    Ok(manifest.to_string())
}

/// Whether two manifests are the same apart from the versions that their dependencies ask for. Any
/// version that cargo accepts will do.
pub fn same_but_for_versions(first: &str, second: &str) -> Result<bool> {
    let first = without_versions(first)?;
    let second = without_versions(second)?;
    Ok(first.lines().eq(second.lines()))
}

fn without_versions(manifest: &str) -> Result<String> {
    let mut manifest: DocumentMut = manifest.parse()?;
    if let Some(dependencies) = table_at(&mut manifest, "dependencies") {
        for (_, entry) in dependencies.iter_mut() {
            if let Some(entry) = entry.as_table_like_mut() {
                entry.remove("version");
            }
        }
    }
    Ok(manifest.to_string())
}

fn path_to(puzzle: &Crate) -> String {
    format!("../{}", puzzle.folder_name())
}

fn dependency(puzzle: &Crate, root: &DocumentMut) -> InlineTable {
    let mut entry = InlineTable::new();
    entry.insert("path", path_to(puzzle).into());
    entry.insert("version", version_to_ask_for(puzzle, root).into());
    entry.insert("optional", true.into());
    entry
}

/// `cargo package` needs a version beside each path, and every cargo command stops if the crate has
/// another. So the runner asks for any version of a user's puzzle.
fn version_to_ask_for(puzzle: &Crate, root: &DocumentMut) -> String {
    // The root manifest names a shipped puzzle's exact version, which keeps a package from taking a
    // stranger's crate of the same name.
    if let Some(shipped) = lookup(root, &format!("workspace.dependencies.{}", puzzle.id))
        && shipped.get("path").is_some()
        && let Some(version) = shipped.get("version").and_then(Item::as_str)
    {
        return version.to_owned();
    }
    let own = text_at(&puzzle.manifest, "package.version");
    match own.or(text_at(root, "workspace.package.version")) {
        // A star does not match a version such as `1.0.0-beta`.
        Some(version) if version.contains('-') => format!(">={version}"),
        _ => "*".to_owned(),
    }
}

/// The default features that are no puzzles: other features, and those of the `other_dependencies`.
fn other_default_features(features: &dyn TableLike, other_dependencies: &[String]) -> Vec<String> {
    let Some(default) = features.get("default").and_then(Item::as_array) else { return Vec::new() };
    let mut kept = Vec::new();
    for name in default.iter().filter_map(Value::as_str) {
        // A dependency may be named as `NAME`, `dep:NAME`, `NAME/FEATURE` or `NAME?/FEATURE`.
        let dependency = name.trim_start_matches("dep:").split(['/', '?']).next().unwrap_or(name);
        let is_of_dependency = other_dependencies.iter().any(|other| other == dependency);
        if is_of_dependency || features.contains_key(name) {
            kept.push(name.to_owned());
        }
    }
    kept
}

/// An array with each name on a line of its own, so that two people's additions merge.
fn one_a_line(names: &[String]) -> Array {
    let mut array = Array::new();
    for name in names {
        array.push_formatted(Value::from(name).decorated("\n    ", ""));
    }
    array.set_trailing_comma(true);
    array.set_trailing("\n");
    array
}
