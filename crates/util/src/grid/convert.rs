//! A grid from and into other collections.

use super::{Grid, area};
use crate::parse::Error;
use crate::{Bounds, Point};

/// The most cells in a grid that is made around points. One stray point can ask for more memory
/// than there is, and a message that gives the size is more use than a frozen machine.
const MOST_CELLS: i64 = 1 << 30;

impl<T> Grid<T> {
    /// A grid of these rows. Rows of different lengths are an error.
    ///
    /// ```
    /// # use util::Grid;
    /// assert_eq!(Grid::from_rows(vec![vec![1, 2], vec![3, 4]])?.cells(), [1, 2, 3, 4]);
    /// let ragged = Grid::from_rows(["ab".chars(), "c".chars()]).unwrap_err();
    /// assert_eq!(ragged.to_string(), "row 2: expected 2 cells as in row 1, found 1");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, Error> {
        let mut width = 0;
        let mut height = 0;
        let mut cells = Vec::new();
        for row in rows {
            let before = cells.len();
            cells.extend(row);
            let found = cells.len() - before;
            height += 1;
            if height == 1 {
                width = found;
            } else if found != width {
                let message =
                    format!("row {height}: expected {width} cells as in row 1, found {found}");
                return Err(Error::unplaced(message));
            }
        }
        // `area` panics if there are too many cells, as there can be of a type that takes no memory.
        area(width, height);
        Ok(Self { width, height, cells })
    }

    /// A grid of these cells, `width` to a row. A last row that is not full is an error.
    ///
    /// ```
    /// # use util::Grid;
    /// assert_eq!(Grid::from_vec(2, vec![1, 2, 3, 4])?.to_string(), "12\n34");
    /// assert!(Grid::from_vec(2, vec![1, 2, 3]).is_err());
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn from_vec(width: usize, cells: Vec<T>) -> Result<Self, Error> {
        let height = cells.len().checked_div(width).unwrap_or(0);
        if area(width, height) != cells.len() {
            let message =
                format!("expected whole rows of {width} cells, found {} cells", cells.len());
            return Err(Error::unplaced(message));
        }
        Ok(Self { width, height, cells })
    }

    /// A grid that covers `bounds`, whose `min` becomes its top-left cell. `cell` gets the places
    /// of `bounds`, not of the grid. Panics beyond 2³⁰ cells.
    ///
    /// ```
    /// # use std::collections::HashMap;
    /// # use util::{Bounds, Grid, Point};
    /// let map = HashMap::from([(Point::new(-7, 3), 'a'), (Point::new(-5, 3), 'b')]);
    /// let bounds = Bounds::of(map.keys()).unwrap();
    /// let grid = Grid::from_bounds(bounds, |at| *map.get(&at).unwrap_or(&'.'));
    /// assert_eq!(grid.to_string(), "a.b");
    /// ```
    #[track_caller]
    pub fn from_bounds(bounds: Bounds, mut cell: impl FnMut(Point) -> T) -> Self {
        let Point { x: width, y: height } = bounds.size();
        let fits = width.saturating_mul(height) <= MOST_CELLS;
        assert!(fits, "the points span {width}x{height} cells, which is too many for a grid");
        Self::from_fn(width as usize, height as usize, |at| cell(bounds.min + at))
    }

    /// The rows, from the top.
    ///
    /// ```
    /// assert_eq!(util::Grid::from_fn(2, 2, |p| p.x).into_rows(), [[0, 1], [0, 1]]);
    /// ```
    pub fn into_rows(self) -> Vec<Vec<T>> {
        let mut cells = self.cells.into_iter();
        (0..self.height).map(|_| cells.by_ref().take(self.width).collect()).collect()
    }

    /// The cells, in reading order.
    ///
    /// ```
    /// assert_eq!(util::Grid::from_fn(2, 2, |p| p.x).into_vec(), [0, 1, 0, 1]);
    /// ```
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }
}

impl Grid<bool> {
    /// The smallest grid that holds `points`, with `true` at each. The top-left cell is the `min`
    /// of the points' [`Bounds`]. Panics beyond 2³⁰ cells.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// let grid = Grid::from_points([Point::new(-7, 3), Point::new(-5, 3)]);
    /// assert_eq!(grid.cells(), [true, false, true]);
    /// ```
    #[track_caller]
    pub fn from_points(points: impl IntoIterator<Item = impl AsRef<Point>>) -> Self {
        let points: Vec<Point> = points.into_iter().map(|point| *point.as_ref()).collect();
        let Some(bounds) = Bounds::of(&points) else { return Self::new(0, 0, false) };
        let mut grid = Self::from_bounds(bounds, |_| false);
        for point in points {
            grid[point - bounds.min] = true;
        }
        grid
    }
}
