//! A runner on a pseudo-terminal. The tests of the shipped puzzles use this file too.

use std::fs;
use std::io::Read;
use std::process::{Child, Command, ExitStatus};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

pub const ENTER: &str = "\x1b[?1049h";
pub const LEAVE: &str = "\x1b[?25h\x1b[?1049l";

/// A runner whose standard error is a terminal.
pub struct OnTerminal {
    pub child: Child,
    screen: fs::File,
    seen: Vec<u8>,
}

impl OnTerminal {
    pub fn start(mut command: Command) -> Self {
        let terminal = nix::pty::openpty(None, None).unwrap();
        // Another test's child must not keep it open.
        let [screen, own_end] =
            [terminal.master, terminal.slave].map(|end| end.try_clone().unwrap());
        let child = command.env("TERM", "xterm").stderr(own_end).spawn().unwrap();
        Self { child, screen: screen.into(), seen: Vec::new() }
    }

    /// Reads up to the end of `text`.
    #[track_caller]
    pub fn shows(&mut self, text: &str) {
        let mut byte = [0];
        while !self.seen.ends_with(text.as_bytes()) {
            // The terminal closes, with an error on Linux, when the last process that has it is gone.
            let is_open = self.screen.read_exact(&mut byte).is_ok();
            assert!(is_open, "{text:?} is not in {:?}", String::from_utf8_lossy(&self.seen));
            self.seen.extend(byte);
        }
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.child.id() as i32), signal).unwrap();
    }

    #[track_caller]
    pub fn end(mut self) -> ExitStatus {
        let _ = self.screen.read_to_end(&mut self.seen);
        let seen = String::from_utf8_lossy(&self.seen);
        assert!(seen.contains(ENTER) && seen.rfind(LEAVE) > seen.rfind(ENTER), "{seen:?}");
        self.child.wait().unwrap()
    }
}
