//! What must not outlast this process: the programs that it started, and its use of the terminal's
//! alternate screen. Both end when it is interrupted, and pause when it is stopped, as by Ctrl-Z.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io::{self, Write};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

pub use system::hand_over;

const ENTER_SCREEN: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE_SCREEN: &str = "\x1b[?25h\x1b[?1049l";

/// Whoever handles an interruption holds the lock of the state, so nothing is started or drawn meanwhile.
struct State {
    /// The children with all that they have started, by process id. Dropping a handle ends them.
    groups: Vec<(u32, system::Handle)>,
    ctrl_c: CtrlC,
    has_screen: bool,
    /// How long this process has been stopped, in all.
    stopped_for: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CtrlC {
    EndsProcess,
    /// The next one ends only the children.
    ToBeCaught,
    /// One has been caught, and the next ends the process.
    Caught,
}

/// Locks the state. The first call also installs the handler for interruptions.
fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State {
        groups: Vec::new(),
        ctrl_c: CtrlC::EndsProcess,
        has_screen: false,
        stopped_for: Duration::ZERO,
    });
    static HANDLER: Once = Once::new();
    HANDLER.call_once(system::handle_interruptions);
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    /// Ends every group, and gives the terminal back.
    fn end(&mut self) {
        self.groups.clear();
        self.tell_screen(LEAVE_SCREEN);
    }

    /// Takes a Ctrl-C, and gives whether it is caught, so that this process goes on.
    fn catches_ctrl_c(&mut self) -> bool {
        if self.ctrl_c != CtrlC::ToBeCaught {
            return false;
        }
        self.ctrl_c = CtrlC::Caught;
        self.groups.clear();
        true
    }

    /// Writes to the alternate screen, if this process is using it.
    fn tell_screen(&self, text: &str) {
        if self.has_screen {
            let _ = io::stderr().write_all(text.as_bytes());
        }
    }
}

/// A clock for deadlines, which stands still while this process is stopped.
pub fn now() -> Instant {
    let state = state();
    Instant::now() - state.stopped_for
}

/// Lets the next Ctrl-C end only the children, so that a long search can give what it has so far.
pub fn catch_ctrl_c() {
    state().ctrl_c = CtrlC::ToBeCaught;
}

pub fn has_caught_ctrl_c() -> bool {
    state().ctrl_c == CtrlC::Caught
}

/// Ends this process from any thread, as an interruption would.
pub fn exit(status: i32) -> ! {
    let mut state = state();
    state.end();
    std::process::exit(status)
}

/// A child process with all that it starts. Dropping it ends them.
pub struct Group {
    pub child: Child,
}

impl Group {
    /// Starts a child in a group of its own.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        system::set_own_group(command);
        Self::spawn_in_front(command)
    }

    /// Starts a child that may read the terminal. On Unix only our own process group may do that, so
    /// the child stays in it, and what the child starts is ended only by the terminal's Ctrl-C.
    pub fn spawn_in_front(command: &mut Command) -> io::Result<Self> {
        // Only one thread starts a process at a time. On macOS a new pipe can be inherited for a
        // moment, and a second child that held it open would hide the end of the first.
        let mut state = state();
        let (child, handle) = system::spawn(command)?;
        state.groups.push((child.id(), handle));
        Ok(Self { child })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        state().groups.retain(|(id, _)| *id != self.child.id());
        // A child that was started in front has no group of its own, so it is killed by itself.
        if self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}

/// The alternate screen, on standard error. Dropping it gives the terminal back as it was.
pub struct AlternateScreen(());

impl AlternateScreen {
    pub fn enter() -> Self {
        let mut state = state();
        state.has_screen = true;
        state.tell_screen(ENTER_SCREEN);
        Self(())
    }

    pub fn write(&self, text: &str) {
        state().tell_screen(text);
    }
}

impl Drop for AlternateScreen {
    fn drop(&mut self) {
        let mut state = state();
        state.tell_screen(LEAVE_SCREEN);
        state.has_screen = false;
    }
}
