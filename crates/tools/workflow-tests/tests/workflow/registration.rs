//! The runner's list of puzzles follows the crates that are there.

use crate::*;

impl Copy {
    /// The user's puzzles in the registry, which must be up to date.
    #[track_caller]
    fn registered(&self) -> Vec<String> {
        self.expect("register --check", 0, &[]);
        let registry = self.read(REGISTRY);
        let entries = registry.split("feature = \"").skip(1);
        entries.map(|entry| entry.split('"').next().unwrap().to_owned()).collect()
    }
}

#[test]
fn six_at_once_are_all_added_in_order() {
    let copy = Copy::new();
    let add = |name| copy.xtask(&format!("new {name}")).stdout(Stdio::null()).spawn().unwrap();
    for mut child in ["2023/10", "maze", "2015/2", "2023/9", "aa", "2025/1"].map(add) {
        assert!(child.wait().unwrap().success());
    }
    let ids = "aa maze y2015-day02 y2023-day09 y2023-day10 y2025-day01";
    assert_eq!(copy.registered().join(" "), ids);
    expect(copy.command(CARGO, "metadata --locked --offline --no-deps --format-version 1"), 0, &[]);

    #[cfg(target_os = "linux")]
    {
        let mut command = copy.xtask("new bb");
        command.stdout(File::options().write(true).open("/dev/full").unwrap());
        expect(command, 1, &["cannot write to standard output"]);
    }
}

#[test]
fn register_repairs_what_was_done_by_hand_and_remove_loses_nothing() {
    let copy = Copy::new();
    copy.expect("new maze", 0, &[]);
    copy.expect("new --lib extra", 0, &[]);
    let extra = "extra = { path = \"../extra\", optional = true } # mine\n";
    copy.edit(RUNNER_MANIFEST, "[dependencies]\n", &format!("[dependencies]\n{extra}"));
    copy.write(REGISTRY, &copy.read(REGISTRY).replace("\n    ", " "));
    copy.expect("register --check", 1, &["cargo xtask register"]);

    // One crate is renamed, one copied in, and git has left the folder of a third.
    fs::rename(copy.root.join("crates/maze"), copy.root.join("crates/cave")).unwrap();
    super::copy(&copy.root.join("crates/cave"), &copy.root.join("crates/twin"));
    fs::create_dir_all(copy.root.join("crates/gone/src")).unwrap();
    copy.expect("register", 1, &["both named maze"]);
    copy.edit("crates/cave/Cargo.toml", "maze", "cave");
    copy.edit("crates/twin/Cargo.toml", "maze", "twin");
    copy.expect("register", 0, &["Registered"]);
    assert_eq!(copy.registered(), ["cave", "twin"]);
    assert!(copy.read(RUNNER_MANIFEST).contains(extra));
    copy.expect("run twin", 0, &["Part 1: unsolved"]);

    copy.write("inputs/twin.txt", "mine");
    copy.git("init -q");
    copy.expect("remove twin", 2, &["--force"]);
    copy.git("add crates/twin");
    copy.git("commit -qm twin");
    copy.write("crates/twin/notes.txt", "not committed");
    copy.expect("remove twin", 2, &["--force"]);
    fs::remove_file(copy.root.join("crates/twin/notes.txt")).unwrap();
    copy.expect("remove twin", 0, &["Removed twin"]);
    copy.expect("remove cave --force", 0, &["Removed cave"]);
    copy.expect("remove runner --force", 2, &[]);
    assert!(copy.registered().is_empty());
    assert!(!copy.root.join("crates/twin").exists());
    assert_eq!(copy.read("inputs/twin.txt"), "mine");
}

#[test]
fn a_clone_takes_a_puzzle_and_keeps_its_own_crates() {
    let clone = Copy::clone_in("clone");
    clone.expect("new maze", 0, &[]);
    assert_eq!(clone.registered(), ["day17", "life", "maze"]);
    clone.expect("remove life --force", 2, &["cargo xtask init"]);
    clone.expect("remove puzzle --force", 2, &[]);
}

#[test]
fn the_runner_lists_every_registered_puzzle() {
    let copy = Copy::new().with_puzzles(&[("one", PEBBLES), ("2021/4", PEBBLES)]);
    expect(copy.command(CARGO, "run -p runner -- list"), 0, &["one", "y2021-day04"]);
}

/// One way to install is from the packages, and a single path without a version stops them all.
#[test]
fn every_crate_can_be_packaged() {
    let copy = Copy::clone_in("clone");
    copy.expect("new maze", 0, &[]);
    let package = "package --workspace --no-verify --exclude-lockfile --allow-dirty --offline";
    expect(copy.command(CARGO, package), 0, &["Packaging runner v", "Packaging maze v"]);
    // Cargo looks on the public registry for a package's dependency that may not be published.
    for manifest in ["xtask/Cargo.toml", "crates/tools/site/Cargo.toml"] {
        assert!(!copy.read(manifest).lines().any(|line| line.starts_with("publish")));
    }
}

#[test]
fn register_deletes_nothing_inside_a_crate() {
    let copy = Copy::new();
    copy.expect("new maze", 0, &[]);
    let kept = ["crates/maze/.git/refs/tags", "crates/maze/out", "elsewhere/empty"];
    for folder in kept {
        fs::create_dir_all(copy.root.join(folder)).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("../elsewhere", copy.root.join("crates/link")).unwrap();
    copy.expect("register", 0, &[]);
    for folder in kept {
        assert!(copy.root.join(folder).is_dir(), "{folder}");
    }
}

#[test]
fn only_a_crate_that_exports_the_constant_is_a_puzzle() {
    let copy = Copy::new();
    copy.expect("new --lib shared", 0, &[]);
    let lib = "crates/shared/src/lib.rs";
    copy.write(lib, "pub const HEADING: &str = \"PUZZLE INPUT\";");
    copy.expect("register", 0, &[]);
    assert!(copy.registered().is_empty());

    copy.write(lib, PEBBLES);
    copy.expect("register", 0, &[]);
    assert_eq!(copy.registered(), ["shared"]);
    // Code that is half written says nothing either way.
    copy.write(lib, "fn parse(text: &str) {");
    assert_eq!(copy.registered(), ["shared"]);

    copy.write(lib, "pub fn helper() {}");
    copy.expect("register", 0, &["shared is no puzzle"]);
    assert!(copy.registered().is_empty());
    copy.assert_cargo_starts();
}

#[test]
fn a_puzzle_may_change_its_version() {
    let copy = Copy::new();
    copy.expect("new 2020/7", 0, &[]);
    copy.edit(MANIFEST, "version = \"0.1.0\"", "version = \"0.2.0\"");
    copy.assert_cargo_starts();
    assert_eq!(copy.registered(), ["y2020-day07"]);
}

#[test]
#[cfg(unix)]
fn a_crate_may_be_a_link() {
    let copy = Copy::new();
    copy.expect("new maze", 0, &[]);
    fs::rename(copy.root.join("crates/maze"), copy.root.join("far-away")).unwrap();
    std::os::unix::fs::symlink("../far-away", copy.root.join("crates/maze")).unwrap();
    copy.expect("register", 0, &[]);
    assert!(copy.read(RUNNER_MANIFEST).contains("\"../maze\""));
    copy.assert_cargo_starts();

    copy.expect("remove maze --force", 0, &["Removed maze"]);
    assert!(copy.root.join("crates/maze").symlink_metadata().is_err());
    assert!(copy.root.join("far-away/src/lib.rs").is_file());
}
