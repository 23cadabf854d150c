//! A puzzle of another event: three parts, each with an input of its own.

use crate::*;

#[test]
fn three_parts_with_three_inputs_give_three_stars() {
    let copy = Copy::new();
    copy.expect("new quest", 0, &[]);
    let third = "fn part3(numbers: &[i64]) -> usize { numbers.len() }";
    copy.write("crates/quest/src/lib.rs", &(PEBBLES.replace("part2)", "part2, part3)") + third));
    for (name, text) in [("quest", "1\n2"), ("quest.part2", "4\n5"), ("quest.part3", "7")] {
        copy.write(&format!("inputs/{name}.txt"), text);
    }
    copy.write("inputs/examples/quest/example.txt", "1\n1");
    copy.write("inputs/examples/quest/example.toml", "part3 = 2");
    copy.expect("run quest --save", 0, &["Part 1: 3 Part 2: 20 Part 3: 1"]);
    copy.expect("test quest", 0, &["4 passed, 0 failed"]);
    copy.expect("status --json", 0, &[r#""stars":3"#]);
    copy.expect("readme", 0, &[]);
    assert!(copy.read("README.md").contains("★★★"));

    let watch = Running::new(copy.xtask("watch quest"));
    watch.shows("Part 3: 1");
    copy.write("inputs/quest.part3.txt", "7\n8\n9");
    watch.shows("Part 3: 3");
}
