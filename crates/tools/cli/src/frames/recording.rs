//! Frames on their way into a GIF.
//!
//! Nobody knows how many will come. So whenever there are too many, every other one is dropped, and
//! from then on half as many are taken. The frames stay evenly spaced, and the last is always kept.

use std::rc::Rc;

use puzzle::MemoryLimit;
use puzzle::draw::{Frame, MOST_FRAMES};

pub struct Recording {
    kept: Vec<Rc<Frame>>,
    /// The latest frame, if it is not among the kept ones.
    latest: Option<Rc<Frame>>,
    /// How many frames have come.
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

    pub fn add(&mut self, frame: Rc<Frame>) {
        if self.keeps_next_frame() && self.is_full() {
            self.drop_every_other_frame();
        }
        // The stride may just have doubled, so the question is asked anew.
        if self.keeps_next_frame() {
            self.kept.push(frame);
            self.latest = None;
        } else {
            self.latest = Some(frame);
        }
        self.count += 1;
    }

    /// The frames of the GIF, in order.
    pub fn frames(&self) -> Vec<&Frame> {
        self.kept.iter().chain(&self.latest).map(Rc::as_ref).collect()
    }

    fn keeps_next_frame(&self) -> bool {
        self.count.is_multiple_of(self.stride)
    }

    fn drop_every_other_frame(&mut self) {
        self.kept = self.kept.drain(..).step_by(2).collect();
        self.stride *= 2;
    }

    /// Whether the kept frames are too many, or take the half of the memory that is not the solver's.
    fn is_full(&self) -> bool {
        /// A cell has an ink, and may have a kind.
        const BYTES_OF_A_CELL: u64 = 2;
        let count = self.kept.len() as u64;
        if count <= 1 {
            // The first frame stays however large it is.
            return false;
        }
        let cells: usize = self.kept.iter().map(|frame| frame.inks.cells().len()).sum();
        count > MOST_FRAMES || cells as u64 * BYTES_OF_A_CELL > self.memory.bytes() / 2
    }
}

#[cfg(test)]
mod tests {
    use puzzle::draw::Canvas;
    use util::Point;

    use super::*;

    /// A frame whose width is its number.
    fn frame(number: usize) -> Rc<Frame> {
        Rc::new(Canvas::new(Point::new(number as i64, 1)).into())
    }

    #[test]
    fn any_number_of_frames_is_thinned_evenly_and_keeps_both_ends() {
        for (count, memory, most) in
            [(1, "1M", 1), (501, "1M", 501), (3001, "1G", 500), (3001, "64K", 30)]
        {
            let mut recording = Recording::new(memory.parse().unwrap());
            for number in 0..count {
                recording.add(frame(number));
            }
            let kept: Vec<usize> = recording.kept.iter().map(|frame| frame.inks.width()).collect();
            assert_eq!(kept, Vec::from_iter((0..count).step_by(recording.stride as usize)));
            assert!(kept.len() <= most, "{kept:?}");
            assert_eq!(recording.stride == 1, count == most, "{kept:?}");
            assert_eq!(recording.frames().last().unwrap().inks.width(), count - 1);
        }
    }
}
