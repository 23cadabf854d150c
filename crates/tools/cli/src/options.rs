//! A job's options, as they stand beside a stored answer.

use anyhow::{Context, Result, anyhow, ensure};
use puzzle::Puzzle;
use store::Options;

/// The options that change the answer, in one spelling: `06` is `6`, and a flag that is `false` is none.
pub fn stored(puzzle: &Puzzle, options: &Options) -> Options {
    let mut options = respelled(puzzle, options);
    options.retain(|name, _| puzzle.option(name).is_none_or(|spec| spec.stored));
    options
}

pub fn respelled(puzzle: &Puzzle, options: &Options) -> Options {
    let respell = |(name, value): (&String, &String)| {
        let spec = puzzle.option(name);
        let is_off = spec.is_some_and(|spec| spec.value_name.is_none() && value == "false");
        let value = spec.and_then(|spec| (spec.respell)(value).ok()).unwrap_or(value.clone());
        (!is_off).then(|| (name.clone(), value))
    };
    options.iter().filter_map(respell).collect()
}

/// Refuses stored options that the puzzle cannot take.
pub fn check(puzzle: &Puzzle, options: &Options) -> Result<()> {
    for (name, value) in options {
        let unknown = || format!("{} has no option {name:?}; see its --help", puzzle.id());
        let spec = puzzle.option(name).with_context(unknown)?;
        ensure!(spec.stored, "the option {name} cannot be stored");
        let invalid = |why| anyhow!("invalid value {value:?} for {name}: {why}");
        (spec.respell)(value).map_err(invalid)?;
    }
    Ok(())
}
