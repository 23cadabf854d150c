//! The typed files under `inputs/`, and how to write a user's file safely. This crate prints nothing.
//!
//! The runner, the xtask and the site client share it. It is no part of the public interface.

mod answers;
mod benches;
mod case;
mod change;
mod day;
mod example;
mod file;
mod folder;
mod guesses;
mod lock;
mod same;
mod samples;
mod sent_answers;
mod site_records;
mod source;
mod staged;
mod stars;
mod toml;
mod workspace;

pub use answers::Answers;
pub use benches::{Benches, Times};
pub use case::{Case, Options};
pub use change::{Stamp, digest, stamp};
pub use day::Day;
pub use example::{Example, Expected};
pub use file::{check_replaceable, create, read_text, rename, replace};
pub use folder::{inputs_in, list};
pub use guesses::{Guess, Guesses};
pub use lock::Lock;
pub use same::{same_answer, same_input};
pub use sent_answers::{SentAnswer, SentAnswers, SiteVerdict};
pub use site_records::{Account, LOGGED_OUT, LockOut, STILL_LOCKED};
pub use source::Source;
pub use staged::Staged;
pub use stars::Stars;
pub use toml::{Record, edit_toml, read_toml, set_text};
pub use workspace::{Files, Workspace, answers_of, part_input};
