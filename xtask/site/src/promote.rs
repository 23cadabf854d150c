//! Making a proposal a stored example, and taking that back.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use cli_base::report::{CheckRow, Verdict};
use store::{Answers, Lock, Options, Proposal, Proposals, Record, Workspace, same_input};
use xtask_core::exit::Usage;

use crate::{listing, print};

/// The examples that come from the page are `page-1.txt`, `page-2.txt` and so on.
const PREFIX: &str = "page-";

/// Once the site has accepted a part, stores the proposals that the runner's `rows` agree with.
pub fn agreed(workspace: &Workspace, id: &str, rows: &[CheckRow]) -> Result<()> {
    let agreed = rows.iter().filter(|row| row.result == Verdict::Agrees);
    let mut numbers = agreed.filter_map(|row| row.number);
    numbers.try_for_each(|number| keep(workspace, id, number, &Options::new()))
}

/// `examples --keep`. An example with the same text gains the answer, but one of the user's own
/// loses none.
pub fn keep(workspace: &Workspace, id: &str, number: usize, options: &Options) -> Result<()> {
    let proposal = set_dropped(workspace, id, number, false)?;
    let (Proposal { part, answer, .. }, folder) = (&proposal, workspace.example_folder(id));
    let example =
        find(workspace, id, &proposal)?.map_or_else(|| create(&folder, &proposal.input), Ok)?;
    let undo = Answers::update(&example, |answers| {
        let path = answers.path().display().to_string();
        if !is_from_page(&example) && answers.get(options, *part).is_some() {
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
    print::to_stderr(format!(
        "{example} is now a test of part {part}: {answer}.\n{text}If that is no example, {undo}."
    ));
    Ok(())
}

/// `examples --drop`: hides a proposal's input for its part, and takes back what was stored of it.
/// What the user has added to the example stays.
pub fn drop(workspace: &Workspace, id: &str, number: usize) -> Result<()> {
    let proposal = set_dropped(workspace, id, number, true)?;
    let part = proposal.part;
    print::result(format!("The input of proposal {number} is hidden for part {part}."))?;
    // After an earlier drop, any answer that is left is the user's.
    let example = find(workspace, id, &proposal)?.filter(|one| is_from_page(one));
    let Some(example) = example.filter(|_| !proposal.dropped) else { return Ok(()) };
    let is_ours = |_: &Options, answer: &str| answer == proposal.answer;
    if !Answers::update(&example, |answers| answers.remove_first(part, is_ours))? {
        return Ok(());
    }
    // The files go too, unless they have another answer or a comment.
    let (_lock, answers) = (Lock::for_file(&example)?, Workspace::answers_of(&example));
    if store::read_text(&answers)?.trim() == "format = 1" {
        fs::remove_file(answers).and_then(|()| fs::remove_file(&example))?;
    }
    let (example, answer) = (example.display(), &proposal.answer);
    print::result(format!("{answer} for {example} is no test of part {part} any more."))
}

/// Hides or shows the input of a proposal for its part, and gives the proposal as it was before.
fn set_dropped(workspace: &Workspace, id: &str, number: usize, dropped: bool) -> Result<Proposal> {
    let proposal = Proposals::update(&workspace.proposals(id), |proposals| {
        let proposal = proposals.all.get(number.wrapping_sub(1))?.clone();
        let alike = proposals.all.iter_mut().filter(|other| other.is_like(&proposal));
        alike.for_each(|other| other.dropped = dropped);
        Some(proposal)
    })?;
    let missing = format!("{id} has no proposal {number}; `cargo xtask examples {id}` lists them");
    Ok(proposal.ok_or(Usage(missing))?)
}

/// The example that has the proposal's text.
fn find(workspace: &Workspace, id: &str, proposal: &Proposal) -> Result<Option<PathBuf>> {
    let has_it = |file: &PathBuf| {
        store::read_text(file).is_ok_and(|text| same_input(&text, &proposal.input))
    };
    Ok(workspace.examples(id)?.into_iter().find(has_it))
}

fn is_from_page(example: &Path) -> bool {
    example.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
}

/// Writes `page-N.txt`, with the first number that has neither a text nor answers.
fn create(folder: &Path, text: &str) -> Result<PathBuf> {
    let is_free = |path: &PathBuf| {
        ["txt", "toml"].iter().all(|ending| path.with_extension(ending).symlink_metadata().is_err())
    };
    let mut paths = (1..).map(|number: u32| folder.join(format!("{PREFIX}{number}.txt")));
    let path = paths.find(is_free).expect("the numbers do not end");
    store::create(&path, text.as_bytes())?;
    Ok(path)
}
