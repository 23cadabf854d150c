//! `init`: a workspace of one's own, with the tools as a dependency.

use crate::stand_in::{StandIn, site};
use crate::*;

#[test]
fn a_new_workspace_is_small_wins_a_star_and_is_upgraded_by_cargo_update() {
    let tools = Copy::clone_in("upstream");
    let own = Copy::empty(&["own"]);
    tools.init(&own, 0, &["this clone", "a second machine will not have"]);
    own.commit();
    let tracked = own.git("ls-files");
    let rust_files = tracked.split(' ').filter(|path| path.ends_with(".rs"));
    let lines_of_rust: usize = rust_files.map(|path| own.read(path).lines().count()).sum();
    assert!(lines_of_rust <= 100, "{lines_of_rust}");
    assert!(tracked.split(' ').count() <= 20, "{tracked}");
    assert!(!tracked.contains("day17"), "{tracked}");
    let workflow = own.read(".github/workflows/puzzles.yml");
    let (before_tests, _) = workflow.split_once("cargo xtask test-all").unwrap();
    assert!(before_tests.contains("uses: Swatinem/rust-cache@"), "{workflow}");

    // This is the workspace's own xtask, built from the git dependency.
    let server = StandIn::new(site(0));
    let xtask = |args: &str, phrase: &str| {
        let mut command = own.command(CARGO, &format!("xtask {args}"));
        server.serve(&mut command);
        expect(command, 0, &[phrase])
    };
    own.edit("xtask/template/lib.rs", "use ", "// My template.\nuse ");
    xtask("start 2020/7 --no-watch", "What do your pebbles weigh");
    assert!(own.read(LIB).contains("My template"));
    own.write(LIB, PEBBLES);
    xtask("submit", "100 is right");
    assert!(!xtask("test-all", "y2020-day07 ok").contains("util"));
    own.commit();

    tools.edit(
        "crates/util/src/lib.rs",
        "pub mod parse;",
        "pub mod parse;\npub const NEW: i64 = 77;",
    );
    tools.commit();
    expect(own.command(CARGO, "update util"), 0, &[]);
    assert_eq!(own.git("status --short"), "M Cargo.lock");
    own.edit(LIB, "numbers.iter().product()", "numbers[0] + util::NEW");
    expect(own.command(CARGO, "run -p runner -- y2020-day07"), 0, &["Part 2: 87"]);
}

#[test]
fn moving_out_copies_the_users_work_and_changes_nothing() {
    let clone = Copy::clone_in("clone");
    let own = Copy::empty(&["moved"]);
    clone.expect("new 2020/7", 0, &[]);
    clone.expect("new --lib helpers", 0, &[]);
    clone.add_dependency(MANIFEST, "helpers.path = '../helpers'\nstrsim.workspace = true");
    clone.expect("register", 0, &[]);
    let files = [OWN_INPUT, "inputs/y2020-day07.guesses.toml", "inputs/y2020-day07/friend.txt"];
    for path in files {
        clone.write(path, "# private");
    }
    clone.write("inputs/day17.txt", "# private");
    clone.commit();

    own.write("notes.txt", "mine");
    clone.init(&own, 2, &["no empty folder"]);
    fs::remove_file(own.root.join("notes.txt")).unwrap();
    let mut unreachable = clone.xtask("init --git file:///nowhere");
    unreachable.arg(&own.root);
    expect(unreachable, 1, &["was not made"]);
    assert_eq!(fs::read_dir(&own.root).unwrap().count(), 0);

    clone.init(&own, 0, &["copied helpers, y2020-day07", "left inputs/day17.txt"]);
    assert_eq!(clone.git("status --short"), "");
    for path in files {
        assert_eq!(own.read(path), "# private", "{path}");
    }
    assert!(!own.root.join("inputs/day17.txt").exists());
    assert!(!own.root.join("crates/life").exists());
    own.commit();
    assert!(!own.git("ls-files").contains(OWN_INPUT));
    let tree =
        expect(own.command(CARGO, "tree --locked -p y2020-day07"), 0, &["helpers", "strsim"]);
    assert!(!tree.contains("warning"), "{tree}");
}

#[test]
fn a_copy_of_a_shipped_puzzle_is_the_users() {
    let clone = Copy::clone_in("clone");
    let own = Copy::empty(&["moved"]);
    copy(&clone.root.join("crates/day17"), &clone.root.join("crates/cubes"));
    clone.edit("crates/cubes/Cargo.toml", "name = \"day17\"", "name = \"cubes\"");
    // A copy that was made of an earlier release has this mark.
    let mark = |manifest: &mut toml_edit::DocumentMut| {
        manifest["package"]["metadata"]["shipped"] = toml_edit::value(true);
    };
    store::edit_toml(&clone.root.join("crates/cubes/Cargo.toml"), mark).unwrap();
    clone.write("inputs/cubes.txt", "mine");
    clone.write("inputs/examples/day17/mine.txt", "mine");
    clone.expect("register", 0, &[]);

    clone.init(&own, 0, &["copied cubes", "left inputs/examples/day17/mine.txt"]);
    assert_eq!(own.read("inputs/cubes.txt"), "mine");
    assert!(own.read(REGISTRY).contains("cubes::PUZZLE"));
    own.assert_cargo_starts();
    clone.expect("remove cubes --force", 0, &["Removed cubes"]);
}

#[test]
fn the_shipped_puzzles_are_at_hand_as_libraries() {
    let copy = Copy::with_puzzle(PEBBLES, "1");
    // This command deletes each entry of the root manifest that no crate inherits.
    expect(copy.command(CARGO, "remove --offline -p y2020-day07 md5"), 0, &[]);
    copy.add_dependency(MANIFEST, "day17.workspace = true");
    expect(copy.command(CARGO, "add --offline -p y2020-day07 life"), 0, &[]);
    let from_the_tools = ["day17 v0.1.0 (file:", "life v0.1.0 (file:"];
    expect(copy.command(CARGO, "tree -p y2020-day07 --depth 1"), 0, &from_the_tools);
}

#[test]
fn an_error_of_git_is_shown() {
    let clone = Copy::clone_in("clone");
    let own = Copy::empty(&["moved"]);
    clone.write(".git/config", "[damaged");
    clone.init(&own, 1, &["git failed", ".git/config"]);
}

#[test]
fn an_ssh_origin_gets_a_warning() {
    let clone = Copy::clone_in("clone");
    let own = Copy::empty(&["moved"]);
    clone.git("remote add origin me@box:repos/t.git");
    fs::remove_dir(own.root.join("inputs")).unwrap();
    let mut init = clone.xtask("init");
    // Without a cargo, `init` fails after the warning, and nothing looks for that host.
    init.arg(&own.root).env("CARGO", "no-such-program");
    expect(init, 1, &["warning: the tools come over ssh", "~/.ssh/config"]);
}

#[test]
#[cfg(unix)]
fn an_interruption_leaves_no_copy_of_an_input() {
    use std::os::unix::fs::PermissionsExt;

    let clone = Copy::clone_in("clone");
    let parent = Copy::empty(&["moved"]);
    clone.expect("new 2020/7", 0, &[]);
    clone.write(OWN_INPUT, "private");
    // This cargo ends the xtask during the step that takes long. Unlike Ctrl-C, its signal cannot
    // be ignored by whatever has started the tests.
    let script =
        format!("#!/bin/sh\n[ $1 = update ] && kill -KILL $PPID && exit\nexec '{CARGO}' \"$@\"");
    clone.write("cargo.sh", &script);
    let cargo = clone.root.join("cargo.sh");
    fs::set_permissions(&cargo, fs::Permissions::from_mode(0o755)).unwrap();

    fs::remove_dir(parent.root.join("inputs")).unwrap();
    let mut init = clone.xtask("init");
    init.arg(parent.root.join("mine")).env("CARGO", cargo);
    assert_eq!(init.output().unwrap().status.code(), None);
    assert_eq!(fs::read_dir(&parent.root).unwrap().count(), 0);
    let find = clone.command("find", ".. -name y2020-day07.txt");
    assert_eq!(expect(find, 0, &[]).matches("y2020-day07.txt").count(), 1);
}
