//! A looping GIF, built in memory. Writing it to a file is the runner's job.

use std::time::Duration;

use anyhow::{Result, ensure};
use gif::{Encoder, Frame, Repeat};
use util::Point;

use crate::canvas::{Canvas, PALETTE};

pub struct Gif {
    size: (u16, u16),
    encoder: Encoder<Vec<u8>>,
}

impl Gif {
    /// The longest side that a frame may have, in pixels.
    pub const MAX_SIDE: i64 = 4096;
    /// The most frames that an animation should have.
    pub const MAX_FRAMES: u64 = 500;

    pub fn new(size: Point) -> Result<Self> {
        let (Point { x, y }, most) = (size, Self::MAX_SIDE);
        ensure!(x.max(y) <= most, "it would be {x}x{y} pixels, and the limit is {most} a side");
        let size = (x as u16, y as u16);
        let mut encoder = Encoder::new(Vec::new(), size.0, size.1, PALETTE.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { size, encoder })
    }

    pub fn frame(&mut self, canvas: &Canvas, shown_for: Duration) -> Result<()> {
        let (width, height) = self.size;
        let delay = (shown_for.as_millis() / 10) as u16;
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
        let (mut animation, mut canvas) = (Gif::new(size).unwrap(), Canvas::new(size));
        canvas.fill(Point::new(1, -5), Point::new(9, 6), Ink::LIVE);
        animation.frame(&canvas, Duration::from_millis(70)).unwrap();
        let bytes = animation.finish().unwrap();
        let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
        let frame = decoder.read_next_frame().unwrap().unwrap();
        assert_eq!((frame.delay, &frame.buffer[..]), (7, &[0, 2, 2, 0, 0, 0][..]));
    }
}
