//! Why something is refused.

use std::fmt;

use puzzle::MemoryLimit;
use puzzle::host::Shortage;
use util::Point;

use crate::limits::{MAX_SIDE, PLANE_LEVEL};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something is refused.
///
/// ```
/// use life::{Error, Setup};
///
/// let refusal = Setup::default().with_memory(1 << 20).parse("90000 90000\n0").unwrap_err();
/// assert!(matches!(refusal, Error::OverLimit { needed, limit, .. } if needed > limit));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A text is no pattern, rule, edge or format that can be used.
    #[non_exhaustive]
    Unreadable {
        /// What was expected and found, after the line if there is one.
        message: String,
    },
    /// The rows given to [`step_rows`](crate::step_rows) differ in length.
    #[non_exhaustive]
    Ragged {
        /// The index of the first row that is not as long as row 0.
        row: usize,
    },
    /// A grid with edges has no cells.
    EmptyGrid,
    /// A side of a grid is longer than 10⁹ cells.
    #[non_exhaustive]
    GridTooLarge {
        /// The number of columns.
        width: usize,
        /// The number of rows.
        height: usize,
    },
    /// A cell that was to be set lies past a dead edge.
    OffTheGrid(Point),
    /// A cell lies more than 2⁶¹ from the origin, where the "endless" plane ends.
    OffThePlane,
    /// A rule with B0 was to run on the endless plane, all of which would come alive.
    FillsThePlane,
    /// [`Stepper::Quadtree`](crate::Stepper::Quadtree) was to run a grid with edges.
    HasEdges,
    /// A run is longer than [`World::MAX_STEPS`](crate::World::MAX_STEPS).
    TooManySteps,
    /// The job needs more memory than [`Setup::with_memory`](crate::Setup::with_memory) allows.
    #[non_exhaustive]
    OverLimit {
        /// What needs the memory, in words for people.
        what: String,
        /// An estimate in bytes. A pattern that grows may need still more later.
        needed: u64,
        /// The limit in bytes.
        limit: u64,
    },
    /// The job is within its limit, but the system does not have the memory.
    #[non_exhaustive]
    OutOfMemory {
        /// What needs the memory, in words for people.
        what: String,
        /// An estimate in bytes.
        needed: u64,
    },
    /// The memory limit has the quadtree work out the same things so often that the run would not
    /// end in any useful time.
    #[non_exhaustive]
    TooSlow {
        /// The limit in bytes.
        limit: u64,
    },
    /// The quadtree has outgrown the numbers of its squares. More memory would not help.
    TooManySquares,
    /// The text would be too large in this format. [`Format::Macrocell`](crate::Format::Macrocell)
    /// holds any pattern.
    #[non_exhaustive]
    TooMuchToWrite {
        /// The number of live cells.
        population: u128,
        /// The number of columns.
        width: usize,
        /// The number of rows.
        height: usize,
    },
    /// The system does not start as many threads as were asked for.
    #[non_exhaustive]
    NoThread {
        /// The system's reason.
        cause: String,
    },
}

impl Error {
    pub(crate) fn unreadable(message: &str) -> Self {
        Self::Unreadable { message: message.to_owned() }
    }

    /// The fault of a reader, which has put the line in front of its cause.
    #[inline]
    pub(crate) fn of_reader(fault: puzzle::Error) -> Self {
        let Some(mut error) = fault.downcast_ref::<Self>().cloned() else {
            return Self::Unreadable { message: format!("{fault:#}") };
        };
        let has_line = fault.chain().count() > 1;
        if has_line
            && let Self::OverLimit { what, .. }
            | Self::OutOfMemory { what, .. }
            | Self::Unreadable { message: what } = &mut error
        {
            *what = format!("{fault}: {what}");
        }
        error
    }
}

#[doc(hidden)]
impl<W: fmt::Display> From<Shortage<W>> for Error {
    #[cold]
    fn from(Shortage { what, needed, limit }: Shortage<W>) -> Self {
        let what = what.to_string();
        match limit {
            Some(limit) => Self::OverLimit { what, needed, limit },
            None => Self::OutOfMemory { what, needed },
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable { message } => f.write_str(message),
            Self::Ragged { row } => write!(f, "row {row} is not as long as row 0"),
            Self::EmptyGrid => f.write_str("a grid with edges needs at least one cell"),
            Self::GridTooLarge { width, height } => write!(
                f,
                "a grid {width} wide and {height} high is over the limit of {MAX_SIDE} cells a side"
            ),
            Self::OffTheGrid(at) => write!(f, "the cell {at} is outside the grid"),
            Self::OffThePlane => {
                write!(
                    f,
                    "the pattern is over the limit of 2^{} cells from the origin",
                    PLANE_LEVEL - 1
                )
            }
            Self::FillsThePlane => f.write_str("a rule with B0 would fill the endless plane"),
            Self::HasEdges => {
                f.write_str("`quadtree` runs only on the endless plane, and this grid has edges")
            }
            Self::TooManySteps => f.write_str("the run is over the limit of 10^18 steps"),
            Self::OverLimit { what, needed, limit } => {
                write!(
                    f,
                    "{what} needs {}, over the memory limit of {}",
                    MemoryLimit::from_bytes(*needed),
                    MemoryLimit::from_bytes(*limit)
                )
            }
            Self::OutOfMemory { what, needed } => {
                write!(
                    f,
                    "{what} needs {}, which the system refuses",
                    MemoryLimit::from_bytes(*needed)
                )
            }
            Self::TooSlow { limit } => {
                write!(
                    f,
                    "the run makes too little progress within the memory limit of {}",
                    MemoryLimit::from_bytes(*limit)
                )
            }
            Self::TooManySquares => {
                f.write_str("the pattern has more different squares than a quadtree can number")
            }
            Self::TooMuchToWrite { population, width, height } => write!(
                f,
                "{population} live cells in {width} by {height} are too much to write in this format"
            ),
            Self::NoThread { cause } => write!(f, "cannot start a thread: {cause}"),
        }
    }
}

impl std::error::Error for Error {}
