//! The answer that `submit` sends, and the one that it stores.

use anyhow::{Context, Result, bail, ensure};
use cli_base::Solved;
use xtask_core::{Runner, runner};

use crate::SiteDay;

pub struct Answer {
    /// The one line that the site gets.
    pub text: String,
    /// What the solver has to give from now on: the same line, or a picture of it.
    pub stored: String,
}

impl Answer {
    pub fn of_solver(answer: String) -> Result<Self> {
        let advice = "the answer is a picture of no known letters; give them with --as TEXT";
        let text = as_text(&answer).with_context(|| format!("{advice}\n{answer}"))?;
        Ok(Self { text, stored: answer })
    }

    /// The user's `text`. If the solver gives a picture that it may be a reading of, that is stored.
    pub fn by_hand(text: &str, of_solver: Option<String>) -> Result<Self> {
        let text = text.trim().to_owned();
        ensure!(!text.contains('\n'), "--as takes one line");
        let fits = |answer: &String| as_text(answer).is_none_or(|letters| letters == text);
        Ok(Self { stored: of_solver.filter(fits).unwrap_or(text.clone()), text })
    }
}

/// An answer in one line. For a picture, that is the letters that it shows, if they are known.
pub fn as_text(answer: &str) -> Option<String> {
    let line = answer.trim();
    if line.contains('\n') { util::letters(answer) } else { Some(line.to_owned()) }
}

/// Solves `part` of the user's input. `more` are further arguments for the runner.
pub fn solve(day: &SiteDay, runner: &Runner, part: usize, more: &[&str]) -> Result<String> {
    // The input is named, so that the runner cannot fall back to the sample.
    let mut command = runner.command();
    command.args([day.id, "--json", &format!("--part={part}"), "--input"]).arg(&day.files.input);
    let (succeeded, reports) = runner::lines::<Solved>(command.args(more))?;
    let finding = reports
        .first()
        .and_then(|report| report.parts.iter().find(|found| found.part == part))
        .filter(|_| succeeded);
    match finding.and_then(|finding| Some((finding.answer.as_deref()?, finding.after_failed))) {
        Some((answer, None)) => Ok(answer.to_owned()),
        Some((_, Some(failed))) => bail!("part {part} may rely on part {failed}, which failed"),
        None => bail!("part {part} gave no answer"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_sent_as_its_letters_and_stored_as_itself() {
        let picture = "#..#.#...\n#..#.#...\n####.#...\n#..#.#...\n#..#.#...\n#..#.####";
        let pair = |answer: Result<Answer>| answer.map(|it| (it.text, it.stored)).unwrap();
        assert_eq!(pair(Answer::of_solver(picture.into())), ("HL".into(), picture.into()));
        let error = Answer::of_solver("#.\n##".into()).err().unwrap();
        assert!(error.to_string().contains("--as"));
        let by_hand = |text, of_solver: &str| pair(Answer::by_hand(text, Some(of_solver.into()))).1;
        assert_eq!(by_hand("L", "#.\n##"), "#.\n##");
        assert_eq!([by_hand("HI", picture), by_hand("7", "8")], ["HI", "7"]);
    }
}
