//! Searches in which every step costs the same.
//!
//! All are one breadth-first walk. The list of places reached is also its queue, so it needs no
//! recursion and gives the places nearest first.

use super::Grid;
use crate::Point;

impl<T> Grid<T> {
    /// The fewest straight steps from `start` to each cell, or `None` where there is no way.
    /// `can_step(from, to)` is asked only about neighbours that are inside. A start outside reaches
    /// nothing.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// let maze = Grid::parse("..#\n#.#", Some)?;
    /// let steps = maze.distances(Point::ORIGIN, |_from, to| maze[to] == '.');
    /// assert_eq!((steps[Point::new(1, 1)], steps[Point::new(2, 0)]), (Some(2), None));
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn distances(
        &self,
        start: Point,
        can_step: impl FnMut(Point, Point) -> bool,
    ) -> Grid<Option<usize>> {
        self.distances_from_any([start], can_step)
    }

    /// Like [`distances`](Self::distances), from the nearest of several starts.
    ///
    /// ```
    /// let row = util::Grid::parse("a...a", Some)?;
    /// let steps = row.distances_from_any(row.find_all(&'a'), |_, _| true);
    /// assert_eq!(steps.view().to_string(), "0 1 2 1 0");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn distances_from_any(
        &self,
        starts: impl IntoIterator<Item = impl AsRef<Point>>,
        can_step: impl FnMut(Point, Point) -> bool,
    ) -> Grid<Option<usize>> {
        let mut steps = self.map(|_| None);
        walk(&mut steps, starts, &Point::DIRECTIONS4, can_step);
        steps
    }

    /// The places that straight steps reach from `start`, nearest first, so `start` itself leads.
    /// `can_step` is as for [`distances`](Self::distances).
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// let mut map = Grid::parse("..#.\n.#..", Some)?;
    /// for at in map.flood(Point::ORIGIN, |_from, to| map[to] == '.') {
    ///     map[at] = '~';
    /// }
    /// assert_eq!(map.to_string(), "~~#.\n~#..");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn flood(&self, start: Point, can_step: impl FnMut(Point, Point) -> bool) -> Vec<Point> {
        walk(&mut self.map(|_| None), [start], &Point::DIRECTIONS4, can_step)
    }

    /// A shortest way of straight steps, with both its ends, if there is one. `can_step` is as for
    /// [`distances`](Self::distances).
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// let maze = Grid::parse(".#.\n...", Some)?;
    /// let path = maze.path(Point::ORIGIN, Point::new(2, 0), |_from, to| maze[to] == '.').unwrap();
    /// assert_eq!(util::picture(&path), "#.#\n###");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn path(
        &self,
        start: Point,
        end: Point,
        mut can_step: impl FnMut(Point, Point) -> bool,
    ) -> Option<Vec<Point>> {
        // A step is asked about only until its cell is reached, so the last to ask is the way in.
        let mut came_from = self.map(|_| start);
        let steps = self.distances(start, |from, to| {
            came_from[to] = from;
            can_step(from, to)
        });
        let mut path = vec![end; (*steps.get(end)?)? + 1];
        for index in (1..path.len()).rev() {
            path[index - 1] = came_from[path[index]];
        }
        Some(path)
    }

    /// Splits the grid into regions: two cells that share a side are in one if `belong_together`
    /// says so, and it must say the same either way round. Every cell is in one region. They come
    /// in the reading order of their first cells, and each starts with that cell.
    ///
    /// [`shape`](crate::shape) measures a region.
    ///
    /// ```
    /// # use util::{Grid, shape};
    /// let garden = Grid::parse("aab\ncab", Some)?;
    /// let regions = garden.regions(|a, b| a == b);
    /// let measure = |region: &Vec<_>| (garden[region[0]], region.len(), shape::perimeter(region));
    /// assert!(regions.iter().map(measure).eq([('a', 3, 8), ('b', 2, 6), ('c', 1, 4)]));
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn regions(&self, belong_together: impl FnMut(&T, &T) -> bool) -> Vec<Vec<Point>> {
        self.regions_along(&Point::DIRECTIONS4, belong_together)
    }

    /// Like [`regions`](Self::regions), but cells that share only a corner are joined too.
    ///
    /// ```
    /// assert_eq!(util::Grid::parse("#.\n.#", Some)?.regions8(|a, b| a == b).len(), 2);
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn regions8(&self, belong_together: impl FnMut(&T, &T) -> bool) -> Vec<Vec<Point>> {
        self.regions_along(&Point::DIRECTIONS8, belong_together)
    }

    fn regions_along(
        &self,
        directions: &[Point],
        mut belong_together: impl FnMut(&T, &T) -> bool,
    ) -> Vec<Vec<Point>> {
        let mut steps = self.map(|_| None);
        let mut regions = Vec::new();
        for start in self.points() {
            if steps[start].is_none() {
                let can_step = |from, to| belong_together(&self[from], &self[to]);
                regions.push(walk(&mut steps, [start], directions, can_step));
            }
        }
        regions
    }
}

/// Walks from `starts` over the cells that have no count in `steps` yet, and gives each its count.
/// Returns the places reached.
fn walk(
    steps: &mut Grid<Option<usize>>,
    starts: impl IntoIterator<Item = impl AsRef<Point>>,
    directions: &[Point],
    mut can_step: impl FnMut(Point, Point) -> bool,
) -> Vec<Point> {
    let mut reached = Vec::new();
    for start in starts {
        if let Some(count @ None) = steps.get_mut(*start.as_ref()) {
            *count = Some(0);
            reached.push(*start.as_ref());
        }
    }
    let mut done = 0;
    while let Some(&from) = reached.get(done) {
        done += 1;
        let one_more = steps[from].map(|count| count + 1);
        for &direction in directions {
            let to = from + direction;
            if let Some(count @ None) = steps.get_mut(to)
                && can_step(from, to)
            {
                *count = one_more;
                reached.push(to);
            }
        }
    }
    reached
}
