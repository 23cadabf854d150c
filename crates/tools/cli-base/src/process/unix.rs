//! Process groups and signals.
#![allow(unsafe_code, reason = "the standard library does not wrap these system calls")]

use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Instant;
use std::{io, mem, ptr, thread};

use libc::{SIGCONT, SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGTSTP, c_int, pid_t};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::{ENTER_SCREEN, LEAVE_SCREEN, State};

/// A process group, which is killed when this is dropped.
pub struct Handle(pid_t);

impl Handle {
    fn send(&self, signal: c_int) {
        // SAFETY: the call takes no pointer.
        unsafe { libc::killpg(self.0, signal) };
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.send(SIGKILL);
    }
}

/// Runs a program in place of this one, and gives its status. The program keeps `held` open.
pub fn hand_over(command: &mut Command, held: &File) -> io::Result<ExitStatus> {
    // SAFETY: the call takes no pointer. It clears the flag that would close the file now.
    unsafe { libc::fcntl(held.as_raw_fd(), libc::F_SETFD, 0) };
    Err(command.exec())
}

pub fn set_own_group(command: &mut Command) {
    command.process_group(0);
}

pub fn spawn(command: &mut Command) -> io::Result<(Child, Handle)> {
    let child = command.spawn()?;
    let group = Handle(child.id() as pid_t);
    Ok((child, group))
}

/// The terminal signals only our own process group, so a thread acts for the others. Then the signal
/// takes its course, since a shell stops a loop only for a program that died by it.
pub fn handle_interruptions() {
    let mut wanted = vec![SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP];
    wanted.retain(|&signal| !is_ignored(signal));
    let Ok(mut signals) = Signals::new(wanted) else { return };
    thread::spawn(move || {
        for signal in &mut signals {
            let mut state = super::state();
            if signal == SIGINT && state.catches_ctrl_c() {
                continue;
            }
            if signal == SIGTSTP {
                stop(&mut state);
            } else {
                state.end();
                let _ = emulate_default_handler(signal);
            }
        }
    });
}

/// Stops the groups and this process, and returns when it goes on.
fn stop(state: &mut State) {
    let since = Instant::now();
    // A child that has groups of its own catches this signal too, and does the same.
    for (_, group) in &state.groups {
        group.send(SIGTSTP);
    }
    state.tell_screen(LEAVE_SCREEN);
    // This call returns only when the process goes on.
    let _ = emulate_default_handler(SIGTSTP);
    state.tell_screen(ENTER_SCREEN);
    for (_, group) in &state.groups {
        group.send(SIGCONT);
    }
    state.stopped_for += since.elapsed();
}

/// A signal that is ignored, as under `nohup`, stays so.
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
