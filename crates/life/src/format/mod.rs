//! Reading and writing patterns. Every format streams, so the text is never held whole.
//!
//! [`detect`] tells the format, its reader gives a [`Pattern`], and [`place`] makes a world of that.
//! [`output`] goes the other way.

mod cells;
mod chunks;
mod detect;
mod gather;
mod head;
mod json;
mod judge;
mod lif;
mod macrocell;
mod output;
mod place;
mod rle;
mod xlife;

use std::fmt;
use std::str::FromStr;

use puzzle::{MemoryLimit, Result, Text, bail};
use util::Point;
use util::parse::quote;

use crate::board::Board;
use crate::error::Error;
use crate::limits::PLANE_LEVEL;
use crate::plane::{self, Rectangle};
use crate::quadtree::{Piece, Tree};
use crate::setup::Setup;
use crate::symbols::split_before_any;
use crate::world::World;
use detect::Found;
use head::Head;
use output::Written;

/// The formats that are written as well as read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Rows of `0` and `1`, parted by spaces. The size line that a reader needs is not written.
    Judge,
    /// `[[0,1],[1,0]]`.
    Json,
    /// Plaintext: `.` and `O`.
    Cells,
    /// A rectangle of `.` and `#`.
    Picture,
    /// Run-length encoding, with the rule, the edges and the position.
    Rle,
    /// Golly's macrocell format, which has those too, and holds patterns of any size.
    Macrocell,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "judge" => Ok(Self::Judge),
            "json" => Ok(Self::Json),
            "cells" => Ok(Self::Cells),
            "picture" => Ok(Self::Picture),
            "rle" => Ok(Self::Rle),
            "mc" => Ok(Self::Macrocell),
            _ => Err(Error::unreadable("expected judge, json, cells, picture, rle or mc")),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Judge => "judge",
            Self::Json => "json",
            Self::Cells => "cells",
            Self::Picture => "picture",
            Self::Rle => "rle",
            Self::Macrocell => "mc",
        })
    }
}

impl Format {
    /// Whether a file in this format names its rule.
    pub(crate) fn has_rule(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }
}

/// A file that has been read.
pub struct Loaded {
    pub world: World,
    /// The format in which the world is written by default.
    pub format: Format,
    /// Whether the file's own rule has B0.
    pub states_b0: bool,
    /// Whether the file's rule is one such as `LifeHistory`, whose marks have been dropped.
    pub had_marks: bool,
}

/// What a file says.
struct Pattern {
    body: Body,
    head: Head,
}

enum Body {
    /// Rows that begin at 0,0: the cells on the board, and those for which it had no room.
    Rows(Board, Vec<Piece>),
    /// Cells whose places on the plane the file gives.
    Placed(Tree),
}

impl From<Board> for Pattern {
    fn from(board: Board) -> Self {
        let size = (board.area().width(), board.area().height());
        Self { body: Body::Rows(board, Vec::new()), head: Head { size, ..Head::default() } }
    }
}

impl World {
    /// Reads any [`Format`], or Life 1.05 or 1.06, and tells which by the content. [`Setup`]
    /// overrides what the text says.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Setup::default().parse(text)
    }

    /// The world as text, without a last line end. The text is made piece by piece as it is
    /// displayed.
    ///
    /// ```
    /// let glider = life::World::parse("bo$2bo$3o!")?;
    /// assert_eq!(glider.into_text(life::Format::Picture)?.to_string(), ".#.\n..#\n###");
    /// # Ok::<(), life::Error>(())
    /// ```
    pub fn into_text(self, format: Format) -> Result<impl fmt::Display, Error> {
        Written::new(self, format)
    }
}

impl Setup {
    /// Like [`World::parse`], with these choices.
    pub fn parse(self, text: impl AsRef<[u8]>) -> Result<World, Error> {
        // The caller holds the text already, so only the cells count against the limit.
        let unlimited = MemoryLimit::from_bytes(u64::MAX);
        let mut text = Text::open(Box::new(text.as_ref()), unlimited).map_err(Error::of_reader)?;
        let loaded = read(&mut text, self).map_err(Error::of_reader)?;
        Ok(loaded.world)
    }
}

/// Reads any format, which it tells by the content.
#[inline(never)]
pub fn read(text: &mut Text, setup: Setup) -> Result<Loaded> {
    let Setup { level: vectors, memory, .. } = setup;
    let board = Board::new(vectors, memory);
    let (pattern, format) = match detect::format(text)? {
        Found::Lif => (lif::read(text, vectors, memory)?, Format::Rle),
        Found::Is(format @ Format::Judge) => (judge::read(text, board)?.into(), format),
        Found::Is(format @ Format::Json) => (json::read(text, board)?.into(), format),
        Found::Is(format @ Format::Cells) => (cells::read(text, board)?, format),
        Found::Is(Format::Picture) => cells::read_picture(text, board)?,
        Found::Is(format @ Format::Rle) => (rle::read(text, board)?, format),
        Found::Is(format @ Format::Macrocell) => (macrocell::read(text, vectors, memory)?, format),
    };
    let states_b0 = pattern.head.rule.is_some_and(|own| own.rule.has_b0());
    let had_marks = pattern.head.has_marks;
    let world = place::place(pattern, format, setup)?;
    Ok(Loaded { world, format, states_b0, had_marks })
}

/// Gives `take` each line and its number. An error from `take` is passed on unchanged.
#[inline(never)]
fn each_line(text: &mut Text, take: &mut dyn FnMut(usize, &str) -> Result<()>) -> Result<()> {
    let mut line = Vec::new();
    let mut number = 0;
    while text.read_line(&mut line)? {
        number += 1;
        // A comment may be in any encoding.
        take(number, &String::from_utf8_lossy(&line))?;
    }
    Ok(())
}

/// Names the line of an error.
fn on_line<T>(number: usize, result: Result<T>) -> Result<T> {
    #[cold]
    fn named(number: usize, error: puzzle::Error) -> puzzle::Error {
        error.context(format!("line {number}"))
    }
    result.map_err(|error| named(number, error))
}

/// The first few of the bytes at which a reader has stopped, for its message.
fn quote_start(bytes: &[u8]) -> String {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(20)]);
    let (line, _) = split_before_any(&start, "\n");
    quote(line)
}

/// The point with these coordinates, if it lies on the plane.
fn point([x, y]: [i64; 2]) -> Option<Point> {
    let reach = plane::around_centre(PLANE_LEVEL).width() as u64 / 2;
    if x.unsigned_abs() > reach || y.unsigned_abs() > reach {
        return None;
    }
    Some(Point::new(x, y))
}

/// Reads two coordinates, such as those in `#P -3 5`.
#[inline(never)]
fn parse_place(text: &str) -> Option<Point> {
    let (x, y) = text.trim().split_once([' ', '\t', ',', '\u{a0}'])?;
    point([x.parse().ok()?, y.trim().parse().ok()?])
}

/// Like [`parse_place`], where nothing but a place may stand.
fn expect_place(text: &str) -> Result<Point> {
    let Some(place) = parse_place(text) else {
        bail!("expected a place `x y` within 2^61, found {}", quote(text.trim()));
    };
    Ok(place)
}
