//! What `compare` prints.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use cli_base::Table;
use cli_base::difference::{Difference, excerpt};
use cli_base::output::{self, printable};
use puzzle::Puzzle;

use super::reduce::Reduced;
use super::search::Search;
use crate::args::{Format, Request};
use crate::cell;

/// The most lines of an input or of an answer that are printed.
const MOST_LINES: usize = 30;

/// The JSON of `compare`. If the engines agree, it has only the id.
#[derive(Default, serde::Serialize)]
struct Object<'a> {
    id: &'a str,
    part: Option<usize>,
    input: Option<&'a str>,
    /// By engine. An engine without an answer has the word "failed".
    answers: Option<BTreeMap<&'a str, &'a str>>,
    /// Why each such engine has no answer.
    errors: Option<BTreeMap<&'a str, String>>,
}

/// Says that the engines agree. It is an error if no two of them have ever both answered.
pub fn agreement(request: &Request, search: &Search) -> Result<()> {
    let puzzle = &request.puzzle;
    ensure!(search.agreed_inputs > 0, "nothing was compared: {}", why_nothing(puzzle));
    if request.format == Format::Json {
        return output::print_json(&Object { id: puzzle.id(), ..Object::default() });
    }
    let parts = Vec::from_iter(search.agreed_parts.iter().map(|part| format!("part {part}")));
    let inputs = match search.agreed_inputs {
        1 => "one input".to_owned(),
        count => format!("{count} inputs"),
    };
    output::print(format!("The engines agree on {}, over {inputs}.", parts.join(" and ")))?;
    if puzzle.generator.is_none() && request.file.is_none() {
        output::note("with `with_generator`, random inputs are tried too; see the guide");
    }
    Ok(())
}

fn why_nothing(puzzle: &Puzzle) -> String {
    let mut why = "there is no input that two engines have answered".to_owned();
    if puzzle.generator.is_none() {
        why += "; for a slow engine, raise --timeout, or add small inputs with `with_generator`";
    }
    why
}

/// Prints the small input and each engine's reply to it.
pub fn disagreement(request: &Request, reduced: &Reduced) -> Result<()> {
    if request.format == Format::Json {
        return output::print_json(&object(request.puzzle.id(), reduced));
    }
    let Reduced { task, original_bytes, text, part, tries, .. } = reduced;
    output::print(format!(
        "The engines disagree on part {part} of {}.\n\
         They still do on this input, cut from {original_bytes} bytes to {} in {tries} tries:\n\n{}",
        task.source,
        text.len(),
        indented(text)
    ))?;
    output::print(replies(reduced))
}

fn object<'a>(id: &'a str, reduced: &'a Reduced) -> Object<'a> {
    let mut answers = BTreeMap::new();
    let mut errors = BTreeMap::new();
    for (engine, reply) in &reduced.replies {
        answers.insert(*engine, reply.answer().unwrap_or("failed"));
        if let Some(why) = reply.why_no_answer() {
            errors.insert(*engine, why);
        }
    }
    Object {
        id,
        part: Some(reduced.part),
        input: Some(&reduced.text),
        answers: Some(answers),
        errors: Some(errors),
    }
}

/// A table of the engines' replies, followed by the answers that its cells cannot show.
fn replies(reduced: &Reduced) -> String {
    let mut rows = Vec::new();
    let mut answers = Vec::new();
    let mut details = String::new();
    for (engine, reply) in &reduced.replies {
        let Some(answer) = reply.answer() else {
            let why = reply.why_no_answer().unwrap_or_default();
            rows.push([engine.to_string(), format!("none: {}", printable(&why))]);
            continue;
        };
        rows.push([engine.to_string(), cell::brief(answer)]);
        answers.push(answer);
        if !cell::fits(answer) {
            details += &format!("\n{engine} gives:\n{}", indented(answer));
        }
    }
    if let [first, others @ ..] = &answers[..]
        && let Some(other) = others.iter().find(|other| !store::same_answer(first, other))
        && !(cell::is_plain(first) && cell::is_plain(other))
    {
        details += &format!("\nThe first difference: {}\n", Difference::between(first, other));
    }
    format!("{}\n{details}", Table::whole(["engine", "answer"], &rows))
}

/// The start of a text, moved to the right, with a line end after each line.
fn indented(text: &str) -> String {
    let mut shown = String::new();
    for line in text.lines().take(MOST_LINES) {
        shown += format!("    {}", excerpt(line, 0)).trim_end();
        shown += "\n";
    }
    let more = text.lines().skip(MOST_LINES).count();
    if more > 0 {
        shown += &format!("    ({more} more lines)\n");
    }
    shown
}

/// Says where the small input is, and how to run it.
pub fn how_to_go_on(request: &Request, reduced: &Reduced, file: &Path) -> Result<()> {
    let file = file.display().to_string();
    let mut command = format!("cargo xtask run {} {}", request.puzzle.id(), quoted(&file));
    command += &format!(" --part {} --engine {}", reduced.part, quoted(reduced.suspect));
    for (name, value) in &reduced.task.job.options {
        let is_flag = request.puzzle.option(name).is_some_and(|spec| spec.value_name.is_none());
        if !is_flag {
            command += &format!(" --{name}={}", quoted(value));
        } else if value == "true" {
            command += &format!(" --{name}");
        }
    }
    let advice = format!(
        "The input is saved as {file}. To run one engine on it:\n\n    {command}\n\n\
         A cut input may break a promise of the puzzle, so hold it to the text before you trust it."
    );
    match request.format {
        Format::ForPeople => output::print(printable(&advice))?,
        Format::Json => output::note(advice),
    }
    Ok(())
}

/// A word as a shell takes it for plain text. Windows writes paths with a backslash.
fn quoted(word: &str) -> String {
    let is_plain = |sign: char| {
        sign.is_ascii_alphanumeric()
            || "-_./,:+".contains(sign)
            || sign == std::path::MAIN_SEPARATOR
    };
    if word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
