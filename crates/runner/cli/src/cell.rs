//! Answers, times and sizes, in the room of one cell of a table.

use std::time::Duration;

use cli_base::output::printable;

/// Cells as wide as most answers, times and sizes, for laying out a table before they are known.
pub const USUAL_ANSWER: &str = "123456789012345";
pub const USUAL_TIME: &str = "123.4ms";
pub const USUAL_MEMORY: &str = "123.4 MiB";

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
