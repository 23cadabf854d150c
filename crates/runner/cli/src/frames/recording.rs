//! Frames on their way into a GIF.
//!
//! Nobody knows how many will come. So whenever there are too many, every other one is dropped, and
//! from then on half as many are taken. They stay evenly spaced, and the last is always kept.

use anyhow::Result;
use draw::{Canvas, Gif, Ink, Scale};
use puzzle::MemoryLimit;
use util::{Grid, Point};

pub struct Recording {
    kept: Vec<Grid<Ink>>,
    /// The latest frame, if it is not among those.
    latest: Option<Grid<Ink>>,
    count: u64,
    stride: u64,
    memory: MemoryLimit,
}

impl Recording {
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
        let cells = Point::new(longest(Grid::width) as i64, longest(Grid::height) as i64);
        let scale = Scale::for_gif(cells);
        let size = scale.dots(cells) * scale.pixels;
        let mut gif = Gif::new(size, self.kept.len() as u64)?;
        for frame in &self.kept {
            let (mut canvas, dots) = (Canvas::new(size), scale.shrunk(frame));
            dots.iter().for_each(|(at, &ink)| canvas.dot(Point::ORIGIN, scale, at, ink));
            gif.frame(&canvas)?;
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
            let mut recording = Recording::new(memory.parse().unwrap());
            // A frame's width is its number.
            (0..count).for_each(|number| recording.add(Grid::new(number, 1, Ink::DEAD)));
            let kept: Vec<usize> = recording.kept.iter().map(Grid::width).collect();
            assert!(
                kept.iter().copied().eq((0..count).step_by(recording.stride as usize)),
                "{kept:?}"
            );
            assert_eq!(
                recording.latest.as_ref().or(recording.kept.last()).unwrap().width(),
                count - 1
            );
            assert!(kept.len() <= most && (recording.stride == 1) == (count == most), "{kept:?}");
        }
    }
}
