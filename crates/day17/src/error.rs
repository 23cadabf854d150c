//! Why a job is refused.

use std::fmt;

use puzzle::host::Shortage;

use crate::method::{MAX_CYCLES, MAX_DIMS, Method};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job is refused.
///
/// ```
/// use day17::{Error, Setup};
///
/// let glider = day17::parse(".#.\n..#\n###\n")?;
/// let refusal = Setup::new(100, 10)?.with_memory(1 << 20).run(&glider).unwrap_err();
/// assert!(matches!(refusal, Error::OverLimit { needed, limit, .. } if needed > limit));
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// No engine runs this number of dimensions.
    Dims(usize),
    /// No engine runs this number of cycles.
    Cycles(usize),
    /// The chosen engine does not run this number of dimensions, but another one does.
    #[non_exhaustive]
    WrongMethod {
        /// The engine that was chosen.
        method: Method,
        /// The dimensions that were asked for.
        dims: usize,
    },
    /// The job needs more memory than [`Setup::with_memory`](crate::Setup::with_memory) allows.
    #[non_exhaustive]
    OverLimit {
        /// What needs the memory, in words for people.
        what: &'static str,
        /// An estimate in bytes. An engine that grows may need still more in a later cycle.
        needed: u64,
        /// The limit in bytes.
        limit: u64,
    },
    /// The job is within its limit, but the system does not have the memory.
    #[non_exhaustive]
    OutOfMemory {
        /// What needs the memory, in words for people.
        what: &'static str,
        /// An estimate in bytes.
        needed: u64,
    },
    /// The diagram has outgrown the numbers of its nodes. More memory would not help.
    TooManyNodes,
}

pub fn check_dims(dims: usize) -> Result<()> {
    if (2..=MAX_DIMS).contains(&dims) { Ok(()) } else { Err(Error::Dims(dims)) }
}

#[doc(hidden)]
impl From<Shortage<&'static str>> for Error {
    fn from(Shortage { what, needed, limit }: Shortage<&'static str>) -> Self {
        match limit {
            Some(limit) => Self::OverLimit { what, needed, limit },
            None => Self::OutOfMemory { what, needed },
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dims(dims) => {
                write!(f, "{dims} dimensions are outside the limit of 2 to {}", MAX_DIMS)
            }
            Self::Cycles(cycles) => {
                write!(f, "{cycles} cycles are over the limit of {}", MAX_CYCLES)
            }
            Self::WrongMethod { method, dims } => {
                write!(f, "`{method}` runs 2 to {} dimensions, not {dims}", method.max_dims())
            }
            Self::OverLimit { what, needed, limit } => {
                write!(f, "{what} needs {needed} bytes, over the memory limit of {limit}")
            }
            Self::OutOfMemory { what, needed } => {
                write!(f, "{what} needs {needed} bytes, which the system refuses")
            }
            Self::TooManyNodes => f.write_str("the diagram has more nodes than it can number"),
        }
    }
}

impl std::error::Error for Error {}
