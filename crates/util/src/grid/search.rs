//! Searches in which every step costs the same.
//!
//! Each search is the same breadth-first walk: the places that are n steps away lead to the places
//! that are n + 1 steps away. The walk needs no recursion, and reaches the nearest places first.

use std::mem;

use super::{Grid, beside};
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
        let note = |at, count| steps[at] = Some(count);
        Walker::new(self).walk(starts, &Point::DIRECTIONS4, can_step, note);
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
        let mut reached = Vec::new();
        Walker::new(self).walk([start], &Point::DIRECTIONS4, can_step, |at, _| reached.push(at));
        reached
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
    /// says so. Every cell is in one region. The regions come in the reading order of their first
    /// cells, and each starts with that cell. Panics if `belong_together` changes its answer when
    /// the two cells are swapped.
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

    fn regions_along<const N: usize>(
        &self,
        directions: &[Point; N],
        mut belong_together: impl FnMut(&T, &T) -> bool,
    ) -> Vec<Vec<Point>> {
        let mut can_step = |from: Point, to: Point| {
            let (a, b) = (&self[from], &self[to]);
            let answer = belong_together(a, b);
            let is_mutual = answer == belong_together(b, a);
            assert!(is_mutual, "regions need the same answer for {from} and {to} either way round");
            answer
        };
        let mut walker = Walker::new(self);
        let (mut regions, mut region) = (Vec::new(), Vec::new());
        for start in self.points() {
            if walker.is_open[start] {
                region.clear();
                walker.walk([start], directions, &mut can_step, |at, _| region.push(at));
                regions.push(region.clone());
            }
        }
        regions
    }
}

/// The memory of a walk, which several walks over one grid can share.
struct Walker {
    /// Whether each cell is still to be reached.
    is_open: Grid<bool>,
    /// The places at the current distance, and the places one step further.
    waves: [Vec<Point>; 2],
}

impl Walker {
    fn new<T>(grid: &Grid<T>) -> Self {
        Self { is_open: grid.map(|_| true), waves: Default::default() }
    }

    /// Walks from `starts` over the open cells, and tells `note` how many steps each took.
    #[inline]
    fn walk<const N: usize>(
        &mut self,
        starts: impl IntoIterator<Item = impl AsRef<Point>>,
        directions: &[Point; N],
        mut can_step: impl FnMut(Point, Point) -> bool,
        mut note: impl FnMut(Point, usize),
    ) {
        let Self { is_open, waves: [wave, next] } = self;
        let starts = starts.into_iter().map(|start| *start.as_ref());
        wave.extend(starts.filter(|&start| is_open.get_mut(start).is_some_and(mem::take)));
        let mut steps = 0;
        while !wave.is_empty() {
            for &from in wave.iter() {
                note(from, steps);
                // A processor cannot predict a maze, so this loop avoids branches: the open
                // neighbours become the bits of `ways`, and a barred place is pushed, then cut.
                let opens = |&step| is_open.get(beside(from, step)).is_some_and(|&open| open);
                let bits = directions.iter().map(opens).map(u32::from);
                let mut ways = bits.rfold(0, |ways, bit| ways << 1 | bit);
                while ways != 0 {
                    let to = beside(from, directions[ways.trailing_zeros() as usize]);
                    ways &= ways - 1;
                    let is_barred = !can_step(from, to);
                    is_open[to] = is_barred;
                    next.push(to);
                    next.truncate(next.len() - usize::from(is_barred));
                }
            }
            wave.clear();
            mem::swap(wave, next);
            steps += 1;
        }
    }
}
