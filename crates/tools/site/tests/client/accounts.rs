//! A token that is renewed, and one of another account.

use std::fs;

use site::token::Token;

use crate::stand_in::{ANSWERS, INPUT, TOKEN, article, page, reply, site};
use crate::{Outcome, Setup, fails, outcome, says};

const STRANGER: &str = "stranger";
const STRANGERS_INPUT: &str = "1\n";
const STRANGERS_ANSWERS: [&str; 2] = ["7001", "7002"];

/// The commands that can bring a page. `submit` sends the usual account's first answer.
const COMMANDS: [&str; 5] =
    ["read p", "start p --no-watch", "fetch p", "examples p", "submit p 1 --yes --as 100"];

/// [`TOKEN`] and the token `renewed` are of the usual account, which has solved so many parts. The
/// stranger has another input, and has solved both parts.
fn two_accounts(solved: usize) -> Setup {
    let mut usual = site(solved);
    Setup::new(move |request| {
        if !request.contains("session=stranger") {
            usual(&request.replace("renewed", TOKEN))
        } else if request.contains("/input ") {
            reply(200, STRANGERS_INPUT)
        } else if request.contains("/answer ") {
            article("You don't seem to be solving the right level.")
        } else {
            reply(200, &strangers_page())
        }
    })
}

fn strangers_page() -> String {
    page(2).replace(ANSWERS[0], STRANGERS_ANSWERS[0]).replace(ANSWERS[1], STRANGERS_ANSWERS[1])
}

fn with_token(setup: &Setup, token: &str, args: &str) -> Outcome {
    outcome(setup.command(args).env("ADVENT_OF_CODE_SESSION", token))
}

/// Pastes the usual account's input, unless there is an input.
fn paste_if_missing(setup: &Setup) {
    if setup.file("p.txt").is_none() {
        setup.write("inputs/p.txt", INPUT);
    }
}

/// Checks that only answers of the input's account are stored, and that its right answer is taken.
#[track_caller]
fn assert_accounts_are_apart(setup: &Setup, history: &str) {
    let (token, own_answer, other_answer) = if setup.file("p.txt").unwrap() == INPUT {
        (TOKEN, ANSWERS[0], STRANGERS_ANSWERS[0])
    } else {
        (STRANGER, STRANGERS_ANSWERS[0], ANSWERS[0])
    };
    let stored = setup.file("p.toml").unwrap_or_default();
    assert!(!stored.contains(other_answer), "{history}: {stored}");
    let said = with_token(setup, token, &format!("submit p 1 --yes --as {own_answer}"));
    assert!(said.is_ok(), "{history}: {said:?}");
}

/// Runs each command with its token, and pastes the input before the step with this index.
fn assert_steps_keep_accounts_apart(steps: &[(&str, &str)], paste_before: usize) {
    let setup = two_accounts(0);
    for (index, (token, command)) in steps.iter().enumerate() {
        if index == paste_before {
            paste_if_missing(&setup);
        }
        // A command may well refuse the token.
        let _ = with_token(&setup, token, command);
    }
    paste_if_missing(&setup);
    assert_accounts_are_apart(&setup, &format!("{steps:?}, pasted before step {paste_before}"));
}

#[test]
fn no_command_with_a_strangers_token_mixes_two_accounts() {
    for command in COMMANDS {
        let steps = [(STRANGER, command), (TOKEN, "start p --no-watch")];
        for paste_before in 0..=steps.len() {
            assert_steps_keep_accounts_apart(&steps, paste_before);
        }
    }
}

#[test]
fn an_answer_that_was_sent_before_there_was_an_input_stops_another_token() {
    let setup = two_accounts(0);
    says(setup.submit(1, ANSWERS[0]), "100 is right");
    fails(with_token(&setup, STRANGER, "fetch p"), "may belong to another account");
    assert_eq!(setup.file("p.txt"), None);
    says(setup.fetch(), "Saved");
}

#[test]
fn another_accounts_token_stops_and_names_the_files() {
    let setup = two_accounts(1);
    setup.fetch().unwrap();
    let before = (setup.file("p.toml"), setup.file("p.html"));
    setup.server.requests();
    for command in ["fetch p", "fetch 2020", "start p --no-watch", "submit p 1 --yes --as 100"] {
        let said = with_token(&setup, STRANGER, command).unwrap_err();
        assert!(said.contains("another account") && said.contains("p.toml"), "{said}");
    }
    assert_eq!(setup.server.paths(), ["/2020/day/7/input"]);
    assert_eq!((setup.file("p.toml"), setup.file("p.html")), before);

    for name in ["p.txt", "p.toml"] {
        fs::remove_file(setup.path("inputs").join(name)).unwrap();
    }
    says(with_token(&setup, STRANGER, "fetch p"), "accepted 7002");
}

#[test]
fn a_renewed_token_costs_one_download() {
    let setup = two_accounts(1);
    setup.fetch().unwrap();
    setup.server.requests();
    says(with_token(&setup, "renewed", "submit p 1 --yes --as 100"), "was right already");
    says(with_token(&setup, "renewed", "submit p 2 --yes --as 14000"), "is right");
    assert_eq!(setup.server.paths(), ["/2020/day/7/input", "/2020/day/7/answer"]);
}

#[test]
fn an_input_with_no_record_is_compared_before_answers_are_stored_beside_it() {
    let setup = two_accounts(1);
    setup.write("inputs/p.txt", &INPUT.replace('\n', "\r\n"));
    fails(with_token(&setup, STRANGER, "fetch p"), "another account");
    assert_eq!((setup.file("p.toml"), setup.file("p.html")), (None, None));
    setup.server.requests();
    fails(with_token(&setup, STRANGER, "submit p 1 --yes --as 100"), "another account");
    assert!(setup.server.requests().is_empty());
    says(setup.fetch(), "accepted 100 for part 1");
}

#[test]
fn a_page_that_was_read_first_counts_once_the_input_is_known_to_go_with_it() {
    for pasted in [false, true] {
        let setup = two_accounts(1);
        setup.run("read p").unwrap();
        if pasted {
            paste_if_missing(&setup);
        }
        says(setup.run("start p --no-watch"), "accepted 100 for part 1");
        assert_eq!(setup.server.paths(), ["/2020/day/7", "/2020/day/7/input"]);
    }
}

#[test]
fn a_page_that_another_account_has_read_is_not_shown_and_gives_no_star() {
    let setup = two_accounts(0);
    says(with_token(&setup, STRANGER, "read p"), "Your answer was 7001");
    let said = setup.run("start p --no-watch").unwrap();
    assert!(!said.contains("7001"), "{said}");
    assert_eq!((setup.file("p.toml"), setup.file(".stars.toml")), (None, None));
}

#[test]
fn a_page_is_not_trusted_once_it_or_the_input_is_replaced() {
    let setup = two_accounts(1);
    setup.fetch().unwrap();
    setup.write("inputs/p.html", &strangers_page());
    says(setup.submit(2, ANSWERS[1]), "14000 is right");

    let setup = two_accounts(1);
    setup.run("read p").unwrap();
    setup.fetch().unwrap();
    setup.write("inputs/p.txt", STRANGERS_INPUT);
    setup.write("inputs/p.toml", "");
    says(setup.fetch(), "the page's answers are not taken");
    fails(setup.submit(1, STRANGERS_ANSWERS[0]), "not judged");
    assert_eq!(setup.file("p.toml").unwrap(), "");
}

#[test]
fn an_input_that_is_pasted_over_an_unsolved_one_may_be_any_accounts() {
    let setup = two_accounts(0);
    setup.fetch().unwrap();
    setup.write("inputs/p.txt", STRANGERS_INPUT);
    says(with_token(&setup, STRANGER, "fetch p"), "accepted 7001");
}

/// Users hold files like these, whose record does not say who fetched the page.
#[test]
fn a_page_of_unknown_origin_is_fetched_again_before_it_is_trusted() {
    let token = Token::parse("", TOKEN).unwrap().fingerprint();
    let input = store::digest(INPUT.trim_end());
    let record = format!("format = 1\ntoken = \"{token}\"\ninput = \"{input}\"\n");
    for record in [None, Some(&record)] {
        for command in COMMANDS.into_iter().chain(["fetch 2020"]) {
            let setup = two_accounts(1);
            setup.write("inputs/p.txt", INPUT);
            setup.write("inputs/p.html", &strangers_page());
            if let Some(record) = record {
                setup.write("inputs/p.account.toml", record);
            }
            setup.run(command).unwrap();
            let has_compared = setup.server.paths().iter().any(|path| path.ends_with("/input"));
            assert_eq!(has_compared, record.is_none(), "{command}");
            assert_accounts_are_apart(&setup, command);
        }
    }
}

#[test]
fn with_no_token_a_page_of_unknown_origin_is_read_but_its_answers_are_not_stored() {
    let setup = two_accounts(0);
    setup.write("inputs/p.txt", INPUT);
    setup.write("inputs/p.html", &strangers_page());
    for command in ["read p", "start p --no-watch"] {
        says(outcome(setup.command(command).env_remove("ADVENT_OF_CODE_SESSION")), "Part Two");
    }
    assert_eq!(setup.file("p.toml"), None);
}
