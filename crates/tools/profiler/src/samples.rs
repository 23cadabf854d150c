//! Samples of the call stack, taken by a signal after each millisecond of processor time.
//!
//! The crate `pprof` does the same, but merges all samples within one compiled function. An optimised
//! solver is mostly one, and all that was inlined into it would get the name and line of the first.
#![allow(unsafe_code, reason = "the standard library has no timers that signal")]

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{io, ptr, thread};

use anyhow::Context;

/// One call in the source. Several share an address if they are inlined.
#[derive(Clone)]
pub struct Call {
    pub function: String,
    /// The path is empty where there is no debug information.
    pub file: String,
    pub line: u32,
}

/// Of a deeper stack, the innermost frames are kept.
const DEPTH: usize = 128;
/// Enough for the longest profile of one thread. The compiler takes a while over each thousand.
const MOST_SAMPLES: usize = 20_000;

/// The addresses of each sample, innermost first, up to a 0. A signal handler must not allocate.
static SAMPLES: [[AtomicUsize; DEPTH]; MOST_SAMPLES] =
    [const { [const { AtomicUsize::new(0) }; DEPTH] }; MOST_SAMPLES];
static TAKEN: AtomicUsize = AtomicUsize::new(0);

extern "C" fn take_sample(_signal: libc::c_int) {
    // A panic walks the stack itself.
    let sample = SAMPLES.get(TAKEN.fetch_add(1, Relaxed)).filter(|_| !thread::panicking());
    let Some(mut slots) = sample.map(|sample| sample.iter()) else { return };
    let mut store = |address| slots.next().map(|slot| slot.store(address, Relaxed)).is_some();
    // SAFETY: the system's unwinder may run on several threads at once, and the closure only stores.
    unsafe { backtrace::trace_unsynchronized(|frame| store(frame.ip() as usize)) };
}

fn set_timer(microseconds: libc::suseconds_t) -> io::Result<()> {
    let period = libc::timeval { tv_sec: 0, tv_usec: microseconds };
    let timer = libc::itimerval { it_interval: period, it_value: period };
    // SAFETY: the first pointer is to a value of its type, and the second may be null.
    match unsafe { libc::setitimer(libc::ITIMER_PROF, &timer, ptr::null_mut()) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

pub fn start() -> anyhow::Result<()> {
    // The unwinder may allocate when it is first used, so that happens outside the handler.
    backtrace::trace(|_| true);
    // SAFETY: the handler takes no lock of ours and allocates nothing.
    unsafe { libc::signal(libc::SIGPROF, take_sample as *const () as libc::sighandler_t) };
    // The period is prime, so that it keeps step with no loop.
    set_timer(997).context("cannot take samples here; try samply or perf")
}

/// Gives the calls of each sample, outermost first.
pub fn stop() -> Vec<Vec<Call>> {
    let _ = set_timer(0);
    let mut known = HashMap::<usize, Vec<Call>>::new();
    let stack = |sample: &[AtomicUsize; DEPTH]| {
        let addresses = sample.iter().map(|slot| slot.load(Relaxed)).take_while(|&at| at != 0);
        let frames = addresses.map(|at| known.entry(at).or_insert_with(|| calls_at(at)).clone());
        let frames: Vec<Vec<Call>> = frames.collect();
        // Leave out the handler, and after it the system's frame for the signal.
        let is_handler = |call: &Call| call.function.ends_with("::take_sample");
        let first = frames.iter().rposition(|it| it.iter().any(is_handler)).map_or(0, |at| at + 2);
        frames.into_iter().skip(first).flatten().rev().collect()
    };
    SAMPLES.iter().take(TAKEN.load(Relaxed)).map(stack).collect()
}

/// Innermost first.
fn calls_at(address: usize) -> Vec<Call> {
    let mut calls = Vec::new();
    backtrace::resolve(address as *mut _, |symbol| {
        let function = symbol.name().map_or("?".to_owned(), |name| format!("{name:#}"));
        let file = symbol.filename().map_or(String::new(), |file| file.display().to_string());
        calls.push(Call { function, file, line: symbol.lineno().unwrap_or(0) });
    });
    calls
}
