//! Puts the crates that build into the workspace.
//!
//! The workspace is sound after each step. A crate comes after all that belongs to it, so that a
//! second run finishes what an interrupted one began. These are the steps for one day:
//!
//! ```text
//! inputs/y2019-day01.txt                     the input
//! inputs/examples/y2019-day01/example1.txt   the examples, with their answers beside them
//! Cargo.toml                                 a line that turns overflow checks off, if needed
//! inputs/imported/y2019-day01/               the other private files
//! crates/y2019-day01/                        the crate
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use store::{Answers, Staged, Workspace};
use toml_edit::{InlineTable, value};

use crate::convert::{self, Destination, NewCrate};
use crate::form::as_the_runner_reads;
use crate::plan::{self, Plan};
use crate::read::{Claim, Solution};
use crate::report::{self, Row, Status};
use crate::stage::write_crate;
use crate::trial::Attempt;

/// Carries out the plan, and gives a row for each day and for each library that was added.
/// `attempts` has the best attempt of each day that builds, by the day's id.
pub fn all(
    workspace: &Workspace,
    mut plan: Plan,
    attempts: &BTreeMap<String, Attempt>,
) -> Result<Vec<Row>> {
    let wanted: BTreeSet<String> =
        plan::wanted(&plan.crates).iter().map(|krate| krate.id.clone()).collect();
    let mut rows = Vec::new();
    for mut krate in plan.crates {
        if !wanted.contains(&krate.id) {
            // A library that no day needs gets no row.
            if krate.is_day() {
                let remarks = Vec::from_iter(krate.fault);
                rows.push(Row { id: krate.id, status: Status::Failed, remarks });
            }
            continue;
        }

        let mut remarks = Vec::new();
        if let Some(day) = krate.solution()
            && let Some(attempt) = attempts.get(&krate.id)
        {
            remarks = prepare_for_day(workspace, day, attempt)?;
            remarks.extend(plan.remarks.remove(&krate.id));
            krate.fixes.text_form = attempt.form;
            convert::redraft(&mut krate, Destination::Workspace);
        }
        add_crate(workspace, &krate)?;
        remarks.extend(report::remarks_on_fixes(&krate));
        rows.push(Row { id: krate.id, status: Status::Imported, remarks });
    }

    for day in plan.kept {
        let mut remarks = vec!["it exists already".to_owned()];
        remarks.extend(add_input(workspace, day)?);
        rows.push(Row { id: day.id(), status: Status::Kept, remarks });
    }
    Ok(rows)
}

/// Adds the day's input, examples and profile settings, and gives the remarks on the day.
fn prepare_for_day(
    workspace: &Workspace,
    day: &Solution,
    attempt: &Attempt,
) -> Result<Vec<String>> {
    let remark_on_input = add_input(workspace, day)?;
    add_examples(workspace, &day.id(), &attempt.confirmed)?;
    for id in &attempt.unchecked {
        turn_off_checks(workspace, id)?;
    }

    let mut remarks = Vec::from_iter(remark_on_input);
    remarks.extend_from_slice(&attempt.remarks);
    remarks.extend_from_slice(&day.remarks);
    Ok(remarks)
}

/// Copies the day's input, unless there is one. The result is a remark, if the day needs one.
fn add_input(workspace: &Workspace, day: &Solution) -> Result<Option<String>> {
    let path = workspace.files(&day.id()).input;
    if let Some(input) = &day.input {
        create_if_missing(&path, input.text.as_bytes())?;
        if !has_contents(&path, input.text.as_bytes()) {
            return Ok(Some("it keeps the other input that was here".to_owned()));
        }
    } else if !is_taken(&path) {
        return Ok(Some("it has no input yet".to_owned()));
    }
    Ok(None)
}

/// Stores the public texts of the claims as examples, with their answers.
fn add_examples(workspace: &Workspace, id: &str, claims: &[Claim]) -> Result<()> {
    // Claims about the same text share one example.
    let mut numbers: BTreeMap<String, usize> = BTreeMap::new();
    for claim in claims.iter().filter(|claim| claim.is_public) {
        let text = as_the_runner_reads(&claim.text);
        // The runner refuses a blank text, and would not pass the others on as they are.
        if text.trim().is_empty() || text.contains(['\r', '\0']) {
            continue;
        }
        let next_number = numbers.len() + 1;
        let number = numbers.entry(text.clone()).or_insert(next_number);
        let path = workspace.files(id).examples.join(format!("example{number}.txt"));
        create_if_missing(&path, text.as_bytes())?;
        // The user may have another example under this name.
        if has_contents(&path, text.as_bytes()) {
            Answers::add_if_missing(&path, usize::from(claim.part), &claim.answer)?;
        }
    }
    Ok(())
}

/// Lets a crate's arithmetic wrap, as in a release build. Only the root manifest can say that.
fn turn_off_checks(workspace: &Workspace, id: &str) -> Result<()> {
    let checks = InlineTable::from_iter([("overflow-checks", false), ("debug-assertions", false)]);
    store::edit_toml(&workspace.path("Cargo.toml"), |root| {
        root["profile"]["dev"]["package"][id].or_insert(value(checks));
    })
}

/// Adds the crate's private files, and then the crate itself.
fn add_crate(workspace: &Workspace, krate: &NewCrate) -> Result<()> {
    for (name, contents) in &krate.draft.private_files {
        create_if_missing(&workspace.path("inputs").join(name), contents)?;
    }
    // Half a folder under `crates/` would break every cargo command, so it is made elsewhere.
    let aside = Staged::in_folder(&workspace.path("."))?;
    write_crate(&aside.path, krate, &convert::manifest(krate, &BTreeMap::new()))?;
    let folder = workspace.path("crates").join(&krate.id);
    store::rename(&aside.path, &folder)
        .with_context(|| format!("cannot create {}", folder.display()))
}

fn create_if_missing(path: &Path, contents: &[u8]) -> Result<()> {
    if is_taken(path) {
        return Ok(());
    }
    store::create(path, contents)
}

/// Whether anything has this path, even a link that leads nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn has_contents(path: &Path, contents: &[u8]) -> bool {
    fs::read(path).is_ok_and(|found| found == contents)
}
