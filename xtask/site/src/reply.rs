//! What the site's replies mean. Only whole phrases count, and anything else is no verdict.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use store::{LOGGED_OUT, STILL_LOCKED, SiteVerdict};

use crate::client::Response;
use crate::html::{self, Block};
use crate::token::Token;

/// The site does not know the token that came from this place. No other request would fare better.
#[derive(Debug, thiserror::Error)]
#[error("the site does not accept the token in {0}; log in again and copy the new one")]
pub struct LoggedOut(String);

impl LoggedOut {
    fn new(token: &Token) -> Self {
        Self(token.place.clone())
    }
}

/// What the site says to an answer.
pub enum ToAnswer {
    Right,
    NotRight {
        verdict: SiteVerdict,
        /// How long the site says to wait now.
        wait: Option<Duration>,
        /// Whether the answer is right for another account's input.
        someone_elses: bool,
    },
    /// The answer was not judged, and the site says to wait for so long.
    TooSoon(Option<Duration>),
    /// The part is solved already, or the one before it is not.
    WrongLevel,
}

/// The input, if that is what came.
pub fn input<'a>(response: &'a Response, token: &Token) -> Result<&'a [u8]> {
    ensure!(!response.text.contains(LOGGED_OUT), LoggedOut::new(token));
    if matches!(response.status, 300..=400 | 500) {
        let likely = anyhow::Error::new(LoggedOut::new(token));
        bail!(likely.context(format!("status {}, which mostly means this", response.status)));
    }
    ensure_served(response, token)?;
    let text = response.text.trim_start_matches('\u{feff}').trim_start();
    ensure!(!text.is_empty() && !is_markup(text, response.says_html), unknown(response, token));
    Ok(&response.body)
}

/// The HTML of a page, whatever its layout.
pub fn page(response: &Response, token: &Token) -> Result<String> {
    // With a dead cookie the page still comes, but without the user's progress.
    ensure!(!offers_log_in(&response.text), LoggedOut::new(token));
    ensure_served(response, token)?;
    Ok(token.hide_if_real(&String::from_utf8_lossy(&response.body)))
}

fn ensure_served(response: &Response, token: &Token) -> Result<()> {
    const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
    ensure!(!response.text.contains(STILL_LOCKED), "the puzzle has not unlocked yet");
    ensure!(response.status == 200, unknown(response, token));
    let packed = response.packed || response.body.starts_with(GZIP_MAGIC);
    ensure!(!packed, "the reply is packed in a way that was not asked for");
    ensure!(response.is_whole, "the reply does not say how long it is, so it may be cut short");
    Ok(())
}

/// Whether `text` is a page of some server on the way. A real input may begin with `<` too, as
/// `<x=1, y=2>` and `<<>>` do, and nothing promises that the site calls it plain text.
fn is_markup(text: &str, says_html: bool) -> bool {
    const OPENINGS: [&str; 6] = ["<!doctype", "<html", "<?xml", "<head>", "<head ", "<body"];
    const SIGNS: [&str; 9] =
        ["<!--", "<html", "<head", "<body", "<meta ", "<script", "<p>", "<br>", "<h1"];
    let text = text.to_ascii_lowercase();
    let has_end_tag = || {
        let is_name = |name: &str| !name.is_empty() && name.chars().all(char::is_alphanumeric);
        text.split("</")
            .skip(1)
            .any(|rest| rest.split_once('>').is_some_and(|(name, _)| is_name(name)))
    };
    let has_markup = || SIGNS.iter().any(|sign| text.contains(sign)) || has_end_tag();
    let after_comment = text.strip_prefix("<!--").and_then(|rest| rest.split_once("-->"));
    let opening = after_comment.map_or(&*text, |(_, rest)| rest.trim_start());
    OPENINGS.iter().any(|tag| opening.starts_with(tag)) || (says_html && has_markup())
}

pub fn to_answer(response: &Response, token: &Token) -> Result<ToAnswer> {
    let article = article(&response.text);
    let says = |phrase: &str| response.status == 200 && article.contains(phrase);
    if says("That's not the right answer") {
        let hints = [
            ("your answer is too high", SiteVerdict::TooHigh),
            ("your answer is too low", SiteVerdict::TooLow),
        ];
        let verdict = hints
            .into_iter()
            .find(|(hint, _)| says(hint))
            .map_or(SiteVerdict::Wrong, |(_, verdict)| verdict);
        let minutes = between(&article, "wait ", " minute").map(|count| count.replace("one", "1"));
        let wait = minutes.and_then(|count| duration(&format!("{count}m")));
        Ok(ToAnswer::NotRight { verdict, wait, someone_elses: says("answer for someone else") })
    } else if says("That's the right answer") || says("You've finished every puzzle") {
        Ok(ToAnswer::Right)
    } else if says("You gave an answer too recently") {
        Ok(ToAnswer::TooSoon(between(&article, "You have ", " left to wait").and_then(duration)))
    } else if says("You don't seem to be solving the right level") {
        Ok(ToAnswer::WrongLevel)
    } else if response.text.contains("[Log In]")
        || offers_log_in(&response.text)
        || (300..=400).contains(&response.status)
    {
        bail!(LoggedOut::new(token))
    } else {
        bail!(unknown(response, token))
    }
}

/// Reads `4m 12s` or `38s`.
fn duration(text: &str) -> Option<Duration> {
    let seconds = |word: &str| {
        let units = [('h', 3600), ('m', 60), ('s', 1)].into_iter();
        units
            .filter_map(|(unit, seconds)| {
                Some(u64::from(word.strip_suffix(unit)?.parse::<u16>().ok()?) * seconds)
            })
            .next()
    };
    text.split(' ').map(seconds).sum::<Option<u64>>().map(Duration::from_secs)
}

fn offers_log_in(page: &str) -> bool {
    let outside = html::sections(page).into_iter().filter(|section| section.article.is_none());
    outside.flat_map(|section| section.links).any(|link| link.ends_with("/auth/login"))
}

/// The words of the page's first `<article>`.
fn article(page: &str) -> String {
    let article = html::sections(page).into_iter().find(|section| section.article.is_some());
    article.unwrap_or_default().blocks.iter().map(Block::words).collect::<Vec<_>>().join(" ")
}

/// The text before the first `end`, from the last `start` before that.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(end)?.0.rsplit_once(start)?.1)
}

fn unknown(response: &Response, token: &Token) -> String {
    let (status, article) = (response.status, article(&response.text));
    let text = if article.is_empty() { &response.text } else { &article };
    let text: String = text.chars().take(200).collect();
    // The site gives this status for a cookie that is malformed.
    let hint = (status == 500).then(|| format!("; the token in {} is a likely cause", token.place));
    format!("unknown reply with status {status}: {text:?}{}", hint.unwrap_or_default())
}
