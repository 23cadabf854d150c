//! `remove` deletes only what git can bring back.

use crate::*;

/// A repository in which the puzzle of 2020/7 is committed.
fn committed() -> Copy {
    let copy = Copy::with_puzzle(PEBBLES, "1");
    copy.git("init -q");
    copy.commit();
    copy
}

#[test]
fn an_edit_that_git_was_told_to_overlook_is_kept() {
    for flag in ["skip-worktree", "assume-unchanged"] {
        let copy = committed();
        copy.git(&format!("update-index --{flag} {LIB}"));
        copy.append(LIB, "// An hour's work.\n");
        copy.expect("remove 2020/7", 2, &["--force", flag]);
        assert!(copy.read(LIB).contains("An hour's work"));
    }
}

#[test]
fn a_repository_inside_the_crate_is_kept() {
    let copy = committed();
    copy.write("crates/y2020-day07/notes/a.txt", "mine");
    for args in ["init -q", "add a.txt", "commit -qm notes"] {
        copy.git(&format!("-C crates/y2020-day07/notes {args}"));
    }
    copy.commit();
    copy.expect("remove 2020/7", 2, &["--force", "a repository of its own"]);
}
