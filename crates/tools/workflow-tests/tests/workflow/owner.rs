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
    copy.expect("readme", 0, &["now shows your stars"]);
    let readme = copy.read("README.md");
    let row = "| 7 | [2020, day 7](crates/y2020-day07) | ★★ | 2.5µs |\n";
    assert!(readme.starts_with("# Mine\n\n<!--"), "{readme}");
    assert!(readme.contains(row), "{readme}");

    // The last two are what an interrupted save leaves.
    for file in [
        "examples/y2020-day07/page-1.txt",
        "examples/y2020-day07/page-1.toml",
        "y2020-day07.part2.txt",
        "y2020-day07/friend.txt",
        "y2020-day07.flame.svg",
        "examples/a/.1-0.tmp",
        "../.1-0.tmp",
    ] {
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
    copy.expect("readme", 0, &[]);
    assert_eq!(copy.read("README.md"), readme);
}

#[test]
fn cargo_remove_keeps_the_profiles() {
    for copy in [Copy::new(), Copy::clone_in("clone")] {
        copy.expect("new 2020/7", 0, &[]);
        let profiles = || copy.read("Cargo.toml").split_once("\n[profile").unwrap().1.to_owned();
        let before = profiles();
        expect(copy.command(CARGO, "remove --offline -p y2020-day07 md5"), 0, &[]);
        assert_eq!(profiles(), before);
        copy.expect("new maze", 0, &[]);
        copy.assert_cargo_starts();
    }
}
