//! The errors that mean something to the runner beyond "it failed".

use std::fmt;

use crate::Result;

/// The result of a part that is not written yet. It shows as "unsolved", which is neither a pass
/// nor a failure.
pub fn unsolved<T>() -> Result<T> {
    Err(Unsolved.into())
}

#[derive(Debug)]
pub(crate) struct Unsolved;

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

/// The job needs more memory than it may have.
#[derive(Debug)]
pub struct OverLimit(pub String);

/// A picture could not be made or written. The input is not to blame, and the answers stand.
#[derive(Debug)]
pub struct NoPicture(pub String);

impl fmt::Display for NoPicture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The input holds nothing but white space.
#[derive(Debug)]
pub struct Empty;

impl fmt::Display for Empty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("line 1: the input is empty")
    }
}

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("unsolved")
    }
}

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for OverLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Empty {}
impl std::error::Error for NoPicture {}
impl std::error::Error for Unsolved {}
impl std::error::Error for Unfit {}
impl std::error::Error for OverLimit {}
