//! Reads what the author's `main` does on the way from the input file to a part.
//!
//! ```text
//! let input = read_to_string("input.txt").unwrap();   the read, which becomes the runner's text
//! let start = Instant::now();                         feeds no argument, so it is dropped
//! let signal = input.trim().repeat(10000);            feeds an argument, so it is replayed
//! println!("{}", part2(&signal));                     the call
//! ```
//!
//! A `main` that only reads, parses and passes on is plain, and `puzzle!` does the same. Any other
//! is replayed if it can be, and otherwise the day gets a remark.

mod calls;
mod trace;

use std::collections::BTreeSet;

use super::{File, Replay, Solution, Solver};
use calls::Call;

/// The name of the runner's text in a replay.
pub const TEXT: &str = "puzzle_text";

/// What a file is to the day whose parts it may call.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    OwnFile,
    /// A file outside the day, which may call many days.
    Dispatcher,
}

/// Looks at the file's calls of the day's parts. If one of them is not plain, then the solvers get
/// their replays, or else the day gets a remark.
pub fn follow(day: &mut Solution, file: &File, role: Role) {
    let calls = calls::in_file(file, day, role);
    let Some(unusual) = calls.iter().find(|call| !call.is_plain(role)) else { return };

    if role == Role::OwnFile
        && can_be_replayed(&calls, file)
        && let Some(replays) = replay_for_each(&day.solvers, &calls)
    {
        // The statements may name anything in this file, so `PUZZLE` goes there.
        day.puzzle_module = file.module.clone();
        for (solver, replay) in day.solvers.iter_mut().zip(replays) {
            solver.replay = Some(replay);
        }
    } else {
        let caller = &unusual.caller;
        let why = format!("`{}` at {} does more than pass the text on", caller.name, caller.place);
        day.remarks.push(format!("its answers may differ, as {why}"));
    }
}

/// Whether one function at the top of the file makes all the calls, from one read of the input, and
/// takes each result as the answer.
fn can_be_replayed(calls: &[Call], file: &File) -> bool {
    let Some(first) = calls.first() else { return false };
    let reads: BTreeSet<_> = calls.iter().flat_map(|call| &call.trace.reads).collect();
    first.caller.module == file.module
        && calls.iter().all(|call| call.caller == first.caller && call.is_answer)
        && reads.len() == 1
}

/// The replay of each solver's call, if each solver is called exactly once.
fn replay_for_each(solvers: &[Solver], calls: &[Call]) -> Option<Vec<Replay>> {
    let mut replays = Vec::new();
    for solver in solvers {
        let of_solver: Vec<&Call> = calls.iter().filter(|call| call.solver == solver).collect();
        let [call] = of_solver[..] else { return None };
        replays.push(call.trace.replay.clone());
    }
    Some(replays)
}
