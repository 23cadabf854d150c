//! Which crates are made, and what each depends on.

use super::{CARGO_AOC, TEMPLATE, import, import_with};
use crate::convert::Kind;
use crate::plan::Existing;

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

    import.change("y2019-day02", |krate| krate.fixes.has_own_helpers = true);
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
fn a_shared_crate_is_used_again_only_for_the_same_code() {
    let first = import(TEMPLATE, "");
    let Kind::Library { checksum } = &first.krate("y2023-shared").kind else {
        panic!("the shared crate is no library");
    };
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
