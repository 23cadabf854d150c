//! `cargo xtask import`: makes a crate here of each day that another repository solves.
//!
//! ```text
//! read      finds the packages, their modules, their days, and which files are private
//! plan      decides which crates to make
//! convert   makes the files of each crate, in memory
//! repair    builds the crates on a stage, and changes or gives up those that fail
//! trial     runs the days, to learn how each wants its text and whether it needs wrapping
//! install   moves the crates that build into the workspace
//! ```

mod cargo;
mod convert;
mod form;
mod install;
mod plan;
mod read;
mod repair;
mod stage;
#[cfg(test)]
mod tests;
mod trial;

use std::fs;

use anyhow::{Context, Result, bail};
use cargo_metadata::Metadata;
use cli_base::{Table, output, progress};
use store::Workspace;
use xtask_core::args::Import;
use xtask_core::cargo::{cargo, metadata, output_of};
use xtask_core::{Project, register};

use convert::Crate;
use convert::manifest::CHECKSUM;
use plan::{Existing, Plan};
use stage::Stage;
use trial::Attempts;

pub fn run(project: &Project, Import { path, year }: Import) -> Result<()> {
    let workspace = &project.workspace;
    doing("reading".into());
    let repository = read::repository(&path, &workspace.path("."), year)?;
    let metadata = metadata()?;
    let mut plan = Plan::new(&repository, existing(workspace, &metadata)?);
    let stage = Stage::new(&metadata)?;
    repair::until_built(&mut plan.crates, &stage)?;
    let runs = trial::all(&plan.crates, &stage)?;

    doing("adding the crates".into());
    let rows = add(workspace, &mut plan, &runs);
    // Whatever was added is registered, even if the rest could not be. `cargo tree` is the quickest
    // command that brings the lock file up to date, and unlike `register` this one may go online.
    let locked = output_of(&mut cargo("tree --quiet --package=xtask --depth=0"));
    register::run(project).and(locked)?;
    progress::hide();

    let mut rows = rows?;
    rows.sort();
    output::print(Table::whole(["crate", "result", "remarks"], &rows))?;
    if !repository.data.tracked.iter().any(|file| file.starts_with(&repository.data.top)) {
        output::note("git tracks nothing there, so even the example files count as private");
    }
    repository.faults.iter().for_each(output::error);
    match rows.iter().filter(|[_, result, _]| result == "failed").count() {
        0 if repository.faults.is_empty() => Ok(()),
        0 => bail!("not every package could be read"),
        1 => bail!("1 day was not imported; {}", read::RECIPE),
        count => bail!("{count} days were not imported; {}", read::RECIPE),
    }
}

/// Says on a terminal what the import is busy with.
fn doing(step: String) {
    progress::show(move |seconds, _| format!("{seconds}s {step}"));
}

fn existing(workspace: &Workspace, metadata: &Metadata) -> Result<Existing> {
    let mut existing = Existing::default();
    for entry in fs::read_dir(workspace.path("crates")).context("cannot read crates")? {
        existing.names.insert(entry?.file_name().to_string_lossy().into_owned());
    }
    for member in &metadata.packages {
        let name = member.name.to_string();
        let is_in_place = member.manifest_path.ends_with(format!("{name}/Cargo.toml"));
        let checksum = member.metadata[CHECKSUM].as_str().filter(|_| is_in_place);
        existing.libraries.extend(checksum.map(|checksum| (checksum.to_owned(), name.clone())));
        existing.names.insert(name);
    }
    Ok(existing)
}

/// Carries out the plan, and gives a row for each crate.
fn add(workspace: &Workspace, plan: &mut Plan, runs: &Attempts) -> Result<Vec<[String; 3]>> {
    let mut rows = Vec::new();
    let mut row = |id: &str, result: &str, remarks: Vec<String>| {
        let remarks = output::printable(&remarks.join("; ")).replace('\n', " ");
        rows.push([id.to_owned(), result.to_owned(), remarks]);
    };
    let wanted = Vec::from_iter(plan::wanted(&plan.crates).into_iter().map(|it| it.id.clone()));
    for krate in &mut plan.crates {
        let mut remarks = Vec::new();
        if let (Some(solution), Some(attempt)) = (krate.solution(), runs.get(&krate.id)) {
            remarks.extend(install::input(workspace, solution)?.map(String::from));
            remarks.extend([&attempt.remarks[..], &solution.remarks].concat());
            remarks.extend(plan.remarks.remove(&krate.id));
            install::examples(workspace, &krate.id, &attempt.confirmed)?;
            attempt.unchecked.iter().try_for_each(|id| install::turn_off_checks(workspace, id))?;
            krate.fixes.form = attempt.form;
            krate.redraft(false);
        }
        if wanted.contains(&krate.id) {
            install::krate(workspace, krate)?;
            remarks.extend(remarks_on_fixes(krate));
            row(&krate.id, "imported", remarks);
        } else if krate.day.is_some() {
            row(&krate.id, "failed", Vec::from_iter(krate.fault.clone()));
        }
    }
    for solution in &plan.kept {
        let remarks = ["it exists already"].into_iter().chain(install::input(workspace, solution)?);
        row(&solution.id(), "kept", remarks.map(String::from).collect());
    }
    Ok(rows)
}

fn remarks_on_fixes(krate: &Crate) -> impl Iterator<Item = String> {
    let (fixes, package) = (&krate.fixes, &krate.source.package);
    let may_differ = |why| format!("its answers may differ, as {why}");
    let has_copy = fixes.has_own_helpers && krate.shared.is_some();
    let files = krate.files().into_iter().filter_map(|file| file.fault.as_ref());
    let left_out = files.chain(fixes.left_out.values()).next();
    let remarks = [
        fixes.without_replay.then(|| may_differ("the steps of its `main` do not build here")),
        package.has_custom_build.then(|| may_differ("its build script or `[patch]` stays behind")),
        has_copy.then(|| "it has its own copy of the code that it shared".into()),
        left_out.map(|cause| format!("some code is left out: {cause}")),
        fixes.without_tests.as_ref().map(|cause| format!("its unit tests are off: {cause}")),
    ];
    remarks.into_iter().flatten()
}
