//! A looping GIF, built in memory.

use anyhow::{Result, ensure};
use gif::{Encoder, Frame, Repeat};
use util::Point;

use crate::canvas::Canvas;
use crate::ink::PALETTE;

pub struct Gif {
    size: (u16, u16),
    frames: u64,
    added: u64,
    encoder: Encoder<Vec<u8>>,
}

impl Gif {
    /// The longest side that a frame may have, in pixels.
    pub const MAX_SIDE: i64 = 4096;
    /// The most frames that an animation should have.
    pub const MAX_FRAMES: u64 = 500;

    /// An animation that will have so many frames.
    pub fn new(size: Point, frames: u64) -> Result<Self> {
        let (Point { x, y }, most) = (size, Self::MAX_SIDE);
        ensure!(x.max(y) <= most, "it would be {x}x{y} pixels, and the limit is {most} a side");
        let size = (x as u16, y as u16);
        let mut encoder = Encoder::new(Vec::new(), size.0, size.1, PALETTE.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { size, frames, added: 0, encoder })
    }

    /// The frames share five seconds, as far as each can be seen and none drags. The last stays
    /// for two, since it is mostly the one that matters.
    pub fn frame(&mut self, canvas: &Canvas) -> Result<()> {
        let (width, height) = self.size;
        self.added += 1;
        let millis =
            if self.added == self.frames { 2000 } else { (5000 / self.frames).clamp(50, 700) };
        let delay = (millis / 10) as u16;
        let frame =
            Frame { width, height, delay, buffer: canvas.0.cells().into(), ..Frame::default() };
        Ok(self.encoder.write_frame(&frame)?)
    }

    /// The memory that the frames so far take, for the caller to count against its limit.
    pub fn bytes(&self) -> u64 {
        self.encoder.get_ref().len() as u64
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Ink;

    #[test]
    fn frames_decode_as_drawn() {
        let size = Point::new(3, 2);
        let (mut animation, mut canvas) = (Gif::new(size, 1).unwrap(), Canvas::new(size));
        canvas.fill(Point::new(1, -5), Point::new(9, 6), Ink::LIVE);
        animation.frame(&canvas).unwrap();
        let bytes = animation.finish().unwrap();
        let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
        let frame = decoder.read_next_frame().unwrap().unwrap();
        assert_eq!((frame.delay, &frame.buffer[..]), (200, &[0, 2, 2, 0, 0, 0][..]));
    }
}
