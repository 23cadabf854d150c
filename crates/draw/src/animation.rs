//! A looping GIF. It is built in memory and written in one go, so an interrupted run leaves no
//! half of a file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gif::{Encoder, Frame, Repeat};
use util::Point;

use crate::canvas::{Canvas, PALETTE};

pub struct Animation {
    path: PathBuf,
    size: (u16, u16),
    encoder: Encoder<Vec<u8>>,
}

impl Animation {
    /// The longest side that a frame may have, in pixels.
    pub const MAX_SIDE: i64 = 4096;
    /// The most frames that an animation should have.
    pub const MAX_FRAMES: u64 = 500;

    /// Refuses a path that has no folder, or that holds anything but an earlier GIF.
    pub fn check(path: &Path) -> Result<()> {
        let (name, folder) = (path.display(), path.parent().unwrap_or(path));
        ensure!(
            folder.as_os_str().is_empty() || folder.is_dir(),
            "cannot write {name}: there is no such folder"
        );
        ensure!(is_free_or_gif(path), "{name} exists and is no GIF, so it is left as it is");
        Ok(())
    }

    pub fn new(path: &Path, size: Point) -> Result<Self> {
        Self::check(path)?;
        let name = path.display();
        let (Point { x, y }, most) = (size, Self::MAX_SIDE);
        ensure!(x.max(y) <= most, "{name} would be {x}x{y} pixels, and the limit is {most} a side");
        let size = (x as u16, y as u16);
        let mut encoder = Encoder::new(Vec::new(), size.0, size.1, &PALETTE)?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { path: path.to_owned(), size, encoder })
    }

    pub fn frame(&mut self, canvas: &Canvas, shown_for: Duration) -> Result<()> {
        let (width, height) = self.size;
        let delay = (shown_for.as_millis() / 10) as u16;
        let frame =
            Frame { width, height, delay, buffer: canvas.0.cells().into(), ..Frame::default() };
        self.encoder.write_frame(&frame).with_context(|| self.path.display().to_string())
    }

    /// The memory that the frames so far take, for the caller to count against its limit.
    pub fn bytes(&self) -> u64 {
        self.encoder.get_ref().len() as u64
    }

    pub fn finish(self) -> Result<()> {
        store::replace(&self.path, &self.encoder.into_inner()?)
    }
}

fn is_free_or_gif(path: &Path) -> bool {
    let Ok(metadata) = path.metadata() else { return true };
    let mut magic = [0; 4];
    let mut is_gif = || {
        File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
            && &magic == b"GIF8"
    };
    metadata.is_file() && (metadata.len() == 0 || is_gif())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Ink;

    #[test]
    fn frames_decode_as_drawn_and_only_a_gif_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let (path, size) = (folder.path().join("a.gif"), Point::new(3, 2));
        for _ in 0..2 {
            let (mut animation, mut canvas) =
                (Animation::new(&path, size).unwrap(), Canvas::new(size));
            canvas.fill(Point::new(1, -5), Point::new(9, 6), Ink::Live);
            animation.frame(&canvas, Duration::from_millis(70)).unwrap();
            animation.finish().unwrap();
        }
        let mut decoder = gif::Decoder::new(File::open(&path).unwrap()).unwrap();
        let frame = decoder.read_next_frame().unwrap().unwrap();
        assert_eq!((frame.delay, &frame.buffer[..]), (7, &[0, 2, 2, 0, 0, 0][..]));

        std::fs::write(&path, "my notes").unwrap();
        assert!(Animation::new(&path, size).is_err());
    }
}
