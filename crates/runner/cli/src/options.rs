//! A job's options, as they stand beside a stored answer.

use puzzle::{Puzzle, host};
use store::Options;

/// Those that change the answer, in one spelling.
pub fn stored(puzzle: &Puzzle, options: &Options) -> Options {
    let mut options = respelled(puzzle, options);
    options.retain(|name, _| host::options(puzzle).any(|spec| spec.stored && spec.name == name));
    options
}

/// The options in one spelling: `06` is `6`, and a flag that is `false` is none.
pub fn respelled(puzzle: &Puzzle, options: &Options) -> Options {
    let mut respelled = options.clone();
    for spec in host::options(puzzle) {
        let Some(value) = options.get(spec.name) else { continue };
        if spec.value_name.is_none() && value == "false" {
            respelled.remove(spec.name);
        } else if let Some(value) = (spec.respell)(value) {
            respelled.insert(spec.name.to_owned(), value);
        }
    }
    respelled
}
