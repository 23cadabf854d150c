//! What the runner and the xtask share. This crate is no part of the public interface.

pub mod output;
mod pool;
pub mod process;
pub mod report;
mod table;
mod turn;
pub mod which;

use std::time::Duration;

pub use pool::{cores, in_order};
pub use table::Table;
pub use turn::take_turn;

/// Reads the value of `--timeout`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected seconds above 0, such as 10 or 0.5")
}
