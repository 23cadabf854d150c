//! Room for deep recursion.

use std::{io, panic, thread};

use crate::Puzzle;

/// The stack for a million calls of a kilobyte each. Only what is used becomes memory.
pub(crate) const DEEP: usize = if usize::BITS < 64 { 256 << 20 } else { 1 << 30 };
/// The stack that the first thread has on every platform.
const USUAL: usize = 1 << 20;

/// Runs `work` with as much stack as `puzzle` asks for, or as the system grants.
pub fn with_stack<T: Send>(puzzle: &Puzzle, mut work: impl FnMut() -> T + Send) -> T {
    let mut size = puzzle.stack;
    while size > USUAL {
        // The name stands in the message of a panic or a stack overflow.
        let builder = thread::Builder::new().name(puzzle.id.to_owned()).stack_size(size);
        if let Ok(result) = run_on_thread(builder, &mut work) {
            return result;
        }
        // Address space is short, as under `ulimit -v`, so leave most of it to the heap.
        size /= 8;
    }
    work()
}

/// Runs `work` on a new thread and waits for it. A panic there goes on in this thread.
///
/// The result is an error only if the thread cannot be started.
fn run_on_thread<T: Send>(
    builder: thread::Builder,
    work: impl FnOnce() -> T + Send,
) -> io::Result<T> {
    thread::scope(|scope| {
        let thread = builder.spawn_scoped(scope, work)?;
        match thread.join() {
            Ok(result) => Ok(result),
            Err(payload) => panic::resume_unwind(payload),
        }
    })
}
