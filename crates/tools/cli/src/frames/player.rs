//! When each frame appears on the terminal. The solver is held back so that its frames can be seen.

use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use puzzle::draw::Frame;

/// How long each of the first frames stays.
const PACE: Duration = Duration::from_millis(60);
/// How many frames stay for as long as [`PACE`].
const SLOW_FRAMES: f64 = 100.0;
/// No eye follows more than about 30 frames a second, so a frame that comes sooner is left out.
const SHORTEST: Duration = Duration::from_millis(30);

/// Where a player gets the time from. The tests have a clock that does not really wait.
pub trait Clock {
    fn now(&self) -> Instant;
    /// Returns at once if `time` has passed.
    fn wait_until(&self, time: Instant);
}

pub struct RealClock;

impl Clock for RealClock {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn wait_until(&self, time: Instant) {
        thread::sleep(time.saturating_duration_since(Instant::now()));
    }
}

/// Draws a frame, given its number.
type Draw<'a> = &'a dyn Fn(&Frame, u64);

pub struct Player<C> {
    clock: C,
    /// How many frames have come, which is also the number of the latest.
    count: u64,
    /// When the next frame is to appear.
    due: Instant,
    /// When the last drawing ended.
    last_drawn: Option<Instant>,
    /// The latest frame, if it is not drawn yet.
    left_out: Option<Rc<Frame>>,
}

impl<C: Clock> Player<C> {
    pub fn new(clock: C) -> Self {
        let due = clock.now();
        Self { clock, count: 0, due, last_drawn: None, left_out: None }
    }

    /// Waits until the frame is due and draws it, unless it is due too soon after the last drawing.
    pub fn add(&mut self, frame: Rc<Frame>, draw: Draw) {
        self.count += 1;
        self.left_out = Some(frame);
        // A solver that was slow gains no right to hurry afterwards.
        self.due = self.due.max(self.clock.now());
        let is_too_soon = self.last_drawn.is_some_and(|drawn| self.due < drawn + SHORTEST);
        if !is_too_soon {
            self.clock.wait_until(self.due);
            self.catch_up(draw);
        }
        self.due += time_for_frame(self.count);
    }

    /// Draws the latest frame, if it is not drawn yet.
    pub fn catch_up(&mut self, draw: Draw) {
        if let Some(frame) = self.left_out.take() {
            draw(&frame, self.count);
            // The time is taken afterwards, or a slow terminal would get every frame.
            self.last_drawn = Some(self.clock.now());
        }
    }
}

/// How long the frame with this `number` stays. After the slow frames the time falls with the square
/// of the number, so that all later frames together take only as long again as the slow ones.
fn time_for_frame(number: u64) -> Duration {
    let share = (SLOW_FRAMES / number as f64).min(1.0);
    PACE.mul_f64(share * share)
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use puzzle::draw::Canvas;
    use util::Point;

    use super::*;

    /// A clock that moves only when it is told to.
    impl Clock for &Cell<Instant> {
        fn now(&self) -> Instant {
            self.get()
        }

        fn wait_until(&self, time: Instant) {
            self.set(self.get().max(time));
        }
    }

    /// A run of a solver, in made-up time.
    #[derive(Default)]
    struct Run {
        /// How many frames have come before the run.
        earlier_frames: u64,
        frames: u64,
        time_to_solve_a_frame: Duration,
        time_to_draw_a_frame: Duration,
    }

    struct Played {
        /// The frames that were drawn, counted from the run's first as 1.
        drawn: Vec<u64>,
        time: Duration,
    }

    impl Run {
        fn play(&self) -> Played {
            let start = Instant::now();
            let clock = Cell::new(start);
            let drawn = RefCell::new(Vec::new());
            let draw = |_frame: &Frame, number: u64| {
                drawn.borrow_mut().push(number - self.earlier_frames);
                clock.set(clock.get() + self.time_to_draw_a_frame);
            };
            let frame = Rc::new(Frame::from(Canvas::new(Point::new(1, 1))));
            let mut player = Player { count: self.earlier_frames, ..Player::new(&clock) };
            for _ in 0..self.frames {
                clock.set(clock.get() + self.time_to_solve_a_frame);
                player.add(Rc::clone(&frame), &draw);
            }
            player.catch_up(&draw);
            Played { drawn: drawn.take(), time: clock.get() - start }
        }
    }

    #[test]
    fn each_of_the_first_frames_is_drawn_at_the_pace() {
        let played = Run { frames: 100, ..Run::default() }.play();
        assert_eq!(played.drawn, Vec::from_iter(1..=100));
        assert_eq!(played.time, PACE * 99);
    }

    #[test]
    fn a_slow_terminal_does_not_get_every_frame() {
        let run = Run {
            earlier_frames: 1 << 20,
            frames: 100,
            time_to_solve_a_frame: SHORTEST / 30,
            time_to_draw_a_frame: SHORTEST * 10,
        };
        // The solver has `SHORTEST` to itself after each drawing, and the last frame is always drawn.
        assert_eq!(run.play().drawn, [1, 31, 61, 91, 100]);
    }

    #[test]
    fn a_slow_solver_has_every_frame_drawn_and_never_waits() {
        let played = Run { frames: 200, time_to_solve_a_frame: PACE, ..Run::default() }.play();
        assert_eq!(played.drawn, Vec::from_iter(1..=200));
        assert_eq!(played.time, PACE * 200);
    }

    #[test]
    fn any_number_of_frames_takes_twice_the_time_of_the_slow_ones() {
        let played = Run { frames: 100_000, ..Run::default() }.play();
        assert!((PACE * 198..PACE * 200).contains(&played.time), "{:?}", played.time);
        assert_eq!(played.drawn.last(), Some(&100_000));
    }
}
