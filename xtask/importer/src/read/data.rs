//! What the path of a file says: its year, its day, and whether it is an input or an example.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// Everything under `folder`, sorted, but for hidden files, build output and what `skip` says.
pub fn walk(folder: &Path, skip: impl Fn(&Path) -> bool) -> impl Iterator<Item = PathBuf> {
    let is_wanted = move |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_foreign = name.starts_with('.') || name == "target" || name == "node_modules";
        entry.depth() == 0 || !(is_foreign || skip(entry.path()))
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    walk.into_iter().filter_entry(is_wanted).flatten().map(DirEntry::into_path)
}

/// The files of a package that are not code, by their paths from it. Those around it, up to the
/// folder `top`, count if they name a year, as `../input/2019/day1.txt` does.
pub fn files(package: &Path, top: &Path) -> Vec<PathBuf> {
    let (mut files, mut up) = (Vec::new(), PathBuf::new());
    for folder in package.ancestors().take_while(|folder| folder.starts_with(top)) {
        let all = walk(folder, |path| path.join("Cargo.toml").is_file());
        let all = all.filter(|path| path.is_file() && path.extension().is_none_or(|it| it != "rs"));
        let paths = all.filter_map(|path| Some(up.join(path.strip_prefix(folder).ok()?)));
        files.extend(paths.filter(|path| folder == package || year_in(&lower(path)).is_some()));
        up.push("..");
    }
    files
}

/// The text of a file, unless it is blank or no text, as an encrypted input is.
pub fn text(path: &Path) -> Option<String> {
    fs::read_to_string(path).ok().filter(|text| !text.trim().is_empty() && !text.contains('\0'))
}

fn numbers(text: &str) -> impl Iterator<Item = u16> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// The last year that a text names.
pub fn year_in(text: &str) -> Option<u16> {
    numbers(text).filter(|number| (2015..2100).contains(number)).last()
}

/// The year in the name of a package or a folder, which may be short, as in `aoc-22`.
pub fn year_in_name(name: &str) -> Option<u16> {
    let words = name.to_lowercase().replace(['-', '_'], "");
    let short = ["aoc", "advent", "adventofcode"].iter().find_map(|word| {
        words.rsplit_once(word)?.1.parse::<u16>().ok().filter(|year| (15..100).contains(year))
    });
    year_in(name).or(short.map(|year| 2000 + year))
}

/// The numbers in a text that could be a day or a part.
pub fn small_numbers(text: &str) -> Vec<u8> {
    numbers(text).filter(|&number| number < 100).map(|number| number as u8).collect()
}

fn lower(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

/// Whether the file belongs to this day. The first small number in its path is the day.
pub fn is_of_day(path: &Path, year: u16, day: u8) -> bool {
    let path = lower(path);
    year_in(&path).is_none_or(|named| named == year) && small_numbers(&path).first() == Some(&day)
}

/// The numbers in a name such as `day01.txt` or `2023_01-2.txt`. A name with other words has none.
pub fn plain_numbers(path: &Path) -> Vec<u8> {
    let name = lower(Path::new(path.file_name().unwrap_or_default()));
    let letters: String = name.chars().filter(|c| c.is_alphabetic()).collect();
    let is_plain = matches!(&*letters, "txt" | "daytxt" | "dtxt" | "inputtxt");
    if is_plain { small_numbers(&lower(path)) } else { Vec::new() }
}

pub fn is_example(path: &Path) -> bool {
    ["example", "sample", "test"].iter().any(|word| lower(path).contains(word))
}

/// Whether the file may be somebody's real input.
pub fn is_private(path: &Path) -> bool {
    (lower(path).contains("input") || !plain_numbers(path).is_empty()) && !is_example(path)
}

/// Whether this is where a tool keeps the day's input: `input/2019/day1.txt`, `data/inputs/01.txt`.
pub fn is_input(path: &Path, year: u16, day: u8) -> bool {
    let is_in_place = lower(path).contains("input") && !is_example(path);
    is_in_place && is_of_day(path, year, day) && plain_numbers(path) == [day]
}
