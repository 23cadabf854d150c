//! Reads the capitals in a picture.
//!
//! A picture becomes a list of columns, each a number with one bit a row. A capital is then a short
//! run of such numbers, and reading is matching runs from the left.
//!
//! ```text
//! #..#    bit 0
//! ####    bit 1     the columns 7 2 2 7
//! #..#    bit 2
//! ```

mod fonts;

use fonts::{FONTS, Font};

/// One column of a picture. Bit 0 is the top row.
type Column = u16;

/// The capitals that `picture` shows, in the fonts of puzzles, which are 6, 8 or 10 rows high.
///
/// Any character may be the ink and any other the paper, with a margin of paper or white space. A
/// dot may be two characters wide. The result is `None` unless every dot belongs to a known capital.
///
/// ```
/// let picture = "
///     █..█..███
///     █..█...█.
///     ████...█.
///     █..█...█.
///     █..█...█.
///     █..█..███";
/// assert_eq!(util::letters(picture).as_deref(), Some("HI"));
/// assert_eq!(util::letters(&picture.replacen('.', "█", 1)), None);
/// ```
#[inline]
pub fn letters(picture: &str) -> Option<String> {
    let mut symbols = Vec::new();
    for symbol in picture.chars().filter(|c| !c.is_whitespace()) {
        if !symbols.contains(&symbol) {
            symbols.push(symbol);
        }
        // A third symbol is neither ink nor paper, and to take it for either could misread a capital.
        if symbols.len() > 2 {
            return None;
        }
    }
    // The background never has the shape of capitals, so the ink is whichever symbol can be read.
    symbols.push(' ');
    symbols.into_iter().find_map(|ink| read_ink(picture, ink))
}

#[inline]
fn read_ink(picture: &str, ink: char) -> Option<String> {
    let lines: Vec<&str> = picture.lines().collect();
    let top = lines.iter().position(|line| line.contains(ink))?;
    let bottom = lines.iter().rposition(|line| line.contains(ink))?;
    let rows = &lines[top..=bottom];
    let font = FONTS.iter().find(|font| font.rows.len() == rows.len())?;
    let columns = columns(rows, ink);
    let columns = &columns[blanks(&columns)..];
    read_columns(columns, font).or_else(|| read_columns(&halve(columns)?, font))
}

/// Reads columns that start with ink.
#[inline]
fn read_columns(mut rest: &[Column], font: &Font) -> Option<String> {
    let drawing = columns(font.rows, '#');
    let mut text = String::new();
    loop {
        let mut capitals = font.names.chars().zip(drawing.split(|&column| column == 0));
        let (name, shape) = capitals.find(|(_, shape)| rest.starts_with(shape))?;
        text.push(name);
        rest = &rest[shape.len()..];

        let gap = blanks(rest);
        if gap == rest.len() {
            return Some(text);
        }
        // Only a capital that fills its pitch touches the next, and a wide gap means that a capital
        // is missing.
        if (gap == 0 && shape.len() < font.pitch) || gap > font.pitch {
            return None;
        }
        rest = &rest[gap..];
    }
}

/// The columns of `rows`, up to the last with ink. Rows may differ in length.
#[inline]
fn columns(rows: &[&str], ink: char) -> Vec<Column> {
    let mut columns = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, _) in row.chars().enumerate().filter(|&(_, symbol)| symbol == ink) {
            columns.resize(columns.len().max(x + 1), 0);
            columns[x] |= 1 << y;
        }
    }
    columns
}

/// Every second column, if each dot is drawn twice or is followed by paper.
#[inline]
fn halve(columns: &[Column]) -> Option<Vec<Column>> {
    let doubled = columns.chunks(2).all(|pair| pair.get(1) == Some(&pair[0]));
    let spaced = columns.iter().skip(1).step_by(2).all(|&column| column == 0);
    if !doubled && !spaced {
        return None;
    }
    Some(columns.iter().copied().step_by(2).collect())
}

/// How many columns at the start have no ink.
#[inline]
fn blanks(columns: &[Column]) -> usize {
    columns.iter().take_while(|&&column| column == 0).count()
}

#[cfg(test)]
mod tests;
