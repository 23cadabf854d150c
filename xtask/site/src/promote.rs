//! Making a proposal a stored example, and taking that back.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jzon::JsonValue;
use store::{Answers, Case, Lock, Options, Proposal, Workspace, same_input};
use xtask::exit::Usage;

use crate::{listing, print, read};

/// The examples that come from the page are `page-1.txt`, `page-2.txt` and so on.
const PREFIX: &str = "page-";

/// Once the site has accepted a part, stores the proposals that the runner's `rows` agree with.
pub fn agreed(workspace: &Workspace, id: &str, rows: &[JsonValue]) -> Result<()> {
    let agreed = rows.iter().filter(|row| row["result"] == "agrees");
    let mut numbers = agreed.filter_map(|row| row["number"].as_usize());
    numbers.try_for_each(|number| keep(workspace, id, number, &Options::new()))
}

/// `examples --keep`. An example with the same text gains the answer, but one of the user's own
/// loses none.
pub fn keep(workspace: &Workspace, id: &str, number: usize, options: &Options) -> Result<()> {
    let proposal = numbered(&Proposal::read_all(&workspace.proposals(id))?, id, number)?;
    let (Proposal { part, answer, .. }, folder) = (&proposal, workspace.example_folder(id));
    let example =
        find(workspace, id, &proposal)?.map_or_else(|| create(&folder, &proposal.input), Ok)?;
    let undo = Answers::update(&example, |answers| {
        let path = answers.path().display().to_string();
        let is_answered = |case: &Case| case.options == *options && case.parts[part - 1].is_some();
        if !is_from_page(&example) && answers.cases().any(is_answered) {
            bail!("{path} has an answer for part {part} already, which stays");
        } else if let Some(old) = answers.set(options, *part, answer) {
            print::note(format!("part {part} was stored as {old}"));
        }
        Ok(match is_from_page(&example) {
            true => format!("`cargo xtask examples {id} --drop {number}` takes it back"),
            false => format!("delete part{part} from {path}"),
        })
    })??;
    let (example, text) = (example.display(), listing::indented(&proposal.input));
    print::aside(format!(
        "{example} is now a test of part {part}: {answer}.\n{text}If that is no example, {undo}."
    ));
    Ok(())
}

/// `examples --drop`: hides a proposal's input for its part, and takes back what was stored of it.
pub fn drop(workspace: &Workspace, id: &str, number: usize) -> Result<()> {
    let path = workspace.proposals(id);
    let proposal = {
        let _lock = Lock::for_file(&path)?;
        let mut all = Proposal::read_all(&path)?;
        let proposal = numbered(&all, id, number)?;
        Proposal::drop_alike(&mut all, &proposal);
        Proposal::write_all(&path, &all)?;
        proposal
    };
    let part = proposal.part;
    print::result(format!("The input of proposal {number} is hidden for part {part}."))?;
    let Some(example) = find(workspace, id, &proposal)?.filter(|one| is_from_page(one)) else {
        return Ok(());
    };
    Answers::update(&example, |answers| answers.remove(part))?;
    // The files go too, unless they have another answer or a comment.
    let (_lock, answers) = (Lock::for_file(&example)?, Answers::beside(&example)?);
    if fs::read_to_string(answers.path()).is_ok_and(|text| text.trim() == "format = 1") {
        fs::remove_file(answers.path()).and_then(|()| fs::remove_file(&example))?;
    }
    print::result(format!("{} is no test of part {part} any more.", example.display()))
}

fn numbered(all: &[Proposal], id: &str, number: usize) -> Result<Proposal> {
    let missing =
        || Usage(format!("{id} has no proposal {number}; `cargo xtask examples {id}` lists them"));
    Ok(all.get(number.wrapping_sub(1)).cloned().ok_or_else(missing)?)
}

/// The example that has the proposal's text.
fn find(workspace: &Workspace, id: &str, proposal: &Proposal) -> Result<Option<PathBuf>> {
    let has_it =
        |file: &PathBuf| read::text(file).is_ok_and(|text| same_input(&text, &proposal.input));
    Ok(workspace.examples(id)?.into_iter().find(has_it))
}

fn is_from_page(example: &Path) -> bool {
    example.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
}

/// Writes `page-N.txt`, with the first number that has neither a text nor answers.
fn create(folder: &Path, text: &str) -> Result<PathBuf> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let is_free = |path: &PathBuf| {
        ["txt", "toml"].iter().all(|ending| path.with_extension(ending).symlink_metadata().is_err())
    };
    let mut paths = (1..).map(|number: u32| folder.join(format!("{PREFIX}{number}.txt")));
    let path = paths.find(is_free).expect("the numbers do not end");
    store::create(&path, text.as_bytes())?;
    Ok(path)
}
