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

/// A part gave `None`.
#[derive(Debug)]
pub(crate) struct NoAnswer;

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

/// The job needs more memory than its limit.
#[derive(Debug)]
pub struct OverLimit(pub String);

/// The job needs more memory than the system grants.
#[derive(Debug)]
pub struct OutOfMemory(pub String);

/// The frames could not be drawn. The input is not to blame, and the answers stand.
#[derive(Debug)]
pub struct NoPicture(pub String);

/// The input holds nothing but white space.
#[derive(Debug)]
pub struct Empty;

/// Makes an error of each type, with the message that its function gives.
macro_rules! errors {
    ($($type:ty => $message:expr,)+) => {$(
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let message: fn(&Self) -> &str = $message;
                f.write_str(message(self))
            }
        }

        impl std::error::Error for $type {}
    )+};
}

errors! {
    Unsolved => |_| "unsolved",
    NoAnswer => |_| "the part gave `None`",
    Empty => |_| "line 1: the input is empty",
    Unfit => |error| &error.0,
    OverLimit => |error| &error.0,
    OutOfMemory => |error| &error.0,
    NoPicture => |error| &error.0,
}
