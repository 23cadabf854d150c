//! `cargo xtask import`: makes a crate here of each day that another repository solves.
//!
//! The xtask runs it as `importer PATH [--year YEAR]`, with its own path in `XTASK`.
//!
//! ```text
//! read      the packages, their modules and their days
//! plan      which crates to make
//! convert   the files of each, in memory
//! mend      builds them on a stage, and changes or gives up those that fail
//! install   moves those that build into the workspace
//! ```

mod cargo;
mod convert;
mod install;
mod mend;
mod plan;
mod read;
mod stage;
#[cfg(test)]
mod tests;

use std::env;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Arg, value_parser};
use cli_base::{Table, output};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use store::Workspace;
use xtask::exit::{Usage, status_of};

use cargo::{Metadata, cargo};
use convert::Crate;
use plan::Plan;
use stage::Stage;

fn main() -> ExitCode {
    status_of(run().map(|()| ExitCode::SUCCESS))
}

fn run() -> Result<()> {
    let matches = clap::Command::new("cargo xtask import")
        .arg(Arg::new("PATH").required(true).value_parser(value_parser!(PathBuf)))
        .arg(Arg::new("YEAR").long("year").value_parser(value_parser!(u16).range(2015..=9999)))
        .get_matches();
    let path: &PathBuf = matches.get_one("PATH").expect("it is required");
    let year = matches.get_one("YEAR").copied();
    let xtask = env::var_os("XTASK").context(Usage("run this as `cargo xtask import`".into()))?;
    let workspace = Workspace::find();
    let style = ProgressStyle::with_template("{spinner} {bar:25} {elapsed} {wide_msg}")?;
    let progress = ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear);
    progress.set_message("reading");
    progress.enable_steady_tick(Duration::from_millis(100));

    let repository = read::repository(path, &workspace.path("."), year)?;
    let metadata = Metadata::of(&workspace)?;
    let mut plan = Plan::new(&repository, metadata.existing(&workspace)?);
    mend::all(&mut plan.crates, &Stage::new(&workspace, &metadata, &progress)?)?;

    progress.set_message("adding the crates");
    let rows = add(&workspace, &plan);
    // Whatever was added is registered, even if the rest could not be. `cargo tree` is the quickest
    // command that brings the lock file up to date, and unlike `register` this one may go online.
    let locked = cargo::output(&mut cargo("tree --package=xtask"));
    cargo::output(Command::new(xtask).arg("register")).and(locked)?;
    progress.finish_and_clear();

    let mut rows = rows?;
    rows.sort();
    output::print(Table::whole(["crate", "result", "remarks"], &rows))?;
    plan.notes.iter().for_each(output::note);
    repository.faults.iter().for_each(output::error);
    match rows.iter().filter(|[_, result, _]| result == "failed").count() {
        0 if repository.faults.is_empty() => Ok(()),
        0 => bail!("not every package could be read"),
        1 => bail!("1 day was not imported"),
        count => bail!("{count} days were not imported"),
    }
}

/// Carries out the plan, and gives a row for each crate.
fn add(workspace: &Workspace, plan: &Plan) -> Result<Vec<[String; 3]>> {
    let mut rows = Vec::new();
    let mut row = |id: &str, result: &str, remarks: Vec<String>| {
        rows.push([id.to_owned(), result.to_owned(), output::printable(&remarks.join("; "))]);
    };
    let crates = install::in_order(&plan.crates);
    if !crates.is_empty() {
        install::turn_off_checks(workspace, &crates)?;
    }
    for krate in crates {
        let input = krate.solution().map_or(Ok(None), |day| install::input(workspace, day))?;
        install::krate(workspace, krate)?;
        row(
            &krate.id,
            "imported",
            input.map(String::from).into_iter().chain(remarks(krate)).collect(),
        );
    }
    for (source, index) in &plan.kept {
        let solution = &source.solutions[*index];
        let input = install::input(workspace, solution)?;
        row(
            &solution.id(),
            "kept",
            ["it exists already"].into_iter().chain(input).map(String::from).collect(),
        );
    }
    for krate in plan.crates.iter().filter(|krate| krate.day.is_some()) {
        if let Some(fault) = &krate.fault {
            row(&krate.id, "failed", vec![fault.clone()]);
        }
    }
    Ok(rows)
}

fn remarks(krate: &Crate) -> Vec<String> {
    let mut remarks = Vec::new();
    if krate.day.is_none() {
        let left_out = |(module, cause): (&Vec<String>, _)| {
            format!("{} is left out: {cause}", module.join("::"))
        };
        remarks.extend(krate.fixes.broken.iter().map(left_out));
    } else if krate.fixes.literal && krate.solution().is_some_and(|day| !day.is_program()) {
        remarks.push("it has its own copy of the code that it shared".to_owned());
    }
    remarks.extend(
        krate.fixes.without_tests.iter().map(|cause| format!("its unit tests are off: {cause}")),
    );
    remarks
}
