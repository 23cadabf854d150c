//! The files of a workspace: where inputs live, their stored answers, and how to write safely.
//!
//! The runner, the xtask and the site client share this crate. It is no part of the public interface.

mod answers;
mod benches;
mod change;
mod day;
mod file;
mod lock;
mod proposals;
mod stars;
mod toml;
mod which;
mod workspace;

pub use answers::{Answers, Case, Options, same_answer};
pub use benches::{Benches, TIME_KEYS, Times};
pub use change::{Stamp, digest, stamp};
pub use day::Day;
pub use file::{check_replaceable, create, replace};
pub use lock::Lock;
pub use proposals::{Proposal, same_input};
pub use stars::{count_stars, record_stars};
pub use toml::Toml;
pub use which::{Listed, RUNNER_COMMANDS, choose, choose_one, named};
pub use workspace::{Workspace, list};
