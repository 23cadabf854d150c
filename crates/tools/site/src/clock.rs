//! Which puzzle is today's, and waiting for one to unlock.

use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};
use cli_base::{output, progress};
use store::Day;

const SECOND: Duration = Duration::from_secs(1);
const HOUR: Duration = Duration::from_secs(3600);
const DAY: Duration = Duration::from_secs(24 * 3600);
/// A countdown runs this much longer, in case our clock is ahead of the site's.
const MARGIN: Duration = SECOND;

/// The system's clock, unless a test has set another time.
#[derive(Clone, Copy)]
pub struct Clock {
    /// The time that the system's clock showed when this clock was made.
    system_start: SystemTime,
    /// The time that this clock showed then.
    start: SystemTime,
}

impl Clock {
    /// A clock that runs on from `start`, or from the system's time if that is `None`.
    pub fn starting_at(start: Option<SystemTime>) -> Self {
        let system_start = SystemTime::now();
        Self { system_start, start: start.unwrap_or(system_start) }
    }

    pub fn now(self) -> SystemTime {
        match self.system_start.elapsed() {
            Ok(elapsed) => self.start + elapsed,
            Err(set_back) => self.start - set_back.duration(),
        }
    }

    /// How long it is until `day` unlocks, unless it has unlocked.
    fn until_unlocked(self, day: Day) -> Option<Duration> {
        self.until(day.unlocks())
    }

    fn is_unlocked(self, day: Day) -> bool {
        self.until_unlocked(day).is_none()
    }

    /// How long it is until `time`, unless that has passed.
    pub fn until(self, time: SystemTime) -> Option<Duration> {
        time.duration_since(self.now()).ok()
    }

    pub fn ensure_unlocked(self, day: Day) -> Result<()> {
        if let Some(left) = self.until_unlocked(day) {
            bail!(unlocks_in(day, left));
        }
        Ok(())
    }

    /// The day that `cargo xtask start` works on: the one `named`, or else the current one. A day
    /// that unlocks in more than 24 hours is an error.
    pub fn day_to_start(self, named: Option<Day>) -> Result<Day> {
        let day = named.or_else(|| self.current_day()).context("the calendar has no more days")?;
        let left = self.until_unlocked(day).unwrap_or_default();
        if left <= DAY {
            return Ok(day);
        }
        let mut message = unlocks_in(day, left);
        let unlocked = calendar().take_while(|&day| self.is_unlocked(day));
        if let Some(latest) = unlocked.last() {
            message += &format!("; the latest puzzle is {latest}");
        }
        bail!(message)
    }

    /// Today's puzzle, or else the next.
    fn current_day(self) -> Option<Day> {
        calendar().find(|day| {
            // Whoever starts in the last hour of a day is waiting for the next puzzle, if one follows.
            let current_for = if day.is_last_of_year() { DAY } else { DAY - HOUR };
            self.now() < day.unlocks() + current_for
        })
    }

    /// Returns once `day` has unlocked.
    pub fn count_down(self, day: Day) {
        if let Some(left) = self.until_unlocked(day) {
            output::to_stderr(format!("{}. Waiting for it.", unlocks_in(day, left)));
        }
        self.sleep_until(day.unlocks() + MARGIN);
    }

    /// Sleeps until `time`, and shows on a terminal how long is left.
    pub fn sleep_until(self, time: SystemTime) {
        // Short sleeps keep to the clock even if the computer is suspended in between.
        while let Some(left) = self.until(time) {
            progress::show(move |_seconds, _width| in_words(left));
            sleep(left.min(SECOND / 4));
        }
        progress::hide();
    }
}

/// Every day that has or will have a puzzle, in order.
fn calendar() -> impl Iterator<Item = Day> {
    (2015..=9999).flat_map(|year| (1..=Day::days_in(year)).map(move |day| Day { year, day }))
}

fn unlocks_in(day: Day, left: Duration) -> String {
    format!("{day} unlocks on {} December at 05:00 UTC, in {}", day.day, in_words(left))
}

/// A time in words. From two days on only whole days are named, and otherwise a part of a second
/// counts as a whole one.
pub fn in_words(time: Duration) -> String {
    let seconds = time.as_secs_f64().ceil() as u64;
    let minutes = seconds / 60;
    let days = seconds / DAY.as_secs();
    let is_whole_minutes = seconds.is_multiple_of(60);
    if days >= 2 {
        format!("{days} days")
    } else if seconds == 60 {
        "one minute".to_owned()
    } else if is_whole_minutes && (2..60).contains(&minutes) {
        format!("{minutes} minutes")
    } else {
        humantime::format_duration(Duration::from_secs(seconds)).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn start_takes_todays_puzzle_or_the_next() {
        let at = |day: &str, minutes: i64| {
            let unlocks = day.parse::<Day>().unwrap().unlocks();
            let shift = Duration::from_secs(60 * minutes.unsigned_abs());
            let now = if minutes < 0 { unlocks - shift } else { unlocks + shift };
            match Clock::starting_at(Some(now)).day_to_start(None) {
                Ok(day) => day.to_string(),
                Err(error) => error.to_string(),
            }
        };
        assert_eq!(at("2021/5", 1), "2021/5");
        assert_eq!(at("2021/5", 22 * 60), "2021/5");
        assert_eq!(at("2021/6", -30), "2021/6");
        assert_eq!(at("2021/1", -23 * 60), "2021/1");
        assert_eq!(at("2025/12", 24 * 60 - 1), "2025/12");
        assert!(at("2021/1", -25 * 60).ends_with("in 1day 1h; the latest puzzle is 2020/25"));
        assert_eq!(
            at("2025/12", 25 * 60),
            "2026/1 unlocks on 1 December at 05:00 UTC, in 352 days; the latest puzzle is 2025/12"
        );
    }
}
