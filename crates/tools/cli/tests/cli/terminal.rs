//! Animations and the progress bar on a pseudo-terminal, which is given back however a run ends or pauses.

use std::os::unix::process::ExitStatusExt;

use nix::sys::signal::Signal;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;

use crate::on_terminal::{ENTER, LEAVE, OnTerminal};
use crate::*;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("inputs/walks.txt", "1 2 7").write("long.txt", "1 ".repeat(1000));
    sandbox
}

#[test]
fn the_terminal_is_given_back_however_a_run_ends() {
    let sandbox = sandbox();
    let mut finished = OnTerminal::start(sandbox.command("walks --show --part 1"));
    finished.shows("frame 3  8x1");
    assert_eq!(finished.end().code(), Some(0));

    // Not SIGINT, which a job in a shell's background ignores.
    let mut ended = OnTerminal::start(sandbox.command("walks long.txt --show --json"));
    ended.shows("frame 1");
    ended.signal(Signal::SIGTERM);
    assert_eq!(ended.end().signal(), Some(Signal::SIGTERM as i32));

    let mut command = sandbox.command("walks long.txt --show");
    command.env("RUNNER_PARENT_PIPE", "1").stdin(Stdio::piped());
    let mut orphan = OnTerminal::start(command);
    orphan.shows("frame 2");
    orphan.child.stdin.take();
    assert_eq!(orphan.end().code(), Some(1));
}

#[test]
fn ctrl_z_stops_the_worker_too_and_leaves_the_screen_until_the_run_goes_on() {
    let sandbox = sandbox();
    let mut run = OnTerminal::start(sandbox.command("walks long.txt --show --timeout 2"));
    run.shows("frame 1");
    run.signal(Signal::SIGTSTP);
    run.shows(LEAVE);
    let runner = Pid::from_raw(run.child.id() as i32);
    assert!(matches!(waitpid(runner, Some(WaitPidFlag::WUNTRACED)), Ok(WaitStatus::Stopped(..))));
    #[cfg(target_os = "linux")]
    {
        let is_stopped_child = |stat: String| stat.contains(&format!(") T {runner} "));
        let stats = || {
            fs::read_dir("/proc")
                .unwrap()
                .flatten()
                .flat_map(|one| fs::read_to_string(one.path().join("stat")))
        };
        assert!((0..1000).any(|_| stats().any(is_stopped_child)), "the worker runs on");
    }
    run.signal(Signal::SIGCONT);
    run.shows(ENTER);
    run.shows("timed out");
    assert_eq!(run.end().code(), Some(1));
}

#[test]
fn a_long_run_shows_a_bar_and_clears_it() {
    let sandbox = Sandbox::new();
    let mut run = OnTerminal::start(sandbox.write("inputs/counts.txt", "1 2").command("counts"));
    run.shows("█░");
    run.shows("░ 1/4 ");
    sandbox.write("go", "");
    run.shows("\r\x1b[2K");
    Ran::from(run.child.wait_with_output().unwrap()).prints("Part 1: 3\n");
}
