//! Making a guess a stored example, and taking that back.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cli_base::{CheckRow, Verdict, exit, output};
use store::{Answers, Files, Guess, Guesses, Lock, Options, Record, same_answer, same_input};

use super::listing;

/// The examples that come from the page are `page-1.txt`, `page-2.txt` and so on.
const PREFIX: &str = "page-";

#[derive(Clone, Copy, PartialEq)]
enum Visibility {
    Shown,
    Dropped,
}

/// Stores each guess that the runner's `rows` agree with.
pub fn keep_agreed(files: &Files, id: &str, rows: &[CheckRow]) -> Result<()> {
    for row in rows {
        if row.result == Verdict::Agrees
            && let Some(number) = row.number
        {
            keep(files, id, number, &Options::new())?;
        }
    }
    Ok(())
}

/// `examples --keep`: stores a guess as an example, or adds its answer to one with the same text.
pub fn keep(files: &Files, id: &str, number: usize, options: &Options) -> Result<()> {
    let guess = set_visibility(files, id, number, Visibility::Shown)?;
    let example = match find_example(files, &guess.input)? {
        Some(example) => example,
        None => create_example(&files.examples, &guess.input)?,
    };
    add_answer(&example, &guess, options)?;

    let Guess { part, answer, input, .. } = &guess;
    let undo = if is_from_page(&example) {
        format!("`cargo xtask examples {id} --drop {number}` takes it back")
    } else {
        format!("delete part{part} from {}", store::answers_of(&example).display())
    };
    let news = format!("{} is now a test of part {part}: {answer}.", example.display());
    let text = listing::indented(input);
    output::to_stderr(format!("{news}\n{text}If that is no example, {undo}."));
    Ok(())
}

/// Gives `example` the answer of `guess`. An example of the user's own never loses an answer.
fn add_answer(example: &Path, guess: &Guess, options: &Options) -> Result<()> {
    let part = guess.part;
    Answers::update(example, |answers| {
        if !is_from_page(example) && answers.get(options, part).is_some() {
            let file = answers.file_of(options, part).display();
            bail!("{file} has an answer for part {part} already, which stays");
        }
        if let Some(old) = answers.set(options, part, &guess.answer) {
            output::note(format!("part {part} was stored as {old}"));
        }
        Ok(())
    })?
}

/// `examples --drop`: hides a guess's input for its part, and takes back what was stored of it.
/// What the user has added to the example stays.
pub fn drop(files: &Files, id: &str, number: usize) -> Result<()> {
    let guess = set_visibility(files, id, number, Visibility::Dropped)?;
    let Guess { part, answer, .. } = &guess;
    output::print(format!("The input of guess {number} is hidden for part {part}."))?;
    // After an earlier drop, any answer that is left is the user's.
    if guess.dropped {
        return Ok(());
    }
    let Some(example) = find_example(files, &guess.input)? else { return Ok(()) };
    if !is_from_page(&example) {
        return Ok(());
    }
    let was_stored = Answers::update(&example, |answers| {
        answers.remove_first(*part, |_options, stored| same_answer(stored, answer))
    })?;
    if !was_stored {
        return Ok(());
    }
    remove_if_bare(&example)?;
    let example = example.display();
    output::print(format!("Removed the test that part {part} gives {answer} for {example}."))
}

/// Deletes an example whose file of answers has neither an answer nor a comment left.
fn remove_if_bare(example: &Path) -> Result<()> {
    let _lock = Lock::for_file(example)?;
    let answers = store::answers_of(example);
    if store::read_text(&answers)?.trim() == "format = 1" {
        for file in [&answers, example] {
            fs::remove_file(file).with_context(|| format!("cannot delete {}", file.display()))?;
        }
    }
    Ok(())
}

/// Whether some example has the guess's text and its answer.
pub fn is_stored(files: &Files, guess: &Guess) -> bool {
    let Ok(Some(example)) = find_example(files, &guess.input) else { return false };
    let Ok(answers) = Answers::beside(&example) else { return false };
    let mut of_part = answers.cases().filter_map(|case| case.answers.get(&guess.part));
    of_part.any(|stored| same_answer(stored, &guess.answer))
}

/// Hides or shows the input of a guess for its part, and gives the guess as it was before.
fn set_visibility(files: &Files, id: &str, number: usize, visibility: Visibility) -> Result<Guess> {
    let meant = Guesses::update(&files.guesses, |guesses| {
        let meant = guesses.all.get(number.checked_sub(1)?)?.clone();
        for guess in &mut guesses.all {
            if guess.is_like(&meant) {
                guess.dropped = visibility == Visibility::Dropped;
            }
        }
        Some(meant)
    })?;
    let advice = format!("`cargo xtask examples {id}` lists them");
    meant.ok_or_else(|| exit::usage_error(format!("{id} has no guess {number}; {advice}")))
}

/// The example that has this text.
fn find_example(files: &Files, text: &str) -> Result<Option<PathBuf>> {
    for example in store::inputs_in(&files.examples)? {
        if store::read_text(&example).is_ok_and(|own| same_input(&own, text)) {
            return Ok(Some(example));
        }
    }
    Ok(None)
}

fn is_from_page(example: &Path) -> bool {
    example.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
}

/// Writes `page-N.txt`, with the first number that has neither a text nor answers.
fn create_example(folder: &Path, text: &str) -> Result<PathBuf> {
    let is_free = |path: &Path| path.symlink_metadata().is_err();
    let mut number = 1;
    loop {
        let example = folder.join(format!("{PREFIX}{number}.txt"));
        if is_free(&example) && is_free(&store::answers_of(&example)) {
            store::create(&example, text.as_bytes())?;
            return Ok(example);
        }
        number += 1;
    }
}
