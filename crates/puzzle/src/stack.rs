//! Room for deep recursion.

use std::panic;
use std::thread::{self, ScopedJoinHandle};

use crate::Puzzle;

/// A million calls of a kilobyte each. Only what is used becomes memory.
pub(crate) const DEEP: usize = if usize::BITS < 64 { 256 << 20 } else { 1 << 30 };
/// What the first thread has on every platform.
const USUAL: usize = 1 << 20;

/// Runs `work` with as much stack as `puzzle` asks for, or as the system grants.
pub fn with_stack<T: Send>(puzzle: &Puzzle, work: impl FnOnce() -> T + Send) -> T {
    let (mut work, mut result) = (Some(work), None);
    on_thread(puzzle, &mut || result = work.take().map(|work| work()));
    result.expect("the work is done once")
}

fn on_thread(puzzle: &Puzzle, work: &mut (dyn FnMut() + Send)) {
    let mut size = puzzle.stack;
    while size > USUAL {
        // The name stands in the message of a panic or a stack overflow.
        let builder = thread::Builder::new().name(puzzle.id.to_owned()).stack_size(size);
        let ended = thread::scope(|scope| {
            builder.spawn_scoped(scope, &mut *work).map(ScopedJoinHandle::join)
        });
        match ended {
            Ok(ended) => return ended.unwrap_or_else(|payload| panic::resume_unwind(payload)),
            // Address space is short, as under `ulimit -v`, so leave most of it to the heap.
            Err(_) => size /= 8,
        }
    }
    work();
}
