//! Making a guess a stored example, and taking that back.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cli_base::{CheckRow, Verdict, exit, output};
use store::{Answers, Files, Guess, Guesses, Lock, Options, Record, same_input};

use crate::listing;

/// The examples that come from the page are `page-1.txt`, `page-2.txt` and so on.
const PREFIX: &str = "page-";

/// Once the site has accepted a part, stores the guesses that the runner's `rows` agree with.
pub fn agreed(files: &Files, id: &str, rows: &[CheckRow]) -> Result<()> {
    let agreed = rows.iter().filter(|row| row.result == Verdict::Agrees);
    agreed.filter_map(|row| row.number).try_for_each(|it| keep(files, id, it, &Options::new()))
}

/// `examples --keep`. An example with the same text gains the answer, but one of the user's own
/// loses none.
pub fn keep(files: &Files, id: &str, number: usize, options: &Options) -> Result<()> {
    let Guess { part, answer, input, .. } = set_dropped(files, id, number, false)?;
    let example = find(files, &input)?.map_or_else(|| create(&files.examples, &input), Ok)?;
    let path = store::answers_of(&example).display().to_string();
    let old = Answers::update(&example, |answers| {
        let is_free = is_from_page(&example) || answers.get(options, part).is_none();
        ensure!(is_free, "{path} has an answer for part {part} already, which stays");
        Ok(answers.set(options, part, &answer))
    })??;
    old.into_iter().for_each(|old| output::note(format!("part {part} was stored as {old}")));
    let undo = match is_from_page(&example) {
        true => format!("`cargo xtask examples {id} --drop {number}` takes it back"),
        false => format!("delete part{part} from {path}"),
    };
    let news = format!("{} is now a test of part {part}: {answer}.", example.display());
    let text = listing::indented(&input);
    output::to_stderr(format!("{news}\n{text}If that is no example, {undo}."));
    Ok(())
}

/// `examples --drop`: hides a guess's input for its part, and takes back what was stored of it.
/// What the user has added to the example stays.
pub fn drop(files: &Files, id: &str, number: usize) -> Result<()> {
    let Guess { part, answer, input, dropped } = set_dropped(files, id, number, true)?;
    output::print(format!("The input of guess {number} is hidden for part {part}."))?;
    // After an earlier drop, any answer that is left is the user's.
    let example = find(files, &input)?.filter(|example| is_from_page(example) && !dropped);
    let Some(example) = example else { return Ok(()) };
    if !Answers::update(&example, |answers| answers.remove_first(part, |_, it| it == answer))? {
        return Ok(());
    }
    // The files go too, unless they have another answer or a comment.
    let (_lock, answers) = (Lock::for_file(&example)?, store::answers_of(&example));
    if store::read_text(&answers)?.trim() == "format = 1" {
        fs::remove_file(answers).and_then(|()| fs::remove_file(&example))?;
    }
    let example = example.display();
    output::print(format!("{answer} for {example} is no test of part {part} any more."))
}

/// Whether some example has the guess's text and its answer.
pub fn is_stored(files: &Files, Guess { part, answer, input, .. }: &Guess) -> bool {
    let answers = find(files, input).ok().flatten().and_then(|it| Answers::beside(&it).ok());
    answers.iter().flat_map(Answers::cases).any(|case| case.answers.get(part) == Some(answer))
}

/// Hides or shows the input of a guess for its part, and gives the guess as it was before.
fn set_dropped(files: &Files, id: &str, number: usize, dropped: bool) -> Result<Guess> {
    let missing = format!("{id} has no guess {number}; `cargo xtask examples {id}` lists them");
    Guesses::update(&files.guesses, |Guesses { all, .. }| {
        let meant = all.get(number.wrapping_sub(1)).ok_or(exit::usage(missing))?.clone();
        all.iter_mut().filter(|other| other.is_like(&meant)).for_each(|it| it.dropped = dropped);
        Ok(meant)
    })?
}

/// The example that has this text.
fn find(files: &Files, text: &str) -> Result<Option<PathBuf>> {
    let has_it = |file: &PathBuf| store::read_text(file).is_ok_and(|own| same_input(&own, text));
    Ok(store::inputs_in(&files.examples)?.into_iter().find(has_it))
}

fn is_from_page(example: &Path) -> bool {
    example.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
}

/// Writes `page-N.txt`, with the first number that has neither a text nor answers.
fn create(folder: &Path, text: &str) -> Result<PathBuf> {
    let is_free = |path: &Path| path.symlink_metadata().is_err();
    let mut paths = (1..).map(|number: u32| folder.join(format!("{PREFIX}{number}.txt")));
    let path = paths.find(|path| is_free(path) && is_free(&store::answers_of(path)));
    let path = path.expect("the numbers do not end");
    store::create(&path, text.as_bytes()).map(|()| path)
}
