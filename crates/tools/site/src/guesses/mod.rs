//! `cargo xtask examples`: a puzzle's guessed examples, which are kept in `inputs/ID.proposals.toml`.

mod listing;
pub mod promote;

use anyhow::Result;
use store::{Files, Guess, Guesses, Options, Record};
use xtask_core::Crate;
use xtask_core::args::Examples;

use crate::{Page, Site, examples};
use listing::Listing;

/// Lists the guesses, or keeps or drops one.
pub fn run(site: &Site, args: Examples) -> Result<()> {
    let given_page = args.page.as_deref().map(Page::read).transpose()?;
    let print = if args.json { Listing::print_json } else { Listing::print_text };

    // A given page may be of any day, so its guesses are saved only for a puzzle that is meant.
    if let Some(page) = &given_page
        && args.id.is_none()
        && !names_a_guess(&args)
    {
        return print(&Listing::of_no_puzzle(examples::propose(page, None)));
    }

    let puzzle = site.project.puzzle(args.id.as_deref())?;
    let files = site.project.workspace.files(&puzzle.id);
    let guesses = match given_page {
        Some(page) => save(&page, &files)?,
        None => current_guesses(site, &puzzle, &args)?,
    };
    if let Some(number) = args.keep {
        promote::keep(&files, &puzzle.id, number, &Options::from_iter(args.option))
    } else if let Some(number) = args.drop {
        promote::drop(&files, &puzzle.id, number)
    } else {
        print(&Listing::of_puzzle(guesses, &files))
    }
}

fn names_a_guess(args: &Examples) -> bool {
    args.keep.is_some() || args.drop.is_some()
}

/// The guesses from the puzzle's own page, or the saved ones where those have to stay.
fn current_guesses(site: &Site, puzzle: &Crate, args: &Examples) -> Result<Vec<Guess>> {
    let files = site.project.workspace.files(&puzzle.id);
    // A number means what was shown last. And guesses with no page beside them came from `--page`.
    let must_stay = names_a_guess(args) || !files.page.is_file();
    if must_stay && files.guesses.is_file() {
        return Ok(Guesses::read(&files.guesses)?.all);
    }
    let page = site.day_of(puzzle)?.page_to_read()?;
    save(&page, &files)
}

/// Guesses the examples of `page`, and saves them in place of the puzzle's earlier guesses.
pub fn save(page: &Page, files: &Files) -> Result<Vec<Guess>> {
    let own_input = store::read_text(&files.input).ok();
    let mut guesses = examples::propose(page, own_input.as_deref());
    Guesses::update(&files.guesses, |saved| {
        for old in &saved.all {
            if old.dropped {
                keep_dropped(&mut guesses, old);
            }
        }
        saved.all.clone_from(&guesses);
    })?;
    Ok(guesses)
}

/// Carries a drop over to the new `guesses`, even if the page does not suggest that input for now.
fn keep_dropped(guesses: &mut Vec<Guess>, dropped: &Guess) {
    if !guesses.iter().any(|guess| guess.is_like(dropped)) {
        guesses.push(dropped.clone());
    }
    for guess in guesses {
        if guess.is_like(dropped) {
            guess.dropped = true;
        }
    }
}
