//! Every known reply to an answer, and the file of sent answers.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::{Arc, OnceLock};
use std::{fs, thread};

use crate::stand_in::{ANSWERS, INPUT, article, reply, site};
use crate::{Setup, fails, outcome, says};

#[test]
fn a_right_answer_is_stored_and_sent_once() {
    for text in ["That's the right answer!", "You've finished every puzzle in Advent of Code 2020!"]
    {
        let setup = Setup::with_replies(&[article(text), article(text)]);
        assert!(setup.submit(2, "a b&c").unwrap().contains("is right"));
        assert!(setup.submit(2, "a b&c").unwrap().contains("was right already"));
        fails(setup.submit(2, "other"), "because a b&c was right");
        assert!(setup.file("p.toml").unwrap().contains("part2 = \"a b&c\""));
        let [request] = &setup.server.requests()[..] else { panic!("expected one request") };
        assert!(
            request.starts_with("POST /2020/day/7/answer ")
                && request.ends_with("level=2&answer=a+b%26c")
        );
    }
}

#[test]
fn wrong_answers_and_their_bounds_are_not_sent_again() {
    let wrong = |rest: &str| article(&format!("That's not the right answer{rest}"));
    let setup = Setup::with_replies(&[
        wrong("; your answer is too high.  Please wait one minute before trying again."),
        wrong("; your answer is too low.  Please wait 5 minutes before trying again."),
        wrong("."),
        wrong("."),
    ]);
    fails(setup.submit(1, "100"), "100 is too high; wait one minute");
    setup.end_lock_out();
    fails(setup.submit(1, "-5"), "-5 is too low; wait 5 minutes");
    setup.end_lock_out();
    fails(setup.submit(1, "50"), "50 is wrong");
    for known in ["100", "1000", "-5", "-6", "50"] {
        fails(setup.submit(1, known), "was not sent");
    }
    fails(setup.submit(2, "100"), "100 is wrong");
    assert_eq!((setup.server.requests().len(), setup.file("p.toml")), (4, None));
}

#[test]
fn other_replies_are_no_verdict() {
    let too_soon = |left| {
        article(&format!(
            "You gave an answer too recently; you have to wait.  You have {left} left to wait."
        ))
    };
    for (page, phrase) in [
        (
            reply(
                200,
                "<header><a>[Log In]</a></header><article>To play, identify yourself</article>",
            ),
            "log in again",
        ),
        (too_soon("3m 30s"), "wait 3m 30s"),
        (too_soon("9s"), "wait 9s"),
        (article("Is it the right answer?"), "unknown reply"),
        (reply(200, "That's the right answer, outside an article"), "unknown reply"),
        (reply(307, ""), "log in again"),
        (reply(500, ""), "the token in ADVENT_OF_CODE_SESSION is a likely cause"),
    ] {
        let setup = Setup::with_replies(&[page, article("That's the right answer")]);
        fails(setup.submit(1, "1"), phrase);
        assert_eq!(
            (setup.file("p.toml"), setup.file("p.guesses.toml"), setup.server.requests().len()),
            (None, None, 1)
        );
    }
}

/// Users hold files like this one. It must open the same in every later release.
#[test]
fn format_1_of_the_sent_answers_opens_whole() {
    let setup = Setup::with_replies(&[article("That's the right answer")]);
    let old = "format = 1\n\n[[guess]]\npart = 1\nanswer = \"9\"\nverdict = \"too high\"\n";
    fs::write(setup.path("inputs/p.guesses.toml"), old).unwrap();
    fails(setup.submit(1, "10"), "because 9 was too high");
    setup.submit(1, "8").unwrap();
    let new = "\n[[guess]]\npart = 1\nanswer = \"8\"\nverdict = \"right\"\n";
    assert_eq!(setup.file("p.guesses.toml").unwrap(), [old, new].concat());
}

#[test]
fn submits_at_once_send_a_wrong_answer_once_and_keep_every_verdict() {
    let setup = Setup::with_replies(&vec![article("That's not the right answer."); 8]);
    thread::scope(|scope| {
        for answer in ["7", "7", "7", "7", "a", "b", "c", "d"] {
            let setup = &setup;
            scope.spawn(move || fails(setup.submit(1, answer), "wrong"));
        }
    });
    assert_eq!(setup.server.requests().len(), 5);
    assert_eq!(setup.file("p.guesses.toml").unwrap().matches("[[guess]]").count(), 5);
}

#[test]
fn nothing_is_sent_when_the_verdict_could_not_be_kept() {
    for name in ["p.guesses.toml", "p.toml"] {
        let setup = Setup::with_replies(&[article("That's the right answer")]);
        let path = setup.path("inputs").join(name);
        fs::write(&path, "").unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        fails(setup.submit(1, "7"), &format!("{name}: it is read-only"));
        assert!(setup.server.requests().is_empty());
    }
}

/// A folder in a file's place fails the write as a full disk does, and on every system.
#[test]
fn the_verdict_is_shown_whichever_write_fails() {
    let too_high = "That's not the right answer; your answer is too high. Please wait one minute.";
    for (reply, verdict) in
        [("That's the right answer", "7 is right"), (too_high, "7 is too high; wait one minute")]
    {
        for name in ["p.guesses.toml", "p.toml", "p.account.toml", ".lock-out.toml", ".stars.toml"]
        {
            let blocked = Arc::new(OnceLock::<PathBuf>::new());
            let path = Arc::clone(&blocked);
            let setup = Setup::new(move |_| {
                fs::create_dir(path.get().unwrap()).unwrap();
                article(reply)
            });
            blocked.set(setup.path("inputs").join(name)).unwrap();
            let (Ok(said) | Err(said)) = setup.submit(2, "7");
            assert!(said.contains(verdict), "{name}: {said}");

            // The other files are written all the same.
            let next = if reply == too_high { ".lock-out.toml" } else { "p.toml" };
            for other in ["p.guesses.toml", next] {
                assert!(other == name || setup.file(other).is_some(), "{name}: {other}");
            }
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_right_verdict_is_shown_when_standard_output_is_full() {
    let setup = Setup::new(site(1));
    let mut submit = setup.command("submit p 2 --yes --as 14000");
    fails(outcome(submit.stdout(fs::File::create("/dev/full").unwrap())), "14000 is right");
}

#[test]
fn a_verdict_from_the_page_is_shown_when_the_pages_answer_cannot_be_stored() {
    let setup = Setup::new(site(1));
    setup.write("inputs/p.txt", INPUT);
    setup.write("inputs/p.proposals.toml", "damaged");
    fails(setup.submit(1, "7"), "7 is wrong: part 1 is solved already, with 100");
}

#[test]
fn white_space_at_the_end_of_a_recorded_answer_does_not_count() {
    let setup = Setup::with_replies(&[]);
    let entry = |part, answer, verdict| {
        format!("[[guess]]\npart = {part}\nanswer = '{answer} '\nverdict = '{verdict}'\n")
    };
    let sent = [entry(1, "5", "right"), entry(2, "abc", "wrong"), entry(2, "9", "too high")];
    setup.write("inputs/p.guesses.toml", &sent.concat());
    says(setup.submit(1, "5"), "5 was right already");
    fails(setup.submit(2, "abc"), "was not sent");
    fails(setup.submit(2, "10"), "was not sent");
    assert!(!setup.server.requests().concat().contains("POST"));
}

#[test]
fn a_wrong_verdict_names_compare() {
    let setup = Setup::new(site(0));
    fails(setup.submit(1, "7"), "`cargo xtask compare p`");
}

#[test]
fn a_mistyped_entry_is_an_error_with_its_line_and_a_note_is_not() {
    let setup = Setup::with_replies(&[article("That's the right answer")]);
    let submit_with = |text: &str| {
        let path = setup.path("inputs/p.guesses.toml");
        fs::write(path, format!("format = 1\n{text}")).unwrap();
        setup.submit(1, "9")
    };
    let fields = "part = 1\nanswer = \"9\"\nverdict = \"wrong\"\n";
    let entry = format!("[[guess]]\n{fields}");
    for (text, line) in [
        (format!("[[guesses]]\n{fields}"), 2),
        (format!("{entry}[[Guess]]\n{fields}"), 6),
        (format!("[guess]\n{fields}"), 2),
        (format!("\n{fields}"), 3),
        (format!("{entry}[[guess.guess]]\n{fields}"), 6),
        (format!("{entry}[guess.next]\n{fields}"), 6),
        ("guesses = [{ part = 1 }]".to_owned(), 2),
        ("guesses = [[{ part = 1 }]]".to_owned(), 2),
        (entry.replace("part = 1", "part = 3"), 3),
        (entry.replace("part = 1", "part = 0"), 3),
        (entry.replace("wrong", "bad"), 5),
        (entry.replace("answer", "anser"), 2),
    ] {
        let said = submit_with(&text).unwrap_err();
        let has_line = [':', ','].iter().any(|end| said.contains(&format!("line {line}{end}")));
        assert!(said.contains("p.guesses.toml: ") && has_line, "{said}");
    }
    fails(submit_with(&format!("{entry}{fields}")), "line 6");
    let notes = format!("by = \"me\"\n{entry}on = 2020-12-07\ntags = [\"late\"]\n");
    fails(submit_with(&notes), "because 9 was wrong");
    assert!(setup.server.requests().is_empty());
}

#[test]
fn an_edit_of_the_sent_answers_during_the_request_is_kept() {
    let sent = Arc::new(OnceLock::<PathBuf>::new());
    let path = Arc::clone(&sent);
    let setup = Setup::new(move |_| {
        // This would never end if the folder were locked for the request.
        let _lock = store::Lock::for_file(path.get().unwrap()).unwrap();
        fs::write(path.get().unwrap(), "note = \"mine\"\n").unwrap();
        article("That's not the right answer.")
    });
    sent.set(setup.path("inputs/p.guesses.toml")).unwrap();
    fails(setup.submit(1, "7\n"), "7 is wrong");
    let sent = setup.file("p.guesses.toml").unwrap();
    assert!(sent.contains("mine") && sent.contains("answer = \"7\""), "{sent}");
}

#[test]
fn someone_elses_answer_is_blocked_for_that_token_alone() {
    let hint = "That's not the right answer; your answer is too low. It's the right answer for \
                someone else.";
    let setup = Setup::with_replies(&[article(hint), article("That's the right answer!")]);
    fails(setup.submit(2, "5"), "someone else: are inputs");
    fails(setup.submit(2, "5"), "5 was too low with this token");
    let mut other_account = setup.command("submit p 2 --yes --as 5");
    says(outcome(other_account.env("ADVENT_OF_CODE_SESSION", "other")), "5 is right");
    assert_eq!(setup.server.requests().len(), 2);
}

#[test]
fn with_no_terminal_a_doubt_refuses() {
    let setup = Setup::new(site(0));
    let said = setup.run("submit p 1 --as 100").unwrap_err();
    assert!(
        said.contains("the examples could not be run") && said.contains("--yes sends"),
        "{said}"
    );
    assert!(setup.server.requests().is_empty());
}

#[test]
fn a_saved_answer_that_is_rejected_goes_with_its_star() {
    let setup = Setup::new(site(0));
    setup.write("inputs/p.toml", "format = 1\npart1 = 7\n");
    setup.write("inputs/.stars.toml", "format = 1\n[stars]\np = 1\n");
    fails(setup.submit(1, "7"), "no longer stored");
    assert_eq!(setup.file("p.toml").unwrap(), "format = 1\n");
    assert!(setup.file(".stars.toml").unwrap().contains("p = 0"));

    // A damaged record of stars is only a note.
    setup.write("inputs/p.toml", "format = 1\npart1 = 8\n");
    setup.write("inputs/.stars.toml", "<<<<<<< HEAD");
    fails(setup.submit(1, "8"), "no longer stored");
}

#[test]
fn a_rejected_part_2_leaves_the_star_that_part_1_has_won_in_another_clone() {
    let setup = Setup::with_replies(&[article("That's not the right answer.")]);
    setup.write("inputs/p.toml", "format = 1\npart2 = 7\n");
    setup.write("inputs/.stars.toml", "format = 1\n[stars]\np = 2\n");
    fails(setup.submit(2, "7"), "no longer stored");
    assert!(setup.file(".stars.toml").unwrap().contains("p = 1"));
}

#[test]
fn a_locked_day_and_a_last_second_part_are_not_requested() {
    let setup = Setup::new(site(0));
    setup.add("p", "9999/12");
    let submit = |part| setup.submit(part, "1");
    fails(setup.run("fetch p"), "unlocks on 12 December at 05:00 UTC");
    fails(setup.run("read p"), "unlocks on 12 December at 05:00 UTC");
    fails(submit(1), "unlocks on 12 December at 05:00 UTC");
    fails(submit(2), "no second part");
    setup.write("inputs/p.txt", "1");
    fails(setup.run("submit p 2"), "no second part");
    assert!(setup.server.requests().is_empty());
}

#[test]
fn a_right_first_part_brings_the_second() {
    let setup = Setup::new(site(0));
    setup.run("start p --no-watch").unwrap();
    // An answer that was only saved leaves its part open.
    setup.write("inputs/p.toml", "part1 = 99");
    let next = || setup.run("submit p --as 5");
    fails(next(), "taking part 1");
    fails(setup.submit(2, ANSWERS[1]), "solve part 1 first");
    let said = setup.submit(1, ANSWERS[0]).unwrap();
    assert!(said.contains("in place of 99") && said.contains("turns out to multiply"), "{said}");
    assert!(!said.contains("Pebbles") && setup.file("p.proposals.toml").unwrap().contains("60"));
    fails(next(), "taking part 2");
    setup.add("p", "2020/25");
    fails(next(), "second star is on the site");
    setup.add("p", "2020/7");
    says(setup.submit(2, ANSWERS[1]), "14000 is right");
    fails(next(), "both parts");
}

#[test]
fn a_part_that_is_solved_already_is_compared_with_the_page() {
    for (answer, phrase) in [("100", Ok("100 was right already")), ("7", Err("already, with 100"))]
    {
        let setup = Setup::new(site(1));
        setup.write("inputs/p.txt", INPUT);
        match phrase {
            Ok(phrase) => says(setup.submit(1, answer), phrase),
            Err(phrase) => fails(setup.submit(1, answer), phrase),
        }
        assert!(setup.file("p.toml").unwrap().contains("part1 = \"100\""));
        fails(setup.submit(1, "8"), "because 100 was right");
        let paths = ["/2020/day/7/answer", "/2020/day/7", "/2020/day/7/input"];
        assert_eq!(setup.server.paths(), paths);
    }
}

#[test]
fn a_lost_verdict_is_found_by_the_next_submit() {
    let mut site = site(1);
    let mut first = true;
    let setup = Setup::new(move |request| {
        let reply = site(request);
        if std::mem::take(&mut first) { Vec::new() } else { reply }
    });
    fails(setup.submit(2, ANSWERS[1]), "submit again");
    says(setup.submit(2, ANSWERS[1]), "14000 was right already");
    assert!(setup.file("p.toml").unwrap().contains("part2 = \"14000\""));
}

#[test]
fn nothing_is_sent_until_a_lock_out_ends_and_wait_sits_it_out() {
    let setup = Setup::with_replies(&[
        article("That's not the right answer. Please wait 5 minutes before trying again."),
        article("You gave an answer too recently. You have 0s left to wait."),
        article("That's the right answer"),
    ]);
    let submit_at = |seconds: u64, args: &str, answer: &str| {
        let mut command = setup.command(&format!("submit p {args} --yes --as {answer}"));
        outcome(command.env("AOC_TEST_NOW", (1_700_000_000 + seconds).to_string()))
    };
    fails(submit_at(0, "2", "7"), "wait 5 minutes");
    fails(submit_at(90, "2", "8"), "8 was not sent: the site has asked for a wait, and 3m ");
    assert_eq!(setup.server.requests().len(), 1);

    // Users hold files like this one. It must open the same in every later release.
    let token = site::token::Token::parse("", crate::TOKEN).unwrap().fingerprint();
    setup.write(
        "inputs/.lock-out.toml",
        &format!("format = 1\nuntil = 1700000301\ntoken = \"{token}\"\n"),
    );
    fails(submit_at(200, "2", "8"), "was not sent");
    says(submit_at(300, "2 --wait", "8"), "8 is right");
    assert_eq!(setup.server.requests().len(), 2);
}

#[test]
fn a_submit_that_waits_for_another_says_so() {
    let setup = Setup::with_replies(&[article("That's not the right answer.")]);
    let other = cli_base::take_turn(&setup.path("inputs/.locks/submit"), "").unwrap();
    let mut command = setup.command("submit p 1 --yes --as 7");
    let mut child = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.any(|line| line.contains("waiting for another command, which is sending")));
    drop(other);
    assert!(said.next().unwrap().contains("is wrong") && !child.wait().unwrap().success());
}
