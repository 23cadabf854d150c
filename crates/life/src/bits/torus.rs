//! The edges of a torus. Before a round, each edge is copied to just outside the opposite one. The
//! grid then runs as a slightly larger plane, whose errors have no time to reach a real cell.

use std::borrow::BorrowMut;

use util::Bounds;

use super::walk::Round;
use crate::board::{CELL_MASK, CELLS, SPARE, Strip};
use crate::plane::Rectangle;

/// Fills the round's margin, if it has one, with copies from the other side. The corners are filled
/// too.
pub fn copy_edges(strips: &mut [impl BorrowMut<Strip>], round: Round, lanes: usize) {
    let Round { area, margin: depth @ 1.., .. } = round else { return };
    let first = Columns::new(0, depth, lanes);
    let last = Columns::new(area.width() - depth, depth, lanes);
    let beyond = Columns::new(area.width(), depth, lanes);
    for y in SPARE..SPARE + area.height() {
        let row = y * lanes;
        beyond.set(strips, row, first.get(strips, row));
        // Left of the grid there are only the first word's spare bits.
        let copied = last.get(strips, row) << (SPARE - depth);
        let word = &mut strips[0].borrow_mut().words_mut()[row];
        *word = *word >> SPARE << SPARE | copied;
    }
    let top = SPARE * lanes;
    let bottom = (SPARE + area.height()) * lanes;
    let length = depth * lanes;
    for strip in strips {
        let words = strip.borrow_mut().words_mut();
        words.copy_within(top..top + length, bottom);
        words.copy_within(bottom - length..bottom, top - length);
    }
}

/// Kills the copies again.
pub fn clear(strips: &mut [Strip], area: Bounds, lanes: usize) {
    let beyond = Columns::new(area.width(), SPARE, lanes);
    for y in SPARE..SPARE + area.height() {
        beyond.set(strips, y * lanes, 0);
    }
    for strip in strips {
        let words = strip.words_mut();
        words[..SPARE * lanes].fill(0);
        words[(SPARE + area.height()) * lanes..].fill(0);
    }
}

/// A few adjacent columns, which may lie in two words.
struct Columns([Piece; 2]);

/// The part of some columns that lies in one word of each row.
struct Piece {
    strip: usize,
    lane: usize,
    bits: u64,
    /// How far to rotate the word to the right to bring the first column to bit 0.
    turn: u32,
}

impl Columns {
    #[inline(never)]
    fn new(x: usize, count: usize, lanes: usize) -> Self {
        let piece = |word: usize| {
            let turn = ((64 + SPARE + x - word * CELLS) % 64) as u32;
            let bits = ((1u64 << count) - 1).rotate_left(turn) & CELL_MASK;
            Piece { strip: word / lanes, lane: word % lanes, bits, turn }
        };
        Self([piece(x / CELLS), piece((x + count - 1) / CELLS)])
    }

    /// The cells of these columns in the row that begins at the word `row`.
    fn get(&self, strips: &[impl BorrowMut<Strip>], row: usize) -> u64 {
        let mut cells = 0;
        for &Piece { strip, lane, bits, turn } in &self.0 {
            cells |= (strips[strip].borrow().words()[row + lane] & bits).rotate_right(turn);
        }
        cells
    }

    fn set(&self, strips: &mut [impl BorrowMut<Strip>], row: usize, cells: u64) {
        for &Piece { strip, lane, bits, turn } in &self.0 {
            let word = &mut strips[strip].borrow_mut().words_mut()[row + lane];
            *word = (*word & !bits) | (cells.rotate_left(turn) & bits);
        }
    }
}
