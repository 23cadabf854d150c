//! A picture of dots as text. A character holds two, one above the other, so that they are square.

use util::{Grid, Point};

pub fn dots_as_text(status: &str, dots: &Grid<bool>, size: Point) -> String {
    let mut text: String = status.chars().take(size.x.max(1) as usize - 1).collect();
    for y in (0..dots.height() as i64).step_by(2) {
        let lit = |x, y| usize::from(dots.get(Point::new(x, y)) == Some(&true));
        let block = |x| [' ', '▀', '▄', '█'][lit(x, y) + 2 * lit(x, y + 1)];
        text.push('\n');
        text.extend((0..dots.width() as i64).map(block));
    }
    text
}
