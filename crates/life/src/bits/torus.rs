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
    let (first, last, beyond) =
        [0, area.width() - depth, area.width()].map(|x| Columns::new(x, depth, lanes)).into();
    for row in (SPARE..SPARE + area.height()).map(|y| y * lanes) {
        beyond.set(strips, row, first.get(strips, row));
        // Left of the grid there are only the first word's spare bits.
        let copied = last.get(strips, row) << (SPARE - depth);
        let word = &mut strips[0].borrow_mut().words_mut()[row];
        *word = *word >> SPARE << SPARE | copied;
    }
    let (top, bottom, length) = (SPARE * lanes, (SPARE + area.height()) * lanes, depth * lanes);
    for words in strips.iter_mut().map(|strip| strip.borrow_mut().words_mut()) {
        words.copy_within(top..top + length, bottom);
        words.copy_within(bottom - length..bottom, top - length);
    }
}

/// Kills the copies again.
pub fn clear(strips: &mut [Strip], area: Bounds, lanes: usize) {
    let beyond = Columns::new(area.width(), SPARE, lanes);
    (SPARE..SPARE + area.height()).for_each(|y| beyond.set(strips, y * lanes, 0));
    for words in strips.iter_mut().map(Strip::words_mut) {
        words[..SPARE * lanes].fill(0);
        words[(SPARE + area.height()) * lanes..].fill(0);
    }
}

/// A few adjacent columns, which may lie in two words.
struct Columns {
    /// The strip, the lane and the bits of the first piece and of the last.
    pieces: [(usize, usize, u64); 2],
    /// How far to rotate each piece to the right to bring the first column to bit 0.
    turns: [u32; 2],
}

impl Columns {
    fn new(x: usize, count: usize, lanes: usize) -> Self {
        let words = [x / CELLS, (x + count - 1) / CELLS];
        let turns = words.map(|word| ((64 + SPARE + x - word * CELLS) % 64) as u32);
        let piece = |i: usize| {
            let bits = ((1u64 << count) - 1).rotate_left(turns[i]) & CELL_MASK;
            (words[i] / lanes, words[i] % lanes, bits)
        };
        Self { pieces: [piece(0), piece(1)], turns }
    }

    fn get(&self, strips: &[impl BorrowMut<Strip>], row: usize) -> u64 {
        let piece = |i: usize| {
            let (strip, lane, bits) = self.pieces[i];
            (strips[strip].borrow().words()[row + lane] & bits).rotate_right(self.turns[i])
        };
        piece(0) | piece(1)
    }

    fn set(&self, strips: &mut [impl BorrowMut<Strip>], row: usize, cells: u64) {
        for (&(strip, lane, bits), turn) in self.pieces.iter().zip(self.turns) {
            let word = &mut strips[strip].borrow_mut().words_mut()[row + lane];
            *word = (*word & !bits) | (cells.rotate_left(turn) & bits);
        }
    }
}
