//! Nothing that is private goes where git would see it.

use super::{PLAIN, TEMPLATE, import, import_with};
use crate::plan::Existing;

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
