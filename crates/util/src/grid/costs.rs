//! The cheapest ways over a grid, by Dijkstra's method: always go on from the cheapest place that
//! is waiting, since no way through a dearer place can undercut it.
//!
//! Most costs are small. So a place that is less than `RING` dearer than the current one waits in a
//! ring of buckets, one for each total, which needs no sorting. A heap holds the other places.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Grid, beside};
use crate::Point;

const RING: usize = 16;
const UNREACHED: usize = usize::MAX;

impl<T> Grid<T> {
    /// The least total cost of straight steps from `start` to each cell, or `None` where there is
    /// no way. `cost(from, to)` is asked only about neighbours that are inside, and forbids a step
    /// by giving `None`. A cost may be 0. Panics if a cell's least total reaches `usize::MAX`.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// let risks = Grid::<u8>::from_rows([[1, 9, 1], [2, 3, 1]])?;
    /// let costs = risks.costs(Point::ORIGIN, |_from, to| Some(usize::from(risks[to])));
    /// assert_eq!(costs.view().to_string(), "0 9 7\n2 5 6");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[track_caller]
    pub fn costs(
        &self,
        start: Point,
        mut cost: impl FnMut(Point, Point) -> Option<usize>,
    ) -> Grid<Option<usize>> {
        let mut totals = Grid::new(self.width, self.height, UNREACHED);
        let mut waiting = Waiting::default();
        // The places that were offered a total beyond `usize`. A cheaper offer may yet come.
        let mut overflowed = Vec::new();
        if let Some(total) = totals.get_mut(start) {
            *total = 0;
            waiting.add(start, 0);
        }
        while let Some(now) = waiting.lowest_total() {
            while let Some(from) = waiting.ring[now % RING].pop() {
                // A place waits once for each offer, and only its best offer counts.
                if totals[from] != now {
                    continue;
                }
                for &direction in &Point::DIRECTIONS4 {
                    let to = beside(from, direction);
                    let Some(best) = totals.get_mut(to) else { continue };
                    let Some(step) = cost(from, to) else { continue };
                    let offer = now.saturating_add(step);
                    if offer < *best {
                        *best = offer;
                        waiting.add(to, offer);
                    } else if offer == UNREACHED {
                        overflowed.push(to);
                    }
                }
            }
        }
        let all_fit = overflowed.iter().all(|&at| totals[at] != UNREACHED);
        assert!(all_fit, "the result does not fit in usize");
        totals.map(|&total| if total == UNREACHED { None } else { Some(total) })
    }
}

/// The places that wait to be gone on from, each with a total of at least `now`.
#[derive(Default)]
struct Waiting {
    /// The total that `lowest_total` gave last.
    now: usize,
    /// Bucket `total % RING` has the places of that total.
    ring: [Vec<Point>; RING],
    heap: BinaryHeap<Reverse<(usize, Point)>>,
}

impl Waiting {
    #[inline(always)]
    fn add(&mut self, place: Point, total: usize) {
        if total - self.now < RING {
            self.ring[total % RING].push(place);
        } else {
            self.heap.push(Reverse((total, place)));
        }
    }

    /// The lowest total that waits. The bucket of that total then has a place.
    #[inline]
    fn lowest_total(&mut self) -> Option<usize> {
        let mut totals = self.now..self.now.saturating_add(RING);
        let in_ring = totals.find(|total| !self.ring[total % RING].is_empty());
        if let Some(&Reverse((total, place))) = self.heap.peek()
            && in_ring.is_none_or(|in_ring| total < in_ring)
        {
            self.heap.pop();
            self.ring[total % RING].push(place);
            self.now = total;
        } else {
            self.now = in_ring?;
        }
        Some(self.now)
    }
}
