//! Frames on their way into a GIF.
//!
//! Nobody knows how many will come. So whenever there are too many, every other one is dropped, and
//! from then on half as many are taken. They stay evenly spaced, and the last is always kept.

use std::time::Duration;

use anyhow::Result;
use draw::{Canvas, Gif, Ink};
use puzzle::MemoryLimit;
use util::{Grid, Point};

use super::shrunk;

/// The pixels that a picture's longer side is scaled to, and the most for one cell.
const SIDE: usize = 800;
const LARGEST_CELL: usize = 16;

pub struct Film {
    kept: Vec<Grid<Ink>>,
    /// The latest frame, if it is not among those.
    latest: Option<Grid<Ink>>,
    count: u64,
    stride: u64,
    memory: MemoryLimit,
}

impl Film {
    pub fn new(memory: MemoryLimit) -> Self {
        Self { kept: Vec::new(), latest: None, count: 0, stride: 1, memory }
    }

    /// One frame in this many is kept.
    pub fn stride(&self) -> u64 {
        self.stride
    }

    pub fn add(&mut self, frame: Grid<Ink>) {
        self.latest = Some(frame);
        if self.count.is_multiple_of(self.stride) {
            if self.is_full() {
                self.kept = self.kept.drain(..).step_by(2).collect();
                self.stride *= 2;
            }
            self.kept.extend(self.latest.take_if(|_| self.count.is_multiple_of(self.stride)));
        }
        self.count += 1;
    }

    /// Half of the memory is left to the solver and to the encoded file.
    fn is_full(&self) -> bool {
        let bytes: usize = self.kept.iter().map(|frame| size_of_val(frame.cells())).sum();
        self.kept.len() > 1
            && (self.kept.len() as u64 + 1 >= Gif::MAX_FRAMES
                || bytes as u64 > self.memory.bytes() / 2)
    }

    /// Frames of different sizes share their top-left corner.
    pub fn encode(mut self) -> Result<Vec<u8>> {
        self.kept.extend(self.latest);
        let longest =
            |side: fn(&Grid<Ink>) -> usize| self.kept.iter().map(side).fold(1, usize::max);
        let (width, height) = (longest(Grid::width), longest(Grid::height));
        let (zoom, scale) = (
            width.max(height).div_ceil(SIDE),
            (SIDE / width.max(height)).clamp(1, LARGEST_CELL) as i64,
        );
        let size = Point::new(width.div_ceil(zoom) as i64, height.div_ceil(zoom) as i64) * scale;
        // Large cells get a line between them.
        let cell = Point::new(1, 1) * (scale - i64::from(scale > 4));

        // About five seconds in all, and a rest on the last frame.
        let pace = (5000 / self.kept.len() as u64).clamp(40, 500);
        let mut gif = Gif::new(size)?;
        for (frame, number) in self.kept.iter().zip(1..) {
            let mut canvas = Canvas::new(size);
            shrunk(frame, zoom).iter().for_each(|(at, &ink)| canvas.fill(at * scale, cell, ink));
            let millis = if number == self.kept.len() { 2000 } else { pace };
            gif.frame(&canvas, Duration::from_millis(millis))?;
        }
        gif.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_frames_is_thinned_evenly_and_keeps_both_ends() {
        for (count, memory, most) in
            [(1, "1M", 1), (499, "1M", 499), (3001, "1G", 500), (3001, "64K", 30)]
        {
            let mut film = Film::new(memory.parse().unwrap());
            // A frame's width is its number.
            (0..count).for_each(|number| film.add(Grid::new(number, 1, Ink::DEAD)));
            let kept: Vec<usize> = film.kept.iter().map(Grid::width).collect();
            assert!(kept.iter().copied().eq((0..count).step_by(film.stride as usize)), "{kept:?}");
            assert_eq!(film.latest.as_ref().or(film.kept.last()).unwrap().width(), count - 1);
            assert!(kept.len() <= most && (film.stride == 1) == (count == most), "{kept:?}");
        }
    }
}
