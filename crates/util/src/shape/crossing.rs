//! Finds where a loop touches itself.
//!
//! To try every pair of lines would take quadratic time. So the lines are the leaves of a binary
//! tree of bounding boxes, and two branches are compared only if their boxes meet.

use crate::{Bounds, Point};

type Line = (Point, Point);

/// Two of a loop's `lines` that meet although neither follows the other.
pub(super) fn find(lines: impl Iterator<Item = Line>) -> Option<(Line, Line)> {
    let lines: Vec<Line> = lines.filter(|(from, to)| from != to).collect();
    let tree = Tree::new(&lines);
    // Any two lines lie in the two halves of just one box.
    (1..lines.len()).rev().find_map(|parent| tree.meeting(2 * parent, 2 * parent + 1))
}

/// With n lines, box `n + i` holds line `i`, and a box `k` below `n` holds the boxes `2k` and
/// `2k + 1`. Box 0 is not used.
struct Tree<'l> {
    lines: &'l [Line],
    boxes: Vec<Bounds>,
}

impl<'l> Tree<'l> {
    #[inline]
    fn new(lines: &'l [Line]) -> Self {
        let mut boxes = Vec::with_capacity(2 * lines.len());
        boxes.extend(lines.iter().map(|&(from, to)| Bounds::between(from, to)));
        boxes.extend_from_within(..);
        for parent in (1..lines.len()).rev() {
            let a = boxes[2 * parent];
            let b = boxes[2 * parent + 1];
            let min = Bounds::between(a.min, b.min).min;
            let max = Bounds::between(a.max, b.max).max;
            boxes[parent] = Bounds { min, max };
        }
        Self { lines, boxes }
    }

    /// A line in box `a` and a line in box `b` that meet, although neither follows the other.
    #[inline]
    fn meeting(&self, a: usize, b: usize) -> Option<(Line, Line)> {
        self.boxes[a].intersection(self.boxes[b])?;
        let count = self.lines.len();
        // The box with the lower number is nearer to the root, so it is the one to split.
        let low = a.min(b);
        let high = a.max(b);
        if low < count {
            return self.meeting(2 * low + 1, high).or_else(|| self.meeting(2 * low, high));
        }
        let apart = high - low;
        if apart == 1 || apart == count - 1 {
            return None;
        }
        let first = self.lines[low - count];
        let second = self.lines[high - count];
        if straddles(first, second) && straddles(second, first) {
            Some((first, second))
        } else {
            None
        }
    }
}

/// Whether `other` touches or crosses the endless line through `from` and `to`.
#[inline]
fn straddles((from, to): Line, other: Line) -> bool {
    let times = |a: i128, b| a.checked_mul(b).expect("the area of the loop does not fit in i128");
    let way_to = |at: Point| [at.wide()[0] - from.wide()[0], at.wide()[1] - from.wide()[1]];
    // The sign of the cross product tells on which side of the line a point lies.
    let side = |end: Point| {
        let [x, y] = way_to(end);
        let [dx, dy] = way_to(to);
        times(dx, y).cmp(&times(dy, x))
    };
    let first = side(other.0);
    let second = side(other.1);
    first != second || first.is_eq()
}
