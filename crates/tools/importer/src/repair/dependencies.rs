//! Takes away from every crate the dependencies that cannot be had.
//!
//! The next build then shows which code misses them, so that only this code fails. The crate keeps
//! the cause, and its row shows that in place of the compiler's error:
//!
//! ```text
//! the compiler says   unresolved import `far`
//! the row says        failed to get `far`: …
//! ```

use std::collections::BTreeSet;
use std::slice;

use anyhow::Result;

use crate::convert::NewCrate;
use crate::read::Dependency;
use crate::stage::{Stage, Task};

/// A dependency from outside the repository that cannot be fetched or does not compile.
pub struct Broken {
    dependency: Dependency,
    cause: String,
}

/// Builds each outside dependency of the crates on its own, and gives those that fail. Cargo stops
/// at the first dependency that it cannot have, so they are added to the stage one by one.
pub fn find_broken(crates: &[&NewCrate], stage: &Stage) -> Result<Vec<Broken>> {
    let mut members = Vec::new();
    let mut broken = Vec::new();
    for dependency in outside_dependencies(crates) {
        let id = stage.put_dependency(dependency)?;
        members.push(id.clone());
        stage.set_members(&members, &BTreeSet::new())?;
        if let Some(cause) = stage.run(Task::Build, slice::from_ref(&id))?.failure {
            members.pop();
            broken.push(Broken { dependency: dependency.clone(), cause });
        }
    }
    Ok(broken)
}

/// The crates' dependencies that the import does not make itself, each once.
fn outside_dependencies<'a>(crates: &[&'a NewCrate]) -> Vec<&'a Dependency> {
    let mut seen = BTreeSet::new();
    let mut outside = Vec::new();
    for dependency in crates.iter().flat_map(|krate| &krate.draft.dependencies) {
        let is_new = seen.insert(dependency.line());
        if is_new && dependency.imported_id().is_none() {
            outside.push(dependency);
        }
    }
    outside
}

pub fn withdraw_broken(crates: &mut [NewCrate], broken: &[Broken]) {
    for Broken { dependency, cause } in broken {
        withdraw(crates, |other| other == dependency, cause);
    }
}

/// Withdraws every dependency on a new crate that has a fault.
pub fn withdraw_given_up(crates: &mut [NewCrate]) {
    for index in 0..crates.len() {
        let Some(cause) = crates[index].fault.clone() else { continue };
        let id = crates[index].id.clone();
        withdraw(crates, |dependency| dependency.imported_id() == Some(&id), &cause);
    }
}

/// Takes the dependencies that are meant away from every crate, and notes the cause there.
fn withdraw(crates: &mut [NewCrate], is_meant: impl Fn(&Dependency) -> bool, cause: &str) {
    for krate in crates {
        for lost in krate.offered.extract_if(.., |dependency| is_meant(dependency)) {
            krate.fixes.lost.insert(lost.name_in_code(), cause.to_owned());
        }
        krate.draft.dependencies.retain(|dependency| !is_meant(dependency));
    }
}
