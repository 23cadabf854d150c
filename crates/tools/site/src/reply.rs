//! What the site's replies mean. Only whole phrases count, and anything else is no verdict.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use store::{LOGGED_OUT, STILL_LOCKED, SiteVerdict};

use crate::Token;
use crate::client::Response;
use crate::html::{self, Block};

/// The site does not know the token that came from this place. No other request would fare better.
#[derive(Debug, thiserror::Error)]
#[error("the site does not accept the token in {0}; log in again and copy the new one")]
pub struct LoggedOut(String);

/// What the site says to an answer.
pub enum ToAnswer {
    Right,
    Rejected(Rejection),
    /// The answer was not judged, and the site says to wait for so long.
    TooSoon(Option<Duration>),
    /// The part is solved already, or the one before it is not.
    WrongLevel,
}

/// The site's reply to a wrong answer.
pub struct Rejection {
    pub verdict: SiteVerdict,
    /// How long the site says to wait now.
    pub wait: Option<Duration>,
    /// Whether the answer is right for another account's input.
    pub is_someone_elses: bool,
}

/// The input, if that is what came.
pub fn input<'a>(response: &'a Response, token: &Token) -> Result<&'a [u8]> {
    ensure!(!response.text.contains(LOGGED_OUT), LoggedOut(token.place.clone()));
    if matches!(response.status, 300..=400 | 500) {
        let likely_cause = anyhow::Error::new(LoggedOut(token.place.clone()));
        bail!(likely_cause.context(format!("status {}, which mostly means this", response.status)));
    }
    ensure_served(response, token)?;
    let text = response.text.trim_start_matches('\u{feff}').trim_start();
    if text.is_empty() || opens_as_markup(text) || (response.says_html && has_tag(text)) {
        bail!(unknown(response, token));
    }
    Ok(&response.body)
}

/// The HTML of a page, whatever its layout.
pub fn page(response: &Response, token: &Token) -> Result<String> {
    // With a dead cookie the page still comes, but without the user's progress.
    ensure!(!offers_log_in(&response.text), LoggedOut(token.place.clone()));
    ensure_served(response, token)?;
    Ok(token.hide_if_real(&String::from_utf8_lossy(&response.body)))
}

/// Fails unless the reply is a success whose body is whole and readable.
fn ensure_served(response: &Response, token: &Token) -> Result<()> {
    const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
    ensure!(!response.text.contains(STILL_LOCKED), "the puzzle has not unlocked yet");
    ensure!(response.status == 200, unknown(response, token));
    let packed = response.has_unknown_encoding || response.body.starts_with(GZIP_MAGIC);
    ensure!(!packed, "the reply is packed in a way that was not asked for");
    ensure!(response.is_whole, "the reply does not say how long it is, so it may be cut short");
    Ok(())
}

/// Whether `text` opens as the page of some server on the way does. A real input may begin with `<`
/// too, as `<x=1, y=2>` and `<<>>` do.
fn opens_as_markup(text: &str) -> bool {
    crate::contains_pattern(r"(?is)^(<!--.*?-->\s*)?<(!doctype|html|\?xml|head[> ]|body)", text)
}

/// Whether `text` has a common tag of HTML. The `Content-Type` alone cannot tell a page from an
/// input, since nothing promises that the site calls an input plain text.
fn has_tag(text: &str) -> bool {
    crate::contains_pattern(
        r"(?i)<(!--|html|head|body|meta |script|p>|br>|h1|/[[:alnum:]]+>)",
        text,
    )
}

/// What the site has said to an answer.
pub fn to_answer(response: &Response, token: &Token) -> Result<ToAnswer> {
    if response.status == 200
        && let Some(meaning) = meaning_of(&article(&response.text))
    {
        return Ok(meaning);
    }
    let asks_to_log_in = response.text.contains("[Log In]") || offers_log_in(&response.text);
    if asks_to_log_in || matches!(response.status, 300..=400) {
        bail!(LoggedOut(token.place.clone()));
    }
    bail!(unknown(response, token))
}

fn meaning_of(article: &str) -> Option<ToAnswer> {
    let says = |phrase: &str| article.contains(phrase);
    if says("That's not the right answer") {
        Some(ToAnswer::Rejected(rejection(article)))
    } else if says("That's the right answer") || says("You've finished every puzzle") {
        Some(ToAnswer::Right)
    } else if says("You gave an answer too recently") {
        let left = between(article, "You have ", " left to wait");
        Some(ToAnswer::TooSoon(left.and_then(duration)))
    } else if says("You don't seem to be solving the right level") {
        Some(ToAnswer::WrongLevel)
    } else {
        None
    }
}

fn rejection(article: &str) -> Rejection {
    let verdict = if article.contains("your answer is too high") {
        SiteVerdict::TooHigh
    } else if article.contains("your answer is too low") {
        SiteVerdict::TooLow
    } else {
        SiteVerdict::Wrong
    };
    let wait = match between(article, "wait ", " minute") {
        Some("one") => duration("1m"),
        Some(count) => duration(&format!("{count}m")),
        None => None,
    };
    Rejection { verdict, wait, is_someone_elses: article.contains("answer for someone else") }
}

/// Reads `4m 12s` or `38s`. A wait of more than a month is taken to be misread.
fn duration(text: &str) -> Option<Duration> {
    const MONTH: Duration = Duration::from_secs(31 * 24 * 3600);
    let wait = humantime::parse_duration(text).ok()?;
    if wait < MONTH { Some(wait) } else { None }
}

/// Whether the page has a link for logging in. A link in a puzzle's own text does not count.
fn offers_log_in(page: &str) -> bool {
    let outside = html::sections(page).into_iter().filter(|section| section.article.is_none());
    let mut links = outside.flat_map(|section| section.links);
    links.any(|link| link.ends_with("/auth/login"))
}

/// The words of the page's first `<article>`.
fn article(page: &str) -> String {
    let sections = html::sections(page);
    let Some(article) = sections.iter().find(|section| section.article.is_some()) else {
        return String::new();
    };
    let blocks: Vec<String> = article.blocks.iter().map(Block::words).collect();
    blocks.join(" ")
}

/// The text before the first `end`, from the last `start` before that.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    let (before_end, _) = text.split_once(end)?;
    let (_, inside) = before_end.rsplit_once(start)?;
    Some(inside)
}

/// The message for a reply that is none of the known ones, with the start of its text.
fn unknown(response: &Response, token: &Token) -> String {
    let article = article(&response.text);
    let text = if article.is_empty() { &response.text } else { &article };
    let opening: String = text.chars().take(200).collect();
    let mut message = format!("unknown reply with status {}: {opening:?}", response.status);
    // The site gives this status for a cookie that is malformed.
    if response.status == 500 {
        message += &format!("; the token in {} is a likely cause", token.place);
    }
    message
}
