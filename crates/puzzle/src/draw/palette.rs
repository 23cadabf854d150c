//! A solver's own grid as a frame. Cells that are equal are of one kind, and each kind gets a text
//! and a colour.

use std::fmt::Debug;

use util::Grid;

use super::{Frame, Ink, Look};

/// A kind is a byte, which has room for 255 kinds and one more that stands for all the rest.
const MOST_KINDS: usize = 255;
const TEXT_OF_THE_REST: &str = "?";

/// Gives each kind of cell a colour, which it keeps from frame to frame.
#[derive(Default)]
pub struct Palette {
    /// The texts so far. The place of a text is the number of its colour.
    seen: Vec<String>,
}

impl Palette {
    /// The frame that shows `grid`.
    pub fn frame<T: Debug + PartialEq + Clone>(&mut self, grid: &Grid<T>) -> Frame {
        let mut distinct = Vec::new();
        let kinds =
            Grid::from_fn(grid.width(), grid.height(), |at| kind_of(&grid[at], &mut distinct));
        let mut texts = texts_of(&distinct);
        texts.push(TEXT_OF_THE_REST.to_owned());
        let ink_of_kind: Vec<Ink> = texts.iter().map(|text| self.ink(text)).collect();
        let inks = kinds.map(|&kind| ink_of_kind[usize::from(kind)]);
        Frame::at_origin(inks, Look::Cells { kinds, texts })
    }

    /// The colour of the cells that have this text. A new text gets the next colour.
    fn ink(&mut self, text: &str) -> Ink {
        /// What puzzles draw for "nothing here".
        const BLANKS: [&str; 4] = ["", ".", "·", "0"];
        /// A counter in each cell has new texts without end, and the colours repeat anyway.
        const MOST_TEXTS: usize = 1000;
        if BLANKS.contains(&text) {
            return Ink::DEAD;
        }
        if let Some(number) = self.seen.iter().position(|seen| seen == text) {
            return Ink::colour(number);
        }
        if self.seen.len() < MOST_TEXTS {
            self.seen.push(text.to_owned());
        }
        Ink::colour(self.seen.len() - 1)
    }
}

/// The place of `cell` among the `distinct` cells so far. A new cell is added, while there is room.
fn kind_of<T: PartialEq + Clone>(cell: &T, distinct: &mut Vec<T>) -> u8 {
    if let Some(kind) = distinct.iter().position(|known| known == cell) {
        return kind as u8;
    }
    let next_kind = distinct.len();
    if next_kind < MOST_KINDS {
        distinct.push(cell.clone());
    }
    next_kind as u8
}

/// The text of each cell, as a grid's view shows it.
fn texts_of<T: Debug + PartialEq + Clone>(cells: &[T]) -> Vec<String> {
    // A view of one column has each cell on a line of its own.
    let column = Grid::from_fn(1, cells.len(), |at| cells[at.y as usize].clone());
    let view = column.view().to_string();
    let lines = view.split('\n').take(cells.len());
    lines.map(|line| line.trim().to_owned()).collect()
}
