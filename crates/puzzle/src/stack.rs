//! Room for deep recursion.

use std::{panic, thread};

use crate::Puzzle;

/// A million calls of a kilobyte each. Only what is used becomes memory.
pub(crate) const DEEP: usize = if usize::BITS < 64 { 256 << 20 } else { 1 << 30 };
/// What the first thread has on every platform.
const USUAL: usize = 1 << 20;

/// Runs `work` with as much stack as `puzzle` asks for, or as the system grants.
pub fn with_stack<T: Send>(puzzle: &Puzzle, mut work: impl FnMut() -> T + Send) -> T {
    let mut size = puzzle.stack;
    while size > USUAL {
        // The name stands in the message of a panic or a stack overflow.
        let builder = thread::Builder::new().name(puzzle.id.to_owned()).stack_size(size);
        match thread::scope(|scope| builder.spawn_scoped(scope, &mut work).map(|it| it.join())) {
            Ok(ended) => return ended.unwrap_or_else(|payload| panic::resume_unwind(payload)),
            // Address space is short, as under `ulimit -v`, so leave most of it to the heap.
            Err(_) => size /= 8,
        }
    }
    work()
}
