//! Frames as text for the terminal. The solver is held back so that they can be seen.

use std::rc::Rc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use cli_base::output::printable;
use console::{Alignment, measure_text_width, pad_str, style};
use puzzle::draw::{Frame, Ink, Look, Scale};
use util::Point;

use super::Screen;

/// The time of each of the first frames. Later ones get less and less, so that a million frames add
/// only as much time again as these take.
const PACE: Duration = Duration::from_millis(60);
const SLOW_FRAMES: f64 = 100.0;
/// No eye follows more than about 30 frames a second, so those between are left out.
const SHORTEST: Duration = Duration::from_millis(30);

pub struct Player {
    count: u64,
    /// When the next frame is to appear, and when the last one did.
    due: Instant,
    drawn: Option<Instant>,
    /// The latest frame, if it was left out.
    left_out: Option<Rc<Frame>>,
}

impl Player {
    pub fn new() -> Self {
        Self { count: 0, due: Instant::now(), drawn: None, left_out: None }
    }

    /// Waits until the frame is due and draws it, unless it is left out.
    pub fn add(&mut self, frame: Rc<Frame>, draw: &dyn Fn(&Frame, u64)) {
        self.count += 1;
        self.left_out = Some(frame);
        self.due = self.due.max(Instant::now());
        if self.drawn.is_none_or(|drawn| self.due >= drawn + SHORTEST) {
            sleep(self.due.saturating_duration_since(Instant::now()));
            self.catch_up(draw);
        }
        self.due += PACE.mul_f64((SLOW_FRAMES / self.count as f64).min(1.0).powi(2));
    }

    /// Draws the latest frame, with its number, if it was left out.
    pub fn catch_up(&mut self, draw: &dyn Fn(&Frame, u64)) {
        if let Some(frame) = self.left_out.take() {
            draw(&frame, self.count);
            // The time is taken afterwards, or a slow terminal would get every frame.
            self.drawn = Some(Instant::now());
        }
    }
}

/// The frame with this `number` as it fits the screen, unless the screen has gone.
pub fn as_text(frame: &Frame, number: u64) -> Option<String> {
    let status = match &frame.look {
        Look::View { status, .. } => status.clone(),
        _ => format!("frame {number}  {}x{}", frame.size.x, frame.size.y),
    };
    let screen = Screen::size()?;
    as_cells(frame, &status, screen).or_else(|| Some(as_dots(frame, &status, screen)))
}

/// The cells as they look, if they fit under the line of status.
fn as_cells(frame: &Frame, status: &str, screen: Point) -> Option<String> {
    let Look::Cells { kinds, texts } = &frame.look else { return None };
    let texts: Vec<String> = texts.iter().map(|text| printable(text)).collect();
    let widest = texts.iter().map(|text| measure_text_width(text)).fold(1, usize::max);
    let pitch = widest + usize::from(widest > 1);
    let cell = |(&kind, ink): (&u8, &Ink)| {
        let text = pad_str(&texts[usize::from(kind)], pitch, Alignment::Right, None);
        style(text).color256(ink.on_terminal()).for_stderr().to_string()
    };
    let row = |(kinds, inks): (&[u8], &[Ink])| String::from_iter(kinds.iter().zip(inks).map(cell));
    let rows = kinds.rows().zip(frame.inks.rows()).map(row);
    let fits = frame.size.x * pitch as i64 <= screen.x && frame.size.y < screen.y;
    fits.then(|| rows.fold(status.to_owned(), |text, row| text + "\n" + &row))
}

/// A character holds two dots, one above the other, so that they are square.
fn as_dots(frame: &Frame, status: &str, screen: Point) -> String {
    let scale = Scale::for_screen(frame.size, screen);
    let dots = frame.dots(frame.corner, frame.size, scale);
    let status = format!("{status}  1:{}", scale.zoom);
    let mut text: String = status.chars().take(screen.x.max(1) as usize - 1).collect();
    let lit = |x, y| usize::from(dots.get(Point::new(x, y)).is_some_and(|&ink| ink != Ink::DEAD));
    for y in (0..dots.height() as i64).step_by(2) {
        let block = |x| [' ', '▀', '▄', '█'][lit(x, y) + 2 * lit(x, y + 1)];
        text.push('\n');
        text.extend((0..dots.width() as i64).map(block));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_terminal_does_not_get_every_frame() {
        let frame = Rc::new(Frame::from(puzzle::draw::Canvas::new(Point::new(1, 1))));
        let (mut player, drawn) =
            (Player { count: 1 << 20, ..Player::new() }, std::cell::Cell::new(0));
        let draw_slowly = |_: &Frame, _| {
            drawn.set(drawn.get() + 1);
            sleep(SHORTEST);
        };
        (0..100).for_each(|_| player.add(frame.clone(), &draw_slowly));
        assert!((1..100).contains(&drawn.get()), "{drawn:?}");
    }
}
