//! Frames as text for the terminal. The solver is held back so that they can be seen.

use std::rc::Rc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use cli_base::output::printable;
use console::{Alignment, measure_text_width, pad_str, style};
use draw::{Frame, Ink, Look, Scale};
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

    /// Waits until the frame is due and gives its text, unless the frame is left out.
    pub fn add(&mut self, frame: Rc<Frame>) -> Option<String> {
        self.count += 1;
        self.left_out = Some(frame);
        let due = self.due.max(Instant::now());
        self.due = due + PACE.mul_f64((SLOW_FRAMES / self.count as f64).min(1.0).powi(2));
        if self.drawn.is_some_and(|drawn| due < drawn + SHORTEST) {
            return None;
        }
        sleep(due.saturating_duration_since(Instant::now()));
        self.catch_up()
    }

    /// The text of the latest frame, unless that has been shown or the screen has gone.
    pub fn catch_up(&mut self) -> Option<String> {
        let (frame, screen) = (self.left_out.take()?, Screen::size()?);
        let status = match &frame.look {
            Look::View { status, .. } => status.clone(),
            _ => format!("frame {}  {}x{}", self.count, frame.size.x, frame.size.y),
        };
        let text = as_cells(&frame, &status, screen);
        let text = text.unwrap_or_else(|| as_dots(&frame, &status, screen));
        self.drawn = Some(Instant::now());
        Some(text)
    }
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
