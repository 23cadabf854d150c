//! The manual's examples print what it says they do.

use super::*;

const PROMPT: &str = "$ cargo run -p runner -- ";

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

#[test]
fn every_console_block_is_true() {
    let (root, sandbox) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.."), Sandbox::shipped());
    copy(&root.join("inputs/examples/life"), &sandbox.path("inputs/examples/life"));
    copy(&root.join("inputs/examples/day17"), &sandbox.path("inputs/examples/day17"));
    for page in ["README.md", "docs/day17.md", "docs/life.md", "docs/dimensions.md"] {
        let text = fs::read_to_string(root.join(page)).unwrap();
        let blocks: Vec<_> = text
            .split("```console\n")
            .skip(1)
            .map(|rest| rest.split_once("```").unwrap().0)
            .collect();
        assert!(!blocks.is_empty(), "{page} has no examples");
        for block in blocks {
            assert!(block.starts_with(PROMPT), "{page}: {block}");
            for (args, expected) in
                block.split(PROMPT).skip(1).map(|run| run.split_once('\n').unwrap())
            {
                sandbox.run(args).prints(expected);
            }
        }
    }
}
