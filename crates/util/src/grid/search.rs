//! Searches in which every step costs the same.

use std::iter;

use super::Grid;
use super::walk::with_walk;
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
        mut can_step: impl FnMut(Point, Point) -> bool,
    ) -> Grid<Option<usize>> {
        with_walk(self, |walk| {
            for start in starts {
                walk.start_at(*start.as_ref());
            }
            let mut steps = Grid::new(self.width, self.height, None);
            // Each round leaves all the places that are `count` steps away.
            let mut count = 0;
            while walk.waiting() > 0 {
                for _ in 0..walk.waiting() {
                    let from = walk.advance(&mut can_step);
                    steps[from] = Some(count);
                }
                count += 1;
            }
            steps
        })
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
    pub fn flood(
        &self,
        start: Point,
        mut can_step: impl FnMut(Point, Point) -> bool,
    ) -> Vec<Point> {
        with_walk(self, |walk| {
            walk.start_at(start);
            while walk.waiting() > 0 {
                walk.advance(&mut can_step);
            }
            walk.reached().to_vec()
        })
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
        with_walk(self, |walk| {
            walk.start_at(start);
            while !walk.has_reached(end) {
                if walk.waiting() == 0 {
                    return None;
                }
                walk.advance(&mut can_step);
            }
            let mut path = Vec::from_iter(iter::successors(Some(end), |&at| walk.came_from(at)));
            path.reverse();
            Some(path)
        })
    }
}
