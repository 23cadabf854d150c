//! Once the site has accepted a part, the proposals that its solver agrees with become stored examples.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cli_base::output;
use store::{Answers, Options, Workspace};
use xtask::runner::Runner;

pub fn agreed(workspace: &Workspace, runner: &Runner, id: &str, part: usize) -> Result<()> {
    if !workspace.proposals(id).is_file() {
        return Ok(());
    }
    for row in runner.examples(id, part)? {
        if row["result"] == "agrees"
            && let (Some(text), Some(answer)) = (row["text"].as_str(), row["expected"].as_str())
            && let Some(example) = store(workspace, id, part, text, answer)?
        {
            output::aside(format!("{} is now a test of part {part}: {answer}.", example.display()));
        }
    }
    Ok(())
}

/// Gives the example that has gained the answer. One that has the same text is used again, and an
/// answer that it has stays.
fn store(
    workspace: &Workspace,
    id: &str,
    part: usize,
    text: &str,
    answer: &str,
) -> Result<Option<PathBuf>> {
    let example = match workspace.examples(id)?.into_iter().find(|example| holds(example, text)) {
        Some(example) => example,
        None => create(&workspace.example_folder(id), text)?,
    };
    let is_new = Answers::update(&example, |answers| {
        let is_new = answers.plain(part).is_none();
        if is_new {
            answers.set(&Options::new(), part, answer);
        }
        is_new
    })?;
    Ok(is_new.then_some(example))
}

/// Whether the file has this text, however its lines end.
fn holds(file: &Path, text: &str) -> bool {
    let same = |own: String| {
        own.trim_start_matches('\u{feff}').trim_end().lines().eq(text.trim_end().lines())
    };
    fs::read_to_string(file).is_ok_and(same)
}

/// Writes `page-N.txt`, with the first number that has neither a text nor answers.
fn create(folder: &Path, text: &str) -> Result<PathBuf> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let is_free = |path: &PathBuf| {
        ["txt", "toml"].iter().all(|ending| path.with_extension(ending).symlink_metadata().is_err())
    };
    let mut paths = (1..).map(|number: u32| folder.join(format!("page-{number}.txt")));
    let path = paths.find(is_free).expect("the numbers do not end");
    store::create(&path, text.as_bytes())?;
    Ok(path)
}
