//! What a new puzzle starts with, and how the user changes that.

use crate::*;

const TEMPLATE: &str = "xtask/template/manifest.toml";

#[test]
fn every_new_puzzle_gets_what_the_manifests_template_names() {
    let copy = Copy::new();
    copy.add_dependency(TEMPLATE, "helpers.path = \"../helpers\" # mine");
    // The shared crate is not there yet, so the puzzle would stop every cargo command.
    copy.expect("new 2020/7", 1, &["was not added", TEMPLATE, "helpers"]);
    copy.assert_cargo_starts();

    copy.expect("new --lib helpers", 0, &[]);
    copy.expect("new 2020/7", 0, &[]);
    assert!(copy.read(MANIFEST).contains("helpers.path = \"../helpers\" # mine"));
    assert!(!copy.read("crates/helpers/Cargo.toml").contains("../helpers"));
    expect(copy.command(CARGO, "tree -p y2020-day07 --depth 1"), 0, &["helpers v0.1.0"]);

    copy.write(TEMPLATE, "[package");
    copy.expect("new maze", 1, &[TEMPLATE, "line 1"]);
}
