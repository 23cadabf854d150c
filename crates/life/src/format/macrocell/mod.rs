//! Golly's macrocell format: a quadtree, with a line for each different square.
//!
//! ```text
//! [M2]
//! #R B3/S23           the rule
//! #G 100              the generation
//! .*$..*$***$         square 1: 8 × 8 cells, with `$` after each row
//! 4 0 0 0 1           square 2: 2⁴ cells a side, and the numbers of its quarters; 0 is empty
//! ```
//!
//! The last square is the whole pattern, around the centre of the plane.

mod write;

use puzzle::{MemoryLimit, Result, Text, bail};
use util::Point;
use util::parse::quote;
use vector::Level;

use super::{Body, Head, Pattern, each_line, on_line};
use crate::plane;
use crate::quadtree::leaf::{self, Leaf};
use crate::quadtree::store::{Id, Store};
use crate::quadtree::{self, MIN_LEVEL, Piece, Tree};
pub use write::write;

/// The level of the squares that are written as cells.
const CELLS_LEVEL: u32 = 3;
/// The highest level in a file. Only empty space can be this large, but a file may have some around
/// its pattern.
const MAX_LEVEL: usize = 1000;

#[derive(Clone, Copy)]
enum Square {
    /// Eight rows, with the left cell in the lowest bit.
    Cells([u8; 8]),
    /// The numbers of the quarters of a square that is smaller than a leaf.
    Quarters([u32; 4]),
    Stored(Id),
}

struct Reader {
    head: Head,
    store: Store,
    /// The squares so far, by their numbers in the file, each with its level.
    squares: Vec<(u32, Square)>,
    memory: MemoryLimit,
}

#[inline(never)]
pub fn read(text: &mut Text, vectors: Level, memory: MemoryLimit) -> Result<Pattern> {
    let squares = vec![(MIN_LEVEL, Square::Stored(Id::EMPTY))];
    let mut reader = Reader { head: Head::default(), store: Store::new(), squares, memory };
    each_line(text, &mut |number, line| on_line(number, reader.line(line.trim())))?;
    let last = reader.squares.len() - 1;
    let tree = match reader.squares[last] {
        (level @ MIN_LEVEL.., Square::Stored(root)) => {
            Tree::new(reader.store, root, level, vectors, memory)?
        }
        // The centre of the plane cuts so small a square into pieces of four leaves.
        (level, _) => {
            let mut leaf = Leaf::EMPTY;
            let mut pieces = Vec::new();
            reader.paint(last as u32, 0, 0, &mut leaf);
            for cell in 0..leaf::SIDE * leaf::SIDE {
                let (x, y) = (cell % leaf::SIDE, cell / leaf::SIDE);
                if leaf.0[y] >> x & 1 == 1 {
                    let start = plane::around_centre(level).min + Point::new(x as i64, y as i64);
                    pieces.push(Piece { start, cells: 1 });
                }
            }
            Tree::build(None, pieces, vectors, memory)?
        }
    };
    Ok(Pattern { body: Body::Placed(tree), head: reader.head })
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<()> {
        if line.starts_with("#FRAME") {
            bail!("timelines are not supported");
        }
        let square = match line.as_bytes() {
            [b'#', b'R', _, ..] => return self.head.set_rule_unless_remark(&line[2..]),
            [b'#', b'G', next, ..] if !next.is_ascii_alphabetic() => {
                return self.head.set_generation(&line[2..]);
            }

            [] | [b'#', ..] => return Ok(()),
            [b'[', ..] if self.squares.len() == 1 => return Ok(()),
            [b'.' | b'*' | b'$', ..] => (CELLS_LEVEL, cells(line)?),
            _ => self.square(line)?,
        };
        self.squares.push(square);
        let memory = self.memory.beside(size_of_val(&self.squares[..]) as u64);
        Ok(quadtree::admit(&self.store, memory)?)
    }

    /// Reads a level and four quarters.
    fn square(&mut self, line: &str) -> Result<(u32, Square)> {
        let Some([level @ 1..=MAX_LEVEL, quarters @ ..]) = five_numbers(line) else {
            bail!("expected a level and four numbers of squares, found {}", quote(line));
        };
        let level = level as u32;
        // Golly's programs for other rules go down to 2 × 2 cells, and give their states.
        if level == 1 {
            let mut rows = [0; 8];
            for (index, &state) in quarters.iter().enumerate() {
                rows[index / 2] |= u8::from(self.head.is_live(state)?) << (index % 2);
            }
            return Ok((level, Square::Cells(rows)));
        }
        let mut numbers = [0; 4];
        let mut ids = [Id::EMPTY; 4];
        for (index, &number) in quarters.iter().enumerate() {
            match self.squares.get(number) {
                Some(&(below, square)) if number == 0 || below == level - 1 => {
                    numbers[index] = number as u32;
                    if let Square::Stored(id) = square {
                        ids[index] = id;
                    }
                }
                _ => bail!("expected {number} to be an earlier square of level {}", level - 1),
            }
        }
        if level < leaf::LEVEL {
            return Ok((level, Square::Quarters(numbers)));
        }
        if level > leaf::LEVEL {
            return Ok((level, Square::Stored(self.store.join(ids))));
        }
        let mut leaf = Leaf::EMPTY;
        self.paint_quarters(numbers, level, 0, 0, &mut leaf);
        Ok((level, Square::Stored(self.store.add_leaf(&leaf))))
    }

    /// Copies a square that is no larger than a leaf into one, from `x` and `y` on.
    fn paint(&self, number: u32, x: usize, y: usize, leaf: &mut Leaf) {
        match self.squares[number as usize] {
            (_, Square::Stored(Id::EMPTY)) => {}
            (_, Square::Stored(id)) => *leaf = *self.store.leaf(id),
            (level, Square::Quarters(numbers)) => self.paint_quarters(numbers, level, x, y, leaf),
            (_, Square::Cells(rows)) => {
                for (row, cells) in leaf.0[y..].iter_mut().zip(rows) {
                    *row |= leaf::LeafRow::from(cells) << x;
                }
            }
        }
    }

    fn paint_quarters(&self, numbers: [u32; 4], level: u32, x: usize, y: usize, leaf: &mut Leaf) {
        let half = 1 << (level - 1);
        for (index, &number) in numbers.iter().enumerate() {
            self.paint(number, x + index % 2 * half, y + index / 2 * half, leaf);
        }
    }
}

/// Reads a square of 8 × 8 cells.
fn cells(line: &str) -> Result<Square> {
    let mut rows = [0; 8];
    let (mut x, mut y) = (0, 0);
    for symbol in line.bytes() {
        match symbol {
            b'$' if y < 8 => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                rows[y] |= u8::from(symbol == b'*') << x;
                x += 1;
            }
            _ => bail!("expected up to 8 rows of up to 8 `.` or `*`, found {}", quote(line)),
        }
    }
    Ok(Square::Cells(rows))
}

fn five_numbers(line: &str) -> Option<[usize; 5]> {
    let mut words = line.split_whitespace();
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    if words.next().is_some() {
        return None;
    }
    Some(numbers)
}
