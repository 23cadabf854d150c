//! The typed files under `inputs/`, and how to write a user's file safely. This crate prints nothing.
//!
//! The runner, the xtask and the site client share it. It is no part of the public interface.

mod answers;
mod benches;
mod change;
mod day;
mod example;
mod file;
mod lock;
mod samples;
mod sent_answers;
mod site_records;
mod staged;
mod stars;
mod toml;
mod workspace;

pub use answers::{Answers, Case, Options, same_answer};
pub use benches::{Benches, Times};
pub use change::{Stamp, digest, stamp};
pub use day::Day;
pub use example::{Example, Expected, Guess, Guesses, Source, same_input};
pub use file::{check_replaceable, create, read_text, rename, replace};
pub use lock::Lock;
pub use sent_answers::{SentAnswer, SentAnswers, SiteVerdict};
pub use site_records::{Account, LOGGED_OUT, LockOut, STILL_LOCKED};
pub use staged::Staged;
pub use stars::Stars;
pub use toml::{Record, edit_toml, read_toml, set_text};
pub use workspace::{Files, Workspace, answers_of, inputs_in, list, part_input};
