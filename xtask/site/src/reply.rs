//! What the site's replies mean. Only whole phrases count, and anything else is no verdict.

use anyhow::{Result, bail, ensure};

use crate::client::Response;

const LOG_IN: &str =
    "the site does not accept the session token; log in again and copy the new one";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    Wrong,
    TooHigh,
    TooLow,
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::Right, Self::Wrong, Self::TooHigh, Self::TooLow];

    /// Its name in messages and in the file of guesses.
    pub fn name(self) -> &'static str {
        ["right", "wrong", "too high", "too low"][self as usize]
    }
}

/// The input, if that is what came.
pub fn input(response: &Response) -> Result<&[u8]> {
    let text = &response.text;
    ensure!(!text.contains("Please log in to get your puzzle input"), LOG_IN);
    ensure!(
        !text.contains("Please don't repeatedly request this endpoint"),
        "the puzzle has not unlocked yet"
    );
    let opening = text.trim_start().to_ascii_lowercase();
    let is_page = ["<!doctype", "<html"].iter().any(|tag| opening.starts_with(tag));
    match response.status {
        200 if !is_page && !opening.is_empty() => Ok(&response.body),
        status @ (300..=400 | 500) => bail!("status {status}, which mostly means that {LOG_IN}"),
        _ => bail!(unknown(response)),
    }
}

/// The verdict on an answer, and how long the site says to wait after it.
pub fn verdict(response: &Response) -> Result<(Verdict, Option<String>)> {
    let article = article(&response.text);
    let says = |phrase: &str| response.status == 200 && article.contains(phrase);
    if says("That's not the right answer") {
        let hints = [
            ("your answer is too high", Verdict::TooHigh),
            ("your answer is too low", Verdict::TooLow),
        ];
        let verdict = hints
            .into_iter()
            .find(|(hint, _)| says(hint))
            .map_or(Verdict::Wrong, |(_, verdict)| verdict);
        let wait = between(&article, "wait ", " minute").map(|count| match count {
            "one" => "one minute".to_owned(),
            _ => format!("{count} minutes"),
        });
        Ok((verdict, wait))
    } else if says("That's the right answer") || says("You've finished every puzzle") {
        Ok((Verdict::Right, None))
    } else if says("You gave an answer too recently") {
        let left = between(&article, "You have ", " left to wait").unwrap_or("a little");
        bail!("too soon after the last answer, so this one was not judged; wait {left}")
    } else if says("You don't seem to be solving the right level") {
        bail!("not judged: this part is solved already, or the one before it is not")
    } else if response.text.contains("[Log In]") || (300..=400).contains(&response.status) {
        bail!(LOG_IN)
    } else {
        bail!(unknown(response))
    }
}

/// The words of the page's `<article>`, without tags.
fn article(page: &str) -> String {
    let article = between(page, "<article", "</article>").unwrap_or_default();
    let text: String =
        article.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)).collect();
    let words: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect();
    words.join(" ").replace("&apos;", "'").replace("&#39;", "'")
}

/// The text before the first `end`, from the last `start` before that.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(end)?.0.rsplit_once(start)?.1)
}

fn unknown(response: &Response) -> String {
    let article = article(&response.text);
    let text = if article.is_empty() { &response.text } else { &article };
    format!(
        "unknown reply with status {}: {:?}",
        response.status,
        text.chars().take(200).collect::<String>()
    )
}
