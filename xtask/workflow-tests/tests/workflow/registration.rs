//! The runner's list of puzzles follows the crates that are there.

use crate::*;

impl Copy {
    /// The user's puzzles in the registry, which must be up to date.
    #[track_caller]
    fn registered(&self) -> Vec<String> {
        self.expect("register --check", 0, &[]);
        let registry = self.read(REGISTRY);
        registry
            .split("feature = \"")
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap().to_owned())
            .filter(|id| !SHIPPED.contains(&&**id))
            .collect()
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
    for path in ["crates/twin/src/lib.rs", REGISTRY] {
        copy.keep_build_of(path);
    }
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
    copy.expect("remove puzzle --force", 2, &["own tools"]);
    assert!(copy.registered().is_empty());
    assert!(!copy.root.join("crates/twin").exists() && copy.read("inputs/twin.txt") == "mine");
}

/// Users hold crates, files and registrations like these. A merge may bring a conflict in both files
/// of the registration, and they may take either side of each.
#[test]
fn a_workspace_of_any_release_is_upgraded_by_register() {
    let copy = Copy::new();
    for id in SHIPPED.iter().filter(|id| !copy.root.join("crates").join(id).exists()) {
        copy.expect(&format!("new {id}"), 0, &[]);
    }
    let fill = |text: &str| {
        let metadata = "\n[package.metadata]\nadvent = \"2019/2\"\n";
        text.replace("{id}", "old").replace("{title}", "Old").replace("{metadata}", metadata)
    };
    let manifest = fill(include_str!("released/manifest.toml"));
    copy.write(
        "crates/common/Cargo.toml",
        &manifest.replace("old", "common").replace("advent", "was"),
    );
    copy.write("crates/common/src/lib.rs", "pub const TWO: i64 = 2;");
    copy.write(
        "crates/old/Cargo.toml",
        &(manifest + "common.path = '../../crates/common'\nstore.workspace = true\n"),
    );
    let code = fill(include_str!("released/lib.rs.txt"));
    copy.write("crates/old/src/lib.rs", &code.replacen("puzzle::unsolved()", "Ok(common::TWO)", 1));
    copy.write("inputs/old.txt", "a\nb\n");
    copy.write("inputs/old.toml", "part1 = \"2\"\nformat = 1\n");
    let proposals =
        "format = 1\n\n[[proposal]]\npart = 1\nanswer = \"2\"\ninput = \"\"\"\na\n\"\"\"\n";
    copy.write("inputs/old.proposals.toml", proposals);

    let manifest =
        include_str!("released/runner.toml").replace("\"life\",\n]", "\"life\",\n    \"old\",\n]");
    let entry = "old = { path = \"../old\", version = \"=0.1.0\", optional = true }\n\n[dev-";
    let manifests = [copy.read(RUNNER_MANIFEST), manifest.replace("\n[dev-", entry)];
    let entry = "    #[cfg(feature = \"old\")]\n    &old::PUZZLE,\n];";
    let registries =
        [include_str!("released/registry.rs.txt").replace("];", entry), copy.read(REGISTRY)];
    for manifest in &manifests {
        for registry in &registries {
            copy.write(RUNNER_MANIFEST, manifest);
            copy.write(REGISTRY, registry);
            // `cargo xtask` can start only if cargo accepts the workspace.
            expect(copy.command(CARGO, "metadata --offline --no-deps --format-version 1"), 0, &[]);
            copy.expect("register", 0, &["Registered 3 puzzles"]);
            assert_eq!(copy.registered(), ["old"]);
        }
    }
    for path in ["crates/common/src/lib.rs", "crates/old/src/lib.rs", REGISTRY] {
        copy.keep_build_of(path);
    }
    copy.expect("test 2019/2", 0, &["1 passed, 0 failed"]);
    copy.expect("run 2019/2 --example", 0, &["2 2 agrees"]);
}

/// One way to install is from the packages, and a single path without a version stops them all.
#[test]
fn every_crate_can_be_packaged() {
    let copy = Copy::new();
    copy.expect("new maze", 0, &[]);
    let package = "package --workspace --no-verify --exclude-lockfile --allow-dirty --offline";
    expect(copy.command(CARGO, package), 0, &["Packaging runner v", "Packaging maze v"]);
    // Cargo looks on the public registry for a package's dependency that may not be published.
    for manifest in ["xtask/Cargo.toml", "xtask/site/Cargo.toml"] {
        assert!(!copy.read(manifest).lines().any(|line| line.starts_with("publish")));
    }
}
