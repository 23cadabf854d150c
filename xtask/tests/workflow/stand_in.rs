//! A stand-in for the site, on loopback.

use std::io::Read;
use std::net::TcpListener;

use crate::*;

pub struct StandIn {
    base: String,
    requests: Receiver<String>,
}

impl StandIn {
    /// It gives the same reply to every request.
    pub fn replying(body: &'static str) -> Self {
        let (listener, (sender, requests)) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
        let base = format!("http://{}", listener.local_addr().unwrap());
        thread::spawn(move || {
            for stream in listener.incoming() {
                let (mut stream, mut request) = (BufReader::new(stream.unwrap()), String::new());
                while stream.read_line(&mut request).unwrap() > 2 {}
                let length = request
                    .lines()
                    .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
                stream.by_ref().take(length.unwrap_or(0)).read_to_string(&mut request).unwrap();
                sender.send(request).unwrap();
                write!(
                    stream.get_mut(),
                    "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}",
                    body.len()
                )
                .unwrap();
            }
        });
        Self { base, requests }
    }

    /// Runs the xtask against it, and gives the requests that came.
    #[track_caller]
    pub fn expect(self, copy: &Copy, args: &str, code: i32, phrase: &str) -> Vec<String> {
        let _ = fs::remove_file(copy.root.join("inputs/.last-request"));
        let mut command = copy.xtask(args);
        command.env("AOC_BASE_URL", &self.base);
        expect(command, code, &[phrase]);
        self.requests.try_iter().collect()
    }
}
