//! Sending an answer, unless its verdict is known.

use std::fs::File;

use anyhow::{Context, Result, bail, ensure};
use store::{Answers, Options};

use crate::guesses::{Guess, Guesses};
use crate::reply::{self, SiteVerdict, ToAnswer};
use crate::site_day::SiteDay;
use crate::text::Layout;
use crate::token::Token;
use crate::{answer, print};

/// How an answer came to be known as right.
enum Right {
    Now,
    Already,
}

impl SiteDay<'_> {
    /// Succeeds only when the answer is right. A picture is sent as its `reading`.
    pub fn submit(&self, part: usize, answer: &str, reading: Option<&str>) -> Result<()> {
        ensure!(
            self.parts().any(|known| known == part),
            "the last day has no second part to compute; its star is on the site"
        );
        let text = &answer::as_text(answer, reading)?;
        let had_part_2 = self.saved_page().is_some_and(|page| page.parts.len() == 2);
        let how = match self.judge(part, text)? {
            Right::Now => "is right",
            Right::Already => "was right already",
        };
        let (displaced, path) = Answers::update(&self.input_file(), |answers| {
            (answers.set(&Options::new(), part, answer), answers.path().display().to_string())
        })
        .with_context(|| format!("{text} {how}, but is not stored"))?;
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
    fn judge(&self, part: usize, text: &str) -> Result<Right> {
        let _turn = self.wait_for_other_submits()?;
        // Both files are tried first, so that a fault in one cannot lose a verdict.
        let answers = Answers::beside(&self.input_file())?;
        let guesses = Guesses::open(&self.guesses_file())?;
        if let Some(accepted) = self.accepted(part)? {
            ensure!(text == accepted, "{text} was not sent, because {accepted} was right");
            return Ok(Right::Already);
        }
        let token = Token::find().ok().map(|token| token.fingerprint());
        guesses.ensure_untried(part, text, token.as_deref())?;
        for file in [&self.guesses_file(), answers.path()] {
            store::check_replaceable(file).with_context(|| format!("{text} was not sent"))?;
        }
        self.send(part, text)
    }

    fn send(&self, part: usize, text: &str) -> Result<Right> {
        let client = self.site.client()?;
        let record = |verdict, token| {
            Guess { part, answer: text.to_owned(), verdict, token }.record(&self.guesses_file())
        };
        self.site.clock.ensure_unlocked(self.day)?;
        let response = client.answer(self.day, part, text);
        let response = response.context("no verdict came; submit again to learn how it stands")?;
        match reply::to_answer(&response, &client.token)? {
            ToAnswer::Right => record(SiteVerdict::Right, None).map(|()| Right::Now),
            ToAnswer::WrongLevel => self.compare_with_page(part, text),
            ToAnswer::NotRight { verdict, wait, someone_elses } => {
                record(verdict, someone_elses.then(|| client.token.fingerprint()))?;
                let mut message = format!("{text} is {}", verdict.name());
                if let Some(wait) = wait {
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

    /// One submit at a time goes from reading the guesses to recording its own, so that the next
    /// knows the verdict. This is not the folder's lock, which `--save` must get meanwhile.
    fn wait_for_other_submits(&self) -> Result<File> {
        let path = self.site.workspace.path("inputs/.submitting");
        let lock = || {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            file.lock().map(|()| file)
        };
        lock().with_context(|| format!("cannot lock {}", path.display()))
    }
}
