//! The breadth-first walk behind every search in which all steps cost the same.
//!
//! The walk leaves its places in the order in which it has reached them. So it needs no recursion,
//! and reaches the nearest places first.
//!
//! A walk needs a mark for each cell of the grid, and to clear those would take longer than a short
//! walk does. So each walk erases its own marks, and leaves the clean memory to the thread's next.

use std::cell::Cell;
use std::hint::select_unpredictable;

use super::{Grid, beside, offset_in, within};
use crate::Point;

/// The mark of a cell that has not been reached. A cell that was reached by a step has the index of
/// the step's direction.
const OPEN: u8 = u8::MAX;
const START: u8 = u8::MAX - 1;

/// So many waiting places are too few to keep a processor busy.
const FEW_PLACES: usize = 3;

/// The room for places that stays allocated between walks.
const KEPT_PLACES: usize = 1 << 16;

#[derive(Default)]
struct Memory {
    /// At least one mark for each cell, in reading order. Between walks, all marks are `OPEN`.
    marks: Vec<u8>,
    /// The places that have been reached, nearest first.
    reached: Vec<Point>,
}

thread_local! {
    /// A walk takes this memory away, so a second walk inside a closure of the first gets its own.
    static SPARE: Cell<Option<Box<Memory>>> = const { Cell::new(None) };
}

/// Lends `search` a walk over `grid` that has reached nothing yet.
#[inline(always)]
pub(super) fn with_walk<T, R>(grid: &Grid<T>, search: impl FnOnce(&mut Walk) -> R) -> R {
    // If `search` panics, the memory is freed with its marks. A thread that is ending has no spare.
    let mut memory = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let Memory { marks, reached } = &mut *memory;
    let area = grid.cells.len();
    if marks.len() < area {
        marks.resize(area, OPEN);
    }
    let marks = &mut marks[..area];
    let mut walk = Walk { width: grid.width, height: grid.height, marks, reached, left: 0 };
    let result = search(&mut walk);
    walk.erase();
    let _ = SPARE.try_with(|spare| spare.set(Some(memory)));
    result
}

/// A walk of straight steps over one grid.
pub(super) struct Walk<'m> {
    width: usize,
    height: usize,
    marks: &'m mut [u8],
    reached: &'m mut Vec<Point>,
    /// How many of the places that were reached have been left again.
    left: usize,
}

impl Walk<'_> {
    /// Lets the walk start from `start` too, if that is inside.
    #[inline]
    pub fn start_at(&mut self, start: Point) {
        if self.mark(start) == Some(OPEN) {
            self.marks[offset_in(start, self.width)] = START;
            self.reached.push(start);
        }
    }

    /// The places that have been reached, nearest first.
    #[inline]
    pub fn reached(&self) -> &[Point] {
        self.reached
    }

    /// How many places have been reached and not yet left. The walk is over when there are none.
    #[inline]
    pub fn waiting(&self) -> usize {
        self.reached.len() - self.left
    }

    #[inline]
    pub fn has_reached(&self, place: Point) -> bool {
        self.mark(place).is_some_and(|mark| mark != OPEN)
    }

    /// The place from which a step reached `place`. A start has none.
    #[inline]
    pub fn came_from(&self, place: Point) -> Option<Point> {
        let direction = Point::DIRECTIONS4.get(usize::from(self.mark(place)?))?;
        Some(place - *direction)
    }

    /// Steps to the open neighbours of the nearest place that has not been left yet, and gives that
    /// place. A place must be waiting.
    #[inline(always)]
    pub fn advance(&mut self, mut can_step: impl FnMut(Point, Point) -> bool) -> Point {
        let from = self.reached[self.left];
        self.left += 1;
        if self.waiting() > FEW_PLACES {
            self.step_without_branches(from, can_step);
            return from;
        }
        for (way, direction) in Point::DIRECTIONS4.into_iter().enumerate() {
            let to = beside(from, direction);
            if self.mark(to) == Some(OPEN) && can_step(from, to) {
                self.marks[offset_in(to, self.width)] = way as u8;
                self.reached.push(to);
            }
        }
        from
    }

    /// Does the same as the loop in [`advance`](Self::advance). A processor cannot predict a maze, so
    /// the open neighbours become the bits of `ways`, and a barred place is pushed, then cut off
    /// again. That pays only while other places wait, since the next step can then begin at once.
    #[inline(always)]
    fn step_without_branches(
        &mut self,
        from: Point,
        mut can_step: impl FnMut(Point, Point) -> bool,
    ) {
        let mut ways = 0_u32;
        for (way, direction) in Point::DIRECTIONS4.into_iter().enumerate() {
            ways |= u32::from(self.mark(beside(from, direction)) == Some(OPEN)) << way;
        }
        while ways != 0 {
            let way = ways.trailing_zeros() as usize;
            ways &= ways - 1;
            let to = beside(from, Point::DIRECTIONS4[way]);
            let is_barred = !can_step(from, to);
            self.marks[offset_in(to, self.width)] =
                select_unpredictable(is_barred, OPEN, way as u8);
            self.reached.push(to);
            self.reached.truncate(self.reached.len() - usize::from(is_barred));
        }
    }

    /// The mark of `place`, if that is inside.
    #[inline(always)]
    fn mark(&self, place: Point) -> Option<u8> {
        if !within(place, self.width, self.height) {
            return None;
        }
        Some(self.marks[offset_in(place, self.width)])
    }

    /// Makes the memory ready for the next walk.
    #[inline]
    fn erase(self) {
        // To fill all marks is quicker than to erase more than a few of them one by one.
        if self.reached.len() > self.marks.len() / 64 {
            self.marks.fill(OPEN);
        } else {
            for &place in self.reached.iter() {
                self.marks[offset_in(place, self.width)] = OPEN;
            }
        }
        self.reached.clear();
        self.reached.shrink_to(KEPT_PLACES);
    }
}
