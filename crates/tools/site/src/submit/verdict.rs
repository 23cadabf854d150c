//! Showing a verdict, and bringing the stored answer into line with it.
//!
//! Every message and every error here holds the verdict, so the user learns it even on a full disk.

use anyhow::{Context, Result, bail};
use cli_base::output;
use store::{Answers, Options};

use super::Submission;
use super::answer::{is_picture, reads_as};
use crate::clock::in_words;
use crate::reply::Rejection;

pub enum Verdict {
    /// The site has just accepted the answer.
    Right,
    /// The site had accepted the same answer before.
    RightAlready,
    Rejected {
        rejection: Rejection,
        /// The variable or file that the token came from.
        token_place: String,
    },
    /// The site had accepted this other answer before.
    SolvedWith(String),
}

impl Submission<'_> {
    /// Stores a right answer and says so. Any other verdict becomes the error.
    pub fn conclude(&self, verdict: Verdict) -> Result<()> {
        let text = &self.answer.text;
        let message = match verdict {
            Verdict::Right => return self.store(&format!("{text} is right")),
            Verdict::RightAlready => return self.store(&format!("{text} was right already")),
            Verdict::Rejected { rejection, token_place } => {
                self.take_rejection(&rejection, &token_place)
            }
            Verdict::SolvedWith(accepted) => {
                format!("{text} is wrong: part {} is solved already, with {accepted}", self.part)
            }
        };
        bail!(
            "{message}\n`cargo xtask compare {}` looks for a small input on which your solver \
             differs from a second engine.",
            self.day.id
        )
    }

    /// Stores the answer, and prints `verdict` together with where the answer went.
    fn store(&self, verdict: &str) -> Result<()> {
        let input = &self.day.files.input;
        let displaced = Answers::update(input, |answers| {
            answers.set(&Options::new(), self.part, &self.answer.stored)
        });
        let displaced = displaced.with_context(|| format!("{verdict}, but is not stored"))?;
        self.day.update_stars();

        let file = store::answers_of(input);
        let mut message = format!("{verdict}, and is stored in {}", file.display());
        if let Some(old) = displaced
            && !is_picture(&old)
            && !reads_as(&old, &self.answer.text)
        {
            message += &format!(" in place of {old}");
        }
        output::print(format!("{message}.")).context(message)
    }

    /// Takes a rejected answer out of the stored ones, and gives the message for the user.
    fn take_rejection(&self, rejection: &Rejection, token_place: &str) -> String {
        let mut message = format!("{} is {}", self.answer.text, rejection.verdict);
        if let Some(wait) = rejection.wait {
            message += &format!("; wait {} before the next try", in_words(wait));
        }
        if rejection.is_someone_elses {
            // The answer may well be right for the input, so it stays stored.
            let input = self.day.files.input.display();
            message += &format!(
                "\nIt is the right answer for someone else: are {input} and the token in \
                 {token_place} of one account? With another token it can be sent again."
            );
            return message;
        }
        match self.remove_if_stored() {
            Ok(true) => message += "\nIt is no longer stored as the answer.",
            Ok(false) => {}
            Err(error) => message += &format!("\nIt may still be stored as the answer: {error:#}"),
        }
        message
    }

    /// Takes back the answer and its star, if `--save` has stored it. Gives whether that was so.
    fn remove_if_stored(&self) -> Result<bool> {
        let day = self.day;
        let was_stored = Answers::update(&day.files.input, |answers| {
            answers.remove_first(self.part, |options, stored| {
                options.is_empty() && reads_as(stored, &self.answer.text)
            })
        })?;
        if was_stored {
            day.change_stars(|stars| stars.take_back(day.id, self.part));
        }
        Ok(was_stored)
    }
}
