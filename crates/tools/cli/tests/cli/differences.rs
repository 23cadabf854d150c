//! How an answer that differs from the known one is shown.

use crate::*;

#[test]
fn white_space_at_the_end_passes() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/echoes.txt", "100 \t\n").write("inputs/echoes.toml", "part1 = 100");
    sandbox.run("check echoes").has_row(0, "1 passed");
    sandbox.write("inputs/echoes.txt", "100").write("inputs/echoes.toml", "part1 = \"100 \\r\\n\"");
    sandbox.run("check echoes").has_row(0, "1 passed");
}

#[test]
fn a_difference_that_cannot_be_seen_is_escaped() {
    for (input, shown) in [("1\u{200b}0", "\"1\\u{200b}0\""), (" 10", "\" 10\"")] {
        let sandbox = Sandbox::new();
        sandbox.write("inputs/echoes.txt", input).write("inputs/echoes.toml", "part1 = 10");
        let checked = sandbox.run("check echoes").stdout;
        assert!(checked.contains(shown), "{checked}");
        sandbox.run("all echoes").says(shown);
    }
}

#[test]
fn a_difference_in_a_long_line_is_shown_with_a_little_around_it() {
    for above in ["", "first line\n"] {
        let sandbox = Sandbox::new();
        let answer =
            |middle: &str| format!("{above}{}{middle}{}", "a".repeat(9000), "z".repeat(9000));
        sandbox.write("inputs/echoes.txt", answer("1"));
        sandbox.write("inputs/echoes.toml", format!("part1 = {:?}", answer("2")));
        for command in ["check echoes", "all echoes", "bench echoes"] {
            let ran = sandbox.run(command);
            let shown = ran.stdout + &ran.stderr;
            assert!(shown.len() < 1500, "{command} prints {} bytes", shown.len());
            assert!(shown.contains("a1z") && shown.contains("a2z"), "{command}: {shown}");
        }
    }
}

#[test]
fn a_run_says_what_is_known_of_its_answers() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/tally.txt", "1 2 3").write("inputs/tally.toml", "part1 = 6");
    assert_eq!(sandbox.run("tally").prints(SAMPLE_ANSWERS).stderr, "");

    sandbox.write("inputs/tally.toml", "part1 = 5");
    let sent = "[[guess]]\npart = 2\nanswer = '4'\nverdict = 'too low'";
    sandbox.write("inputs/tally.guesses.toml", sent);
    let ran = sandbox.run("tally").prints(SAMPLE_ANSWERS);
    ran.says("part 1 is stored as 5, and gives 6").says("the site said that 4 is too low");
    // Neither file says anything about other options.
    assert_eq!(sandbox.run("tally --times 2").stderr, "");

    sandbox.write("inputs/tally.toml", "part1 = ");
    sandbox.run("tally").prints(SAMPLE_ANSWERS).says("tally.toml");
}
