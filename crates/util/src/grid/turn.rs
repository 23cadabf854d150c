//! Copies of a grid that are turned, mirrored, cut down or framed. Each function says which old
//! cells a new row shows.

use std::iter;

use super::Grid;
use crate::Bounds;

impl<T: Clone> Grid<T> {
    /// A copy whose rows are the columns of this one.
    ///
    /// ```
    /// assert_eq!(util::Grid::parse("abc\ndef", Some)?.transpose().to_string(), "ad\nbe\ncf");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[must_use]
    pub fn transpose(&self) -> Self {
        Self::from_each_row(self.height, self.width, |y, cells| {
            cells.extend(self.column(y).cloned())
        })
    }

    /// A copy that is turned a quarter clockwise.
    ///
    /// ```
    /// assert_eq!(util::Grid::parse("abc\ndef", Some)?.rotate_right().to_string(), "da\neb\nfc");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[must_use]
    pub fn rotate_right(&self) -> Self {
        Self::from_each_row(self.height, self.width, |y, cells| {
            cells.extend(self.column(y).rev().cloned());
        })
    }

    /// A copy that is turned a quarter anticlockwise.
    ///
    /// ```
    /// assert_eq!(util::Grid::parse("abc\ndef", Some)?.rotate_left().to_string(), "cf\nbe\nad");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[must_use]
    pub fn rotate_left(&self) -> Self {
        Self::from_each_row(self.height, self.width, |y, cells| {
            cells.extend(self.column(self.width - 1 - y).cloned());
        })
    }

    /// A copy with left and right exchanged.
    ///
    /// ```
    /// assert_eq!(util::Grid::parse("abc\ndef", Some)?.flip_horizontal().to_string(), "cba\nfed");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[must_use]
    pub fn flip_horizontal(&self) -> Self {
        Self::from_each_row(self.width, self.height, |y, cells| {
            cells.extend(self.row(y).iter().rev().cloned());
        })
    }

    /// A copy with top and bottom exchanged.
    ///
    /// ```
    /// assert_eq!(util::Grid::parse("abc\ndef", Some)?.flip_vertical().to_string(), "def\nabc");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[must_use]
    pub fn flip_vertical(&self) -> Self {
        Self::from_each_row(self.width, self.height, |y, cells| {
            cells.extend_from_slice(self.row(self.height - 1 - y));
        })
    }

    /// The eight ways in which a tile can lie: turned clockwise 0 to 3 times, then the same four
    /// with left and right exchanged.
    ///
    /// ```
    /// let tile = util::Grid::parse("ab\ncd", Some)?;
    /// let tops = tile.orientations().map(|way| String::from_iter(way.row(0)));
    /// assert_eq!(tops, ["ab", "ca", "dc", "bd", "ba", "ac", "cd", "db"]);
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn orientations(&self) -> [Self; 8] {
        let quarter = self.rotate_right();
        let half = quarter.rotate_right();
        let turns = [self.clone(), quarter, half, self.rotate_left()];
        let [e, f, g, h] = turns.each_ref().map(Self::flip_horizontal);
        let [a, b, c, d] = turns;
        [a, b, c, d, e, f, g, h]
    }

    /// A copy of the cells that are inside `bounds`.
    ///
    /// ```
    /// let tile = util::Grid::parse("####\n#ab#\n####", Some)?;
    /// assert_eq!(tile.crop(tile.bounds().grow(-1)).to_string(), "ab");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[must_use]
    pub fn crop(&self, bounds: Bounds) -> Self {
        let Some(kept) = bounds.intersection(self.bounds()) else {
            return Self { width: 0, height: 0, cells: Vec::new() };
        };
        let size = kept.size();
        let columns = kept.min.x as usize..=kept.max.x as usize;
        Self::from_each_row(size.x as usize, size.y as usize, |y, cells| {
            cells.extend_from_slice(&self.row(kept.min.y as usize + y)[columns.clone()]);
        })
    }

    /// A copy with `margin` more cells of `fill` on every side.
    ///
    /// ```
    /// assert_eq!(util::Grid::new(2, 1, '#').pad(1, '.').to_string(), "....\n.##.\n....");
    /// ```
    #[must_use]
    pub fn pad(&self, margin: usize, fill: T) -> Self {
        let padded = |side: usize| side.saturating_add(margin.saturating_mul(2));
        let width = padded(self.width);
        let filling = |count| iter::repeat_n(&fill, count).cloned();
        Self::from_each_row(width, padded(self.height), |y, cells| {
            if (margin..margin + self.height).contains(&y) {
                cells.extend(filling(margin));
                cells.extend_from_slice(self.row(y - margin));
                cells.extend(filling(margin));
            } else {
                cells.extend(filling(width));
            }
        })
    }
}
