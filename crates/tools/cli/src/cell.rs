//! Answers, times and sizes, for one cell of a table.

use std::time::Duration;

use cli_base::output::printable;

/// The widths of most answers and times, for laying out a table before they are known.
pub const ANSWER: usize = 15;
pub const TIME: usize = 7;

/// A picture of letters is shown as those.
pub fn brief(answer: &str) -> String {
    if let Some(letters) = util::letters(answer) {
        return letters;
    }
    match (answer.lines().count(), answer.chars().count()) {
        (lines @ 2.., _) => format!("({lines} lines)"),
        (_, characters @ 41..) => format!("({characters} characters)"),
        _ => printable(answer),
    }
}

/// A time in the unit that suits it.
pub fn time(duration: Duration) -> String {
    format!("{duration:.1?}")
}

pub fn memory(bytes: Option<u64>) -> String {
    bytes.map_or("-".to_owned(), |bytes| format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)))
}
