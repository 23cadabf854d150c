//! Every point of a rectangle or a box, row by row.

use super::axes::Axes;

/// The points between two corners, in reading order.
pub(super) struct Points<P> {
    min: P,
    max: P,
    /// The first point of the current row.
    row: P,
    /// How many points of the current row have been given.
    column: u64,
    width: u64,
}

impl<P: Axes> Points<P> {
    #[inline]
    pub fn new(min: P, max: P) -> Self {
        if (0..P::AXES).any(|axis| min.axis(axis) > max.axis(axis)) {
            // The last row, with no points in it.
            return Self { min, max, row: max, column: 0, width: 0 };
        }
        // A row of 2⁶⁴ points loses its last, which no loop will live to reach.
        let width = max.axis(0).abs_diff(min.axis(0)).saturating_add(1);
        Self { min, max, row: min, column: 0, width }
    }

    #[inline]
    fn point(&self, column: u64) -> P {
        let mut point = self.row;
        *point.axis_mut(0) = self.row.axis(0).wrapping_add_unsigned(column);
        point
    }

    /// Goes to the start of the next row, and says whether there is one. The axes after `x` count
    /// like the digits of a number.
    #[inline]
    fn next_row(&mut self) -> bool {
        let mut row = self.row;
        for axis in 1..P::AXES {
            if row.axis(axis) < self.max.axis(axis) {
                *row.axis_mut(axis) += 1;
                self.row = row;
                self.column = 0;
                return true;
            }
            *row.axis_mut(axis) = self.min.axis(axis);
        }
        false
    }
}

impl<P: Axes> Iterator for Points<P> {
    type Item = P;

    #[inline]
    fn next(&mut self) -> Option<P> {
        if self.column == self.width && !self.next_row() {
            return None;
        }
        let point = self.point(self.column);
        self.column = self.column.wrapping_add(1);
        Some(point)
    }

    /// `sum`, `count` and their like call this method, and so get a plain loop for each row.
    #[inline]
    fn fold<B, F: FnMut(B, P) -> B>(mut self, mut total: B, mut add: F) -> B {
        loop {
            for column in self.column..self.width {
                total = add(total, self.point(column));
            }
            if !self.next_row() {
                return total;
            }
        }
    }
}
