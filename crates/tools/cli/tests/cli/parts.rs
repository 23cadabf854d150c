//! A third part, and parts that have inputs of their own.

use crate::*;

#[test]
fn a_third_part_works_in_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/three.txt", "1 2 7").write("inputs/first.txt", "1");
    sandbox.run("three --part 3").prints("3\n");
    sandbox.run("three --save").prints("Part 1: 7\nPart 2: 8\nPart 3: 3\n");
    assert_eq!(sandbox.read("inputs/.stars.toml"), "format = 1\n\n[stars]\nthree = 3\n");
    assert_eq!(sandbox.run("three --json").json()[0]["answers"], json!(["7", "8", "3"]));
    sandbox.run("check three").has_row(0, "three three 3 plain 3 3 passed").has_row(0, "3 passed");
    sandbox
        .run("all three")
        .has_row(0, "id engine part 1 part 2 part 3")
        .has_row(0, "three plain 7 8 3");
    assert!(sandbox.run("bench three --json").json()[0]["part3_ns"].is_u64());
    for command in ["all first", "bench first"] {
        assert!(!sandbox.run(command).has_row(0, "first plain").stdout.contains("part 3"));
    }

    sandbox.write("inputs/examples/three/a.txt", "4 5 6 7");
    sandbox.run("three --example").has_row(0, "three a 3 plain 4 unchecked");
    // Part 1 panics on this example, which is for part 3 alone.
    sandbox
        .write("inputs/examples/three/a.txt", "4")
        .write("inputs/examples/three/a.toml", "part3 = 1");
    sandbox.run("three --example --part 3").has_row(0, "three a 3 plain 1 1 passed");
    sandbox
        .pipe("three", "1 2 0")
        .has_row(1, "Part 2: 1")
        .says("part 3: the solver called exit(0)");
    sandbox
        .write("inputs/first.toml", "part3 = 1")
        .run("check first")
        .has_row(1, "0 passed, 1 failed");
}

#[test]
fn a_part_with_an_input_of_its_own_is_solved_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/three.txt", "1 2 7").write("inputs/three.part2.txt", "50");
    sandbox.write("inputs/three.part3.txt", "1 1 1 1");
    // Part 2 sees nothing of what part 1 has left in a `static`.
    for args in ["three", "three inputs/three.txt --save"] {
        sandbox.run(args).prints("Part 1: 7\nPart 2: 50\nPart 3: 4\n");
    }
    sandbox.run("three --part 2").prints("50\n");
    sandbox.run("check three").has_row(0, "3 passed, 0 failed");
    sandbox.run("all three").has_row(0, "three plain 7 50 4");
    assert!(sandbox.run("bench three --json").json()[0]["part3_ns"].is_u64());
    sandbox.write("other.txt", "1 2 7").run("three other.txt --part 2").prints("8\n");

    sandbox.write("inputs/three.part2.txt", "\n");
    sandbox
        .run("three")
        .has_row(1, "Part 3: 4")
        .says("three.part2.txt: part 2: line 1: the input is empty");
    sandbox.run("check three").has_row(1, "2 passed, 1 failed");
}

#[test]
fn a_shape_that_cannot_solve_a_part_apart_says_why() {
    for id in ["together", "chained"] {
        let sandbox = Sandbox::new();
        sandbox
            .write(format!("inputs/{id}.txt"), "1 2 7")
            .write(format!("inputs/{id}.part2.txt"), "1 2 3");
        sandbox.run(id).has_row(2, "Part 1: 7").says("part 2 cannot have an input of its own");
    }
}

#[test]
fn every_output_lists_the_parts_in_their_order() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/three.txt", "1 2 7").write("inputs/three.part2.txt", "50");
    assert_eq!(sandbox.run("three --json").json()[0]["answers"], json!(["7", "50", "3"]));
    sandbox.run("three --save").prints("Part 1: 7\nPart 2: 50\nPart 3: 3\n");
    let rows = sandbox.run("check three --json").json();
    assert!(rows.iter().map(|row| &row["part"]).eq(&[1, 2, 3]));
    sandbox.write("inputs/backwards.txt", "1 2 7");
    sandbox.run("backwards").prints("Part 1: 7\nPart 2: 21\n");
}

#[test]
fn an_answer_to_a_parts_own_input_is_saved_where_it_is_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/three.txt", "1 2 7").write("inputs/three.part2.txt", "50 1 1");
    sandbox.run("three inputs/three.part2.txt --save").fails(2, "--part 2");
    sandbox.run("three inputs/three.part2.txt --part 2 --save").prints("50\n");
    sandbox.run("check three").has_row(0, "three three 2 plain 50 50 passed");
    assert!(!sandbox.path("inputs/three.part2.toml").exists());

    sandbox.write("elsewhere.txt", "1 2 7");
    sandbox.run("three elsewhere.txt --save").says("no test reads that file");
}

#[test]
fn a_puzzle_with_one_part_gains_no_second_when_it_fails() {
    for (input, answers) in [("3", "part1 = 1"), ("99999999999999999999", "part1 = 1"), ("3", "")] {
        let sandbox = Sandbox::new();
        sandbox.write("inputs/examples/hangs/a.txt", input).write("inputs/hangs.txt", input);
        sandbox.write("inputs/examples/hangs/a.toml", answers);
        for command in ["check hangs", "hangs --example", "all hangs", "hangs"] {
            let ran = sandbox.run(&format!("{command} --timeout 0.2 --json"));
            assert!(!ran.stdout.contains("\"part\":2"), "{command}: {}", ran.stdout);
            assert!(!ran.stderr.contains("part 2"), "{command}: {}", ran.stderr);
        }
    }
}
