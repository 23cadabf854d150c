//! The Advent of Code calendar.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, SystemTime};

use anyhow::{Error, bail, ensure};

/// A day that has, or will have, a puzzle. People write it as `YEAR/DAY`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day {
    pub year: u16,
    pub day: u8,
}

impl Day {
    /// The day that `word` names, if it is a valid `YEAR/DAY`.
    pub fn named(word: &str) -> Option<Self> {
        // Most words are no day, and an error is costly to make since it may capture a backtrace.
        if !word.contains('/') {
            return None;
        }
        word.parse().ok()
    }

    /// The id that a new puzzle of this day gets.
    pub fn id(self) -> String {
        format!("y{}-day{:02}", self.year, self.day)
    }

    /// The title that a new puzzle of this day has until the site's is known.
    pub fn title(self) -> String {
        format!("{}, day {}", self.year, self.day)
    }

    /// How many puzzles a year has.
    pub fn days_in(year: u16) -> u8 {
        if year < 2025 { 25 } else { 12 }
    }

    /// Whether this is a year's last day, which has no second part to compute.
    pub fn is_last_of_year(self) -> bool {
        self.day == Self::days_in(self.year)
    }

    /// The day of the week, from 0 for Monday to 6 for Sunday.
    pub fn weekday(self) -> usize {
        // The first of January 1970 was a Thursday.
        (self.days_since_1970() + 3) as usize % 7
    }

    /// When the puzzle appears, which is at 05:00 UTC on its day of December.
    pub fn unlocks(self) -> SystemTime {
        let hours = self.days_since_1970() * 24 + 5;
        SystemTime::UNIX_EPOCH + Duration::from_secs(hours * 3600)
    }

    /// The days from the first of January 1970 to this day of December.
    fn days_since_1970(self) -> u64 {
        /// From the first of January to the first of December, without a leap day.
        const DAYS_BEFORE_DECEMBER: u64 = 334;
        let year = u64::from(self.year);
        let leap_days = leap_years_up_to(year) - leap_years_up_to(1969);
        let first_of_december = (year - 1970) * 365 + leap_days + DAYS_BEFORE_DECEMBER;
        first_of_december + u64::from(self.day) - 1
    }
}

/// How many of the years from 1 to `year` have a leap day.
fn leap_years_up_to(year: u64) -> u64 {
    year / 4 - year / 100 + year / 400
}

impl FromStr for Day {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (year, day) = text.split_once('/').unwrap_or_default();
        let (Ok(year), Ok(day)) = (year.parse(), day.parse()) else {
            bail!("expected YEAR/DAY, as in 2024/1, found {text:?}");
        };
        ensure!((2015..=9999).contains(&year), "there is no year {year}; the first is 2015");
        let last = Self::days_in(year);
        ensure!((1..=last).contains(&day), "{year} has no day {day}; its days are 1 to {last}");
        Ok(Self { year, day })
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.year, self.day)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_unlock_at_five_in_the_morning() {
        for (day, seconds) in
            [("2015/1", 1_448_946_000), ("2020/17", 1_608_181_200), ("2025/12", 1_765_515_600)]
        {
            assert_eq!(
                day.parse::<Day>().unwrap().unlocks(),
                SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)
            );
        }
    }

    #[test]
    fn only_real_days_parse() {
        assert!("2024/25".parse::<Day>().unwrap().is_last_of_year());
        for text in ["2014/1", "2024/0", "2024/26", "2025/13", "2024/", "2024/1/1"] {
            assert!(text.parse::<Day>().is_err(), "{text}");
        }
    }
}
