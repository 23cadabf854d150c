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
        let mut totals = self.map(|_| UNREACHED);
        let mut ring: [Vec<Point>; RING] = Default::default();
        let mut heap = BinaryHeap::new();
        let mut overflowed = Vec::new();
        if let Some(total) = totals.get_mut(start) {
            *total = 0;
            heap.push(Reverse((0, start)));
        }
        let mut now = 0;
        loop {
            while let Some(from) = ring[now % RING].pop() {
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
                        if step < RING {
                            ring[offer % RING].push(to);
                        } else {
                            heap.push(Reverse((offer, to)));
                        }
                    } else if offer == UNREACHED {
                        overflowed.push(to);
                    }
                }
            }
            // Go on to the lowest total that waits in the ring or in the heap.
            let in_ring = (now..now.saturating_add(RING)).find(|at| !ring[at % RING].is_empty());
            let in_heap = heap.peek().map(|&Reverse((total, _))| total);
            let Some(lowest) = in_ring.into_iter().chain(in_heap).min() else { break };
            now = lowest;
            if in_heap == Some(now) {
                ring[now % RING].extend(heap.pop().map(|Reverse((_, at))| at));
            }
        }
        let all_fit = overflowed.iter().all(|&at| totals[at] != UNREACHED);
        assert!(all_fit, "the result does not fit in usize");
        totals.map(|&total| (total != UNREACHED).then_some(total))
    }
}
