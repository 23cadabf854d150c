//! Straight lines through a grid: rows, columns, edges and rays.

use std::iter;
use std::ops::Range;

use super::{Grid, beside, within};
use crate::Point;

impl<T> Grid<T> {
    /// The rows, from the top.
    ///
    /// ```
    /// let grid = util::Grid::from_fn(2, 2, |p| p.y);
    /// assert_eq!(grid.rows().collect::<Vec<_>>(), [[0, 0], [1, 1]]);
    /// ```
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        (0..self.height).map(|y| &self.cells[y * self.width..][..self.width])
    }

    /// Row `y`. Panics if there is none.
    ///
    /// ```
    /// assert_eq!(util::Grid::parse("ab\ncd", Some)?.row(1), ['c', 'd']);
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[track_caller]
    pub fn row(&self, y: usize) -> &[T] {
        &self.cells[self.offsets_of_row(y)]
    }

    /// Row `y` for changing. Panics if there is none.
    ///
    /// ```
    /// let mut grid = util::Grid::parse("abc\ndef", Some)?;
    /// grid.row_mut(0).rotate_right(1);
    /// assert_eq!(grid.to_string(), "cab\ndef");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[track_caller]
    pub fn row_mut(&mut self, y: usize) -> &mut [T] {
        let offsets = self.offsets_of_row(y);
        &mut self.cells[offsets]
    }

    /// The cells of column `x`, from the top. Panics if there is none.
    ///
    /// ```
    /// assert_eq!(util::Grid::parse("ab\ncd", Some)?.column(1).collect::<String>(), "bd");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[track_caller]
    pub fn column(&self, x: usize) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        assert!(x < self.width, "column {x} is outside the {}x{} grid", self.width, self.height);
        // The rows are known to be `width` long, so no cell needs a check of its own.
        self.cells.chunks_exact(self.width).map(move |row| &row[x])
    }

    /// The columns, from the left.
    ///
    /// ```
    /// let grid = util::Grid::parse("ab\ncd", Some)?;
    /// let upwards: Vec<String> = grid.columns().map(|column| column.rev().collect()).collect();
    /// assert_eq!(upwards, ["ca", "db"]);
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn columns(
        &self,
    ) -> impl DoubleEndedIterator<Item = impl DoubleEndedIterator<Item = &T> + ExactSizeIterator>
    + ExactSizeIterator {
        (0..self.width).map(|x| self.column(x))
    }

    /// The cells along the top, right, bottom and left edge, as in [`Point::DIRECTIONS4`]. Each
    /// edge is in reading order, so a tile fits to the right of this one if its left edge equals
    /// this right edge.
    ///
    /// ```
    /// let tile = util::Grid::parse("abc\ndef", Some)?;
    /// assert_eq!(tile.edges().map(String::from_iter), ["abc", "cf", "def", "ad"]);
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn edges(&self) -> [Vec<T>; 4]
    where
        T: Clone,
    {
        if self.cells.is_empty() {
            return [const { Vec::new() }; 4];
        }
        let row = |y| self.row(y).to_vec();
        let column = |x| self.column(x).cloned().collect();
        [row(0), column(self.width - 1), row(self.height - 1), column(0)]
    }

    /// The places from `start`, which is the first, in steps of `step` until the edge. A step of
    /// nothing gives `start` once. The grid can be changed meanwhile.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// let grid = Grid::parse("X..\n.M.\n..A", Some)?;
    /// let diagonal = grid.ray(Point::ORIGIN, Point::new(1, 1));
    /// assert_eq!(diagonal.map(|at| grid[at]).collect::<String>(), "XMA");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn ray(&self, start: Point, step: Point) -> impl Iterator<Item = Point> + use<T> {
        let (width, height) = (self.width, self.height);
        // A step that leaves every grid at once stands in for a step of nothing.
        let step = if step == Point::ORIGIN { Point::new(i64::MIN, 0) } else { step };
        let places = iter::successors(Some(start), move |&at| Some(beside(at, step)));
        places.take_while(move |&at| within(at, width, height))
    }

    #[track_caller]
    fn offsets_of_row(&self, y: usize) -> Range<usize> {
        assert!(y < self.height, "row {y} is outside the {}x{} grid", self.width, self.height);
        y * self.width..(y + 1) * self.width
    }
}
