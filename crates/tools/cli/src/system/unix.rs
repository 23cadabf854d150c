//! The system calls of Linux, macOS and their kin.
#![allow(unsafe_code, reason = "the standard library does not wrap these system calls")]

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{self, ExitStatus};

pub(super) fn copy_of_standard_output() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

pub(super) fn point_standard_output_at(target: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: the call takes no pointer, and standard output stays open.
    match unsafe { libc::dup2(target.as_raw_fd(), libc::STDOUT_FILENO) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Lets a large result run ahead of its reader, if that is a pipe. At the usual 64 KiB, waiting
/// for the reader takes a quarter of a whole `runner life` on a large grid.
pub fn widen_standard_output() {
    #[cfg(target_os = "linux")]
    // SAFETY: neither call takes a pointer.
    unsafe {
        const SIZE: i32 = 512 << 10;
        if (0..SIZE).contains(&libc::fcntl(libc::STDOUT_FILENO, libc::F_GETPIPE_SZ)) {
            libc::fcntl(libc::STDOUT_FILENO, libc::F_SETPIPE_SZ, SIZE);
        }
    }
}

/// Ends this process, and all that the solver has started.
pub fn end_own_process_group() -> ! {
    // SAFETY: the call takes no pointer.
    unsafe { libc::killpg(process::id() as libc::pid_t, libc::SIGKILL) };
    process::exit(1)
}

/// Why a process ended, if it was not by its own `exit`.
pub fn crash(status: ExitStatus) -> Option<String> {
    Some(match status.signal()? {
        libc::SIGABRT => "SIGABRT, as after a stack overflow or a failed allocation".into(),
        libc::SIGKILL => "SIGKILL, as when the system runs out of memory".into(),
        _ => status.to_string(),
    })
}

/// The most memory that this process has held, in bytes. Linux's `getrusage` would count what the
/// parent held when it started us.
#[cfg(target_os = "linux")]
pub fn peak_memory() -> Option<u64> {
    size_in(&std::fs::read_to_string("/proc/self/status").ok()?, "VmHWM:")
}

/// The machine's memory in bytes, and how much of it is left, where the system tells that.
#[cfg(target_os = "linux")]
pub fn machine_memory() -> Option<(u64, Option<u64>)> {
    let report = std::fs::read_to_string("/proc/meminfo").ok()?;
    // A container may have less than its host. Without a limit, this file says "max".
    let container = std::fs::read_to_string("/sys/fs/cgroup/memory.max").ok();
    let container = container.and_then(|limit| limit.trim().parse().ok()).unwrap_or(u64::MAX);
    Some((size_in(&report, "MemTotal:")?.min(container), size_in(&report, "MemAvailable:")))
}

#[cfg(target_os = "linux")]
fn size_in(report: &str, label: &str) -> Option<u64> {
    let kibibytes = report.split_once(label)?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

/// The footprint is what macOS itself holds a process to. Unlike the resident size, it counts
/// memory that was compressed or swapped out.
#[cfg(target_os = "macos")]
pub fn peak_memory() -> Option<u64> {
    // SAFETY: all zeros are a valid `rusage_info_v4`, which the call fills in for this flavour.
    unsafe {
        let mut usage: libc::rusage_info_v4 = std::mem::zeroed();
        let status =
            libc::proc_pid_rusage(libc::getpid(), libc::RUSAGE_INFO_V4, (&raw mut usage).cast());
        (status == 0).then_some(usage.ri_lifetime_max_phys_footprint)
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn peak_memory() -> Option<u64> {
    // SAFETY: all zeros are a valid `rusage`, which the call only fills in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_SELF, &mut usage) == 0).then_some(usage)?
    };
    Some(u64::try_from(usage.ru_maxrss).ok()? << 10)
}

#[cfg(not(target_os = "linux"))]
pub fn machine_memory() -> Option<(u64, Option<u64>)> {
    // SAFETY: the call takes no pointer.
    let ask = |name| u64::try_from(unsafe { libc::sysconf(name) }).ok();
    Some((ask(libc::_SC_PHYS_PAGES)? * ask(libc::_SC_PAGESIZE)?, None))
}
