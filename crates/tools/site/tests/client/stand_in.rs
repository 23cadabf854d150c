//! A stand-in for the site on loopback, and a puzzle that was written for it.
//!
//! The workflow tests use this file too.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;

pub const TOKEN: &str = "53616c7465645f5f";
pub const INPUT: &str = "10\n20\n70\n";
/// The sum and the product of [`INPUT`].
pub const ANSWERS: [&str; 2] = ["100", "14000"];

pub const PART_1: &str = "<h2>--- Day 7: Pebbles &amp; \"Scales\" ---</h2>
<p>A key to the scale is scratched into its side:</p>
<pre><code>o = pebble &lt;light&gt;
</code></pre>
<p>You write down the weight of each pebble (your puzzle input). For example:</p>
<pre><code>3
<em>4</em>
5
</code></pre>
<p>The heaviest weighs <code><em>5</em></code>, and together they weigh <code><em>12</em></code>.</p>
<p><em>What do your pebbles weigh together?</em></p>";

pub const PART_2: &str = "<h2 id=\"part2\">--- Part Two ---</h2>
<p>The scale turns out to multiply. In the example above it shows <em><code>60</code></em>.</p>
<p><em>What does it show for your pebbles?</em></p>";

/// The page of someone who has solved so many parts.
pub fn page(solved: usize) -> String {
    let mut page = "<!DOCTYPE html><html><head><title>Day 7</title></head><body><main>".to_owned();
    for (index, text) in [PART_1, PART_2].iter().enumerate().take(solved + 1) {
        page += &format!("\n<article class=\"day-desc\">{text}\n</article>\n");
        if index < solved {
            page += &format!("<p>Your puzzle answer was <code>{}</code>.</p>", ANSWERS[index]);
        }
    }
    page + "</main></body></html>"
}

pub fn reply(status: u16, body: &str) -> Vec<u8> {
    reply_with(status, "Location: /elsewhere", body.as_bytes())
}

pub fn reply_with(status: u16, header: &str, body: &[u8]) -> Vec<u8> {
    let head = format!("HTTP/1.1 {status} X\r\n{header}\r\nContent-Length: {}\r\n\r\n", body.len());
    [head.as_bytes(), body].concat()
}

/// The site's reply to an answer.
pub fn article(text: &str) -> Vec<u8> {
    let article = format!("<article><p>{text} <a href=\"/\">[Return]</a></p></article>");
    reply(200, &format!("<!DOCTYPE html><main>\n{article}</main>"))
}

/// Replies as the site does to someone who has solved so many parts. Every day has the same puzzle.
pub fn site(mut solved: usize) -> impl FnMut(&str) -> Vec<u8> {
    move |request| {
        let path = request.split(' ').nth(1).unwrap();
        let logged_in = request.contains(&format!("session={TOKEN}"));
        let form = request.rsplit('\n').next().unwrap();
        match path.rsplit('/').next().unwrap() {
            "input" if logged_in => reply(200, INPUT),
            "input" => reply(400, "Please log in to get your puzzle input."),
            "answer" if !logged_in => reply(302, ""),
            "answer" if !form.starts_with(&format!("level={}&", solved + 1)) => {
                article("You don't seem to be solving the right level.")
            }
            "answer" if form.ends_with(&format!("&answer={}", ANSWERS[solved])) => {
                solved += 1;
                article("That's the right answer!")
            }
            "answer" => article("That's not the right answer."),
            _ if logged_in => reply(200, &page(solved)),
            _ => reply(200, &format!("{}<a href=\"/2020/auth/login\">Enter</a>", page(0))),
        }
    }
}

pub struct StandIn {
    pub base: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl StandIn {
    /// `respond` gets each request whole. An empty reply closes the connection.
    pub fn new(mut respond: impl FnMut(&str) -> Vec<u8> + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let base = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&requests);
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let request = read_request(&mut stream);
                log.lock().unwrap().push(request.clone());
                let _ = stream.write_all(&respond(&request));
            }
        });
        Self { base, requests }
    }

    /// Points `command` here, with [`TOKEN`], no gap between requests and none of the user's settings.
    pub fn serve<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let nowhere = concat!(env!("CARGO_TARGET_TMPDIR"), "/nowhere");
        for name in ["AOC_SESSION", "AOC_CONTACT", "AOC_TEST_NOW", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        for name in ["XDG_CONFIG_HOME", "APPDATA", "AOCD_CONFIG_DIR", "AOCD_DIR"] {
            command.env(name, nowhere);
        }
        command.env("AOC_BASE_URL", &self.base).env("AOC_TEST_GAP", "0");
        command.env("ADVENT_OF_CODE_SESSION", TOKEN)
    }

    /// The requests since the last call.
    pub fn requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }

    /// The paths of the requests since the last call.
    pub fn paths(&self) -> Vec<String> {
        self.requests()
            .iter()
            .map(|request| request.split(' ').nth(1).unwrap().to_owned())
            .collect()
    }
}

pub fn read_request(stream: impl Read) -> String {
    let mut stream = BufReader::new(stream);
    let mut request = String::new();
    // The head ends with an empty line.
    while stream.read_line(&mut request).is_ok_and(|length| length > "\r\n".len()) {}
    let length =
        request.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let _ = stream.take(length.unwrap_or(0)).read_to_string(&mut request);
    request
}
