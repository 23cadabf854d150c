//! The repository is its owner's: what git tracks, the README, and what can be added and removed.

use crate::*;

#[test]
fn git_gets_the_stars_and_nothing_private() {
    let copy = Copy::with_puzzle(PEBBLES, "1");
    copy.write("inputs/y2020-day07.toml", "part1 = 111\npart2 = 222");
    let bench =
        "format = 1\n[plain-1]\np10_ns = 1\nmedian_ns = 2500\np90_ns = 9000\nusual_for = 'plain'";
    copy.write("inputs/y2020-day07.bench.toml", bench);
    copy.write("README.md", "# Mine\n");
    copy.expect("readme", 0, &["up to date"]);
    let readme = copy.read("README.md");
    let row = "| 7 | [2020, day 7](crates/y2020-day07) | ★★ | 2.5µs |\n";
    assert!(readme.starts_with("# Mine\n\n<!--") && readme.contains(row), "{readme}");

    // The last two are what an interrupted save leaves.
    for file in
        ["y2020-day07/friend.txt", "y2020-day07.flame.svg", "examples/a/.1-0.tmp", "../.1-0.tmp"]
    {
        copy.write(&format!("inputs/{file}"), "");
    }
    copy.git("init -q");
    copy.git("add .");
    let tracked = copy.git("ls-files inputs *.tmp");
    assert_eq!(
        tracked,
        format!("inputs/.stars.toml {EXAMPLES}/example.toml {EXAMPLES}/example.txt")
    );
    // Users hold files like this one. It must open the same in every later release.
    assert_eq!(copy.read("inputs/.stars.toml"), "format = 1\n\n[stars]\ny2020-day07 = 2\n");

    copy.git("clean -qfdx");
    assert!(!copy.root.join(OWN_INPUT).exists());
    copy.expect("status --json", 0, &[r#""day":"2020/7","stars":2"#]);
}

#[test]
fn without_the_shipped_puzzles_no_file_of_cargos_names_them() {
    let copy = Copy::with_puzzle(PEBBLES, "1");
    for id in SHIPPED.iter().filter(|id| copy.root.join("crates").join(id).exists()) {
        copy.expect(&format!("remove {id} --force"), 0, &["Removed"]);
    }
    // It resolves every member, and warns of a feature or a profile that names no crate.
    let tree =
        expect(copy.command(CARGO, "tree --workspace --offline --depth 1"), 0, &["fuzz-targets"]);
    let files = copy.read(".cargo/config.toml") + &copy.read("Cargo.lock");
    for id in SHIPPED {
        assert!(
            !tree.contains(&format!(" {id} v")) && !files.contains(&format!("\n{id} =")),
            "{tree}"
        );
    }
    assert!(!tree.contains("warning"), "{tree}");
}

#[test]
fn cargo_add_gives_the_usual_crate_and_cargo_remove_keeps_the_profiles() {
    let copy = Copy::with_puzzle(PEBBLES, "1");
    let profiles = || copy.read("Cargo.toml").split_once("\n[profile").unwrap().1.to_owned();
    let before = profiles();
    // The crates that its usual features need may not have been downloaded, so it is not built.
    let added =
        expect(copy.command(CARGO, "add --offline --dry-run -p y2020-day07 hashbrown"), 0, &[]);
    assert!(added.contains("+ default-hasher"), "{added}");
    expect(copy.command(CARGO, "remove --offline -p y2020-day07 md5"), 0, &[]);
    assert_eq!(profiles(), before);
    copy.expect("new maze", 0, &[]);
    expect(copy.command(CARGO, "metadata --offline --no-deps --format-version 1"), 0, &[]);
}
