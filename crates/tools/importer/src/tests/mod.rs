//! The conversion, on small repositories. The xtask's workflow tests build what comes out.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use cli_base::exit;

use crate::convert::Crate;
use crate::convert::manifest::manifest;
use crate::form::{Form, Trim};
use crate::plan::{Existing, Plan};
use crate::read::{self, Solution, paths};

/// A line `=== PATH` starts each file.
const CARGO_AOC: &str = r#"
=== Cargo.toml
[package]
name = "mine"
edition = "2018"
[dependencies]
aoc-runner-derive = "0.3"
=== src/lib.rs
use aoc_runner_derive::aoc_lib;
mod day1;
aoc_lib! { year = 2019 }
=== src/main.rs
aoc_main! { lib = aoc_2019 }
=== src/day1.rs
#[aoc(day1, part1)]
fn part1(text: &str) -> usize { text.len() }
"#;

const TEMPLATE: &str = r#"
=== Cargo.toml
[package]
name = "advent_of_code"
edition = "2021"
=== .cargo/config.toml
env.AOC_YEAR = "2023"
=== src/lib.rs
pub mod template;
=== src/template/mod.rs
pub mod runner;
pub fn read_file(folder: &str, day: u8) -> String { load(folder, day) }
macro_rules! solution { ($day:expr) => { const DAY: u8 = $day; fn main() { runner::run() } }; }
=== src/template/runner.rs
=== src/bin/01.rs
advent_of_code::solution!(1);
pub fn part_one(input: &str) -> Option<u32> { None }
pub fn part_two(input: &str) -> Option<u32> { None }
"#;

/// A program that has a module for each day, and a dispatcher of its own.
const PLAIN: &str = r#"
=== Cargo.toml
[package]
name = "aoc2020"
edition = "2021"
=== src/main.rs
mod day01;
fn main() { println!("{}", day01::part1(&load(1))); }
=== src/day01.rs
pub fn part1(text: &str) -> usize { text.len() }
pub fn part2(text: &str) -> usize { text.len() }
"#;

struct Import {
    crates: Vec<Crate>,
    /// The plan's remarks on its choices.
    choices: Vec<String>,
    _repository: tempfile::TempDir,
}

/// Plans the import of a layout, with `changes` written over its files. Git tracks all that
/// `.gitignore` allows, unless there is a file `no-git`. The workspace is the folder `../ours`.
fn import(layout: &str, changes: &str) -> Import {
    import_with(layout, changes, None, Existing::default()).unwrap()
}

fn import_with(
    layout: &str,
    changes: &str,
    year: Option<u16>,
    existing: Existing,
) -> Result<Import> {
    let outer = tempfile::tempdir()?;
    let (folder, workspace) = (outer.path().join("repository"), outer.path().join("ours"));
    fs::create_dir(&workspace)?;
    for file in layout.split("=== ").skip(1).chain(changes.split("=== ").skip(1)) {
        let (path, text) = file.split_once('\n').unwrap();
        fs::create_dir_all(folder.join(path).parent().unwrap())?;
        fs::write(folder.join(path), text)?;
    }
    for command in ["init", "add ."].into_iter().filter(|_| !folder.join("no-git").exists()) {
        let git = Command::new("git").args(command.split(' ')).current_dir(&folder).output()?;
        assert!(git.status.success());
    }
    let repository = read::repository(&folder, &workspace, year)?;
    let Plan { mut crates, remarks, .. } = Plan::new(&repository, existing);
    crates.iter_mut().filter(|krate| krate.fault.is_none()).for_each(|it| it.redraft(false));
    Ok(Import { crates, choices: remarks.into_values().collect(), _repository: outer })
}

impl Import {
    fn ids(&self) -> Vec<&str> {
        self.crates.iter().map(|krate| &*krate.id).collect()
    }

    fn krate(&self, id: &str) -> &Crate {
        self.crates.iter().find(|krate| krate.id == id).unwrap()
    }

    fn day(&self, id: &str) -> &Solution {
        self.krate(id).solution().unwrap()
    }

    fn fault(&self, id: &str) -> &str {
        self.krate(id).fault.as_deref().unwrap_or("none")
    }

    /// Makes the last crate anew, after a change to it.
    fn change_last(&mut self, change: impl FnOnce(&mut Crate)) {
        let krate = self.crates.last_mut().unwrap();
        change(krate);
        krate.redraft(false);
    }

    /// The text of `ID/PATH`.
    fn file(&self, path: &str) -> String {
        let (id, path) = path.split_once('/').unwrap();
        match path {
            "Cargo.toml" => manifest(self.krate(id), |_| None),
            _ => self.krate(id).draft.code[Path::new(path)].text.clone(),
        }
    }

    #[track_caller]
    fn expect(&self, path: &str, present: &[&str], absent: &[&str]) {
        let text = self.file(path);
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        present.iter().for_each(|it| assert!(words.contains(it), "{it} is not in\n{text}"));
        absent.iter().for_each(|it| assert!(!words.contains(it), "{it} is in\n{text}"));
    }

    /// The names of the crate's files that are not code.
    fn copies(&self, id: &str) -> Vec<String> {
        let names = self.krate(id).draft.copies.keys().map(|path| path.display().to_string());
        names.filter(|name| name != "rustfmt.toml").collect()
    }

    /// The names of the crate's files under `inputs/imported/ID/`.
    fn private_files(&self, id: &str) -> Vec<&str> {
        let names = self.krate(id).draft.private_files.keys();
        names.map(|name| name.strip_prefix(&format!("imported/{id}/")).unwrap()).collect()
    }

    /// Checks that nothing that git would track has this text.
    #[track_caller]
    fn keeps_private(&self, secret: &str) {
        for krate in self.crates.iter().filter(|krate| krate.fault.is_none()) {
            let code = krate.draft.code.values().map(|code| code.text.clone());
            let copies = krate.draft.copies.values().map(|it| String::from_utf8_lossy(it).into());
            let claims = krate.solution().into_iter().flat_map(|day| &day.claims);
            let examples = claims.filter(|claim| claim.is_public).map(|claim| claim.text.clone());
            for text in code.chain(copies).chain(examples) {
                assert!(!text.contains(secret), "{secret} is in\n{text}");
            }
        }
    }

    /// Each claim as `PART TEXT ANSWER`.
    fn claims(&self, id: &str) -> Vec<String> {
        let claims = self.day(id).claims.iter();
        claims.map(|claim| format!("{} {} {}", claim.part, claim.text, claim.answer)).collect()
    }
}

#[test]
fn the_authors_text_stays_as_it_was() {
    let day = "=== src/day1.rs
use aoc_runner_derive::{aoc, aoc_generator};

/// Naïve.
#[aoc_generator(day1)]
fn parse( text:&str )->Vec<u8> { text.into() } // why not

#[aoc(day1, part1)] fn part1(bytes: &[u8]) -> usize {
\tbytes.len()
}

#[cfg(test)]
mod tests {}
";
    let expected = r"/// Naïve.
fn parse( text:&str )->Vec<u8> { text.into() } // why not

fn part1(bytes: &[u8]) -> usize {
	bytes.len()
}

#[cfg(test)]
mod tests {}

pub const PUZZLE";
    let import = import(CARGO_AOC, day);
    assert_eq!(import.ids(), ["y2019-day01"]);
    let text = import.file("y2019-day01/src/day1.rs");
    assert!(text.starts_with(expected), "{text}");
}

#[test]
fn the_attributes_are_no_longer_imported_in_any_style() {
    let day = "=== src/day1.rs
use {aoc_runner_derive::aoc, std::fmt};
use crate::prelude::{aoc_generator, Grid};
use crate::aoc;
#[aoc_runner_derive::aoc(day1, part1)] fn part1(text: &str) -> u8 { aoc::helper() }";
    let imports = "use {std::fmt}; use crate::prelude::{Grid}; use crate::aoc; fn part1";
    import(CARGO_AOC, day).expect("y2019-day01/src/day1.rs", &[imports], &[]);
}

#[test]
fn a_file_saved_on_windows_converts_too() {
    let day =
        "=== src/day1.rs\n\u{feff}// é\r\n#[aoc(day1, part1)]\r\nfn a(t: &str) -> u8 { 1 }\r\n";
    let text = import(CARGO_AOC, day).file("y2019-day01/src/day1.rs");
    assert!(text.starts_with("// é\nfn a(t: &str) -> u8 { 1 }\n\npub const"), "{text}");
}

#[test]
fn variants_are_engines_with_their_own_generators() {
    let day = "=== src/day1.rs
#[aoc_generator(day1)] fn parse(text: &str) -> A {}
#[aoc_generator(day1, part2, Fast)] fn quick(text: &[u8]) -> Option<B> {}
#[aoc(day1, part1)] fn one(a: &A) -> u8 {}
#[aoc(day1, part2)] fn two(a: &A) -> u8 {}
#[aoc(day1, part1, Other)] fn other(a: &A) -> u8 {}
#[aoc(day1, part2, Fast)] fn run(b: &B) -> io::Result<u8> {}";
    let engines = [
        r#""plain", |puzzle_run| {"#,
        "puzzle_run.part1(|| Ok(other(&parse(puzzle_text)).to_string())); puzzle_run.part2(|| Ok(two(",
        r#""fast", |puzzle_run| {"#,
        "run(&puzzle::Context::context(quick(str::as_bytes(puzzle_text)),",
    ];
    import(CARGO_AOC, day).expect("y2019-day01/src/day1.rs", &engines, &["#[aoc"]);
}

#[test]
fn parts_that_can_change_their_input_get_one_each() {
    let day = "=== src/day1.rs
#[aoc_generator(day1)] fn parse(text: &str) -> RefCell<u8> {}
#[aoc(day1, part1)] #[aoc(day1, part2)] fn both(cell: &RefCell<u8>) -> u8 {}";
    let parts = ["part1(|| Ok(both(&parse(puzzle_text))", "part2(|| Ok(both(&parse(puzzle_text))"];
    import(CARGO_AOC, day).expect("y2019-day01/src/day1.rs", &parts, &[]);
}

#[test]
fn only_cargo_aoc_has_a_rule_for_the_last_line_end() {
    let trim = |layout| import(layout, "").day("y2019-day01").cargo_aoc_form.unwrap().trim;
    assert!(trim(CARGO_AOC) == Trim::LastLineEnds);
    assert!(trim(&CARGO_AOC.replace("0.3", "0.1.2")) == Trim::Nothing);
}

#[test]
fn no_word_in_the_code_and_no_stray_line_end_changes_the_text() {
    for body in ["assert!(!text.trim().is_empty()); text", "path.pop(); load(path)"] {
        let layout = TEMPLATE.replace("load(folder, day)", body);
        let import = import(&layout, "=== data/inputs/01.txt\n1\r\n2\n");
        import.expect("y2023-day01/src/lib.rs", &["puzzle!(_, part_one, part_two)"], &["trim"]);
    }
}

#[test]
fn a_form_that_a_run_has_chosen_is_applied_before_the_parser() {
    let day = "=== src/day01.rs
pub fn parse<'a>(text: &'a str) -> Vec<&'a str> {}
pub fn part1(words: &[&str]) -> usize {}";
    let mut import = import(PLAIN, day);
    import.expect("y2020-day01/src/day01.rs", &["puzzle!(parse, part1, _)"], &[]);
    let form = Form { crlf: true, trim: Trim::LastLineEnds };
    import.change_last(|krate| krate.fixes.form = form);
    let parser = r#"fn parse_as_at_home<'a>(text: &'a str) -> Vec<&'a str> { parse(&*text.trim_end_matches('\n').replace('\n', "\r\n").leak()) }"#;
    import.expect("y2020-day01/src/day01.rs", &["(parse_as_at_home, part1, _)", parser], &[]);
    assert_eq!(form.apply("a\r\nb\n"), "a\r\nb");
}

#[test]
fn helpers_are_shared_and_days_use_each_other() {
    let mut import = import(
        CARGO_AOC,
        "=== src/lib.rs
#![deny(warnings)]
#[macro_use] extern crate aoc_runner_derive;
#[macro_use] mod grid;
mod days { mod day1; mod day2; mod day3; }
struct Point(u8);
aoc_lib! { year = 2019 }
=== src/grid/mod.rs
pub(crate) fn width() {}
macro_rules! at { () => {} }
=== src/day1.rs
=== src/days/day1.rs
#[aoc(day1, part1)] pub(super) fn solve(text: &str) -> u8 { at!() }
=== src/days/day2.rs
#[aoc(day2, part1)] fn solve(text: &str) -> u8 { super::day1::solve(text) }
=== src/days/day3.rs
#[aoc(day3, part1)] fn solve(text: &str) -> u8 { 3 }",
    );
    let root = ["pub mod grid; pub mod days { } pub struct Point(pub u8);"];
    import.expect("y2019-shared/src/lib.rs", &root, &["aoc", "deny"]);
    import.expect("y2019-shared/src/grid/mod.rs", &["pub fn width", "#[macro_export]"], &[]);
    import.expect("y2019-day01/src/days/day1.rs", &["pub fn solve"], &[]);
    let days = "pub mod days { pub use y2019_shared::days::*; extern crate y2019_day01; pub use self::y2019_day01::days::day1; pub mod day2; }";
    import.expect(
        "y2019-day02/src/lib.rs",
        &["#[macro_use] extern crate y2019_shared;", days],
        &[],
    );
    import.expect("y2019-day02/Cargo.toml", &["../y2019-shared", "../y2019-day01"], &["day03"]);

    import.crates[2].fixes.has_own_helpers = true;
    import.crates[2].redraft(false);
    import.expect("y2019-day02/src/lib.rs", &["mod grid;", "mod day1;", "mod day2;"], &["day3"]);
    import.expect("y2019-day02/Cargo.toml", &[], &["path"]);
}

#[test]
fn days_in_one_file_are_called_in_the_shared_crate() {
    let root = "=== src/day1.rs\n=== src/lib.rs
#[aoc(day1, part1)] fn one(text: &str) -> u8 { 1 }
#[aoc(day2, part1)] fn two(text: &str) -> u8 { 2 }
aoc_lib! { year = 2019 }";
    let import = import(CARGO_AOC, root);
    import.expect("y2019-shared/src/lib.rs", &["pub fn one", "pub fn two"], &[]);
    import.expect("y2019-day02/src/lib.rs", &["use y2019_shared::*;", "(_, two, _)"], &[]);
}

#[test]
fn a_day_that_is_commented_out_comes_too_and_one_that_does_not_parse_is_named() {
    let day = "#[aoc(dayN, part1)]\nfn part1(text: &str) -> u8 { 1 }\n";
    let [second, third] = ["2", "3"].map(|number| day.replace('N', number));
    let files =
        format!("=== src/day2.rs\n{second}=== src/day3.rs\n{third}fn;\n=== src/new.rs\n{day}");
    let import = import(CARGO_AOC, &files);
    assert_eq!(import.ids(), ["y2019-day01", "y2019-day02", "y2019-day03"]);
    assert_eq!(import.krate("y2019-day02").fault, None);
    assert!(import.krate("y2019-day03").fault.as_ref().unwrap().contains("day3.rs:3: expected"));
}

#[test]
fn every_age_of_the_template_is_read() {
    let import = import(
        TEMPLATE,
        r#"=== src/bin/02.rs
advent_of_code::solution!(2, 1);
pub fn part_one(input: &str) -> Option<u32> { None }
pub fn part_two(input: &str) -> Option<u32> { todo!() }
=== src/bin/03/main.rs
fn first(input: &str) -> Option<u8> {}
fn second(input: &str) -> Option<u8> {}
fn main() {
    let input = &advent_of_code::read_file("inputs", 3);
    advent_of_code::solve!(1, first, input);
    advent_of_code::solve!(2, second, input);
}
=== src/bin/04.rs
fn part_one(grid: &Grid) -> Option<u8> {}
fn part_two(grid: Grid) -> Option<u8> {}
fn main() {
    let mut grid = parse(&advent_of_code::read_file("inputs", 4));
    solve!(1, part_one, &grid);
    grid.turn();
    solve!(2, part_two, grid);
}
=== src/bin/05.rs
fn main() {}
=== src/bin/01-slow.rs
fn part_one(input: &str) -> Option<u8> {}
advent_of_code::solution!(1);
=== src/bin/download.rs
fn main() {}
=== src/main.rs
mod day06;
=== src/day06.rs
pub fn part_one(input: &str) -> u32 { 1 }"#,
    );
    import.expect("y2023-day02/src/lib.rs", &["solution!(2, 1);", "(_, part_one, _)"], &[]);
    import.expect("y2023-day03/src/lib.rs", &["(_, first, second)"], &["main"]);
    let steps = [
        "let mut grid = parse(&puzzle_text.to_owned()); puzzle_run.part1(|| part_one(&grid)",
        "grid.turn(); puzzle_run.part2(|| part_two(grid)",
    ];
    import.expect("y2023-day04/src/lib.rs", &steps, &[]);
    assert!(import.fault("y2023-day05").contains("found no free function"));
    import.expect("y2023-day06/src/day06.rs", &["(_, part_one, _)"], &[]);
    import.expect("y2023-shared/src/template/mod.rs", &["const DAY"], &["runner"]);
    assert_eq!(import.choices, ["its code is src/bin/01.rs, not src/bin/01-slow.rs"]);
}

#[test]
fn what_cannot_be_in_a_runner_is_taken_out() {
    let day = r#"=== src/bin/01.rs
#![feature(let_chains)]
solution!(1);
#[global_allocator] static A: Fast = Fast;
extern crate test;
use test::Bencher;
#[bench] fn time(_: &mut Bencher) {}
#[path = "../common.rs"] mod extra;
#[no_mangle] pub fn part_one(_: &str) -> Option<u8> { cfg!(debug_assertions).then_some(7) }
=== src/common.rs
// moved"#;
    let import = import(TEMPLATE, day);
    import.expect(
        "y2023-day01/src/lib.rs",
        &["cfg!(test)"],
        &["feature", "#[", "debug_assertions", "Bencher"],
    );
    import.expect("y2023-day01/src/extra.rs", &["// moved"], &[]);
}

#[test]
fn a_crate_has_the_dependencies_that_it_names() {
    let import = import(
        "",
        r#"=== Cargo.toml
[workspace]
package.edition = "2021"
dependencies.glam = { version = "0.24", features = ["mint"], default_features = false }
dependencies.common = { path = "common" }
=== Cargo.lock
[[package]]
name = "nom"
version = "7.1.3"
[[package]]
name = "far"
source = "git+file:///far?branch=main#abc"
=== common/Cargo.toml
package.name = "common"
lib = { name = "tools", proc-macro = true }
=== common/src/lib.rs
=== 2022/Cargo.toml
package = { name = "mine", edition.workspace = true }
features = { default = ["quick"], quick = ["dep:rayon", "glam/fast-math"], heap = ["dhat"] }
dev-dependencies.indoc = "2"
[dependencies]
common.workspace = true
glam = { workspace = true, features = ["serde"] }
nom = "*"
far = { git = "file:///far", branch = "main" }
rayon = { version = "1", optional = true }
dhat = { version = "0.3", optional = true }
regex = "1"
=== 2022/src/bin/01.rs
solution!(1);
use {glam, nom, far, rayon, dhat, tools, indoc};
fn part_one(regex: &str) -> u8 {}"#,
    );
    let present = [
        r#"edition = "2021""#,
        r#"default = ["quick"] "quick" = []"#,
        r#"tools = { version = "=0.1.0", package = "imported-common", path = "../imported-common""#,
        r#"features = ["mint", "serde", "fast-math"], default-features = false"#,
        r#"far = { git = "file:///far", rev = "abc" }"#,
        r#"nom = "7.1.3" rayon = "1""#,
        r#"[dev-dependencies] indoc = "2""#,
    ];
    import.expect("y2022-day01/Cargo.toml", &present, &["dhat", "heap", "regex"]);
    import.expect("imported-common/Cargo.toml", &["proc-macro = true", "2015"], &[]);
}

#[test]
fn the_year_comes_from_the_repository_or_the_option() {
    let ids = |layout: &str, changes, year| {
        import_with(layout, changes, year, Existing::default()).map(|it| it.ids().join(" "))
    };
    let unknown = TEMPLATE.replace("AOC_YEAR", "OTHER");
    assert_eq!(exit::report(ids(&unknown, "", None).unwrap_err()), 2);
    for (layout, changes, year) in [
        (&*unknown, "", Some(2022)),
        (TEMPLATE, "", Some(2022)),
        (&unknown, "=== README.md\n# 🎄 Advent of Code 2022", None),
        (&unknown.replace("name = \"advent_of_code", "name = \"aoc-22"), "", None),
    ] {
        assert!(ids(layout, changes, year).unwrap().ends_with("y2022-day01"));
    }
    let second = "=== src/bin/2021_01.rs\nsolution!(2021, 1); fn part_one(_: &str) -> u8 {}";
    assert_eq!(ids(TEMPLATE, second, None).unwrap(), "imported-shared y2023-day01 y2021-day01");
    assert_eq!(ids(TEMPLATE, second, Some(2021)).unwrap(), "y2021-day01");
    assert_eq!(exit::report(ids(TEMPLATE, second, Some(2020)).unwrap_err()), 2);
    assert_eq!(exit::report(ids("=== Cargo.toml\n[workspace]", "", None).unwrap_err()), 1);
}

#[test]
fn a_shared_crate_is_used_again_only_for_the_same_code() {
    let checksum = import(TEMPLATE, "").krate("y2023-shared").checksum.clone();
    let again = |changes: &str| {
        let existing = Existing {
            names: ["y2023-shared".into(), "y2023-day01".into()].into(),
            libraries: [(checksum.clone(), "y2023-shared".into())].into(),
        };
        let layout = format!("{TEMPLATE}=== src/bin/02.rs\nadvent_of_code::solution!(2);");
        import_with(&layout, changes, None, existing).unwrap().ids().join(" ")
    };
    assert_eq!(again(""), "y2023-day02");
    assert_eq!(
        again("=== src/lib.rs\npub mod template; pub fn new() {}"),
        "y2023-shared2 y2023-day02"
    );
}

#[test]
fn a_path_names_a_day_by_a_label_or_a_leading_number() {
    for path in ["src/day7.rs", "src/bin/07.rs", "aoc22/day-07/src/main.rs", "y2020/d07.rs"] {
        assert_eq!(paths::day_in(path), Some(7), "{path}");
    }
    for path in ["src/bin/2021_07.rs", "07_bags/src/part1.rs", "aoc2020day07.rs"] {
        assert_eq!(paths::day_in(path), Some(7), "{path}");
    }
    for path in ["src/md5.rs", "src/grid2d.rs", "aoc-22/src/part1.rs", "src/day00.rs", "day26.rs"] {
        assert_eq!(paths::day_in(path), None, "{path}");
    }
}

#[test]
fn plain_functions_are_found_under_the_usual_names() {
    for [one, two] in [["part_1", "part_2"], ["solve1", "solve2"], ["solve_part_one", "part_b"]] {
        let day =
            format!("=== src/day01.rs\nfn {one}(t: &str) -> u8 {{}} fn {two}(t: &str) -> u8 {{}}");
        let import = import(PLAIN, &day);
        assert_eq!(import.ids(), ["y2020-day01"]);
        import.expect("y2020-day01/src/day01.rs", &[&format!("puzzle!(_, {one}, {two})")], &[]);
    }
}

#[test]
fn a_module_may_be_named_for_its_part() {
    let part = "pub fn process(t: &str) -> u8 {} #[test] fn a() { assert_eq!(process(\"a\"), 1); }";
    let root = "=== src/day01.rs\nmod part1; mod part2;\n";
    let files = format!("{root}=== src/day01/part1.rs\n{part}\n=== src/day01/part2.rs\n{part}");
    let import = import(PLAIN, &files);
    let parts = "(_, crate::day01::part1::process, crate::day01::part2::process)";
    import.expect("y2020-day01/src/lib.rs", &[parts], &[]);
    import.expect("y2020-day01/src/day01.rs", &["pub mod part1;"], &[]);
    assert_eq!(import.claims("y2020-day01"), ["1 a 1", "2 a 1"]);
}

#[test]
fn a_parser_is_called_unless_the_parts_call_it() {
    let glue = |parts: &str, expected: &str| {
        let day =
            format!("=== src/day01.rs\nfn parse(text: &str) -> &str {{ let part1; }}\n{parts}");
        import(PLAIN, &day).expect("y2020-day01/src/day01.rs", &[expected], &[]);
    };
    glue("fn part1(text: &str) -> u8 {}", "(parse, part1, _)");
    glue(
        "fn part1(t: &str) -> u8 { solve1(parse(t)) } fn solve1(t: &str) -> u8 {}",
        "(_, part1, _)",
    );
    glue(
        "fn part1(t: &str) -> u8 { count(t) } fn count(t: &str) -> u8 { parse(t) }",
        "(_, part1, _)",
    );
    glue("fn part1(grid: &mut Grid) -> u8 {}", "part1(&mut parse(puzzle_text))");
}

#[test]
fn modules_that_a_macro_declares_are_found() {
    let import = import(
        PLAIN,
        "=== src/main.rs
run!(year2021 day03);
=== src/day01.rs
=== src/lib.rs
macro_rules! library { ($outer:tt $($inner:tt),*) => { pub mod $outer { $(pub mod $inner;)* } } }
library!(util grid);
library!(year2021 day03);
=== src/util/grid.rs
pub struct Grid;
=== src/year2021/day03.rs
pub fn part1(text: &str) -> u8 { crate::util::grid::Grid }
=== input/year2021/day03.txt
real
=== tests/year2021/day03.rs
#[test] fn one() { assert_eq!(part1(\"abc\"), 3); }",
    );
    assert_eq!(import.ids(), ["y2021-shared", "y2021-day03"]);
    import.expect("y2021-shared/src/lib.rs", &["pub mod util;"], &["library!(", "day03"]);
    import.expect("y2021-shared/src/util/mod.rs", &["pub mod grid;"], &[]);
    assert_eq!(import.day("y2021-day03").input.as_ref().unwrap().1, "real\n");
    assert_eq!(import.claims("y2021-day03"), ["1 abc 3"]);
}

#[test]
fn a_day_that_cannot_be_taken_says_why() {
    for (code, why) in [
        ("fn part1(text: &str) { println!() }", "src/day01.rs:1: `part1` gives no answer"),
        ("fn part1() -> u8 {}", "`part1` takes no input"),
        ("fn part1(filename: &str) -> u8 {}", "`part1` takes the name of a file"),
        ("fn part1(text: &str, steps: u8) -> u8 {}", "`part1` takes more than the input"),
        ("impl Day for One { fn part1(t: &str) -> u8 {} }", "found no free function"),
    ] {
        let import = import(PLAIN, &format!("=== src/day01.rs\n{code}"));
        assert!(import.fault("y2020-day01").contains(why), "{}", import.fault("y2020-day01"));
    }
}

/// The import of a program that has this `main`, and whose second part takes `second`.
fn with_main(main: &str, second: &str) -> Import {
    let parts = format!("fn part1(t: &str) -> u8 {{}} fn part2({second}) -> u8 {{}}");
    let files = format!("=== src/day01.rs\n=== src/main.rs\n=== src/bin/02.rs\n{parts}\n{main}");
    import(PLAIN, &files)
}

#[test]
fn what_main_does_to_the_text_is_replayed() {
    let main = r#"fn main() {
        let path = std::env::args().nth(1).unwrap();
        let start = Instant::now();
        let input = std::fs::read_to_string("in.txt").expect("an input");
        println!("{}", part1(&input));
        let signal = input.trim().repeat(10000);
        println!("{}", part2(&signal, STEPS));
    }"#;
    let steps = [
        "let input = puzzle_text.to_owned(); puzzle_run.part1(|| Ok(part1(&input)",
        "let signal = input.trim().repeat(10000); puzzle_run.part2(|| Ok(part2(&signal, STEPS)",
    ];
    let import = with_main(main, "t: &str, steps: u8");
    import.expect("y2020-day02/src/lib.rs", &steps, &["args", "Instant", "in.txt"]);
    assert!(import.day("y2020-day02").remarks.is_empty());

    let flag = "fn main() { let input = &load(2); part1(input); part2(input, true); }";
    with_main(flag, "t: &str, b: bool").expect("y2020-day02/src/lib.rs", &["(input, true)"], &[]);
}

#[test]
fn a_main_that_only_passes_the_text_on_is_dropped() {
    for read in [
        r#"let input = include_str!("../../input/02.txt");"#,
        "let mut input = String::new(); io::stdin().read_to_string(&mut input).unwrap();",
        "let input = aoc::get_input(2020, 2)?;",
    ] {
        let main = format!("fn main() {{ {read} dbg!(part1(&input), part2(&input)); }}");
        let import = with_main(&main, "t: &str");
        import.expect("y2020-day02/src/lib.rs", &["puzzle!(_, part1, part2)"], &["main"]);
        assert!(import.day("y2020-day02").remarks.is_empty(), "{read}");
    }
}

#[test]
fn what_cannot_be_replayed_gets_a_remark() {
    let is_remarked = |day: &Solution| day.remarks.concat().contains("its answers may differ");
    for body in [
        "let input = read(2); part1(&input); part2(&input) + 1;",
        "let input = from_somewhere(); part1(&input); part2(&input.repeat(2));",
        "part1(&read(1)); part2(&read(2).repeat(2));",
    ] {
        let import = with_main(&format!("fn main() {{ {body} }}"), "t: &str");
        assert!(is_remarked(import.day("y2020-day02")), "{body}");
    }
    let dispatcher = "=== src/main.rs
mod day01;
fn main() { match day { 1 => { let big = load(1).repeat(9); day01::part2(&big) } } }";
    assert!(is_remarked(import(PLAIN, dispatcher).day("y2020-day01")));
    assert!(!is_remarked(import(PLAIN, "").day("y2020-day01")));
}

#[test]
fn the_input_is_found_wherever_it_was_kept() {
    let others = "=== data/inputs/2022/01.txt\nno\n=== data/inputs/01-2.txt\nno
=== answers/01.txt\nno\n=== biginputs/01.txt\nno\n=== big_inputs/01.txt\nno";
    for path in
        ["data/inputs/01.txt", "src/inputs/day01.txt", "data/inputs/2023/01.txt", "data/01.in"]
    {
        let import = import(TEMPLATE, &format!("=== {path}\nyes\n{others}"));
        assert_eq!(import.day("y2023-day01").input.as_ref().unwrap().1, "yes\n");
        assert!(import.day("y2023-day01").remarks.is_empty());
    }
    let close = import(TEMPLATE, "=== inputs/01.txt\nold\n=== data/inputs/01.txt\nnew");
    let remark = "its input is data/inputs/01.txt, not inputs/01.txt";
    assert_eq!(close.day("y2023-day01").remarks, [remark]);
}

/// A day that names each of these files, which git ignores and which each hold `SECRET`.
#[test]
fn a_file_that_git_ignores_stays_private_whatever_its_name() {
    let names =
        [".env", ".session", "data/03.in", "examples/01.txt", "puzzle.txt", "tests/inputs/04.txt"];
    let mut files = format!("=== .gitignore\n{}\n", names.join("\n"));
    let mut code = "pub fn part1(text: &str) -> u8 {}\n".to_owned();
    for (number, name) in names.iter().enumerate() {
        files += &format!("=== {name}\nSECRET {number}\n");
        code += &format!("fn open{number}() {{ read({name:?}) }}\n");
        code += &format!(
            "#[test] fn t{number}() {{ assert_eq!(part1(include_str!(\"../{name}\")), 1); }}\n"
        );
    }
    let import = import(PLAIN, &format!("{files}=== src/day01.rs\n{code}"));
    import.keeps_private("SECRET");
    assert_eq!(import.private_files("y2020-day01"), names);
    import.expect("y2020-day01/src/day01.rs", &[], &["include_str", "#[test] fn"]);
}

#[test]
fn only_an_example_that_git_tracks_goes_into_the_crate() {
    let files = r#"=== examples/01.txt
small
=== tests/inputs/01.txt
SECRET, although git tracks it
=== src/font.txt
SECRET font
=== src/day01.rs
pub fn part1(text: &str) -> u8 {}
const FONT: &str = include_str!("font.txt");
#[test] fn real() { part1(include_str!("../tests/inputs/01.txt")); }
#[test] fn small() { assert_eq!(part1(include_str!("../examples/01.txt")), 5); }
"#;
    let tracked = import(PLAIN, files);
    tracked.keeps_private("SECRET");
    assert_eq!(tracked.copies("y2020-day01"), ["examples/01.txt"]);
    let present =
        ["#[test] fn small", r#"git"] fn real"#, "static FONT: &std::sync::LazyLock<&str>"];
    tracked.expect("y2020-day01/src/day01.rs", &present, &[]);

    let without_git = import(PLAIN, &format!("{files}=== no-git\n"));
    without_git.keeps_private("small\n");
    assert_eq!(without_git.private_files("y2020-day01"), ["examples/01.txt", "src/font.txt"]);
    without_git.expect("y2020-day01/src/day01.rs", &[r#"git"] fn small"#], &["include_str"]);
}

#[test]
fn the_puzzles_text_and_the_cookie_of_a_harness_stay_behind() {
    let files = r#"=== data/puzzles/01.md
SECRET story
=== .session
SECRET cookie
=== src/bin/01.rs
#![doc = include_str!("../../data/puzzles/01.md")]
#[cfg_attr(doc, doc = include_str!("../../data/puzzles/01.md"))]
pub fn part_one(input: &str) -> Option<u32> { None }
fn main() { download(".session") }"#;
    let import = import(TEMPLATE, files);
    import.keeps_private("SECRET");
    import.expect("y2023-day01/src/lib.rs", &[], &["01.md"]);
    assert!(import.private_files("y2023-day01").is_empty());
}

#[test]
fn a_pasted_input_is_moved_to_a_private_file() {
    let input = "SECRET 12345\n".repeat(10);
    let indented = input.replace('\n', "\n    ");
    let code = format!(
        "=== src/main.rs\nmod day01; mod data;
=== src/data.rs\npub const REAL: &str = {input:?};
=== src/day01.rs\npub fn part1(text: &str) -> u8 {{}}
#[test] fn a() {{ assert_eq!(part1(\"\n    {indented}\"), 1); }}
#[test] fn b() {{ const BYTES: &[u8] = b{input:?}; }}
#[test] fn c() {{ part1(indoc! {{\"\n    {indented}\"}}); }}
#[test] fn d() {{ part1(crate::data::REAL); }}
"
    );
    for place in ["input/day01.txt", "../ours/inputs/y2020-day01.txt"] {
        let import = import(PLAIN, &format!("{code}=== {place}\n{input}"));
        assert_eq!(import.fault("y2020-day01"), "none");
        import.keeps_private("SECRET");
        import.expect("y2020-day01/src/day01.rs", &["std::fs::read(concat!("], &["#[test] fn"]);
        let mut moved = import.krate("y2020-day01").draft.private_files.values();
        assert!(moved.any(|text| *text == format!("\n    {indented}").as_bytes()));
    }
}

#[test]
fn code_that_cannot_be_made_public_is_not_taken() {
    let input = "12345\n".repeat(30);
    let list = format!("const NUMBERS: &[u32] = &[{}];", input.replace('\n', ", "));
    for (more, why) in [
        (format!("{list}\n=== input/day01.txt\n{input}"), "a real input is in this file"),
        (format!("/* {input} */\n=== input/day01.txt\n{input}"), "a real input is in this file"),
        ("\n=== .gitignore\nday01.rs".to_owned(), "git ignores this file"),
    ] {
        let import =
            import(PLAIN, &format!("=== src/day01.rs\nfn part1(t: &str) -> u8 {{}}{more}"));
        assert!(import.fault("y2020-day01").contains(why), "{more}");
    }
    let helper = "=== src/main.rs\nmod day01; mod grid; mod token;\n=== src/grid.rs\nstruct Grid;
=== src/token.rs\nconst TOKEN: &str = \"SECRET\";\n=== .gitignore\ntoken.rs";
    import(PLAIN, helper).keeps_private("SECRET");
}

#[test]
fn the_answers_that_tests_state_are_claims() {
    let files = r#"=== data/examples/01.txt
a
=== data/examples/01-2.txt
b
=== src/bin/01.rs
solution!(1);
pub fn part_one(input: &str) -> Option<i32> { None }
pub fn part_two(input: &str) -> Option<String> { None }
#[cfg(test)]
mod tests {
    const TEXT: &'static str = "c";
    #[test] fn one() {
        let result = part_one(&advent_of_code::template::read_file("examples", DAY));
        assert_eq!(result, Some(-1_000));
        assert_eq!(part_one(TEXT).expect("an answer"), 3, "for {}", TEXT);
    }
    #[test] fn two() {
        assert_eq!(Some("x".to_string()), part_two(&read_file_part("examples", DAY, 2)));
        assert_eq!(part_two(&read_file("examples", DAY)), None);
        assert_eq!(helper(TEXT), 4);
        assert_ne!(part_one(TEXT), 5);
    }
}"#;
    let import = import(TEMPLATE, files);
    assert_eq!(import.claims("y2023-day01"), ["1 a\n -1000", "1 c 3", "2 b\n x"]);
    assert_eq!(import.copies("y2023-day01"), ["data/examples/01-2.txt", "data/examples/01.txt"]);
}

/// The test has no clock. If the work grew with the square of the literals, it would take minutes.
#[test]
fn a_file_may_have_many_string_literals() {
    let words: String = (0..30_000).map(|number| format!("\"word{number}\",\n")).collect();
    let day =
        format!("=== src/day01.rs\nconst ALL: &[&str] = &[{words}];\nfn part1(t: &str) -> u8 {{}}");
    assert!(import(PLAIN, &day).file("y2020-day01/src/day01.rs").contains(&words));
}

#[test]
fn a_repository_that_git_cannot_read_stops_the_import() {
    for place in [".git", "../.git", "src/.git"] {
        let files = format!("=== no-git\n=== {place}\nnonsense");
        let Err(error) = import_with(PLAIN, &files, None, Existing::default()) else {
            panic!("the import went on in spite of {place}");
        };
        // Git's message names the file in every language.
        let from_git = error.root_cause().to_string();
        assert!(from_git.contains(".git"), "{error:#}");
    }
}
