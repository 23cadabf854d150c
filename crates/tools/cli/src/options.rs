//! A job's options, in the form in which they are saved with an answer.

use anyhow::{Result, bail, ensure};
use puzzle::Puzzle;
use store::Options;

/// The options that change the answer, each in its one spelling.
pub fn stored(puzzle: &Puzzle, options: &Options) -> Options {
    let mut options = respelled(puzzle, options);
    options.retain(|name, _| puzzle.option(name).is_none_or(|spec| spec.stored));
    options
}

/// The options in one spelling: `06` becomes `6`, and a flag that is `false` is left out. What the
/// puzzle cannot read stays as it is.
pub fn respelled(puzzle: &Puzzle, options: &Options) -> Options {
    let mut result = options.clone();
    for (name, value) in options {
        let Some(spec) = puzzle.option(name) else { continue };
        let is_flag = spec.value_name.is_none();
        if is_flag && value == "false" {
            result.remove(name);
        } else if let Ok(usual) = (spec.respell)(value) {
            result.insert(name.clone(), usual);
        }
    }
    result
}

/// Refuses stored options that the puzzle cannot take.
pub fn check(puzzle: &Puzzle, options: &Options) -> Result<()> {
    for (name, value) in options {
        let Some(spec) = puzzle.option(name) else {
            bail!("{} has no option {name:?}; see its --help", puzzle.id());
        };
        ensure!(spec.stored, "the option {name} cannot be stored");
        if let Err(why) = (spec.respell)(value) {
            bail!("invalid value {value:?} for {name}: {why}");
        }
    }
    Ok(())
}
