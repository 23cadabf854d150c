//! The layout of cargo-aoc: one crate, whose functions are marked.
//!
//! ```text
//! #[aoc_generator(day1)]      makes the input of both parts; `day1, part2` of one alone
//! #[aoc(day1, part2)]         solves a part
//! #[aoc(day1, part2, Fast)]   solves it another way, with the generator of that name or the usual one
//! aoc_lib! { year = 2018 }
//! ```

use std::collections::BTreeMap;
use std::fs;

use syn::Item;

use super::data::{small_numbers, year_in};
use super::package::Package;
use super::solution::{Function, Solution, Solver};
use super::tree::{self, File, Module, last_name};

pub const CRATES: [&str; 2] = ["aoc_runner", "aoc_runner_derive"];
pub const ATTRIBUTES: [&str; 2] = ["aoc", "aoc_generator"];
pub const MACROS: [&str; 2] = ["aoc_lib", "aoc_main"];

/// A year, or 0 if no module is named for one, and a day.
type Key = (u16, u8);

pub fn solutions(package: &Package, files: &mut Vec<File>) -> Vec<Solution> {
    let mut tools = package.dependencies.iter();
    let Some(tool) = tools.find(|it| CRATES.contains(&&*it.package().replace('-', "_"))) else {
        return Vec::new();
    };
    // Version 0.1 passed the text on as it was.
    let is_first_version = tool.version().trim_start_matches(['^', '=', '~']).starts_with("0.1");
    let trimming = if is_first_version { "" } else { r".trim_end_matches('\n')" };

    if stated_year(files).is_some() {
        add_undeclared_days(files);
    }
    let mut days: BTreeMap<Key, Solution> = BTreeMap::new();
    let mut generators = BTreeMap::new();
    for file in files.iter() {
        if let Some(fault) = &file.fault {
            for day in days_in(&file.text) {
                days.entry((year_of(&file.module), day)).or_default().fault = Some(fault.clone());
            }
        }
        for Mark { is_generator, key, part, variant, function } in marks(file) {
            if is_generator {
                for part in part.map_or(1..=2, |part| part..=part) {
                    generators.insert((key, part, variant.clone()), function.clone());
                }
            } else if let Some(part) = part {
                let find = |variant| generators.get(&(key, part, variant)).cloned();
                let generator = find(variant.clone()).or_else(|| find(None));
                let solver = Solver { part, variant, function, generator, custom_call: None };
                days.entry(key).or_default().solvers.push(solver);
            }
        }
    }
    let year = stated_year(files).unwrap_or(0);
    let complete = |((named, day), solution): (Key, Solution)| Solution {
        year: if named == 0 { year } else { named },
        day,
        modules: own_modules((named, day), files),
        trimming: trimming.to_owned(),
        ..solution
    };
    days.into_iter().map(complete).collect()
}

struct Mark {
    is_generator: bool,
    key: Key,
    part: Option<u8>,
    variant: Option<String>,
    function: Function,
}

fn marks(file: &File) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (module, item) in file.items() {
        let Item::Fn(item) = item else { continue };
        for attribute in &item.attrs {
            let (name, syn::Meta::List(list)) = (last_name(attribute.path()), &attribute.meta)
            else {
                continue;
            };
            let words = list.tokens.to_string();
            let words: Vec<&str> = words.split([',', ' ']).filter(|it| !it.is_empty()).collect();
            let number = |at: usize, prefix| words.get(at)?.strip_prefix(prefix)?.parse().ok();
            if let Some(day) = number(0, "day").filter(|_| ATTRIBUTES.contains(&&*name)) {
                marks.push(Mark {
                    is_generator: name == "aoc_generator",
                    key: (year_of(&module), day),
                    part: number(1, "part").filter(|part| matches!(part, 1 | 2)),
                    variant: words.get(2).map(|variant| variant.to_lowercase()),
                    function: Function::new(file, &module, &item.sig),
                });
            }
        }
    }
    marks
}

/// The days that a text solves, even if it does not parse.
fn days_in(text: &str) -> Vec<u8> {
    let marks = text.lines().filter_map(|line| line.trim().strip_prefix("#[aoc("));
    marks.filter_map(|rest| small_numbers(rest.split(',').next()?).first().copied()).collect()
}

fn year_of(module: &Module) -> u16 {
    year_in(&module.join(" ")).unwrap_or(0)
}

fn stated_year(files: &[File]) -> Option<u16> {
    files.iter().flat_map(File::top_items).find_map(|item| match item {
        Item::Macro(item) if MACROS.contains(&&*last_name(&item.mac.path)) => {
            year_in(item.mac.tokens.to_string().strip_prefix("year")?)
        }
        _ => None,
    })
}

/// People comment out the `mod` lines of old days, so that the new one builds sooner.
fn add_undeclared_days(files: &mut Vec<File>) {
    let entries = fs::read_dir(files[0].folder()).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(name) = name.strip_suffix(".rs") else { continue };
        let days = days_in(&fs::read_to_string(&path).unwrap_or_default());
        let is_known =
            files.iter().flat_map(|file| days_in(&file.text)).any(|it| days.contains(&it));
        // A template for new days may be marked as day 1, but is not named so.
        let is_named_so = days.first().is_some_and(|day| small_numbers(name).first() == Some(day));
        if is_named_so && !is_known && syn::parse_str::<syn::Ident>(name).is_ok() {
            tree::add(&path, vec![name.to_owned()], false, files);
        }
    }
}

/// The outermost files below the root under which this day is solved and no other.
fn own_modules(key: Key, files: &[File]) -> Vec<Module> {
    let keys_in = |file: &File| {
        let unparsed = file.fault.iter().flat_map(|_| days_in(&file.text));
        let unparsed = unparsed.map(|day| (year_of(&file.module), day));
        marks(file).iter().map(|mark| mark.key).chain(unparsed).collect::<Vec<Key>>()
    };
    let keys: Vec<(&Module, Vec<Key>)> = files.iter().map(|it| (&it.module, keys_in(it))).collect();
    let mut own: Vec<Module> = Vec::new();
    for File { module, .. } in &files[1..] {
        let below = keys.iter().filter(|(other, _)| other.starts_with(module));
        let below: Vec<&Key> = below.flat_map(|(_, keys)| keys).collect();
        let is_inner = own.iter().any(|outer| module.starts_with(outer));
        if !is_inner && !below.is_empty() && below.iter().all(|&&other| other == key) {
            own.push(module.clone());
        }
    }
    own
}
