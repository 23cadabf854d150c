//! Picks a day's input and its examples from the files of the repository.

use std::path::Path;

use super::{Data, Solution, below, inventory, paths};

/// Where cargo-aoc and the template keep their inputs.
const USUAL_FOLDERS: [&str; 3] = ["data/inputs/", "src/inputs/", "input/"];

/// `is_of_year` judges a file by the year that its path names, and by whether it is in the package.
pub fn assign(
    solution: &mut Solution,
    package: &Path,
    data: &Data,
    is_of_year: impl Fn(Option<u16>, bool) -> bool,
) {
    let mut inputs = Vec::new();
    for (path, year) in data.texts_by_day.get(&solution.day).into_iter().flatten() {
        let (name, is_inside) = (below(package, path), path.starts_with(package));
        if !is_of_year(*year, is_inside) {
            continue;
        } else if paths::is_example(&name) && data.is_public(path) {
            solution.examples.push(path.clone());
        } else if paths::small_numbers(&name).len() < 2
            && let Some(unusual) = paths::unusual_words_of_input(&name)
            && let Some(text) = inventory::text(path)
        {
            let is_usual = USUAL_FOLDERS.iter().any(|folder| name.starts_with(folder));
            inputs.push((unusual, (!is_inside, !is_usual, year.is_none(), name.len()), path, text));
        }
    }
    // The likeliest comes first. The user is told if the choice was close, or the name is odd.
    inputs.sort();
    let Some((unusual, _, path, text)) = inputs.first() else { return };
    let differs = |other: &str| !other.trim().lines().eq(text.trim().lines());
    let rival = inputs.iter().find(|(words, .., other)| words == unusual && differs(other));
    let rival = rival.map(|(_, _, rival, _)| format!(", not {}", data.name(rival)));
    if *unusual > 0 || rival.is_some() {
        let remark = format!("its input is {}{}", data.name(path), rival.unwrap_or_default());
        solution.remarks.push(remark);
    }
    solution.input = Some((path.to_path_buf(), text.clone()));
}
