//! The live cells of a world, held in whichever form its engine works on.

use std::fmt;
use std::ops::Range;

use puzzle::MemoryLimit;
use util::{Bounds, Point};

use crate::board::Board;
use crate::error::Result;
use crate::patch::Patch;
use crate::plane::{self, Rectangle};
use crate::quadtree::Tree;
use crate::row::Row;

/// The live cells. Every place in these methods is a place on the plane.
#[derive(Clone)]
pub enum Cells {
    /// A bit for each cell of a rectangle. A bounded grid is always held so.
    Patch(Patch),
    Tree(Tree),
}

impl Cells {
    pub fn population(&self) -> u128 {
        match self {
            Self::Patch(patch) => patch.board.population().into(),
            Self::Tree(tree) => tree.population(),
        }
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn live_area(&self) -> Option<Bounds> {
        match self {
            Self::Patch(patch) => patch.live_area(),
            Self::Tree(tree) => tree.live_area(),
        }
    }

    /// The memory in use.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Patch(patch) => patch.board.bytes(),
            Self::Tree(tree) => tree.store().bytes(),
        }
    }

    pub fn memory(&self) -> MemoryLimit {
        match self {
            Self::Patch(patch) => patch.board.memory,
            Self::Tree(tree) => tree.memory,
        }
    }

    #[inline]
    pub fn get(&self, at: Point) -> bool {
        match self {
            Self::Patch(patch) => patch.area().contains(at) && patch.board.get(at - patch.origin),
            Self::Tree(tree) => tree.get(at),
        }
    }

    /// Changes a cell of the plane.
    #[inline]
    pub fn set(&mut self, at: Point, live: bool) -> Result<()> {
        if let Self::Patch(patch) = self
            && patch.area().contains(at)
        {
            patch.board.set(at - patch.origin, live);
        } else if self.get(at) != live {
            // A board that reached the new cell could be of any size, but a tree stays small.
            self.as_tree()?.flip(at)?;
        }
        Ok(())
    }

    /// Gives the cells another share of the memory, which they must fit into.
    pub fn set_memory(&mut self, memory: MemoryLimit, what: &str) -> Result<()> {
        match self {
            Self::Patch(patch) => patch.board.memory = memory,
            Self::Tree(tree) => {
                tree.memory = memory;
                if tree.store().bytes() > memory.free() {
                    tree.drop_results();
                }
            }
        }
        Ok(memory.require(self.bytes(), what)?)
    }

    /// Gives `visit` the start and the length of each run of live cells, row by row and from the
    /// left, until it fails.
    pub fn each_run(&self, mut visit: impl FnMut(Point, usize) -> fmt::Result) -> fmt::Result {
        match self {
            Self::Patch(Patch { board, origin }) => {
                let mut row = Row::default();
                for y in 0..board.area().height() as i64 {
                    board.read_row(y, &mut row);
                    for run in row.runs() {
                        let start = Point { x: origin.x + run.start as i64, y: origin.y + y };
                        visit(start, run.len())?;
                    }
                }
                Ok(())
            }
            Self::Tree(tree) => each_run_of_tree(tree, &mut visit),
        }
    }

    /// Holds the cells on a board from now on. If they do not fit, they stay as they are.
    pub fn as_patch(&mut self) -> Result<&mut Patch> {
        if let Self::Tree(tree) = self {
            let area = tree.live_area().unwrap_or(plane::ONE_CELL);
            *self = Self::Patch(patch_of(tree, area)?);
        }
        let Self::Patch(patch) = self else { unreachable!("it has just been made one") };
        Ok(patch)
    }

    /// Holds the cells in a tree from now on. If they do not fit, they stay as they are.
    pub fn as_tree(&mut self) -> Result<&mut Tree> {
        if let Self::Patch(patch) = self {
            let vectors = patch.board.level();
            let memory = patch.board.memory;
            *self = Self::Tree(Tree::build(Some(patch), Vec::new(), vectors, memory)?);
        }
        let Self::Tree(tree) = self else { unreachable!("it has just been made one") };
        Ok(tree)
    }

    /// A board of just `area`, which must hold all live cells.
    pub fn into_board(self, area: Bounds) -> Result<Board> {
        match self {
            Self::Patch(Patch { mut board, origin }) => {
                board.reframe(area.moved(-origin))?;
                Ok(board)
            }
            Self::Tree(mut tree) => Ok(patch_of(&mut tree, area)?.board),
        }
    }
}

/// Reads cells for a writer, which goes through them in reading order.
pub struct Scanner<'a> {
    cells: &'a Cells,
    /// A copy of some `columns` of the row `y`. The first bit is the cell in column `left`.
    row: Row,
    columns: Range<i64>,
    left: i64,
    y: i64,
}

impl<'a> Scanner<'a> {
    /// A row of a tree can take far more memory than the tree, so it is copied in pieces this long.
    const PIECE: usize = 1 << 15;

    pub fn new(cells: &'a Cells) -> Self {
        Self { cells, row: Row::default(), columns: 0..0, left: 0, y: 0 }
    }

    /// The 64 cells from `at` to the right, the first in the lowest bit.
    #[inline]
    pub fn bits(&mut self, at: Point) -> u64 {
        if at.y != self.y || !self.columns.contains(&at.x) {
            self.copy_from(at);
        }
        self.row.bits(at.x - self.left)
    }

    #[inline(never)]
    fn copy_from(&mut self, at: Point) {
        self.y = at.y;
        match self.cells {
            Cells::Patch(Patch { board, origin }) => {
                board.read_row(at.y - origin.y, &mut self.row);
                self.left = origin.x;
                self.columns = i64::MIN..i64::MAX;
            }
            Cells::Tree(tree) => {
                tree.read_row(at, Self::PIECE + 64, &mut self.row);
                self.left = at.x;
                self.columns = at.x..at.x + Self::PIECE as i64;
            }
        }
    }
}

fn patch_of(tree: &mut Tree, area: Bounds) -> Result<Patch> {
    let (width, height) = (area.width(), area.height());
    let mut board = Board::new(tree.vectors, tree.memory).suited_to(width, height);
    board.admit(width, height)?;
    // The tree and the board are both held while the cells are copied.
    if tree.store().bytes() + board.footprint(width, height) > tree.memory.free() {
        tree.drop_results();
    }
    board.memory = tree.memory.beside(tree.store().bytes());
    board.resize(width, height)?;
    board.memory = tree.memory;
    let mut row = Row::default();
    for y in 0..height {
        tree.read_row(area.min + Point::new(0, y as i64), width, &mut row);
        board.write_row(y, &row, 0);
    }
    Ok(Patch { board, origin: area.min })
}

/// Joins the pieces in which a tree gives its runs.
fn each_run_of_tree(
    tree: &Tree,
    visit: &mut dyn FnMut(Point, usize) -> fmt::Result,
) -> fmt::Result {
    let mut start = Point::ORIGIN;
    let mut length = 0;
    let mut result = Ok(());
    tree.each_piece(&mut |at, more| {
        if at != start + Point::new(length as i64, 0) {
            if length > 0 {
                result = visit(start, length);
            }
            start = at;
            length = 0;
        }
        length += more;
        result.is_ok()
    });
    if length > 0 && result.is_ok() { visit(start, length) } else { result }
}
