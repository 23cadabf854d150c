//! Frames as the bytes of a GIF that loops.
//!
//! All frames show the one rectangle of cells that holds them all. Views of a world get a title and
//! a margin, and any other picture fills the whole GIF.
//!
//! ```text
//! ┌────────────────────────┐
//! │ x=0..9  y=0..4  t=12   │
//! │ ┌──────────┐           │
//! │ │ the dots │           │
//! │ └──────────┘           │
//! └────────────────────────┘
//! ```

use anyhow::{Context, Result};
use puzzle::draw::{COLOURS, Canvas, Frame, Look, Scale};
use util::{Bounds, Point};

/// The pixels around a picture that has a title.
const MARGIN: i64 = 6;
const TITLE_CORNER: Point = Point::new(MARGIN, MARGIN);
/// The top-left corner of the dots, in a GIF that has a title.
const BELOW_TITLE: Point = Point::new(MARGIN, MARGIN + Canvas::LINE_HEIGHT + 2);

/// How long the last frame stays, in hundredths of a second. The last is mostly the one that matters.
const LAST_DELAY: u16 = 200;

/// Encodes the frames, of which there must be one at least.
pub fn gif(frames: &[&Frame]) -> Result<Vec<u8>> {
    let layout = Layout::of(frames).context("there is no frame to write")?;
    let width = u16::try_from(layout.pixels.x)?;
    let height = u16::try_from(layout.pixels.y)?;
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, COLOURS.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for (index, frame) in frames.iter().enumerate() {
        let is_last = index + 1 == frames.len();
        let delay = if is_last { LAST_DELAY } else { usual_delay(frames.len()) };
        let buffer = layout.draw(frame).into_bytes().into();
        encoder.write_frame(&gif::Frame {
            width,
            height,
            delay,
            buffer,
            ..gif::Frame::default()
        })?;
    }
    Ok(encoder.into_inner()?)
}

/// How long each of `count` frames stays, in hundredths of a second. The frames share five seconds,
/// as far as each can be seen and none drags.
fn usual_delay(count: usize) -> u16 {
    (500 / count).clamp(5, 70) as u16
}

/// What all frames of one GIF have in common.
struct Layout {
    /// The top-left cell of the rectangle that is shown.
    first_cell: Point,
    /// The width and the height of that rectangle, in cells.
    cells: Point,
    scale: Scale,
    /// The top-left pixel of the dots.
    dots_corner: Point,
    /// The width and the height of the GIF.
    pixels: Point,
}

impl Layout {
    /// Gives `None` if there are no frames.
    fn of(frames: &[&Frame]) -> Option<Self> {
        let last = frames.last()?;
        let corners = frames.iter().flat_map(|frame| [frame.corner, frame.corner + frame.size]);
        let bounds = Bounds::of(corners)?;
        let extent = bounds.max - bounds.min;
        // A GIF cannot be empty, although a grid can.
        let cells = Point::new(extent.x.max(1), extent.y.max(1));
        let scale = match last.look {
            Look::Pixels => Scale { zoom: 1, pixels: 1 },
            _ => Scale::for_gif(cells),
        };
        let pixels = scale.dots(cells) * scale.pixels;
        let mut layout =
            Self { first_cell: bounds.min, cells, scale, dots_corner: Point::ORIGIN, pixels };
        // The last frame has the highest step, and so the longest title.
        if let Some(title) = layout.title(last) {
            layout.make_room_for(&title);
        }
        Some(layout)
    }

    /// Adds the margin and a line for titles, and widens the GIF if `title` needs that.
    fn make_room_for(&mut self, title: &str) {
        let title_width = title.len() as i64 * Canvas::LETTER_WIDTH;
        let inner = Point::new(self.pixels.x.max(title_width), self.pixels.y);
        self.dots_corner = BELOW_TITLE;
        self.pixels = BELOW_TITLE + inner + Point::new(MARGIN, MARGIN);
    }

    /// The rectangle and the step, if `frame` is a view of a world.
    fn title(&self, frame: &Frame) -> Option<String> {
        let Look::View { step, .. } = frame.look else { return None };
        let first = self.first_cell;
        let last = first + self.cells - Point::new(1, 1);
        Some(format!("x={}..{}  y={}..{}  t={step}", first.x, last.x, first.y, last.y))
    }

    fn draw(&self, frame: &Frame) -> Canvas {
        let mut canvas = Canvas::new(self.pixels);
        if let Some(title) = self.title(frame) {
            canvas.label(TITLE_CORNER, &title);
        }
        let dots = frame.dots(self.first_cell, self.cells, self.scale);
        canvas.dots(self.dots_corner, self.scale, &dots);
        canvas
    }
}

#[cfg(test)]
mod tests {
    use puzzle::draw::Ink;

    use super::*;

    #[test]
    fn frames_decode_as_drawn() {
        let mut canvas = Canvas::new(Point::new(3, 2));
        canvas.fill(Point::new(1, -5), Point::new(9, 6), Ink::LIVE);
        let bytes = gif(&[&Frame::from(canvas)]).unwrap();
        let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
        let frame = decoder.read_next_frame().unwrap().unwrap();
        assert_eq!(frame.delay, 200);
        assert_eq!(frame.buffer[..], [0, 2, 2, 0, 0, 0]);
    }
}
