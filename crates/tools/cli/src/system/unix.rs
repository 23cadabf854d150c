//! The system calls of Linux, macOS and their kin.
#![allow(unsafe_code, reason = "the standard library does not wrap these system calls")]

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{self, ExitStatus};

/// A second handle for where standard output leads now.
pub(super) fn copy_of_standard_output() -> io::Result<File> {
    let copy = io::stdout().as_fd().try_clone_to_owned()?;
    Ok(File::from(copy))
}

/// Makes standard output lead to `target`.
pub(super) fn point_standard_output_at(target: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: the call takes no pointer, and standard output stays open.
    let result = unsafe { libc::dup2(target.as_raw_fd(), libc::STDOUT_FILENO) };
    if result == -1 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// Lets a large result run ahead of its reader, if that is a pipe. At the usual 64 KiB, waiting
/// for the reader takes a quarter of a whole `runner life` on a large grid.
#[cfg(target_os = "linux")]
pub fn widen_standard_output() {
    const WIDE: i32 = 512 << 10;
    // SAFETY: the call takes no pointer.
    let size = unsafe { libc::fcntl(libc::STDOUT_FILENO, libc::F_GETPIPE_SZ) };
    let is_pipe = size != -1;
    if is_pipe && size < WIDE {
        // SAFETY: the call takes no pointer.
        unsafe { libc::fcntl(libc::STDOUT_FILENO, libc::F_SETPIPE_SZ, WIDE) };
    }
}

/// Only Linux can change the size of a pipe.
#[cfg(not(target_os = "linux"))]
pub fn widen_standard_output() {}

/// Ends this process, and all that the solver has started.
pub fn end_own_process_group() -> ! {
    // SAFETY: the call takes no pointer.
    unsafe { libc::killpg(process::id() as libc::pid_t, libc::SIGKILL) };
    process::exit(1)
}

/// Why a process ended, if it was not by its own `exit`.
pub fn crash(status: ExitStatus) -> Option<String> {
    let why = match status.signal()? {
        libc::SIGABRT => "SIGABRT, as after a stack overflow or a failed allocation".into(),
        libc::SIGKILL => "SIGKILL, as when the system runs out of memory".into(),
        _ => status.to_string(),
    };
    Some(why)
}

/// The most memory that this process has held, in bytes. Linux's `getrusage` would count what the
/// parent held when it started us.
#[cfg(target_os = "linux")]
pub fn peak_memory() -> Option<u64> {
    let report = std::fs::read_to_string("/proc/self/status").ok()?;
    bytes_after(&report, "VmHWM:")
}

/// The machine's memory in bytes, and how much of it is left, where the system tells that.
#[cfg(target_os = "linux")]
pub fn machine_memory() -> Option<(u64, Option<u64>)> {
    let report = std::fs::read_to_string("/proc/meminfo").ok()?;
    let mut total = bytes_after(&report, "MemTotal:")?;
    if let Some(limit) = container_limit() {
        total = total.min(limit);
    }
    Some((total, bytes_after(&report, "MemAvailable:")))
}

/// The bytes that a container may use, which may be fewer than its host has.
#[cfg(target_os = "linux")]
fn container_limit() -> Option<u64> {
    let limit = std::fs::read_to_string("/sys/fs/cgroup/memory.max").ok()?;
    // Without a limit, the file says "max".
    limit.trim().parse().ok()
}

/// The size in a line of `report` such as `MemTotal:  8192 kB`, in bytes.
#[cfg(target_os = "linux")]
fn bytes_after(report: &str, label: &str) -> Option<u64> {
    let (_, rest) = report.split_once(label)?;
    let number = rest.split_whitespace().next()?;
    let kibibytes: u64 = number.parse().ok()?;
    Some(kibibytes * 1024)
}

/// The largest footprint of this process, in bytes. The footprint is what macOS itself holds a
/// process to. Unlike the resident size, it counts memory that was compressed or swapped out.
#[cfg(target_os = "macos")]
pub fn peak_memory() -> Option<u64> {
    // SAFETY: all zeros are a valid `rusage_info_v4`.
    let mut usage: libc::rusage_info_v4 = unsafe { std::mem::zeroed() };
    // SAFETY: the call fills in a `rusage_info_v4` for this flavour, and `usage` is one.
    let status = unsafe {
        libc::proc_pid_rusage(libc::getpid(), libc::RUSAGE_INFO_V4, (&raw mut usage).cast())
    };
    if status != 0 {
        return None;
    }
    Some(usage.ri_lifetime_max_phys_footprint)
}

/// The largest resident size of this process, in bytes.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn peak_memory() -> Option<u64> {
    // SAFETY: all zeros are a valid `rusage`.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: the call only fills in `usage`.
    let status = unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) };
    if status != 0 {
        return None;
    }
    let kibibytes = u64::try_from(usage.ru_maxrss).ok()?;
    Some(kibibytes * 1024)
}

/// The machine's memory in bytes. These systems have no common way to tell how much of it is left.
#[cfg(not(target_os = "linux"))]
pub fn machine_memory() -> Option<(u64, Option<u64>)> {
    let pages = system_setting(libc::_SC_PHYS_PAGES)?;
    let page_size = system_setting(libc::_SC_PAGESIZE)?;
    Some((pages * page_size, None))
}

#[cfg(not(target_os = "linux"))]
fn system_setting(name: libc::c_int) -> Option<u64> {
    // SAFETY: the call takes no pointer.
    let value = unsafe { libc::sysconf(name) };
    // A setting that the system does not know is -1.
    u64::try_from(value).ok()
}
