//! Reading and writing grids. Every format streams, so the text is never held whole.

mod cells;
mod detect;
mod judge;
mod rle;

use std::fmt;
use std::str::FromStr;

use puzzle::{MemoryLimit, Result, Text, Unfit, ensure};
use util::Point;
use vector::Level;

use crate::area::Area;
use crate::board::Board;
use crate::rule::{Rule, Spelling, Surface};
use crate::world::{Edge, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Judge,
    /// Plaintext: `.` and `O`.
    Cells,
    /// A rectangle of `.` and `#`.
    Picture,
    Rle,
}

impl FromStr for Format {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "judge" => Ok(Self::Judge),
            "cells" => Ok(Self::Cells),
            "picture" => Ok(Self::Picture),
            "rle" => Ok(Self::Rle),
            _ => Err("expected judge, cells, picture or rle"),
        }
    }
}

/// What overrides a file, and how its board is to be held.
#[derive(Clone, Copy)]
pub struct Settings {
    pub rule: Option<Spelling>,
    pub edge: Option<Edge>,
    pub level: Level,
    pub memory: MemoryLimit,
}

/// What a file says.
struct Pattern {
    board: Board,
    /// The size that the file states, which the cells need not fill or keep to.
    size: Area,
    /// Where the board's top-left cell lies.
    position: Option<Point>,
    rule: Option<Spelling>,
}

impl From<Board> for Pattern {
    fn from(board: Board) -> Self {
        Self { size: board.area(), board, position: None, rule: None }
    }
}

/// Reads any format, which it tells by the content.
pub fn read(text: &mut Text, settings: Settings) -> Result<(World, Format)> {
    let mut format = detect::format(text)?;
    let board = Board::new(settings.level, settings.memory);
    let pattern = match format {
        Format::Judge => judge::read(text, board)?.into(),
        Format::Cells => cells::read(text, board)?.into(),
        Format::Picture => {
            let picture;
            (picture, format) = cells::read_picture(text, board)?;
            picture.into()
        }
        Format::Rle => rle::read(text, board)?,
    };
    Ok((place(pattern, format, settings)?, format))
}

/// Puts a pattern on its plane or grid, by Golly's conventions.
fn place(pattern: Pattern, format: Format, settings: Settings) -> Result<World> {
    let Pattern { mut board, size, position, rule } = pattern;
    let surface =
        settings.rule.and_then(|given| given.surface).or(rule.and_then(|own| own.surface));
    let rule = settings.rule.or(rule).map_or(Rule::LIFE, |spelling| spelling.rule);
    let edge = settings.edge.unwrap_or(match surface {
        Some(Surface { wrap: true, .. }) => Edge::Wrap,
        None if format != Format::Judge => Edge::Grow,
        _ => Edge::Dead,
    });

    let mut origin = position.unwrap_or_default();
    let mut grid = size.union(board.area()).union(Area::sized(1, 1));
    if let Some(Surface { width, height, .. }) = surface {
        // A stated size that cannot be centred puts the pattern against the edge.
        let fitted = |own: usize, side: usize| if (1..=side).contains(&own) { own } else { side };
        origin =
            position.unwrap_or(centred(fitted(size.width, width), fitted(size.height, height)));
        grid = Area { corner: centred(width, height) - origin, width, height };
    }
    if edge == Edge::Grow {
        let message =
            "a rule with B0 would fill the endless plane; bound it with --edge dead or wrap";
        ensure!(!rule.next(false, 0), Unfit(message.into()));
        return Ok(World { board, origin, rule, edge });
    }
    board.admit(grid.width, grid.height)?;
    match if grid.union(board.area()) == grid { Some(grid) } else { board.live_area() } {
        Some(live) => ensure!(
            grid.union(live) == grid,
            "the live cells from {} to {} do not fit on the rule's grid from {} to {}",
            origin + live.corner,
            origin + live.end() - Point::new(1, 1),
            origin + grid.corner,
            origin + grid.end() - Point::new(1, 1),
        ),
        None => grid.corner = Point::ORIGIN,
    }
    board.reframe(grid)?;
    Ok(World { board, origin: centred(grid.width, grid.height), rule, edge })
}

/// The top-left cell of a rectangle around the origin.
fn centred(width: usize, height: usize) -> Point {
    -Point::new((width / 2) as i64, (height / 2) as i64)
}

/// A world as text, without the last line end.
pub struct Written(pub World, pub Format);

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (world, mut out) = (&self.0, Chunks { bytes: Vec::with_capacity(2 * Chunks::SIZE), f });
        match self.1 {
            Format::Judge => judge::write(world, &mut out)?,
            Format::Cells => cells::write(world, b'O', &mut out)?,
            Format::Picture => cells::write(world, b'#', &mut out)?,
            Format::Rle => rle::write(world, &mut out)?,
        }
        out.flush()
    }
}

/// Gathers ASCII into pieces that are worth a system call.
struct Chunks<'a, 'f> {
    bytes: Vec<u8>,
    f: &'a mut fmt::Formatter<'f>,
}

impl Chunks<'_, '_> {
    const SIZE: usize = 30 << 10;

    /// Ends a line. A piece that ends with a line passes a line buffer in one go.
    fn end_line(&mut self) -> fmt::Result {
        self.bytes.push(b'\n');
        if self.bytes.len() >= Self::SIZE { self.flush() } else { Ok(()) }
    }

    /// Keeps the buffer small within a very long line.
    fn relieve(&mut self) -> fmt::Result {
        if self.bytes.len() >= 2 * Self::SIZE - 256 { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> fmt::Result {
        self.f.write_str(str::from_utf8(&self.bytes).map_err(|_| fmt::Error)?)?;
        self.bytes.clear();
        Ok(())
    }
}
