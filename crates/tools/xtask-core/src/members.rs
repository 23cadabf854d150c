//! The crates that cargo counts to the workspace, and whose each one is.
//!
//! Ours are the two thin crates, the crates in the folder `crates/tools`, and whatever the crates in
//! that folder reach by path: `puzzle`, `util` and the shipped puzzles. Every other crate is the
//! user's. A workspace from `init` has no such folder.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cargo_metadata::Package;

use crate::project::TOOLS;
use crate::{Project, cargo};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The runner or the xtask: a few lines, of which every workspace has a copy.
    Thin,
    /// A crate in `crates/tools`.
    Tool,
    /// A crate that a tool reaches by path.
    Shipped,
    Users,
}

pub struct Member {
    pub package: Package,
    /// The path has no links, so that it can be compared.
    pub folder: PathBuf,
    pub role: Role,
}

impl Member {
    pub fn is_ours(&self) -> bool {
        self.role != Role::Users
    }

    /// The folders of the crates that this one names by path, for its tests too.
    pub fn path_dependencies(&self) -> Vec<PathBuf> {
        let dependencies = self.package.dependencies.iter();
        let paths = dependencies.filter_map(|dependency| dependency.path.as_ref());
        paths.filter_map(|path| path.canonicalize().ok()).collect()
    }
}

pub fn all(project: &Project) -> Result<Vec<Member>> {
    let mut members = Vec::new();
    for package in cargo::metadata()?.packages {
        let folder = package.manifest_path.with_file_name("");
        let folder = folder.canonicalize().with_context(|| folder.to_string())?;
        let role = if package.name == "runner" || package.name == "xtask" {
            Role::Thin
        } else if project.has_tools() && folder.starts_with(project.root.join(TOOLS)) {
            Role::Tool
        } else {
            Role::Users
        };
        members.push(Member { package, folder, role });
    }

    let reached = reached_by_tools(&members);
    for member in &mut members {
        if member.role == Role::Users && reached.contains(&member.folder) {
            member.role = Role::Shipped;
        }
    }
    Ok(members)
}

/// The folders of the crates that the tools depend on, directly or not.
fn reached_by_tools(members: &[Member]) -> BTreeSet<PathBuf> {
    let mut reached = BTreeSet::new();
    let mut waiting = Vec::from_iter(members.iter().filter(|member| member.role == Role::Tool));
    while let Some(member) = waiting.pop() {
        for folder in member.path_dependencies() {
            let dependency = members.iter().find(|other| other.folder == folder);
            let is_new = reached.insert(folder);
            if is_new {
                waiting.extend(dependency);
            }
        }
    }
    reached
}
