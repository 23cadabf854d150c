//! Picks a day's input and its examples from the text files whose paths name the day.
//!
//! ```text
//! data/inputs/01.txt     the input
//! big_inputs/01.txt      loses to the first, because `big` is an unusual word
//! data/inputs/01-2.txt   no input, because of the second number
//! data/examples/01.txt   an example, if git tracks it
//! ```

use std::path::Path;

use super::inventory::{DayFile, read_text};
use super::{Input, Inventory, Solution, paths};

/// Where cargo-aoc and the template keep their inputs.
const USUAL_FOLDERS: [&str; 3] = ["data/inputs/", "src/inputs/", "input/"];

/// Tells the files of a day's year from the files of other years.
pub struct YearFilter {
    /// The year that the repository gives the day.
    pub stated: Option<u16>,
    /// The year that the day has here, which `--year` may have changed.
    pub settled: Option<u16>,
    /// Whether the repository has days of several years.
    pub is_one_of_many: bool,
}

impl YearFilter {
    /// Whether the file may be of the year. Among several years, a file whose path names no year
    /// counts only inside the day's package.
    fn admits(&self, file: &DayFile, package: &Path) -> bool {
        if file.year.is_some() {
            file.year == self.stated || file.year == self.settled
        } else {
            !self.is_one_of_many || file.path.starts_with(package)
        }
    }
}

/// A file that may be the input. The likeliest sorts first, so the order of the fields matters.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<'a> {
    unusual_words: usize,
    is_outside_package: bool,
    is_in_unusual_folder: bool,
    names_no_year: bool,
    name_length: usize,
    path: &'a Path,
    text: String,
}

impl<'a> Candidate<'a> {
    /// Reads the file, unless its path shows that it is no input.
    fn read(file: &'a DayFile, package: &Path) -> Option<Self> {
        let name = paths::below(package, &file.path);
        if paths::small_numbers(&name).len() > 1 {
            return None;
        }
        Some(Self {
            unusual_words: paths::unusual_words_of_input(&name)?,
            is_outside_package: !file.path.starts_with(package),
            is_in_unusual_folder: !USUAL_FOLDERS.iter().any(|folder| name.starts_with(folder)),
            names_no_year: file.year.is_none(),
            name_length: name.len(),
            path: &file.path,
            text: read_text(&file.path)?,
        })
    }

    /// Whether the other file has as good a name, and another text.
    fn has_rival_in(&self, other: &Self) -> bool {
        let is_same_text = self.text.trim().lines().eq(other.text.trim().lines());
        self.unusual_words == other.unusual_words && !is_same_text
    }
}

/// Fills in the day's input and examples. A close choice or an odd name gets a remark.
pub fn assign(day: &mut Solution, package: &Path, inventory: &Inventory, years: &YearFilter) {
    let mut candidates = Vec::new();
    for file in inventory.files_of_day(day.day) {
        if !years.admits(file, package) {
            continue;
        }
        let name = paths::below(package, &file.path);
        if paths::is_example(&name) && inventory.is_public(&file.path) {
            day.examples.push(file.path.clone());
        } else if let Some(candidate) = Candidate::read(file, package) {
            candidates.push(candidate);
        }
    }

    candidates.sort();
    let Some(best) = candidates.first() else { return };
    let name = inventory.name(best.path);
    if let Some(rival) = candidates.iter().find(|other| best.has_rival_in(other)) {
        day.remarks.push(format!("its input is {name}, not {}", inventory.name(rival.path)));
    } else if best.unusual_words > 0 {
        day.remarks.push(format!("its input is {name}"));
    }
    day.input = Some(Input { path: best.path.to_owned(), text: best.text.clone() });
}
