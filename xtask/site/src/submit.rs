//! Sending an answer, unless its verdict is known.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use store::{Answers, Lock, Options};

use crate::guesses::{Guess, Guesses};
use crate::reply::{self, SiteVerdict, ToAnswer};
use crate::site_day::SiteDay;
use crate::text::Layout;
use crate::token::Token;
use crate::{answer, lock_out, print};

/// What the user has asked for, beside the part.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    /// What a picture is sent as.
    pub reading: Option<&'a str>,
    /// Whether to sit out a lock-out.
    pub wait: bool,
    /// It gets the text that is about to be sent, and stops that by an error.
    pub confirm: &'a dyn Fn(&str) -> Result<()>,
}

/// How an answer came to be known as right.
enum Right {
    Now,
    Already,
}

impl SiteDay<'_> {
    /// Succeeds only when the answer is right.
    pub fn submit(&self, part: usize, answer: &str, terms: Terms) -> Result<()> {
        ensure!(
            self.parts().any(|known| known == part),
            "the last day has no second part to compute; its star is on the site"
        );
        let text = &answer::as_text(answer, terms.reading)?;
        let had_part_2 = self.saved_page().is_some_and(|page| page.parts.len() == 2);
        let how = match self.learn_verdict(part, text, terms)? {
            Right::Now => "is right",
            Right::Already => "was right already",
        };
        let (displaced, path) = Answers::update(&self.input_file(), |answers| {
            (answers.set(&Options::new(), part, answer), answers.path().display().to_string())
        })
        .with_context(|| format!("{text} {how}, but is not stored"))?;
        store::record_stars(&self.site.workspace, self.id);
        let instead = displaced.filter(|old| old != text && !old.contains('\n'));
        let instead = instead.map_or(String::new(), |old| format!(" in place of {old}"));
        print::result(format!("{text} {how}, and is stored in {path}{instead}."))?;

        // The star is won whatever happens to the page, so trouble with that is only a note.
        let opens_part_2 = part == 1 && !had_part_2 && !self.day.is_last();
        if opens_part_2 && let Err(error) = self.show_part_2() {
            print::note(format!("part 2 was not fetched: {error:#}"));
        }
        Ok(())
    }

    /// An answer that is not right is an error.
    fn learn_verdict(&self, part: usize, text: &str, terms: Terms) -> Result<Right> {
        /// A site that says again and again that it is too soon is left alone.
        const MOST_ROUNDS: usize = 4;
        let (workspace, clock) = (&self.site.workspace, self.site.clock);
        let token = Token::find().ok().map(|token| token.fingerprint());
        let lock_out = || {
            lock_out::end(workspace, token.as_deref())
                .map(|end| end.and_then(|end| Some((end, clock.until(end)?))))
        };
        for round in 0..MOST_ROUNDS {
            if self.is_known(part, text, token.as_deref())? {
                return Ok(Right::Already);
            }
            let locked = lock_out()?;
            if let Some((_, left)) = locked.filter(|_| !terms.wait) {
                let left = in_words(left);
                bail!(
                    "{text} was not sent: the site has asked for a wait, and {left} is left; --wait sits that out"
                );
            }
            if round == 0 {
                (terms.confirm)(text)?;
            }
            if let Some((end, left)) = locked {
                print::aside(format!(
                    "Sending {text} in {}, when the lock-out ends.",
                    in_words(left)
                ));
                clock.sleep_until(end);
            }
            // One submit at a time goes from reading the guesses to recording its own, so that the
            // next knows the verdict. This is not the folder's lock, which `--save` must get meanwhile.
            let _turn = Lock::named(&workspace.path("inputs/.submitting"), "is sending an answer")?;
            if !self.is_known(part, text, token.as_deref())?
                && lock_out()?.is_none()
                && let Some(right) = self.send(part, text, terms.wait)?
            {
                return Ok(right);
            }
        }
        bail!("{text} was not judged, since the site keeps asking for a wait")
    }

    /// Whether `text` is known to be right. It is an error if it is known to be wrong, or if its
    /// verdict could not be kept.
    fn is_known(&self, part: usize, text: &str, token: Option<&str>) -> Result<bool> {
        let answers = Answers::beside(&self.input_file())?;
        let guesses = Guesses::open(&self.guesses_file())?;
        if let Some(accepted) = self.accepted(part)? {
            ensure!(text == accepted, "{text} was not sent, because {accepted} was right");
            return Ok(true);
        }
        guesses.ensure_untried(part, text, token)?;
        for file in [&self.guesses_file(), answers.path()] {
            store::check_replaceable(file).with_context(|| format!("{text} was not sent"))?;
        }
        Ok(false)
    }

    /// Gives `None` if it came too soon, and the user `will_wait` to send it again.
    fn send(&self, part: usize, text: &str, will_wait: bool) -> Result<Option<Right>> {
        let client = self.site.client()?;
        let record = |verdict, token| {
            Guess { part, answer: text.to_owned(), verdict, token }.record(&self.guesses_file())
        };
        // The verdict matters more than the wait, so trouble with that is only a note.
        let remember = |wait: Duration| {
            let (token, end) = (client.token.fingerprint(), self.site.clock.now() + wait);
            let recorded = lock_out::record(&self.site.workspace, &token, end);
            recorded.inspect_err(|error| print::note(format!("{error:#}"))).is_ok()
        };
        self.site.clock.ensure_unlocked(self.day)?;
        let response = client.answer(self.day, part, text);
        let response = response.context("no verdict came; submit again to learn how it stands")?;
        match reply::to_answer(&response, &client.token)? {
            ToAnswer::Right => record(SiteVerdict::Right, None).map(|()| Some(Right::Now)),
            ToAnswer::WrongLevel => self.compare_with_page(part, text).map(Some),
            ToAnswer::TooSoon(wait) => {
                let is_remembered = wait.is_some_and(remember);
                let left = wait.map_or("a little".to_owned(), in_words);
                ensure!(
                    will_wait && is_remembered,
                    "too soon after the last answer, so this one was not judged; wait {left}"
                );
                Ok(None)
            }
            ToAnswer::NotRight { verdict, wait, someone_elses } => {
                record(verdict, someone_elses.then(|| client.token.fingerprint()))?;
                let mut message = format!("{text} is {}", verdict.name());
                if let Some(wait) = wait {
                    remember(wait);
                    let wait = in_words(wait);
                    message += &format!("; wait {wait} before the next try");
                }
                if someone_elses {
                    message += &format!(
                        "\nIt is the right answer for someone else: are {} and the token in {} of \
                         one account? With another token it can be sent again.",
                        self.input_file().display(),
                        client.token.place
                    );
                }
                bail!(message)
            }
        }
    }

    /// For a part that was solved in a browser, or whose verdict was lost on the way.
    fn compare_with_page(&self, part: usize, text: &str) -> Result<Right> {
        const UNSURE: &str = "not judged: this part is solved already, or the one before it is not";
        let page = self.download_page().context(UNSURE)?;
        match page.accepted(part) {
            Some(accepted) if accepted == text => Ok(Right::Already),
            Some(accepted) => {
                self.learn_from(&page)?;
                bail!("{text} is wrong: part {part} is solved already, with {accepted}")
            }
            None if part == 2 && page.parts.len() == 1 => bail!("not judged: solve part 1 first"),
            None => bail!(UNSURE),
        }
    }

    fn show_part_2(&self) -> Result<()> {
        print::aside("Fetching part 2.");
        let page = self.page()?;
        ensure!(page.parts.len() == 2, "the page does not have it");
        print::result(format!("\n{}\n", Layout::of_stdout().parts(&page.parts[1..])))?;
        self.learn_from(&page)
    }
}

fn in_words(wait: Duration) -> String {
    let seconds = wait.as_secs().max(1);
    match (seconds / 60, seconds % 60) {
        (0, seconds) => format!("{seconds}s"),
        (1, 0) => "one minute".to_owned(),
        (minutes, 0) => format!("{minutes} minutes"),
        (minutes, seconds) => format!("{minutes}m {seconds}s"),
    }
}
