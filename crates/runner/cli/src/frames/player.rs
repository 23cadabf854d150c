//! Frames on the terminal. The solver is held back so that they can be seen.

use std::rc::Rc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use cli_base::output::printable;
use console::{Alignment, measure_text_width, pad_str, style};
use draw::{Ink, Scale};
use puzzle::host::{Frame, Host};
use util::Point;

/// The time of each of the first frames. Later ones get less and less, so that a million frames add
/// only as much time again as these take.
const PACE: Duration = Duration::from_millis(60);
const SLOW_FRAMES: f64 = 100.0;
/// No eye follows more than about 30 frames a second, so those between are left out.
const SHORTEST: Duration = Duration::from_millis(30);

pub struct Player {
    host: Rc<dyn Host>,
    count: u64,
    /// When the next frame is to appear, and when the last one did.
    due: Instant,
    drawn: Option<Instant>,
    /// The latest frame and its inks, if it was left out.
    left_out: Option<(Frame, Vec<Ink>)>,
}

impl Player {
    /// Says so if there is no terminal.
    pub fn new(host: Rc<dyn Host>) -> Option<Self> {
        if host.screen_size().is_none() {
            host.note(draw::NO_TERMINAL);
            return None;
        }
        Some(Self { host, count: 0, due: Instant::now(), drawn: None, left_out: None })
    }

    pub fn add(&mut self, frame: Frame, inks: Vec<Ink>) {
        self.count += 1;
        self.left_out = Some((frame, inks));
        self.due = self.due.max(Instant::now());
        if self.drawn.is_none_or(|drawn| self.due >= drawn + SHORTEST) {
            sleep(self.due.saturating_duration_since(Instant::now()));
            self.catch_up();
        }
        self.due += PACE.mul_f64((SLOW_FRAMES / self.count as f64).min(1.0).powi(2));
    }

    /// Shows the latest frame. A screen that has gone is no reason to lose the answer.
    pub fn catch_up(&mut self) {
        if let Some(((frame, inks), size)) = self.left_out.take().zip(self.host.screen_size()) {
            let _ = self.host.screen(&text(&frame, &inks, self.count, size));
            self.drawn = Some(Instant::now());
        }
    }
}

/// The cells as they look, if they fit under a line of status, or else as dots.
fn text(frame: &Frame, inks: &[Ink], number: u64, size: Point) -> String {
    let (width, height) = (frame.kinds.width(), frame.kinds.height());
    let status = format!("frame {number}  {width}x{height}");
    let looks: Vec<String> = frame.looks.iter().map(|look| printable(look)).collect();
    let widest = looks.iter().map(|look| measure_text_width(look)).fold(1, usize::max);
    let pitch = widest + usize::from(widest > 1);
    if width * pitch > size.x as usize || height >= size.y as usize {
        let scale = Scale::for_screen(Point::new(width as i64, height as i64), size);
        let dots = scale.shrunk(&frame.kinds.map(|&kind| inks[usize::from(kind)]));
        let status = format!("{status}  1:{}", scale.zoom);
        return draw::dots_as_text(&status, &dots.map(|&ink| ink != Ink::DEAD), size);
    }
    let coloured = |(look, ink): (&String, &Ink)| {
        let look = pad_str(look, pitch, Alignment::Right, None);
        style(look).color256(ink.on_terminal()).for_stderr().to_string()
    };
    let cells: Vec<String> = looks.iter().zip(inks).map(coloured).collect();
    let rows =
        frame.kinds.rows().map(|row| row.iter().map(|&kind| &*cells[usize::from(kind)]).collect());
    [status].into_iter().chain(rows).collect::<Vec<String>>().join("\n")
}
