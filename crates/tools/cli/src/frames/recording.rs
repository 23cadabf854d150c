//! Frames on their way into a GIF.
//!
//! Nobody knows how many will come. So whenever there are too many, every other one is dropped, and
//! from then on half as many are taken. They stay evenly spaced, and the last is always kept.

use std::rc::Rc;

use anyhow::Result;
use puzzle::MemoryLimit;
use puzzle::draw::{COLOURS, Canvas, Frame, Look, MOST_FRAMES, Scale};
use util::Point;

/// The picture's top-left corner, in a GIF that has a title above it.
const BELOW_TITLE: Point = Point::new(6, Canvas::LINE_HEIGHT + 8);

pub struct Recording {
    kept: Vec<Rc<Frame>>,
    /// The latest frame, if it is not among the kept ones.
    latest: Option<Rc<Frame>>,
    count: u64,
    /// One frame in this many is kept.
    pub stride: u64,
    memory: MemoryLimit,
}

impl Recording {
    pub fn new(memory: MemoryLimit) -> Self {
        Self { kept: Vec::new(), latest: None, count: 0, stride: 1, memory }
    }

    pub fn add(&mut self, frame: Rc<Frame>) {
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

    /// A cell of a frame takes up to two bytes. Half of the memory is left to the solver.
    fn is_full(&self) -> bool {
        let bytes: usize = self.kept.iter().map(|frame| 2 * frame.inks.cells().len()).sum();
        let count = self.kept.len() as u64;
        count > 1 && (count > MOST_FRAMES || bytes as u64 > self.memory.bytes() / 2)
    }

    /// A GIF that loops. All of its frames show the one rectangle that holds them all.
    pub fn encode(mut self) -> Result<Vec<u8>> {
        self.kept.extend(self.latest);
        let corners = self.kept.iter().flat_map(|frame| [frame.corner, frame.corner + frame.size]);
        let bounds = util::Bounds::of(corners).expect("there is a frame");
        let (corner, cells) = (bounds.min, bounds.max - bounds.min);
        let cells = Point::new(cells.x.max(1), cells.y.max(1));
        let last = &self.kept[self.kept.len() - 1];
        let scale = match last.look {
            Look::Pixels => Scale { zoom: 1, pixels: 1 },
            _ => Scale::for_gif(cells),
        };
        let title = |frame: &Frame| {
            let Look::View { step, .. } = frame.look else { return None };
            let end = corner + cells - Point::new(1, 1);
            Some(format!("x={}..{}  y={}..{}  t={step}", corner.x, end.x, corner.y, end.y))
        };
        let (mut size, mut top) = (scale.dots(cells) * scale.pixels, Point::ORIGIN);
        if let Some(longest) = title(last) {
            top = BELOW_TITLE;
            size.x = size.x.max(longest.len() as i64 * Canvas::LETTER_WIDTH);
            size = size + top + Point::new(top.x, top.x);
        }

        let (width, height) = (size.x.try_into()?, size.y.try_into()?);
        let mut gif = gif::Encoder::new(Vec::new(), width, height, COLOURS.as_flattened())?;
        gif.set_repeat(gif::Repeat::Infinite)?;
        for frame in &self.kept {
            let mut canvas = Canvas::new(size);
            canvas.label(Point::new(top.x, top.x), &title(frame).unwrap_or_default());
            canvas.dots(top, scale, &frame.dots(corner, cells, scale));
            // The frames share five seconds, as far as each can be seen and none drags. The last
            // stays for two, since it is mostly the one that matters. A delay is in hundredths.
            let share = (500 / self.kept.len() as u16).clamp(5, 70);
            let delay = if Rc::ptr_eq(frame, last) { 200 } else { share };
            let buffer = canvas.into_bytes().into();
            gif.write_frame(&gif::Frame { width, height, delay, buffer, ..gif::Frame::default() })?;
        }
        Ok(gif.into_inner()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(width: usize) -> Rc<Frame> {
        Rc::new(Canvas::new(Point::new(width as i64, 1)).into())
    }

    #[test]
    fn any_number_of_frames_is_thinned_evenly_and_keeps_both_ends() {
        for (count, memory, most) in
            [(1, "1M", 1), (501, "1M", 501), (3001, "1G", 500), (3001, "64K", 30)]
        {
            let mut recording = Recording::new(memory.parse().unwrap());
            // A frame's width is its number.
            (0..count).for_each(|number| recording.add(frame(number)));
            let kept: Vec<usize> = recording.kept.iter().map(|frame| frame.inks.width()).collect();
            assert!(
                kept.iter().copied().eq((0..count).step_by(recording.stride as usize)),
                "{kept:?}"
            );
            let last = recording.latest.as_ref().or(recording.kept.last()).unwrap();
            assert_eq!(last.inks.width(), count - 1);
            assert!(kept.len() <= most && (recording.stride == 1) == (count == most), "{kept:?}");
        }
    }

    #[test]
    fn frames_decode_as_drawn() {
        let (mut recording, mut canvas) =
            (Recording::new(MemoryLimit::default()), Canvas::new(Point::new(3, 2)));
        canvas.fill(Point::new(1, -5), Point::new(9, 6), puzzle::draw::Ink::LIVE);
        recording.add(Rc::new(canvas.into()));
        let bytes = recording.encode().unwrap();
        let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
        let frame = decoder.read_next_frame().unwrap().unwrap();
        assert_eq!((frame.delay, &frame.buffer[..]), (200, &[0, 2, 2, 0, 0, 0][..]));
    }
}
