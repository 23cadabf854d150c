//! The characters that draw pipes and lines.

use super::Point;

impl Point {
    /// The directions that a pipe joins, clockwise from up. A pipe is one of `|-LJ7F+`, or a
    /// box-drawing character of any style, such as `┐` or `╠`. Any other character joins none.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// assert_eq!(Point::pipe('L'), [Point::UP, Point::RIGHT]);
    ///
    /// let map = Grid::parse("┌┐│\n└┘│", Some)?;
    /// let opens = |from: Point, to: Point| Point::pipe(map[from]).contains(&(to - from));
    /// let ring = map.flood(Point::ORIGIN, |from, to| opens(from, to) && opens(to, from));
    /// assert_eq!(ring.len(), 4);
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[inline]
    pub const fn pipe(symbol: char) -> &'static [Self] {
        // Unicode keeps the light, heavy and mixed forms of a shape together, and the double ones.
        match symbol {
            '╴' | '╸' => &[Self::LEFT],
            '╵' | '╹' => &[Self::UP],
            '╶' | '╺' => &[Self::RIGHT],
            '╷' | '╻' => &[Self::DOWN],
            '-' | '─' | '━' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' | '═' | '╼' | '╾' => {
                &[Self::RIGHT, Self::LEFT]
            }
            '|' | '│' | '┃' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '║' | '╽' | '╿' => {
                &[Self::UP, Self::DOWN]
            }
            'F' | '┌'..='┏' | '╒'..='╔' | '╭' => &[Self::RIGHT, Self::DOWN],
            '7' | '┐'..='┓' | '╕'..='╗' | '╮' => &[Self::DOWN, Self::LEFT],
            'L' | '└'..='┗' | '╘'..='╚' | '╰' => &[Self::UP, Self::RIGHT],
            'J' | '┘'..='┛' | '╛'..='╝' | '╯' => &[Self::UP, Self::LEFT],
            '├'..='┣' | '╞'..='╠' => &[Self::UP, Self::RIGHT, Self::DOWN],
            '┤'..='┫' | '╡'..='╣' => &[Self::UP, Self::DOWN, Self::LEFT],
            '┬'..='┳' | '╤'..='╦' => &[Self::RIGHT, Self::DOWN, Self::LEFT],
            '┴'..='┻' | '╧'..='╩' => &[Self::UP, Self::RIGHT, Self::LEFT],
            '+' | '┼'..='╋' | '╪'..='╬' => &[Self::UP, Self::RIGHT, Self::DOWN, Self::LEFT],
            _ => &[],
        }
    }
}
