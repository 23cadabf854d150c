//! Finds where a loop touches itself.
//!
//! To try every pair of lines would take quadratic time. So the lines are the leaves of a binary
//! tree of bounding boxes, and two branches are compared only if their boxes meet.

use crate::{Bounds, Point};

type Line = (Point, Point);

/// Two of a loop's `lines` that meet although neither follows the other.
pub(super) fn find(lines: impl Iterator<Item = Line>) -> Option<(Line, Line)> {
    let lines: Vec<Line> = lines.filter(|(from, to)| from != to).collect();
    let n = lines.len();
    // Box `n + i` holds line `i`, and a box `k` below `n` holds the boxes `2k` and `2k + 1`.
    let mut boxes: Vec<_> = lines.iter().map(|&(from, to)| Bounds::between(from, to)).collect();
    boxes.extend_from_within(..);
    for k in (1..n).rev() {
        let (a, b) = (boxes[2 * k], boxes[2 * k + 1]);
        boxes[k] = Bounds::of([a.min, a.max, b.min, b.max])?;
    }
    let mut pairs: Vec<_> = (1..n).map(|k| (2 * k, 2 * k + 1)).collect();
    while let Some((a, b)) = pairs.pop() {
        let (a, b) = (a.min(b), a.max(b));
        if boxes[a].intersection(boxes[b]).is_none() {
            continue;
        }
        if a < n {
            pairs.extend([(2 * a, b), (2 * a + 1, b)]);
        } else if b - a != 1 && b - a != n - 1 {
            let (a, b) = (lines[a - n], lines[b - n]);
            if straddles(a, b) && straddles(b, a) {
                return Some((a, b));
            }
        }
    }
    None
}

/// Whether `other` touches or crosses the endless line through `from` and `to`.
#[inline]
fn straddles((from, to): Line, other: Line) -> bool {
    let times = |a: i128, b| a.checked_mul(b).expect("the area of the loop does not fit in i128");
    let [a, b] = [other.0, other.1].map(|end| {
        let ([x, y], [dx, dy]) = (end.wide_minus(from), to.wide_minus(from));
        times(dx, y).cmp(&times(dy, x))
    });
    a != b || a.is_eq()
}
