//! Samples of the call stack, taken by a signal after each millisecond of processor time.
//!
//! The crate `pprof` does the same, but merges all samples within one compiled function. An optimised
//! solver is mostly one such function, so all that was inlined into it would get one name and one line.
#![allow(unsafe_code, reason = "the standard library has no timers that signal")]

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{io, ptr, thread};

use anyhow::Context;

/// One call in the source. Several share an address if they are inlined.
#[derive(Clone)]
pub struct Call {
    pub function: String,
    /// The path of the source file, which is empty where there is no debug information.
    pub file: String,
    pub line: u32,
}

/// Of a deeper stack, the innermost frames are kept.
const DEPTH: usize = 128;
/// Enough for the longest profile of one thread. The compiler takes a while over each thousand.
const MOST_SAMPLES: usize = 20_000;
/// The period of the timer. The number is prime, so that the timer keeps step with no loop.
const PERIOD_IN_MICROSECONDS: libc::suseconds_t = 997;

/// The address of each frame of a stack, innermost first. A 0 marks the end of a shorter stack.
type Sample = [AtomicUsize; DEPTH];

/// Room for all samples is set aside here, since a signal handler must not allocate.
static SAMPLES: [Sample; MOST_SAMPLES] =
    [const { [const { AtomicUsize::new(0) }; DEPTH] }; MOST_SAMPLES];
static TAKEN: AtomicUsize = AtomicUsize::new(0);

/// Starts to take samples.
pub fn start() -> anyhow::Result<()> {
    // The unwinder may allocate when it is first used, so that happens outside the handler.
    backtrace::trace(|_frame| true);
    // SAFETY: the handler takes no lock of ours and allocates nothing.
    unsafe { libc::signal(libc::SIGPROF, take_sample as *const () as libc::sighandler_t) };
    set_timer(PERIOD_IN_MICROSECONDS).context("cannot take samples here; try samply or perf")
}

/// Stops taking samples, and gives the calls of each, outermost first.
pub fn stop() -> Vec<Vec<Call>> {
    // If the timer went on, it would only add samples that nobody reads.
    let _ = set_timer(0);
    let taken = TAKEN.load(Relaxed);
    let mut calls_by_address = HashMap::new();
    let mut stacks = Vec::new();
    for sample in SAMPLES.iter().take(taken) {
        stacks.push(calls_of(sample, &mut calls_by_address));
    }
    stacks
}

/// Has the system signal this process each time that it has used so much processor time. A period of
/// 0 stops the signals.
fn set_timer(microseconds: libc::suseconds_t) -> io::Result<()> {
    let period = libc::timeval { tv_sec: 0, tv_usec: microseconds };
    let timer = libc::itimerval { it_interval: period, it_value: period };
    // SAFETY: the first pointer is to a value of its type, and the second may be null.
    let status = unsafe { libc::setitimer(libc::ITIMER_PROF, &timer, ptr::null_mut()) };
    if status != 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// The signal handler, which stores the stack of the interrupted thread in the next free sample.
extern "C" fn take_sample(_signal: libc::c_int) {
    // A panic walks the stack itself, and that walk must not be disturbed.
    if thread::panicking() {
        return;
    }
    let index = TAKEN.fetch_add(1, Relaxed);
    let Some(sample) = SAMPLES.get(index) else { return };
    let mut slots = sample.iter();
    // The result says whether the walk goes on.
    let store_frame = |frame: &backtrace::Frame| {
        let Some(slot) = slots.next() else { return false };
        slot.store(frame.ip() as usize, Relaxed);
        true
    };
    // SAFETY: the system's unwinder may run on several threads at once, and the closure only stores.
    unsafe { backtrace::trace_unsynchronized(store_frame) };
}

/// The calls of one sample, outermost first, without those that took the sample.
///
/// Looking up an address is slow, so each result is kept in `calls_by_address`.
fn calls_of(sample: &Sample, calls_by_address: &mut HashMap<usize, Vec<Call>>) -> Vec<Call> {
    let mut frames: Vec<Vec<Call>> = Vec::new();
    for slot in sample {
        let address = slot.load(Relaxed);
        if address == 0 {
            break;
        }
        let calls = calls_by_address.entry(address).or_insert_with(|| calls_at(address));
        frames.push(calls.clone());
    }
    // From the inside out, the frames are: the unwinder's, the handler's, the system's frame for
    // the signal, and then those of the code that was interrupted.
    let is_handler = |call: &Call| call.function.ends_with("::take_sample");
    let first_interrupted = match frames.iter().rposition(|calls| calls.iter().any(is_handler)) {
        Some(handler) => handler + 2,
        None => 0,
    };
    frames.into_iter().skip(first_interrupted).flatten().rev().collect()
}

/// The calls that were compiled into one address, innermost first.
fn calls_at(address: usize) -> Vec<Call> {
    let mut calls = Vec::new();
    backtrace::resolve(address as *mut _, |symbol| {
        let function = symbol.name().map_or("?".to_owned(), |name| format!("{name:#}"));
        let file = symbol.filename().map_or(String::new(), |file| file.display().to_string());
        calls.push(Call { function, file, line: symbol.lineno().unwrap_or(0) });
    });
    calls
}
