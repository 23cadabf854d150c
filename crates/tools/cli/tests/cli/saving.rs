//! `--save` loses no answer, and keeps none that is known to be wrong.

use crate::*;

#[test]
fn a_stored_answer_that_differs_stays_unless_forced() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/tally.txt", "1 2 3").write("inputs/tally.toml", "part1 = 5 # accepted\n");
    let ran = sandbox.run("tally --save").has_row(1, "Part 1: 6");
    ran.says("tally.toml: part 1 is stored as 5, and gives 6").says("--force");
    let saved = sandbox.read("inputs/tally.toml");
    assert!(
        saved.starts_with("part1 = 5 # accepted\n") && saved.contains("part2 = \"3\""),
        "{saved}"
    );
    sandbox.run("tally --save --force").prints(SAMPLE_ANSWERS).says("part 1 was stored as 5");
    sandbox.run("check tally").has_row(0, "4 passed, 0 failed");
}

#[test]
fn a_picture_of_the_stored_letters_is_no_other_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/draws.txt", "1").write("inputs/draws.toml", "part1 = 'HL'");
    sandbox.run("draws --save").has_row(0, "#..#.####");
    assert_eq!(sandbox.read("inputs/draws.toml"), "part1 = 'HL'");
}

#[test]
fn an_answer_that_the_site_rejected_is_not_saved_and_earns_no_star() {
    for (answer, verdict) in [("6", "wrong"), ("5", "too high"), ("9", "too low")] {
        let sandbox = Sandbox::new();
        let guess = format!("[[guess]]\npart = 1\nanswer = '{answer}'\nverdict = '{verdict}'");
        sandbox.write("inputs/tally.txt", "1 2 3").write("inputs/tally.guesses.toml", guess);
        let ran = sandbox.run("tally inputs/tally.txt --part 1 --save --force").has_row(1, "6");
        ran.says(&format!("part 1 is not saved: the site said that {answer} is {verdict}"));
        assert!(
            !sandbox.path("inputs/tally.toml").exists()
                && !sandbox.path("inputs/.stars.toml").exists()
        );
    }
}

#[test]
fn answers_that_powershell_wrote_are_read() {
    let sandbox = Sandbox::new();
    let utf16: Vec<u8> =
        "\u{feff}part1 = 6\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("inputs/tally.txt", "1 2 3").write("inputs/tally.toml", utf16);
    sandbox.run("check tally").has_row(0, "2 passed, 0 failed");
}
