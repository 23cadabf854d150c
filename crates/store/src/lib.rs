//! The files of a workspace: where inputs live, their stored answers, and how to write safely.
//!
//! The runner, the xtask and the site client share this crate. It is no part of the public interface.

mod answers;
mod day;
mod file;
mod workspace;

pub use answers::{Answers, Case, Options, same_answer};
pub use day::Day;
pub use file::{create, read_toml, replace};
pub use workspace::{Workspace, unknown_id};
