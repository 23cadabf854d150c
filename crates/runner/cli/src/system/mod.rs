//! What each operating system does in its own way: where standard output leads, why a process
//! ended, and peak memory.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fs::File;
use std::io::{self, Read, Write};

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// Takes standard output away from the solver: from now on `println!` goes to standard error, and
/// only the file that this gives leads to where it went before.
pub fn take_standard_output() -> io::Result<File> {
    let taken = copy_of_standard_output()?;
    point_standard_output_at(&io::stderr())?;
    Ok(taken)
}

/// Shows what a solver has printed without a line end, and ends that line. On a terminal, `3` and
/// the answer `10` would otherwise read as `310`. Standard output must have been taken.
pub fn end_printed_line() {
    let end = || {
        // The text is still in the standard library's buffer, which only a flush empties.
        let (mut reader, writer) = io::pipe()?;
        let mut stdout = io::stdout().lock();
        point_standard_output_at(&writer)?;
        let flushed = stdout.flush();
        point_standard_output_at(&io::stderr())?;
        drop(writer);
        let mut text = Vec::new();
        if flushed.and(reader.read_to_end(&mut text))? > 0 {
            text.push(b'\n');
        }
        io::stderr().write_all(&text)
    };
    let _ = end();
}
