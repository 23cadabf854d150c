//! The conversion, on small repositories. The xtask's workflow tests build what comes out.

use std::fs;
use std::path::Path;

use anyhow::Result;
use tempfile::TempDir;

use crate::convert::examples::{Example, stated};
use crate::convert::manifest::manifest;
use crate::convert::{Crate, Place};
use crate::plan::{Existing, Plan};
use crate::{Usage, read};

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

struct Import {
    plan: Plan,
    _repository: TempDir,
}

/// Plans the import of a layout, with `changes` written over its files.
fn import(layout: &str, changes: &str) -> Import {
    import_with(layout, changes, None, Existing::default()).unwrap()
}

fn import_with(
    layout: &str,
    changes: &str,
    year: Option<u16>,
    existing: Existing,
) -> Result<Import> {
    let (repository, workspace) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let folder = repository.path().join("repository");
    for file in layout.split("=== ").skip(1).chain(changes.split("=== ").skip(1)) {
        let (path, text) = file.split_once('\n').unwrap();
        fs::create_dir_all(folder.join(path).parent().unwrap())?;
        fs::write(folder.join(path), text)?;
    }
    let plan = Plan::new(&read::repository(&folder, workspace.path(), year)?, existing);
    Ok(Import { plan, _repository: repository })
}

impl Import {
    fn ids(&self) -> Vec<&str> {
        self.plan.crates.iter().map(|krate| &*krate.id).collect()
    }

    fn krate(&self, id: &str) -> &Crate {
        self.plan.crates.iter().find(|krate| krate.id == id).unwrap()
    }

    /// The text of `ID/PATH`.
    fn file(&self, path: &str) -> String {
        let (id, path) = path.split_once('/').unwrap();
        let draft = self.krate(id).draft();
        match path {
            "Cargo.toml" => manifest(self.krate(id), &draft.dependencies).to_string(),
            _ => draft.files[Path::new(path)].clone(),
        }
    }

    #[track_caller]
    fn expect(&self, path: &str, present: &[&str], absent: &[&str]) {
        let text = self.file(path);
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        present.iter().for_each(|it| assert!(words.contains(it), "{it} is not in\n{text}"));
        absent.iter().for_each(|it| assert!(!words.contains(it), "{it} is in\n{text}"));
    }

    fn copies(&self, id: &str) -> Vec<String> {
        let name = |place| match place {
            Place::InCrate(name) => name,
            Place::InInputs(name) => format!("private {name}"),
        };
        self.krate(id).draft().copies.into_keys().map(name).collect()
    }

    fn examples(&self, id: &str) -> Vec<Example> {
        stated(self.krate(id).solution().unwrap(), &self.krate(id).source)
    }
}

fn example(text: &str, answers: [Option<&str>; 2]) -> Example {
    Example { text: text.into(), answers: answers.map(|answer| answer.map(String::from)) }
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

pub const PUZZLE: puzzle::Puzzle = puzzle::puzzle!(parse_trimmed, part1, _);

/// This is the text as the tool that it was written for passes it on.
fn parse_trimmed(text: &str) -> Vec<u8> {
    parse(text.trim_end_matches('\n'))
}

#[cfg(test)]
mod tests {}
";
    let import = import(CARGO_AOC, day);
    assert_eq!(import.ids(), ["y2019-day01"]);
    assert_eq!(import.file("y2019-day01/src/day1.rs"), expected);
    assert!(import.plan.notes.is_empty());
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
    assert!(text.starts_with("// é\r\nfn a(t: &str) -> u8 { 1 }\n\npub const"), "{text}");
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
        r#""plain", puzzle::solver!(parse_trimmed, one, two)"#,
        r#""other", puzzle::solver!(parse_trimmed, other, two)"#,
        r#""fast", |run| {"#,
        "run.part1(|| Ok(one(&parse(&text))));",
        "self::run(&puzzle::Context::context(quick(text.as_bytes()),",
    ];
    import(CARGO_AOC, day).expect("y2019-day01/src/day1.rs", &engines, &["#[aoc"]);
}

#[test]
fn parts_that_can_change_their_input_get_one_each() {
    let day = "=== src/day1.rs
#[aoc_generator(day1)] fn parse(text: &str) -> RefCell<u8> {}
#[aoc(day1, part1)] #[aoc(day1, part2)] fn both(cell: &RefCell<u8>) -> u8 {}";
    let parts = ["part1(|| Ok(both(&parse(&text))))", "part2(|| Ok(both(&parse(&text))))"];
    import(CARGO_AOC, day).expect("y2019-day01/src/day1.rs", &parts, &[]);
}

#[test]
fn each_tool_keeps_its_way_with_line_ends() {
    let (day, program) = ("y2019-day01/src/day1.rs", "y2023-day01/src/lib.rs");
    import(CARGO_AOC, "").expect(day, &[r"text.trim_end_matches('\n')"], &[]);
    import(&CARGO_AOC.replace("0.3", "0.1.2"), "").expect(day, &["(_, part1, _)"], &["trim"]);
    let crlf = r#"text.replace('\n', "\r\n").trim_end_matches('\n')"#;
    import(CARGO_AOC, "=== input/2019/day1.txt\n1\r\n2\r\n").expect(day, &[crlf], &[]);
    import(TEMPLATE, "").expect(program, &["puzzle!(_, part_one, part_two)"], &[]);
    let trimming = TEMPLATE.replace("load(folder, day)", "load(folder, day).trim_end().into()");
    import(&trimming, "").expect(program, &["{ text.trim_end() }"], &[]);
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
    let days = "pub mod days { pub use y2019_shared::days::*; pub use y2019_day01::days::day1; pub mod day2; }";
    import.expect(
        "y2019-day02/src/lib.rs",
        &["#[macro_use] extern crate y2019_shared;", days],
        &[],
    );
    import.expect("y2019-day02/Cargo.toml", &["../y2019-shared", "../y2019-day01"], &["day03"]);

    import.plan.crates[2].fixes.literal = true;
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
    import.expect("y2019-day02/src/lib.rs", &["use y2019_shared::*;", "input, two, _)"], &[]);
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
fn main() {
    let input = &advent_of_code::read_file("inputs", 3);
    advent_of_code::solve!(1, first, input);
    advent_of_code::solve!(2, second, input);
}
=== src/bin/04.rs
fn main() {
    let mut grid = parse(&advent_of_code::read_file("inputs", 4));
    solve!(1, part_one, &grid);
    grid.turn();
    solve!(2, part_two, grid);
}
=== src/bin/05.rs
fn main() {}
=== src/bin/01-slow.rs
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
        "let mut grid = parse(&text.clone()); run.part1(|| part_one(&grid)",
        "grid.turn(); run.part2",
    ];
    import.expect("y2023-day04/src/lib.rs", &steps, &[]);
    assert!(import.krate("y2023-day05").fault.as_ref().unwrap().contains("found no part_one"));
    import.expect("y2023-day06/src/day06.rs", &["(_, part_one, _)"], &[]);
    import.expect("y2023-shared/src/template/mod.rs", &["const DAY"], &["runner"]);
    assert!(import.plan.notes[0].contains("01-slow.rs is left out"));
}

#[test]
fn what_cannot_be_in_a_runner_is_taken_out() {
    let day = r#"=== src/bin/01.rs
#![feature(let_chains)]
solution!(1);
#[global_allocator] static A: Fast = Fast;
#[path = "../common.rs"] mod extra;
#[no_mangle] pub fn part_one(_: &str) -> Option<u8> { cfg!(debug_assertions).then_some(7) }
=== src/common.rs
// moved"#;
    let import = import(TEMPLATE, day);
    import.expect(
        "y2023-day01/src/lib.rs",
        &["cfg!(test)"],
        &["feature", "#[", "debug_assertions"],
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
fn part_one(regex: &str) {}"#,
    );
    let present = [
        r#"edition = "2021""#,
        r#"default = ["quick"] quick = []"#,
        r#"tools = { package = "imported-common", path = "../imported-common""#,
        r#"features = ["mint", "serde", "fast-math"], default-features = false"#,
        r#"nom = "7.1.3" far = { git = "file:///far", rev = "abc" } rayon = "1""#,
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
    assert!(ids(&unknown, "", None).unwrap_err().is::<Usage>());
    for (layout, changes, year) in [
        (&*unknown, "", Some(2022)),
        (TEMPLATE, "", Some(2022)),
        (&unknown, "=== README.md\n# 🎄 Advent of Code 2022", None),
        (&unknown.replace("name = \"advent_of_code", "name = \"aoc-22"), "", None),
    ] {
        assert_eq!(ids(layout, changes, year).unwrap(), "y2022-shared y2022-day01");
    }
    let second = "=== src/bin/2021_01.rs\nsolution!(2021, 1); fn part_one() {}";
    assert_eq!(ids(TEMPLATE, second, None).unwrap(), "imported-shared y2023-day01 y2021-day01");
    assert_eq!(ids(TEMPLATE, second, Some(2021)).unwrap(), "imported-shared y2021-day01");
    assert!(ids(TEMPLATE, second, Some(2020)).unwrap_err().is::<Usage>());
    assert!(!ids("=== Cargo.toml\n[workspace]", "", None).unwrap_err().is::<Usage>());
}

#[test]
fn a_shared_crate_is_used_again_only_for_the_same_code() {
    let checksum = import(TEMPLATE, "").krate("y2023-shared").checksum.clone();
    let again = |changes: &str| {
        let existing = Existing {
            names: ["y2023-shared".into(), "y2023-day01".into()].into(),
            libraries: [(checksum.clone(), "y2023-shared".into())].into(),
        };
        let layout = format!("{TEMPLATE}=== src/bin/02.rs\nsolution!(2); fn part_one() {{}}");
        import_with(&layout, changes, None, existing).unwrap().ids().join(" ")
    };
    assert_eq!(again(""), "y2023-day02");
    assert_eq!(
        again("=== src/lib.rs\npub mod template; pub fn new() {}"),
        "y2023-shared2 y2023-day02"
    );
}

#[test]
fn no_real_input_goes_into_a_crate() {
    let input = "12345 ".repeat(20);
    let import = import(
        CARGO_AOC,
        &format!(
            r#"=== input/2019/day1.txt
{input}
=== input/2019/day1_friend.txt
other
=== examples/day1_copy.txt
{input}
=== input/2019/day1_test.txt
1
=== src/font.txt
=== src/day1.rs
#[aoc(day1, part1)] fn part1(text: &str) -> u8 {{ read("src/font.txt") }}
mod tests {{
    const REAL: &str = include_str!("../input/2019/day1.txt");
    fn real() -> u8 {{ part1(REAL) }}
    #[test] fn a() {{ real() }}
    #[test] fn b() {{ read("input/2019/day1_friend.txt") }}
    #[test] fn c() {{ include_bytes!("../examples/day1_copy.txt") }}
    #[test] fn d() {{ part1("{input}") }}
    #[test] fn e() {{ include_str!("../input/2019/day1_test.txt") }}
}}"#
        ),
    );

    let friend = "private imported/mine/input/2019/day1_friend.txt";
    let copies = ["input/2019/day1_test.txt", "src/font.txt", friend, "private y2019-day01.txt"];
    assert_eq!(import.copies("y2019-day01"), copies);
    let present = [
        r#"fn REAL() -> &'static str { (&*std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../inputs/y2019-day01.txt"))"#,
        "part1(REAL())",
        r#"read(concat!(env!("CARGO_MANIFEST_DIR"), "/src/font.txt"))"#,
        r#"git"] fn a()"#,
        r#"git"] fn b()"#,
        r#"git"] fn c()"#,
        r#"git"] fn d()"#,
        r#"#[test] fn e() { include_str!("../input/2019/day1_test.txt")"#,
    ];
    import.expect("y2019-day01/src/day1.rs", &present, &["12345", "include_bytes"]);
}

#[test]
fn the_input_is_found_wherever_the_template_kept_it() {
    for path in ["data/inputs/01.txt", "src/inputs/day01.txt", "data/inputs/2023/01.txt"] {
        let others =
            "=== data/inputs/2022/01.txt\nno\n=== data/inputs/01-2.txt\nno\n=== answers/01.txt\nno";
        let import = import(TEMPLATE, &format!("=== {path}\nyes\n{others}"));
        let input = &import.krate("y2023-day01").solution().unwrap().input;
        assert_eq!(*input, Some((path.into(), "yes\n".into())));
    }
}

#[test]
fn stated_answers_become_examples() {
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
    #[test] fn one() {
        let result = part_one(&advent_of_code::template::read_file("examples", DAY));
        assert_eq!(result, Some(-1_000));
    }
    #[test] fn two() {
        assert_eq!(Some("x".to_string()), part_two(&read_file_part("examples", DAY, 2)));
        assert_eq!(part_two(&read_file("examples", DAY)), None);
    }
}"#;
    let import = import(TEMPLATE, files);
    let expected = [example("a\n", [Some("-1000"), None]), example("b\n", [None, Some("x")])];
    assert_eq!(import.examples("y2023-day01"), expected);
    assert_eq!(import.copies("y2023-day01"), ["data/examples/01-2.txt", "data/examples/01.txt"]);
}

#[test]
fn an_answer_that_is_not_certain_makes_no_example() {
    let examples = |more: &str, test: &str| {
        let day = format!(
            "=== input/2019/day1.txt\nreal\n=== src/day1.rs
            #[aoc_generator(day1)] fn parse(text: &str) -> A {{}}
            #[aoc(day1, part1)] fn part1(a: &A) -> u8 {{}}
            {more}
            #[cfg(test)] mod tests {{ const TEXT: &str = \"1\\n2\"; {test} }}"
        );
        import(CARGO_AOC, &day).examples("y2019-day01")
    };
    let test = "#[test] fn a() { assert_eq!(part1(&parse(TEXT)), 3); }";
    assert_eq!(examples("", test), [example("1\n2", [Some("3"), None])]);
    for more in [
        "#[cfg(test)] const SIZE: u8 = 7;",
        "const SMALL: bool = cfg!(debug_assertions);",
        "#[aoc(day1, part1, Untested)] fn other(a: &A) -> u8 {}",
    ] {
        assert_eq!(examples(more, test), [], "{more}");
    }
    for (old, new) in [
        ("#[test]", "#[test] #[ignore]"),
        ("#[test]", "fn part1(a: &A) -> u8 {} #[test]"),
        ("TEXT", r#""1\n2\n""#),
        ("TEXT", r#""real""#),
        ("parse", "other_parser"),
        ("part1", "day2::part1"),
        ("assert_eq", "assert_ne"),
        ("{ ", "{ set_size(7); "),
        ("; ", "; assert_eq!(part1(&parse(TEXT)), 4); "),
    ] {
        assert_eq!(examples("", &test.replace(old, new)), [], "{new}");
    }
}
