//! Works out which of a package's features are on, and what that means for its dependencies.
//!
//! An entry in the table `[features]` has one of four forms:
//!
//! ```text
//! quick         turns on the feature `quick`, or the optional dependency of that name
//! dep:rayon     turns on the optional dependency
//! glam/serde    turns on the dependency, and its feature `serde`
//! glam?/serde   turns on that feature, but not the dependency
//! ```

use std::collections::BTreeSet;

use cargo_toml::FeatureSet;

use super::Dependency;

/// Follows `wanted` through the table `[features]`, and gives the features that are on, except for
/// `default`. A dependency that gets turned on is no longer optional.
pub fn turn_on(
    mut wanted: Vec<String>,
    table: &FeatureSet,
    dependencies: &mut [Dependency],
) -> Vec<String> {
    let mut features = BTreeSet::new();
    while let Some(entry) = wanted.pop() {
        let (target, inner_feature) = entry.split_once('/').unwrap_or((&entry, ""));
        let name = target.trim_start_matches("dep:").trim_end_matches('?');
        for dependency in dependencies.iter_mut().filter(|dependency| dependency.key == name) {
            if !target.ends_with('?') {
                dependency.entry.optional = false;
            }
            if !inner_feature.is_empty() {
                dependency.entry.features.push(inner_feature.to_owned());
            }
        }

        // Only the first of the four forms names a feature of this package.
        if entry == name && !features.contains(name) {
            features.insert(name.to_owned());
            wanted.extend(table.get(name).cloned().unwrap_or_default());
        }
    }
    features.remove("default");
    features.into_iter().collect()
}
