//! Splits a grid into regions, in one pass from the top.
//!
//! Each row is cut into runs of cells that belong together. A run then joins the group of each run
//! above it that it touches and belongs with, and the groups that are left are the regions.
//!
//! ```text
//! a a b b a      runs  0 0 1 1 2
//! a c c b a            3 4 4 5 6      groups  {0, 2, 3, 6, 7}  {1, 5}  {4}
//! a a a a a            7 7 7 7 7
//! ```

use std::mem;

use super::Grid;
use crate::Point;
use crate::forest::Forest;

impl<T> Grid<T> {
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
        self.regions_along(&[0], belong_together)
    }

    /// Like [`regions`](Self::regions), but cells that share only a corner are joined too.
    ///
    /// ```
    /// assert_eq!(util::Grid::parse("#.\n.#", Some)?.regions8(|a, b| a == b).len(), 2);
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn regions8(&self, belong_together: impl FnMut(&T, &T) -> bool) -> Vec<Vec<Point>> {
        self.regions_along(&[-1, 0, 1], belong_together)
    }

    /// A cell touches the cells in the row above whose columns differ from its own by one of `shifts`.
    fn regions_along(
        &self,
        shifts: &[isize],
        mut belong_together: impl FnMut(&T, &T) -> bool,
    ) -> Vec<Vec<Point>> {
        if self.cells.is_empty() {
            return Vec::new();
        }
        // This closure takes offsets into `cells`.
        let mut are_joined = |a: usize, b: usize| {
            let answer = belong_together(&self.cells[a], &self.cells[b]);
            if answer != belong_together(&self.cells[b], &self.cells[a]) {
                one_way(self.point_at(a), self.point_at(b));
            }
            answer
        };
        let mut runs = Runs::new(self.width);
        for y in 0..self.height {
            runs.cut_row(y, &mut are_joined);
            if y > 0 {
                for &shift in shifts {
                    runs.join_upwards(y, shift, &mut are_joined);
                }
            }
        }
        runs.into_regions()
    }
}

#[cold]
fn one_way(a: Point, b: Point) -> ! {
    panic!("regions need the same answer for {a} and {b} either way round")
}

/// The runs of the rows so far, which are numbered in reading order.
struct Runs {
    width: usize,
    /// For each run, the column after its last cell.
    ends: Vec<usize>,
    /// The groups of runs. A run weighs as much as it has cells.
    groups: Forest,
    /// For each cell of the last row, the number of its run.
    row: Vec<usize>,
    /// The same for the row before.
    above: Vec<usize>,
}

impl Runs {
    #[inline]
    fn new(width: usize) -> Self {
        let row = vec![0; width];
        Self { width, ends: Vec::new(), groups: Forest::default(), above: row.clone(), row }
    }

    /// Adds the runs of row `y`, each in a group of its own.
    #[inline]
    fn cut_row(&mut self, y: usize, mut are_joined: impl FnMut(usize, usize) -> bool) {
        mem::swap(&mut self.row, &mut self.above);
        let first = self.ends.len();
        self.ends.resize(first + self.width, 0);
        // Every cell says that its run ends after it, and the last to say so is right. The loop
        // then needs no branch, which a processor could not predict.
        let mut run = first;
        for x in 0..self.width {
            let offset = y * self.width + x;
            run += usize::from(x > 0 && !are_joined(offset - 1, offset));
            self.row[x] = run;
            self.ends[run] = x + 1;
        }
        self.ends.truncate(run + 1);

        let mut start = 0;
        for &end in &self.ends[first..] {
            self.groups.add(end - start);
            start = end;
        }
    }

    /// Joins the run of each cell in row `y` to the run that is `shift` columns aside in the row above.
    #[inline]
    fn join_upwards(
        &mut self,
        y: usize,
        shift: isize,
        mut are_joined: impl FnMut(usize, usize) -> bool,
    ) {
        // Two runs often touch along many cells, and need joining only once.
        let mut joined = [0, 0];
        for x in 0..self.width {
            let x_above = x.wrapping_add_signed(shift);
            let Some(&above) = self.above.get(x_above) else { continue };
            let pair = [above, self.row[x]];
            let belongs = are_joined((y - 1) * self.width + x_above, y * self.width + x);
            if belongs & (pair != joined) {
                self.groups.join(above, self.row[x]);
                joined = pair;
            }
        }
    }

    /// The cells of each group, in reading order.
    #[inline]
    fn into_regions(self) -> Vec<Vec<Point>> {
        let mut start = Point::ORIGIN;
        self.groups.lists(|run, region| {
            let end = self.ends[run];
            region.extend((start.x..end as i64).map(|x| Point::new(x, start.y)));
            start.x = end as i64;
            if end == self.width {
                start = Point::new(0, start.y + 1);
            }
        })
    }
}
