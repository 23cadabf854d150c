//! What the user sees of an import: a line of progress, and at the end a row for each crate.
//!
//! ```text
//! crate         result    remarks
//! y2019-day01   kept      it exists already
//! y2019-day02   imported  it needs the text without the last line end
//! y2019-day03   failed    src/day3.rs:41: `part1` gives no answer
//! ```

use anyhow::{Result, bail};
use cli_base::{Table, output, progress};

use crate::convert::NewCrate;
use crate::read::{RECIPE, Repository};

pub struct Row {
    pub id: String,
    pub status: Status,
    pub remarks: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Imported,
    /// The workspace had a crate of this day already.
    Kept,
    Failed,
}

impl Row {
    /// The row's three cells, each on one line.
    fn cells(&self) -> [String; 3] {
        let status = match self.status {
            Status::Imported => "imported",
            Status::Kept => "kept",
            Status::Failed => "failed",
        };
        let remarks = output::printable(&self.remarks.join("; ")).replace('\n', " ");
        [self.id.clone(), status.to_owned(), remarks]
    }
}

/// Says on a terminal what the import is busy with.
pub fn busy_with(step: String) {
    progress::show(move |seconds, _width| format!("{seconds}s {step}"));
}

/// Prints the table. The result is an error if a day has failed or a package could not be read.
pub fn print(rows: Vec<Row>, repository: &Repository) -> Result<()> {
    let mut cells: Vec<[String; 3]> = rows.iter().map(Row::cells).collect();
    cells.sort();
    output::print(Table::whole(["crate", "result", "remarks"], &cells))?;
    if !repository.inventory.has_tracked_files() {
        output::note("git tracks nothing there, so even the example files count as private");
    }
    for fault in &repository.faults {
        output::error(fault);
    }

    let failed = rows.iter().filter(|row| row.status == Status::Failed).count();
    if failed == 1 {
        bail!("1 day was not imported; {RECIPE}");
    }
    if failed > 1 {
        bail!("{failed} days were not imported; {RECIPE}");
    }
    if !repository.faults.is_empty() {
        bail!("not every package could be read");
    }
    Ok(())
}

/// Tells what had to be changed or left behind so that the crate would build.
pub fn remarks_on_fixes(krate: &NewCrate) -> Vec<String> {
    let fixes = &krate.fixes;
    let may_differ = |why: &str| format!("its answers may differ, as {why}");
    let mut remarks = Vec::new();
    if fixes.without_replay {
        remarks.push(may_differ("the steps of its `main` do not build here"));
    }
    if krate.source.package.has_custom_build {
        remarks.push(may_differ("its build script or `[patch]` stays behind"));
    }
    if fixes.has_own_helpers && krate.shared_crate().is_some() {
        remarks.push("it has its own copy of the code that it shared".to_owned());
    }
    let fault_of_file = krate.files().into_iter().find_map(|file| file.fault.as_ref());
    if let Some(cause) = fault_of_file.or(fixes.left_out.values().next()) {
        remarks.push(format!("some code is left out: {cause}"));
    }
    if let Some(cause) = &fixes.without_tests {
        remarks.push(format!("its unit tests are off: {cause}"));
    }
    remarks
}
