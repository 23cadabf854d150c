//! What is sent for a solver's answer.

use anyhow::{Context, Result, ensure};

/// One line. A picture is sent as the letters that it shows, or as the user's `reading` of it.
pub fn as_text(answer: &str, reading: Option<&str>) -> Result<String> {
    let is_picture = answer.trim().contains('\n');
    ensure!(
        is_picture || reading.is_none(),
        "--as is for an answer of several lines, and this one is {answer:?}"
    );
    let text = match reading {
        Some(reading) => reading.to_owned(),
        None if is_picture => util::letters(answer).with_context(|| {
            format!(
                "the answer is a picture of no known letters; give them with --as TEXT\n{answer}"
            )
        })?,
        None => answer.to_owned(),
    };
    let text = text.trim();
    ensure!(!text.contains('\n'), "--as takes one line");
    Ok(text.to_owned())
}
