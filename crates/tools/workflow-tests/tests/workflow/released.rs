//! A workspace that the release's `init` made, after `cargo update` has brought it today's tools.
//!
//! `released/` has that workspace's files, with one puzzle in the registry. Users hold such files, so
//! the packages and the functions that they name are public. Do not change them to make a test pass.

use crate::*;

/// Each file of `released/`, and its place in the workspace.
const FILES: [(&str, &str); 11] = [
    ("root.toml", "Cargo.toml"),
    ("config.toml", ".cargo/config.toml"),
    ("runner.toml", RUNNER_MANIFEST),
    ("runner-main.txt", "crates/runner/src/main.rs"),
    ("runner-main.txt", "crates/runner/src/solo.rs"),
    ("runner-profiled.txt", "crates/runner/src/profiled.rs"),
    ("registry.txt", REGISTRY),
    ("xtask.toml", "xtask/Cargo.toml"),
    ("xtask-main.txt", "xtask/src/main.rs"),
    ("template.txt", "xtask/template/lib.rs"),
    ("puzzle.toml", MANIFEST),
];

fn released_workspace() -> Copy {
    let copy = Copy::with_puzzle(PEBBLES, "2\n3\n");
    let root = store::read_toml(&copy.root.join("Cargo.toml")).unwrap();
    let url = root["workspace"]["dependencies"]["puzzle"]["git"].as_str().unwrap();

    fs::remove_dir_all(copy.root.join("xtask")).unwrap();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/workflow/released");
    for (name, place) in FILES {
        let text = fs::read_to_string(folder.join(name)).unwrap();
        copy.write(place, &text.replace("{url}", url));
    }
    copy
}

#[test]
fn the_names_that_a_released_workspace_uses_are_still_there() {
    let copy = released_workspace();
    let packages = ["cli", "importer", "profiler", "puzzle", "site", "util", "xtask-core"];
    let all = "tree --workspace --all-features --target all --depth 1";
    let tree = expect(copy.command(CARGO, all), 0, &[]);
    for package in packages {
        assert!(tree.contains(&format!(" {package} v")), "{package} is not in {tree}");
    }

    // These two commands compile every line of the thin crates.
    expect(copy.command(CARGO, "check -p runner --all-features"), 0, &[]);
    expect(copy.command(CARGO, "xtask run 2020/7"), 0, &["Part 1: 5 Part 2: 6"]);
    copy.expect("register --check", 0, &[]);

    // The workspace has no template for the manifest.
    copy.expect("new maze", 0, &[]);
    copy.expect("test-all", 0, &["maze ok", "y2020-day07 ok"]);
    // The registration has also freed the version of the older puzzle.
    copy.edit(MANIFEST, "version = \"0.1.0\"", "version = \"0.2.0\"");
    copy.assert_cargo_starts();
}
