//! Picks one solution for each day, since a repository may have several.
//!
//! ```text
//! src/bin/01.rs        chosen
//! src/bin/01-slow.rs   loses by its longer name, and is named in a remark
//! src/bin/1.rs         loses although its name is shorter, if it has only one part
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::read::Repository;

/// The solution that is taken for one day.
pub struct Choice {
    /// The index of the source in the repository.
    pub source: usize,
    /// The index of the solution in the source.
    pub solution: usize,
    /// Names the next best code, if other code could have been taken.
    pub remark: Option<String>,
}

/// One solution of a day. The best sorts first, so the order of the fields matters.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<'a> {
    has_fault: bool,
    lacks_a_part: bool,
    name_length: usize,
    file_name: &'a str,
    /// A library and a program in one folder can both seem to have a day with no `mod` line. The
    /// day is taken from the one whose root declares more modules.
    declared_modules: Reverse<usize>,
    source: usize,
    solution: usize,
}

/// The best solution of each day that is wanted, in the order of the days' ids.
pub fn best_of_each_day(repository: &Repository) -> Vec<Choice> {
    let mut choices = Vec::new();
    for mut candidates in candidates_by_id(repository).into_values() {
        candidates.sort();
        let best = &candidates[0];
        let rival =
            candidates.iter().find(|other| !other.has_fault && other.file_name != best.file_name);
        let remark =
            rival.map(|rival| format!("its code is {}, not {}", best.file_name, rival.file_name));
        choices.push(Choice { source: best.source, solution: best.solution, remark });
    }
    choices
}

fn candidates_by_id(repository: &Repository) -> BTreeMap<String, Vec<Candidate<'_>>> {
    let mut candidates: BTreeMap<String, Vec<Candidate>> = BTreeMap::new();
    for (source_index, source) in repository.sources.iter().enumerate() {
        let declared_modules = Reverse(source.root().tokens.find("mod").count());
        for (solution_index, day) in source.solutions.iter().enumerate() {
            if !day.fits_year(repository.only_year) {
                continue;
            }
            let file_name = source.file_name_of(day);
            candidates.entry(day.id()).or_default().push(Candidate {
                has_fault: day.fault.is_some(),
                lacks_a_part: day.solvers.len() < 2,
                name_length: file_name.len(),
                file_name,
                declared_modules,
                source: source_index,
                solution: solution_index,
            });
        }
    }
    candidates
}
