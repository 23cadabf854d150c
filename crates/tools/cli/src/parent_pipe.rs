//! Ends the runner when the xtask that started it is gone.
//!
//! The xtask gives the runner a pipe as standard input, and never writes to it. The system closes
//! that pipe when the xtask ends, even if the xtask was killed.

use std::{env, io, thread};

use cli_base::process;

/// The xtask sets this variable to say that standard input is such a pipe.
pub const VARIABLE: &str = "RUNNER_PARENT_PIPE";

pub fn is_there() -> bool {
    env::var_os(VARIABLE).is_some()
}

/// Has this process end when the pipe closes, if there is one.
pub fn follow() {
    if is_there() {
        let _ = thread::Builder::new().spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            process::exit(1)
        });
    }
}
