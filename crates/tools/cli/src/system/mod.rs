//! What each operating system does in its own way: where standard output leads, why a process
//! ended, and how much memory there is.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod calls;

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use cli_base::output;

pub use calls::*;

/// Takes standard output away from the solver: from now on `println!` goes to standard error, and
/// only the file that this gives leads to where it went before.
pub fn take_standard_output() -> io::Result<File> {
    let taken = copy_of_standard_output()?;
    point_standard_output_at(&io::stderr())?;
    Ok(taken)
}

/// Shows what a solver has printed without a line end, and ends that line. On a terminal, `3` and
/// the answer `10` would otherwise read as `310`. Standard output must have been taken.
///
/// The flush takes the lock of standard output, which a thread of the solver may hold for good. So
/// another thread does it, and is waited for only briefly.
pub fn end_printed_line() {
    const PATIENCE: Duration = Duration::from_millis(250);
    static IS_FLUSHING: AtomicBool = AtomicBool::new(false);
    let earlier_flush_is_stuck = IS_FLUSHING.swap(true, Ordering::SeqCst);
    if earlier_flush_is_stuck {
        return;
    }
    let (say_done, done) = mpsc::channel();
    let flush = move || {
        if let Ok(text) = take_buffered_output()
            && !text.is_empty()
        {
            output::to_stderr(String::from_utf8_lossy(&text));
        }
        IS_FLUSHING.store(false, Ordering::SeqCst);
        let _ = say_done.send(());
    };
    if thread::Builder::new().spawn(flush).is_ok() {
        let _ = done.recv_timeout(PATIENCE);
    }
}

/// What is still in the standard library's buffer. Only a flush empties that buffer, so standard
/// output leads into a pipe for the length of one flush.
fn take_buffered_output() -> io::Result<Vec<u8>> {
    let mut stdout = io::stdout().lock();
    let (mut reader, writer) = io::pipe()?;
    point_standard_output_at(&writer)?;
    let flushed = stdout.flush();
    point_standard_output_at(&io::stderr())?;
    flushed?;
    // The reading below ends only once the pipe's writing end is closed.
    drop(writer);
    let mut text = Vec::new();
    reader.read_to_end(&mut text)?;
    Ok(text)
}
