//! Answers, times and sizes, for one cell of a table.

use std::time::Duration;

use cli_base::output::printable;

/// The widths of most answers, times and sizes, for laying out a table before they are known.
pub const ANSWER: usize = 15;
pub const TIME: usize = "999.9ms".len();
pub const MEMORY: usize = "999.9 MiB".len();

const LONGEST_ANSWER: usize = 40;

/// An answer in a few characters. A picture of letters is shown as those letters.
pub fn brief(answer: &str) -> String {
    if let Some(letters) = util::letters(answer) {
        return letters;
    }
    let answer = answer.trim_end();
    let lines = answer.lines().count();
    if lines > 1 {
        return format!("({lines} lines)");
    }
    let characters = answer.chars().count();
    if characters > LONGEST_ANSWER {
        return format!("({characters} characters)");
    }
    printable(answer)
}

/// Whether [`brief`] shows the answer itself, and not its size or its letters.
pub fn fits(answer: &str) -> bool {
    brief(answer) == printable(answer.trim_end())
}

/// Whether a reader of [`brief`] sees every character of the answer for what it is.
pub fn is_plain(answer: &str) -> bool {
    fits(answer) && answer.trim_end().chars().all(|character| character.is_ascii_graphic())
}

/// A time in the unit that suits it.
pub fn time(duration: Duration) -> String {
    format!("{duration:.1?}")
}

pub fn memory(bytes: Option<u64>) -> String {
    match bytes {
        Some(bytes) => format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)),
        None => "-".to_owned(),
    }
}
