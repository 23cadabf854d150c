//! A rectangle of cells in one `Vec`, row after row.
//!
//! ```text
//!       x = 0 1 2
//! y = 0     a b c        cells = [a, b, c, d, e, f]
//! y = 1     d e f        the cell at x, y is cells[y * width + x]
//! ```

mod convert;
mod costs;
mod lines;
mod read;
mod regions;
mod search;
mod turn;
mod view;
mod walk;

use std::fmt;
use std::ops::{Index, IndexMut};

pub use view::{View, picture};

use crate::{Bounds, Point};

/// A rectangle of cells, indexed by [`Point`]. A grid prints as one line a row, with nothing
/// between the cells; `{:?}` and [`view`](Self::view) are for looking at numbers, bytes and `bool`.
///
/// Indexing panics when `x` or `y` is outside; [`get`](Self::get) gives `None` instead.
///
/// ```
/// # use util::{Grid, Point};
/// let mut screen = Grid::new(3, 2, '.');
/// screen[Point::new(2, 0)] = '#';
/// assert_eq!(screen.to_string(), "..#\n...");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    // The sides and their product fit in `i64`, so no cast of them loses anything. See `area`.
    width: usize,
    height: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `fill` in every cell.
    ///
    /// ```
    /// assert_eq!(util::Grid::new(2, 1, 7).cells(), [7, 7]);
    /// ```
    pub fn new(width: usize, height: usize, fill: T) -> Self
    where
        T: Clone,
    {
        let cells = vec![fill; area(width, height)];
        Self { width, height, cells }
    }

    /// A grid whose cells are worked out from their places.
    ///
    /// ```
    /// assert_eq!(util::Grid::from_fn(3, 2, |p| p.x + p.y).to_string(), "012\n123");
    /// ```
    pub fn from_fn(width: usize, height: usize, mut cell: impl FnMut(Point) -> T) -> Self {
        Self::from_each_row(width, height, |y, cells| {
            cells.extend((0..width).map(|x| cell(Point::new(x as i64, y as i64))));
        })
    }

    /// The number of columns.
    ///
    /// ```
    /// assert_eq!(util::Grid::new(3, 2, 0).width(), 3);
    /// ```
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    ///
    /// ```
    /// assert_eq!(util::Grid::new(3, 2, 0).height(), 2);
    /// ```
    pub fn height(&self) -> usize {
        self.height
    }

    /// The top-left and the bottom-right cell.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// assert_eq!(Grid::new(3, 2, 0).bounds().max, Point::new(2, 1));
    /// ```
    pub fn bounds(&self) -> Bounds {
        let max = Point::new(self.width as i64 - 1, self.height as i64 - 1);
        Bounds { min: Point::ORIGIN, max }
    }

    /// Whether `point` is inside.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// assert!(Grid::new(3, 2, 0).contains(Point::new(2, 1)));
    /// assert!(!Grid::new(3, 2, 0).contains(Point::new(3, 0)));
    /// ```
    pub fn contains(&self, point: Point) -> bool {
        self.offset(point).is_some()
    }

    /// The cell at `point`, if that is inside.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// let grid = Grid::new(1, 1, 'a');
    /// assert_eq!((grid.get(Point::ORIGIN), grid.get(Point::LEFT)), (Some(&'a'), None));
    /// ```
    #[inline]
    pub fn get(&self, point: Point) -> Option<&T> {
        self.cells.get(self.offset(point)?)
    }

    /// The cell at `point` for changing, if that is inside.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// let mut grid = Grid::new(1, 1, 5);
    /// *grid.get_mut(Point::ORIGIN).unwrap() += 1;
    /// assert_eq!(grid.cells(), [6]);
    /// ```
    #[inline]
    pub fn get_mut(&mut self, point: Point) -> Option<&mut T> {
        self.offset(point).map(|offset| &mut self.cells[offset])
    }

    /// Exchanges two cells. Panics if either is outside.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// let mut grid = Grid::parse("O.", Some)?;
    /// grid.swap(Point::ORIGIN, Point::RIGHT);
    /// assert_eq!(grid.to_string(), ".O");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[track_caller]
    pub fn swap(&mut self, a: Point, b: Point) {
        let a = self.offset_or_panic(a);
        let b = self.offset_or_panic(b);
        self.cells.swap(a, b);
    }

    /// The place that `point` comes to when opposite edges are joined. Panics without cells.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// assert_eq!(Grid::new(3, 2, 0).wrap(Point::new(-1, 4)), Point::new(2, 0));
    /// ```
    pub fn wrap(&self, point: Point) -> Point {
        point.wrap(self.width as i64, self.height as i64)
    }

    /// The first place, in reading order, that holds `value`.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// assert_eq!(Grid::parse("..\n.S", Some)?.find(&'S'), Some(Point::new(1, 1)));
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn find(&self, value: &T) -> Option<Point>
    where
        T: PartialEq,
    {
        let offset = self.cells.iter().position(|cell| cell == value)?;
        Some(self.point_at(offset))
    }

    /// Every place, in reading order, that holds `value`.
    ///
    /// ```
    /// assert_eq!(util::Grid::parse("#.\n.#", Some)?.find_all(&'#').count(), 2);
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn find_all(&self, value: &T) -> impl Iterator<Item = Point>
    where
        T: PartialEq,
    {
        let finds = self.cells.iter().enumerate().filter(move |&(_, cell)| cell == value);
        finds.map(|(offset, _)| self.point_at(offset))
    }

    /// Every place, in reading order, where the top-left cell of `pattern` can lie so that all of
    /// it is inside and `fits(cell, pattern_cell)` holds throughout. Finds may overlap. For a
    /// pattern that may be turned, try each of its [`orientations`](Self::orientations).
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// let sea = Grid::parse(".#.#.\n###.#", Some)?;
    /// let fin = Grid::parse_padded(" #\n# #", Some)?;
    /// let finds = sea.find_pattern(&fin, |cell, wanted| *wanted == ' ' || cell == wanted);
    /// assert!(finds.eq([Point::new(0, 0), Point::new(2, 0)]));
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn find_pattern<U>(
        &self,
        pattern: &Grid<U>,
        mut fits: impl FnMut(&T, &U) -> bool,
    ) -> impl Iterator<Item = Point> {
        // How many places there are along a side.
        let room = |side: usize, taken: usize| side.saturating_sub(taken.saturating_sub(1));
        let corners = points(room(self.width, pattern.width), room(self.height, pattern.height));
        // Each cell of the pattern, with how far it lies from the corner in `cells`.
        let distance = |at: Point| offset_in(at, self.width);
        let mut tests = Vec::from_iter(pattern.iter().map(|(at, wanted)| (distance(at), wanted)));
        corners.filter(move |&corner| {
            let cells = &self.cells[offset_in(corner, self.width)..];
            let failure = tests.iter().position(|&(offset, wanted)| !fits(&cells[offset], wanted));
            // A test that fails moves forward, so those that any cell passes come to stand last.
            if let Some(index) = failure {
                tests.swap(index, index / 4);
            }
            failure.is_none()
        })
    }

    /// How many cells hold `value`.
    ///
    /// ```
    /// assert_eq!(util::Grid::parse("##\n.#", Some)?.count(&'#'), 3);
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn count(&self, value: &T) -> usize
    where
        T: PartialEq,
    {
        self.cells.iter().filter(|&cell| cell == value).count()
    }

    /// Every place, in reading order. The grid can be changed meanwhile.
    ///
    /// ```
    /// let mut grid = util::Grid::new(2, 2, 0);
    /// for point in grid.points() {
    ///     grid[point] = point.y;
    /// }
    /// assert_eq!(grid.cells(), [0, 0, 1, 1]);
    /// ```
    pub fn points(&self) -> impl Iterator<Item = Point> + use<T> {
        points(self.width, self.height)
    }

    /// Every place with its cell, in reading order.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// assert_eq!(Grid::new(2, 1, 'a').iter().last(), Some((Point::new(1, 0), &'a')));
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.rows().enumerate().flat_map(|(y, row)| {
            row.iter().enumerate().map(move |(x, cell)| (Point::new(x as i64, y as i64), cell))
        })
    }

    /// The cells, in reading order.
    ///
    /// ```
    /// assert_eq!(util::Grid::new(2, 2, 3).cells().iter().sum::<i32>(), 12);
    /// ```
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The cells for changing, in reading order.
    ///
    /// ```
    /// let mut grid = util::Grid::new(2, 1, 3);
    /// grid.cells_mut().fill(0);
    /// assert_eq!(grid.cells(), [0, 0]);
    /// ```
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// The straight neighbours of `point` that are inside: four at most.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// assert_eq!(Grid::new(3, 3, 0).neighbours4(Point::ORIGIN).count(), 2);
    /// ```
    #[inline]
    pub fn neighbours4(&self, point: Point) -> impl Iterator<Item = Point> + use<T> {
        self.inside(point, &Point::DIRECTIONS4)
    }

    /// The straight and diagonal neighbours of `point` that are inside: eight at most.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// assert_eq!(Grid::new(3, 3, 0).neighbours8(Point::ORIGIN).count(), 3);
    /// ```
    #[inline]
    pub fn neighbours8(&self, point: Point) -> impl Iterator<Item = Point> + use<T> {
        self.inside(point, &Point::DIRECTIONS8)
    }

    /// A grid of the same size, with `cell` applied to each cell.
    ///
    /// ```
    /// let lit = util::Grid::from_fn(3, 1, |p| p.x != 1);
    /// assert_eq!(lit.map(|&on| if on { '#' } else { '.' }).to_string(), "#.#");
    /// ```
    pub fn map<U>(&self, cell: impl FnMut(&T) -> U) -> Grid<U> {
        let cells = self.cells.iter().map(cell).collect();
        Grid { width: self.width, height: self.height, cells }
    }

    /// A grid that is made a row at a time. `add_row(y, cells)` must add `width` cells.
    #[inline]
    fn from_each_row(
        width: usize,
        height: usize,
        mut add_row: impl FnMut(usize, &mut Vec<T>),
    ) -> Self {
        let mut cells = Vec::with_capacity(area(width, height));
        if width > 0 {
            for y in 0..height {
                add_row(y, &mut cells);
            }
        }
        Self { width, height, cells }
    }

    /// The places that are one of `steps` away from `from`, and inside.
    #[inline]
    fn inside(&self, from: Point, steps: &'static [Point]) -> impl Iterator<Item = Point> + use<T> {
        let (width, height) = (self.width, self.height);
        let all = steps.iter().map(move |&step| beside(from, step));
        all.filter(move |&point| within(point, width, height))
    }

    /// The place of `cells[offset]`.
    #[inline]
    fn point_at(&self, offset: usize) -> Point {
        Point::new((offset % self.width) as i64, (offset / self.width) as i64)
    }

    /// Where the cell at `point` is in `cells`, if the point is inside.
    #[inline]
    fn offset(&self, point: Point) -> Option<usize> {
        let offset = offset_in(point, self.width);
        if within(point, self.width, self.height) { Some(offset) } else { None }
    }

    #[inline]
    #[track_caller]
    fn offset_or_panic(&self, point: Point) -> usize {
        match self.offset(point) {
            Some(offset) => offset,
            None => outside(point.x, point.y, self.width, self.height),
        }
    }
}

/// The panic is a function of its own, which keeps the making of its message out of hot loops.
#[cold]
#[track_caller]
fn outside(x: i64, y: i64, width: usize, height: usize) -> ! {
    panic!("{x},{y} is outside the {width}x{height} grid")
}

/// The number of cells in a grid of this size. Panics unless points can reach them all.
#[inline]
#[track_caller]
fn area(width: usize, height: usize) -> usize {
    let area = width.saturating_mul(height);
    let fits = isize::try_from(area.max(width).max(height)).is_ok();
    assert!(fits, "{width}x{height} cells are too many for a grid");
    area
}

/// `from + step` without overflow checks. A coordinate that wraps is outside, as the true one is.
#[inline]
fn beside(from: Point, step: Point) -> Point {
    Point::new(from.x.wrapping_add(step.x), from.y.wrapping_add(step.y))
}

/// The offset of a `point` that is inside a grid of this width. No such offset can wrap, so the sum
/// needs no overflow checks.
#[inline]
fn offset_in(point: Point, width: usize) -> usize {
    (point.y as usize).wrapping_mul(width).wrapping_add(point.x as usize)
}

#[inline]
fn within(point: Point, width: usize, height: usize) -> bool {
    // A negative coordinate turns into a huge one, so one comparison covers both edges.
    (point.x as u64) < width as u64 && (point.y as u64) < height as u64
}

#[inline]
fn points(width: usize, height: usize) -> impl Iterator<Item = Point> {
    let max = Point::new(width as i64 - 1, height as i64 - 1);
    Bounds { min: Point::ORIGIN, max }.points()
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;
    #[inline]
    #[track_caller]
    fn index(&self, point: Point) -> &T {
        &self.cells[self.offset_or_panic(point)]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, point: Point) -> &mut T {
        let offset = self.offset_or_panic(point);
        &mut self.cells[offset]
    }
}

impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (y, row) in self.rows().enumerate() {
            if y > 0 {
                f.write_str("\n")?;
            }
            for cell in row {
                cell.fmt(f)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "2,0 is outside the 2x2 grid")]
    fn an_x_past_the_edge_does_not_read_the_next_row() {
        let _ = Grid::new(2, 2, 0)[Point::new(2, 0)];
    }
}
