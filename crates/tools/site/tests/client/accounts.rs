//! A token that is renewed, and one of another account.

use std::fs;

use crate::stand_in::{INPUT, TOKEN, page, reply, site};
use crate::{Outcome, Setup, fails, outcome, says};

/// The token `renewed` is of the usual account, which has solved part 1. The account of `stranger`
/// has another input, and has solved both parts.
fn two_accounts() -> Setup {
    let mut usual = site(1);
    Setup::new(move |request| match request.contains("session=stranger") {
        true if request.contains("/input ") => reply(200, "1\n"),
        true => reply(200, &page(2)),
        false => usual(&request.replace("renewed", TOKEN)),
    })
}

fn with_token(setup: &Setup, token: &str, args: &str) -> Outcome {
    outcome(setup.command(args).env("ADVENT_OF_CODE_SESSION", token))
}

#[test]
fn another_accounts_token_stops_and_names_the_files() {
    let setup = two_accounts();
    setup.fetch().unwrap();
    let before = (setup.file("p.toml"), setup.file("p.html"));
    setup.server.requests();
    for command in ["fetch p", "fetch 2020", "start p --no-watch", "submit p 1 --yes --as 100"] {
        let said = with_token(&setup, "stranger", command).unwrap_err();
        assert!(said.contains("another account") && said.contains("p.toml"), "{said}");
    }
    assert_eq!(setup.server.paths(), ["/2020/day/7/input"]);
    assert_eq!((setup.file("p.toml"), setup.file("p.html")), before);

    for name in ["p.txt", "p.toml", "p.html"] {
        fs::remove_file(setup.path("inputs").join(name)).unwrap();
    }
    says(with_token(&setup, "stranger", "fetch p"), "accepted 14000");
}

#[test]
fn a_renewed_token_costs_one_download() {
    let setup = two_accounts();
    setup.fetch().unwrap();
    setup.server.requests();
    says(with_token(&setup, "renewed", "submit p 1 --yes --as 100"), "was right already");
    says(with_token(&setup, "renewed", "submit p 2 --yes --as 14000"), "is right");
    assert_eq!(setup.server.paths(), ["/2020/day/7/input", "/2020/day/7/answer"]);
}

#[test]
fn an_input_with_no_record_is_compared_before_answers_are_stored_beside_it() {
    let setup = two_accounts();
    setup.write("inputs/p.txt", &INPUT.replace('\n', "\r\n"));
    fails(with_token(&setup, "stranger", "fetch p"), "another account");
    assert_eq!((setup.file("p.toml"), setup.file("p.html")), (None, None));
    says(setup.fetch(), "accepted 100 for part 1");
}
