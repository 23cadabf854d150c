//! Fetching inputs, pages and accepted answers.

use std::process::Command;
use std::time::{Duration, Instant, UNIX_EPOCH};

use crate::stand_in::{INPUT, TOKEN, page, reply, reply_with, site};
use crate::{Setup, fails, outcome, says};

const HTML: &str = "Content-Type: text/html";
/// `1` and a line end.
const GZIP: &[u8] = &[31, 139, 8, 0, 0, 0, 0, 0, 2, 3, 51, 228, 2, 0, 83, 252, 81, 103, 2, 0, 0, 0];

#[test]
fn no_error_page_is_stored_and_no_redirect_followed() {
    let log_in = "Puzzle inputs differ by user.  Please log in to get your puzzle input.";
    for (page, phrase) in [
        (
            reply(404, "Please don't repeatedly request this endpoint before it unlocks!"),
            "not unlocked",
        ),
        (reply(400, log_in), "the token in ADVENT_OF_CODE_SESSION; log in again"),
        (reply(302, ""), "log in again"),
        (reply(500, "Internal Server Error"), "log in again"),
        (reply(200, log_in), "log in again"),
        (reply(200, "<!DOCTYPE html><p>Welcome to our wireless network"), "unknown reply"),
        (reply_with(200, HTML, "\u{feff}<!DOCTYPE html>Hello".as_bytes()), "unknown reply"),
        (reply_with(200, HTML, b"<!-- a proxy -->Hello"), "unknown reply"),
        (reply_with(200, HTML, b"<?xml version=\"1.0\"?>"), "unknown reply"),
        (reply_with(200, HTML, b"<HEAD><title>Hello"), "unknown reply"),
        (reply_with(200, HTML, b"Blocked. <a href=\"/why\">Why?</a>"), "unknown reply"),
        (reply(200, "<!-- a proxy -->\n<html>"), "unknown reply"),
        (reply_with(200, HTML, GZIP), "packed"),
        (reply_with(200, "Content-Encoding: br", b"1"), "packed"),
        (reply(200, ""), "unknown reply"),
        (reply(503, &format!("no luck for {TOKEN}")), "no luck for [token]"),
        (b"HTTP/1.1 200 X\r\nContent-Length: 9\r\n\r\ncut".to_vec(), "/2020/day/7/input"),
    ] {
        let setup = Setup::with_replies(&[page, reply(200, "redirected")]);
        fails(setup.fetch(), phrase);
        assert_eq!((setup.file("p.txt"), setup.server.requests().len()), (None, 1));
    }
}

#[test]
fn an_input_is_stored_byte_for_byte_and_fetched_once() {
    for input in ["<a> \r\n\n", "<x=1, y=2>\n", "<<>><>\n", "<!--!>,{<a>}\n"] {
        let header = if input.contains("!--") { "Content-Type: text/plain" } else { HTML };
        let setup = Setup::with_replies(&[reply_with(200, header, input.as_bytes())]);
        setup.fetch().unwrap();
        says(setup.fetch(), "there already");
        assert_eq!(setup.file("p.txt").unwrap(), input);
        let requests = setup.server.requests();
        assert!(requests[0].starts_with("GET /2020/day/7/input "));
        assert!(requests[0].contains(&format!("cookie: session={TOKEN}\r\n")));
        assert!(!requests[1..].concat().contains("/input"));
    }
    let setup = Setup::with_replies(&[reply_with(200, "Content-Encoding: gzip", GZIP)]);
    setup.fetch().unwrap();
    assert_eq!(setup.file("p.txt").unwrap(), "1\n");
}

#[test]
fn the_user_agent_names_the_repository_or_else_the_contact() {
    let setup = Setup::new(site(0));
    for contact in ["https://example.org/r", "me@example.org"] {
        outcome(setup.command("fetch p").env("AOC_CONTACT", "me@example.org")).unwrap();
        let agent = format!("user-agent: rust-puzzle-workspace/0.1.0 ({contact})");
        assert!(setup.server.requests()[0].contains(&agent));
        setup.write("Cargo.toml", "");
    }
    says(setup.fetch(), "give `repository`");
}

/// The request that `read` makes.
fn request_of_read(setup: &Setup) -> String {
    setup.run("read p").unwrap();
    setup.server.requests().concat()
}

#[test]
fn no_password_goes_into_the_user_agent() {
    let url = "https://me:secret@example.org/r";
    for manifest in [
        format!("workspace.package.repository = '{url}'"),
        format!("workspace.dependencies.puzzle.git = '{url}'"),
    ] {
        let setup = Setup::new(site(0));
        setup.write("Cargo.toml", &manifest);
        let request = request_of_read(&setup);
        assert!(request.contains("(https://example.org/r)"), "{request}");
    }
}

#[test]
fn a_plain_clone_names_its_origin_if_that_is_https() {
    for (origin, contact) in [
        ("https://example.org/tools.git", "(https://example.org/tools.git)"),
        ("https://me:secret@example.org/tools.git", "(https://example.org/tools.git)"),
        ("me@box:repos/tools.git", "(no contact set)"),
        ("/home/me/tools", "(no contact set)"),
    ] {
        let setup = Setup::new(site(0));
        setup.write("Cargo.toml", "");
        for args in [&["init", "--quiet"][..], &["remote", "add", "origin", origin]] {
            let status = Command::new("git").args(args).current_dir(&setup.folder).status();
            assert!(status.unwrap().success());
        }
        let request = request_of_read(&setup);
        assert!(request.contains(contact), "{request}");
    }
}

#[test]
fn requests_are_spaced() {
    let setup = Setup::new(site(0));
    let start = Instant::now();
    outcome(setup.command("fetch p").env("AOC_TEST_GAP", "1")).unwrap();
    assert!(start.elapsed() >= Duration::from_secs(1));
}

#[test]
fn start_shows_the_text_takes_the_title_and_requests_nothing_twice() {
    let setup = Setup::new(site(0));
    let manifest = || std::fs::read_to_string(setup.path("crates/p/Cargo.toml")).unwrap();
    says(setup.run("start p --no-watch"), "What do your pebbles weigh together?");
    assert!(manifest().contains("description = 'Pebbles & \"Scales\"' # title\n"));
    setup.write("crates/p/Cargo.toml", &manifest().replace("Pebbles", "Mine"));
    for command in ["start p --no-watch", "read p"] {
        let mut without_token = setup.command(command);
        says(outcome(without_token.env_remove("ADVENT_OF_CODE_SESSION")), "Pebbles");
    }
    assert!(manifest().contains("Mine"));
    assert_eq!(setup.server.paths(), ["/2020/day/7", "/2020/day/7/input"]);
}

#[test]
fn a_crate_in_a_folder_of_another_name_gets_its_title() {
    let setup = Setup::new(site(0));
    std::fs::rename(setup.path("crates/p"), setup.path("crates/seventh")).unwrap();
    setup.fetch().unwrap();
    let manifest = std::fs::read_to_string(setup.path("crates/seventh/Cargo.toml")).unwrap();
    assert!(manifest.contains("Pebbles"), "{manifest}");
}

#[test]
fn start_waits_for_the_day_but_not_without_a_token() {
    let setup = Setup::new(site(0));
    let start_at = |seconds_early: u64| {
        let unlocks = "2020/7".parse::<store::Day>().unwrap().unlocks();
        let now = unlocks.duration_since(UNIX_EPOCH).unwrap().as_secs() - seconds_early;
        let mut command = setup.command("start p --no-watch");
        command.env("AOC_TEST_NOW", now.to_string());
        command
    };
    fails(outcome(start_at(3600).env_remove("ADVENT_OF_CODE_SESSION")), "no session token");
    let start = Instant::now();
    says(outcome(&mut start_at(1)), "in 1s");
    assert!(start.elapsed() >= Duration::from_secs(1));
    assert_eq!(setup.server.requests().len(), 2);
}

#[test]
fn a_dead_cookie_is_told_by_the_page_which_is_not_kept() {
    let setup = Setup::new(site(0));
    setup.write(".adventofcode.session", "dead");
    setup.add("q", "2020/8");
    for command in ["start p --no-watch", "read p", "fetch 2020"] {
        let outcome = outcome(setup.command(command).env_remove("ADVENT_OF_CODE_SESSION"));
        fails(outcome, ".adventofcode.session; log in again");
        assert_eq!((setup.server.requests().len(), setup.file("p.html")), (1, None));
    }
}

#[test]
fn the_input_arrives_whatever_the_page_is() {
    for page in [reply(200, "<h1>A new look</h1>"), reply(500, ""), reply(302, ""), Vec::new()] {
        for command in ["start p --no-watch", "fetch p"] {
            let page = page.clone();
            let setup = Setup::new(move |request| {
                if request.contains("/input ") { reply(200, INPUT) } else { page.clone() }
            });
            says(setup.run(command), "note: the page was not fetched");
            assert_eq!((setup.file("p.txt").as_deref(), setup.file("p.html")), (Some(INPUT), None));
        }
    }
}

#[test]
fn a_years_inputs_arrive_if_the_layout_is_unknown() {
    let setup = Setup::new(|_| reply(200, INPUT));
    for (id, day) in [("a", "2019/1"), ("b", "2019/2"), ("c", "2019/3")] {
        setup.add(id, day);
    }
    says(setup.run("fetch 2019"), "unknown layout");
    assert_eq!(setup.file("c.txt").unwrap(), INPUT);
}

#[test]
fn accepted_answers_are_stored_but_replace_none() {
    let setup = Setup::new(site(2));
    // This copy is from before the puzzle was solved in a browser.
    setup.write("inputs/p.html", &page(0));
    setup.write("inputs/p.toml", "part1 = 99\n");
    says(setup.fetch(), "warning: the site has accepted 100 for part 1, but");
    assert_eq!(setup.file("p.toml").unwrap(), "part1 = 99\npart2 = \"14000\"\nformat = 1\n");
    setup.write("inputs/p.toml", "");
    says(setup.fetch(), "accepted 100 for part 1, which is now stored");
    assert_eq!(setup.server.requests().len(), 2);
}

#[test]
fn a_year_goes_on_past_one_failure_and_is_resumed() {
    let mut site = site(2);
    let mut failures = vec!["/day/5/input ", "/day/4 ", "/day/2/input "];
    let setup = Setup::new(move |request| match failures.pop_if(|path| request.contains(*path)) {
        Some(_) => reply(503, ""),
        None => site(request),
    });
    for (id, day) in ["a", "b", "c", "d", "e", "f", "z"].into_iter().zip(1..) {
        setup.add(id, &format!("2019/{day}"));
    }
    let noon_of_day_6 = "1575633600";
    let year = || outcome(setup.command("fetch 2019").env("AOC_TEST_NOW", noon_of_day_6));
    fails(year(), "error: e: unknown reply");
    assert!(setup.file("c.toml").is_some() && setup.file("f.txt").is_none());
    setup.server.requests();
    says(year(), "2019/7 unlocks");
    let missing = ["2/input", "2", "4", "5/input", "5", "6/input", "6"];
    assert_eq!(setup.server.paths(), missing.map(|path| format!("/2019/day/{path}")));
    assert!(setup.file("d.toml").unwrap().contains("14000"));
}

#[test]
fn a_reply_that_is_cut_short_is_neither_an_input_nor_a_page() {
    let cut = |head: &str, body: &[u8]| {
        [format!("HTTP/1.1 200 X\r\n{head}\r\n\r\n").as_bytes(), body].concat()
    };
    let page = page(0);
    for cut in [
        cut("Connection: close", b"10\n20\n"),
        cut("Connection: close", page.as_bytes()),
        cut("Content-Length: 9999", page.as_bytes()),
        cut("Transfer-Encoding: chunked", b"3\r\n10\n\r\n"),
        cut("Transfer-Encoding: chunked", b"9\r\n10\n"),
        cut("Content-Encoding: gzip", &GZIP[..GZIP.len() - 4]),
        reply(200, &"1\n".repeat(2 << 20 | 1)),
    ] {
        let setup = Setup::new(move |_| cut.clone());
        assert!(setup.fetch().is_err() && setup.run("read p").is_err());
        assert_eq!((setup.file("p.txt"), setup.file("p.html")), (None, None));
    }
    let whole = Setup::with_replies(&[cut("Transfer-Encoding: chunked", b"2\r\n1\n\r\n0\r\n\r\n")]);
    says(whole.fetch(), "Saved");
}

#[test]
fn a_token_from_powershell_is_read_and_status_500_names_it() {
    let setup = Setup::new(site(0));
    let text = format!("\u{feff}{TOKEN}\r\n");
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(setup.path(".adventofcode.session"), bytes).unwrap();
    says(outcome(setup.command("fetch p").env_remove("ADVENT_OF_CODE_SESSION")), "Saved");
    fails(Setup::new(|_| reply(500, "")).run("read p"), "ADVENT_OF_CODE_SESSION is a likely cause");
}
