//! The errors with which a solver says more than "it failed".

use std::fmt;

use crate::report::Outcome;
use crate::{Error, Result};

/// The result of a part that is not written yet. It shows as "unsolved", which is neither a pass
/// nor a failure.
pub fn unsolved<T>() -> Result<T> {
    Err(Error::msg(Outcome::Unsolved))
}

/// The engine or the options do not suit the job. The runner exits as for wrong usage, and
/// `runner check` goes on to the next engine.
///
/// ```
/// fn quick(size: usize) -> puzzle::Result<usize> {
///     puzzle::ensure!(size <= 64, puzzle::Unfit("`quick` takes at most 64 rows".into()));
///     Ok(size)
/// }
/// assert!(quick(65).unwrap_err().is::<puzzle::Unfit>());
/// ```
#[derive(Debug)]
pub struct Unfit(pub String);

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unfit {}
