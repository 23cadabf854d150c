//! Builds the new crates on the stage, and changes each that fails, until it builds or is given up.
//!
//! ```text
//!   ┌─► build the crates, and then check their tests ──► no error: done
//!   │      │
//!   │      ├─ errors in new crates: each such crate takes its next fix, or is given up
//!   │      └─ no error in a new crate: the dependencies that do not build are withdrawn
//!   └──────┘
//! ```

mod dependencies;
mod errors;
mod fixes;

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use crate::convert::{self, Destination, NewCrate};
use crate::plan;
use crate::stage::{Built, Stage, Task};

/// Builds and fixes the crates, until each that is wanted either builds or has a fault.
pub fn until_built(crates: &mut [NewCrate], stage: &Stage) -> Result<()> {
    for krate in crates.iter_mut().filter(|krate| krate.fault.is_none()) {
        convert::redraft(krate, Destination::Stage);
    }
    loop {
        dependencies::withdraw_given_up(crates);
        let wanted = plan::wanted(crates);
        let Round { task, built } = build_and_check(&wanted, stage)?;
        let Some(failure) = built.failure else { return Ok(()) };

        // If none of the new crates has an error, then a dependency has one, or cannot be had.
        if wanted.iter().all(|krate| !built.errors.contains_key(&krate.id)) {
            let broken = dependencies::find_broken(&wanted, stage)?;
            if broken.is_empty() {
                bail!(failure);
            }
            dependencies::withdraw_broken(crates, &broken);
        }
        for krate in crates.iter_mut().filter(|krate| krate.fault.is_none()) {
            if let Some(errors) = built.errors.get(&krate.id) {
                fixes::take_next(krate, errors, task);
                convert::redraft(krate, Destination::Stage);
            }
        }
    }
}

/// The last task that cargo was given in one round, and what came of it.
struct Round {
    task: Task,
    built: Built,
}

/// Puts the crates on the stage and builds them. If they all build, their tests are checked.
fn build_and_check(crates: &[&NewCrate], stage: &Stage) -> Result<Round> {
    let mut ids = Vec::new();
    let mut ids_with_tests = Vec::new();
    for krate in crates {
        stage.put(krate)?;
        ids.push(krate.id.clone());
        if krate.fixes.without_tests.is_none() {
            ids_with_tests.push(krate.id.clone());
        }
    }
    stage.set_members(&ids, &BTreeSet::new())?;

    let built = stage.run(Task::Build, &ids)?;
    if built.failure.is_some() {
        return Ok(Round { task: Task::Build, built });
    }
    let built = stage.run(Task::CheckTests, &ids_with_tests)?;
    Ok(Round { task: Task::CheckTests, built })
}
