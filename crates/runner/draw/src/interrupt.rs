//! Giving the terminal back when a run is interrupted, and then ending as if nothing had stood in
//! the way. A shell stops its loop only for a program that died by the signal.

pub use system::watch;

#[cfg(unix)]
#[allow(unsafe_code)]
mod system {
    use anyhow::Result;
    use libc::{SIG_DFL, SIGHUP, SIGINT, SIGQUIT, SIGTERM, STDERR_FILENO, c_int, sighandler_t};

    use crate::screen::{self, LEAVE};

    /// `ctrlc` cannot do this: it neither tells which signal came nor gives it back to the system.
    pub fn watch() -> Result<()> {
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            // SAFETY: the handler reads an atomic, and calls only what a signal handler may call.
            let before = unsafe { libc::signal(signal, handle as *const () as sighandler_t) };
            if before != SIG_DFL {
                // The signal is ignored, as under `nohup`, or has a handler. That stays so.
                // SAFETY: this is what the system has just given us.
                unsafe { libc::signal(signal, before) };
            }
        }
        Ok(())
    }

    extern "C" fn handle(signal: c_int) {
        if screen::is_open() {
            // SAFETY: the pointer and the length are those of one constant.
            unsafe { libc::write(STDERR_FILENO, LEAVE.as_ptr().cast(), LEAVE.len()) };
        }
        // SAFETY: the default action runs none of our code.
        unsafe { libc::signal(signal, SIG_DFL) };
        // SAFETY: it takes no pointer. The signal ends the process when this handler returns.
        unsafe { libc::raise(signal) };
    }
}

#[cfg(not(unix))]
mod system {
    use std::sync::Once;

    use anyhow::Result;

    use crate::Screen;

    /// The status with which Windows ends a program on Ctrl-C.
    const CONTROL_C_EXIT: u32 = 0xC000_013A;

    pub fn watch() -> Result<()> {
        static HANDLER: Once = Once::new();
        let mut installed = Ok(());
        HANDLER
            .call_once(|| installed = ctrlc::set_handler(|| Screen::exit(CONTROL_C_EXIT as i32)));
        Ok(installed?)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{self, Command};
    use std::time::Duration;
    use std::{env, thread};

    /// The test runs itself once more, as the process that gets the signal.
    #[test]
    fn the_process_still_dies_by_the_signal() {
        if env::var_os("INTERRUPTED").is_some() {
            super::watch().unwrap();
            Command::new("sh").args(["-c", &format!("kill {}", process::id())]).status().unwrap();
            return thread::sleep(Duration::from_secs(30));
        }
        let mut again = Command::new(env::current_exe().unwrap());
        let ended = again.arg("still_dies_by_the_signal").env("INTERRUPTED", "yes").output();
        assert_eq!(ended.unwrap().status.signal(), Some(libc::SIGTERM));
    }
}
