//! A solver's failure as an error for the user, with the input and the part where it arose.
//!
//! ```text
//! inputs/maze.txt: part 2: the table needs 9 GiB, over the memory limit of 8 GiB; raise it with --max-memory
//! |___ input ____| |part | |______________________ failure _____________________| |_______ advice ________|
//! ```

use anyhow::{Error, anyhow};
use cli_base::exit;
use puzzle::host::{Cause, Failure, Finding};
use store::Source;

use crate::task::Task;

/// The error for a failure outside the parts, such as that of the parser.
pub fn whole_job(task: &Task, failure: &Failure) -> Error {
    with_place(&input_place(&task.source, failure), failure)
}

/// The error of a part, if the part has failed.
pub fn part(task: &Task, finding: &Finding) -> Option<Error> {
    let failure = finding.failure()?;
    let mut place = input_place(&task.source_of(finding.part), failure);
    if !finding.sole {
        place += &format!("part {}: ", finding.part);
    }
    Some(with_place(&place, failure))
}

/// The error for a failure whose place is told elsewhere.
pub fn without_place(failure: &Failure) -> Error {
    with_place("", failure)
}

/// Names the input, unless the input is not to blame.
fn input_place(source: &Source, failure: &Failure) -> String {
    match failure.cause {
        Cause::Unfit | Cause::OwnText | Cause::NoPicture => String::new(),
        _ => format!("{source}: "),
    }
}

fn with_place(place: &str, failure: &Failure) -> Error {
    match failure.cause {
        Cause::Unfit => exit::usage_error(format!("{place}{failure}")),
        Cause::OverLimit => anyhow!("{place}{failure}; raise it with --max-memory"),
        _ => anyhow!("{place}{failure}"),
    }
}
