//! `init`: a workspace of one's own, with the tools as a dependency.

use crate::stand_in::{StandIn, site};
use crate::*;

#[test]
fn a_new_workspace_is_small_wins_a_star_and_is_upgraded_by_cargo_update() {
    let (tools, own) = (Copy::clone_in("upstream"), Copy::empty(&["own"]));
    tools.init(&own, 0, &["this clone", "a second machine will not have"]);
    own.commit();
    let tracked = own.git("ls-files");
    let rust = tracked.split(' ').filter(|path| path.ends_with(".rs"));
    assert!(rust.map(|path| own.read(path).lines().count()).sum::<usize>() <= 100);
    assert!(tracked.split(' ').count() <= 20 && !tracked.contains("day17"), "{tracked}");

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
    let (clone, own) = (Copy::clone_in("clone"), Copy::empty(&["moved"]));
    clone.expect("new 2020/7", 0, &[]);
    clone.expect("new --lib shared", 0, &[]);
    let more = "shared.path = '../shared'\nstrsim.workspace = true\n";
    clone.write(MANIFEST, &(clone.read(MANIFEST) + more));
    clone.expect("register", 0, &[]);
    let files = [OWN_INPUT, "inputs/y2020-day07.guesses.toml", "inputs/y2020-day07/friend.txt"];
    files.iter().chain(&["inputs/day17.txt"]).for_each(|path| clone.write(path, "# private"));
    clone.commit();

    own.write("notes.txt", "mine");
    clone.init(&own, 2, &["no empty folder"]);
    fs::remove_file(own.root.join("notes.txt")).unwrap();
    let mut unreachable = clone.xtask("init --git file:///nowhere");
    unreachable.arg(&own.root);
    expect(unreachable, 1, &["was not made"]);
    assert_eq!(fs::read_dir(&own.root).unwrap().count(), 0);

    clone.init(&own, 0, &["copied shared, y2020-day07"]);
    assert_eq!(clone.git("status --short"), "");
    assert!(files.iter().all(|path| own.read(path) == "# private"));
    assert!(!own.root.join("inputs/day17.txt").exists() && !own.root.join("crates/life").exists());
    own.commit();
    assert!(!own.git("ls-files").contains(OWN_INPUT));
    let tree = expect(own.command(CARGO, "tree --locked -p y2020-day07"), 0, &["shared", "strsim"]);
    assert!(!tree.contains("warning"), "{tree}");
}
