//! Every known reply of the site, from a stand-in on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use store::Workspace;
use tempfile::TempDir;

use crate::Puzzle;
use crate::client::Client;
use crate::token::Token;

const SECRET: &str = "53616c7465645f5f";

/// A workspace, and a server that gives its replies in turn.
struct StandIn {
    folder: TempDir,
    base: String,
    requests: Mutex<Receiver<String>>,
    day: &'static str,
    gap: Duration,
    timeout: Duration,
}

fn reply(status: u16, body: &str) -> String {
    format!(
        "HTTP/1.1 {status} X\r\nLocation: /elsewhere\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

fn article(text: &str) -> String {
    reply(
        200,
        &format!(
            "<!DOCTYPE html><main>\n<article><p>{text} <a href=\"/\">[Return]</a></p></article></main>"
        ),
    )
}

impl StandIn {
    /// An empty reply stands for a server that says nothing.
    fn new(replies: &[String]) -> Self {
        let (listener, (sender, requests)) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
        let (base, replies) =
            (format!("http://{}", listener.local_addr().unwrap()), replies.to_vec());
        thread::spawn(move || {
            for (reply, stream) in replies.iter().zip(listener.incoming()) {
                let (mut stream, mut request) = (BufReader::new(stream.unwrap()), String::new());
                while stream.read_line(&mut request).unwrap() > 2 {}
                let length = request
                    .lines()
                    .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
                stream.by_ref().take(length.unwrap_or(0)).read_to_string(&mut request).unwrap();
                sender.send(request).unwrap();
                stream.get_mut().write_all(reply.as_bytes()).unwrap();
                if reply.is_empty() {
                    let _ = stream.read(&mut [0]);
                }
            }
        });
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("inputs")).unwrap();
        Self {
            folder,
            base,
            requests: Mutex::new(requests),
            day: "2020/7",
            gap: Duration::ZERO,
            timeout: Duration::from_secs(30),
        }
    }

    fn run(&self, action: impl FnOnce(Puzzle) -> anyhow::Result<String>) -> Result<String, String> {
        let (workspace, &Self { gap, timeout, .. }) = (&Workspace::at(self.folder.path()), self);
        let connect = &|| {
            let token = Token::find_with(|_| Some(SECRET.into()), None)?;
            let (base, stamp) = (self.base.clone(), workspace.path("inputs/.last-request"));
            Ok(Client { base, token, contact: Some("me@example.org".into()), stamp, gap, timeout })
        };
        let result = action(Puzzle { workspace, id: "p", day: self.day.parse().unwrap(), connect });
        let result = result.map_err(|error| format!("{error:#}"));
        assert!(!format!("{result:?}").contains(SECRET));
        result
    }

    fn fetch(&self) -> Result<String, String> {
        self.run(|puzzle| puzzle.fetch())
    }

    fn submit(&self, part: usize, answer: &str) -> Result<String, String> {
        self.run(|puzzle| puzzle.submit(part, answer, None))
    }

    fn file(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.folder.path().join("inputs").join(name)).ok()
    }

    fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().try_iter().collect()
    }
}

#[track_caller]
fn fails(result: Result<String, String>, phrase: &str) {
    assert!(result.as_ref().is_err_and(|error| error.contains(phrase)), "{result:?}");
}

#[test]
fn an_input_is_stored_byte_for_byte_and_fetched_once() {
    let site = StandIn::new(&[reply(200, "<a> \r\n\n"), reply(200, "other")]);
    site.fetch().unwrap();
    assert!(site.fetch().unwrap().contains("there already"));
    assert_eq!(site.file("p.txt").unwrap(), "<a> \r\n\n");
    let [request] = &site.requests()[..] else { panic!("expected one request") };
    assert!(request.starts_with("GET /2020/day/7/input "));
    assert!(request.contains(&format!("cookie: session={SECRET}\r\n")));
    assert!(request.contains("user-agent: rust-puzzle-workspace/0.1.0 (me@example.org)"));
}

#[test]
fn no_error_page_is_stored_and_no_redirect_followed() {
    let log_in = "Puzzle inputs differ by user.  Please log in to get your puzzle input.";
    for (page, phrase) in [
        (
            reply(404, "Please don't repeatedly request this endpoint before it unlocks!"),
            "not unlocked",
        ),
        (reply(400, log_in), "log in again"),
        (reply(302, ""), "log in again"),
        (reply(500, "Internal Server Error"), "log in again"),
        (reply(200, log_in), "log in again"),
        (reply(200, "<!DOCTYPE html><p>Welcome to our wireless network"), "unknown reply"),
        (reply(200, ""), "unknown reply"),
        (reply(503, &format!("no luck for {SECRET}")), "no luck for [token]"),
        (reply(200, "cut short").replace("short", ""), "/2020/day/7/input"),
    ] {
        let site = StandIn::new(&[page, reply(200, "redirected")]);
        fails(site.fetch(), phrase);
        assert_eq!((site.file("p.txt"), site.requests().len()), (None, 1));
    }
}

#[test]
fn a_right_answer_is_stored_and_sent_once() {
    for text in ["That's the right answer!", "You've finished every puzzle in Advent of Code 2020!"]
    {
        let site = StandIn::new(&[article(text), article(text)]);
        assert!(site.submit(2, "a b&c").unwrap().contains("is right"));
        assert!(site.submit(2, "a b&c").unwrap().contains("was right already"));
        fails(site.submit(2, "other"), "because a b&c was right");
        assert!(site.file("p.toml").unwrap().contains("part2 = \"a b&c\""));
        let [request] = &site.requests()[..] else { panic!("expected one request") };
        assert!(
            request.starts_with("POST /2020/day/7/answer ")
                && request.ends_with("level=2&answer=a+b%26c")
        );
    }
}

#[test]
fn wrong_answers_and_their_bounds_are_not_sent_again() {
    let wrong = |rest: &str| article(&format!("That's not the right answer{rest}"));
    let site = StandIn::new(&[
        wrong("; your answer is too high.  Please wait one minute before trying again."),
        wrong("; your answer is too low.  Please wait 5 minutes before trying again."),
        wrong(". Curiously, it's the right answer for someone else."),
        wrong("."),
    ]);
    fails(site.submit(1, "100"), "100 is too high; wait one minute");
    fails(site.submit(1, "-5"), "-5 is too low; wait 5 minutes");
    fails(site.submit(1, "50"), "50 is wrong");
    for known in ["100", "1000", "-5", "-6", "50"] {
        fails(site.submit(1, known), "was not sent");
    }
    fails(site.submit(2, "100"), "100 is wrong");
    assert_eq!((site.requests().len(), site.file("p.toml")), (4, None));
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
        (article("You don't seem to be solving the right level."), "solved already"),
        (article("Is it the right answer?"), "unknown reply"),
        (reply(200, "That's the right answer, outside an article"), "unknown reply"),
        (reply(307, ""), "log in again"),
    ] {
        let site = StandIn::new(&[page, article("That's the right answer")]);
        fails(site.submit(1, "1"), phrase);
        assert_eq!(
            (site.file("p.toml"), site.file("p.guesses.toml"), site.requests().len()),
            (None, None, 1)
        );
    }
}

/// Users hold files like this one. It must open the same in every later release.
#[test]
fn format_1_of_the_guesses_opens_whole() {
    let site = StandIn::new(&[article("That's the right answer")]);
    let old = "format = 1\n\n[[guess]]\npart = 1\nanswer = \"9\"\nverdict = \"too high\"\n";
    fs::write(site.folder.path().join("inputs/p.guesses.toml"), old).unwrap();
    fails(site.submit(1, "10"), "because 9 was too high");
    site.submit(1, "8").unwrap();
    let new = "\n[[guess]]\npart = 1\nanswer = \"8\"\nverdict = \"right\"\n";
    assert_eq!(site.file("p.guesses.toml").unwrap(), [old, new].concat());
}

#[test]
fn a_picture_is_sent_as_its_reading_and_stored_as_itself() {
    let site = StandIn::new(&[article("That's the right answer")]);
    fails(site.submit(1, "#.\n##"), "--as");
    site.run(|puzzle| puzzle.submit(1, "#.\n##", Some("L"))).unwrap();
    assert!(
        site.requests()[0].ends_with("answer=L") && site.file("p.toml").unwrap().contains("#.\n##")
    );
}

#[test]
fn a_locked_day_and_a_last_second_part_are_not_requested() {
    let mut site = StandIn::new(&[reply(200, "input")]);
    site.day = "9999/12";
    fails(site.fetch(), "unlocks at 05:00 UTC");
    fails(site.submit(1, "1"), "unlocks at 05:00 UTC");
    fails(site.submit(2, "1"), "no second part");
    assert!(site.requests().is_empty());
}

#[test]
fn requests_are_spaced_and_time_out() {
    let mut site = StandIn::new(&[reply(503, ""), reply(503, ""), String::new()]);
    site.gap = Duration::from_millis(300);
    let start = Instant::now();
    fails(site.fetch(), "503");
    fails(site.fetch(), "503");
    assert!(start.elapsed() >= site.gap);
    site.timeout = Duration::from_millis(200);
    fails(site.fetch(), "timeout");
}

#[test]
fn tokens_are_found_as_people_paste_them() {
    let home = tempfile::tempdir().unwrap();
    let find = |variable: &str| {
        let value = |name: &str| (name == variable).then(|| format!(" {name}\n"));
        Token::find_with(value, Some(home.path().into()))
            .map(|token| token.cookie())
            .map_err(|error| error.to_string())
    };
    fails(find(""), "no session token");
    fs::create_dir_all(home.path().join(".config/aocd")).unwrap();
    let mut files =
        vec![".config/aocd/token", ".config/adventofcode.session", ".adventofcode.session"];
    files.retain(|&file| cfg!(target_os = "linux") || file != ".config/adventofcode.session");
    for file in files {
        fs::write(home.path().join(file), format!("session={file}\r\n")).unwrap();
        assert_eq!(find("").unwrap(), format!("session={file}"));
    }
    for variable in ["AOC_SESSION", "ADVENT_OF_CODE_SESSION"] {
        assert_eq!(find(variable).unwrap(), format!("session={variable}"));
    }
    fs::write(home.path().join(".adventofcode.session"), format!("{SECRET}\nX: y")).unwrap();
    assert!(find("").is_err_and(|error| error.contains("cookie alone") && !error.contains(SECRET)));
}

#[test]
fn submits_at_once_send_a_wrong_answer_once_and_keep_every_guess() {
    let site = StandIn::new(&vec![article("That's not the right answer."); 8]);
    thread::scope(|scope| {
        for answer in ["7", "7", "7", "7", "a", "b", "c", "d"] {
            let site = &site;
            scope.spawn(move || fails(site.submit(1, answer), "wrong"));
        }
    });
    assert_eq!(site.requests().len(), 5);
    assert_eq!(site.file("p.guesses.toml").unwrap().matches("[[guess]]").count(), 5);
}

#[test]
fn an_edit_of_the_guesses_during_the_request_is_kept() {
    let site = StandIn::new(&[article("That's not the right answer.")]);
    let path = site.folder.path().join("inputs/p.guesses.toml");
    let result = site.run(|puzzle| {
        let connect = &|| {
            // This would never end if the folder were locked for the request.
            let _lock = store::Lock::for_file(&path)?;
            fs::write(&path, "note = \"mine\"\n")?;
            (puzzle.connect)()
        };
        Puzzle { connect, ..puzzle }.submit(1, "7", None)
    });
    fails(result, "7 is wrong");
    let guesses = site.file("p.guesses.toml").unwrap();
    assert!(guesses.contains("mine") && guesses.contains("answer = \"7\""), "{guesses}");
}

#[test]
fn nothing_is_sent_when_the_verdict_could_not_be_kept() {
    for name in ["p.guesses.toml", "p.toml"] {
        let site = StandIn::new(&[article("That's the right answer")]);
        let path = site.folder.path().join("inputs").join(name);
        fs::write(&path, "").unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        fails(site.submit(1, "7"), &format!("{name}: it is read-only"));
        assert!(site.requests().is_empty());
    }
}

#[test]
fn a_mistyped_guess_is_an_error_with_its_line_and_a_note_is_not() {
    let site = StandIn::new(&[article("That's the right answer")]);
    let submit_with = |text: &str| {
        let path = site.folder.path().join("inputs/p.guesses.toml");
        fs::write(path, format!("format = 1\n{text}")).unwrap();
        site.submit(1, "9")
    };
    let fields = "part = 1\nanswer = \"9\"\nverdict = \"wrong\"\n";
    let guess = format!("[[guess]]\n{fields}");
    for (text, line) in [
        (format!("[[guesses]]\n{fields}"), 2),
        (format!("{guess}[[Guess]]\n{fields}"), 6),
        (format!("[guess]\n{fields}"), 2),
        (format!("\n{fields}"), 3),
        (format!("{guess}[[guess.guess]]\n{fields}"), 6),
        (format!("{guess}[guess.next]\n{fields}"), 6),
        ("guesses = [{ part = 1 }]".to_owned(), 2),
        (guess.replace("part = 1", "part = 3"), 3),
        (guess.replace("part = 1", "part = 0"), 3),
        (guess.replace("wrong", "bad"), 5),
        (guess.replace("answer", "anser"), 2),
    ] {
        fails(submit_with(&text), &format!("p.guesses.toml: line {line}: "));
    }
    fails(submit_with(&format!("{guess}{fields}")), "line 6");
    let notes = format!("by = \"me\"\n{guess}on = 2020-12-07\ntags = [\"late\"]\n");
    fails(submit_with(&notes), "because 9 was wrong");
    assert!(site.requests().is_empty());
}
