use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{self, ExitStatus};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

pub(super) fn copy_of_standard_output() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

pub(super) fn point_standard_output_at(target: &impl AsFd) -> io::Result<()> {
    Ok(nix::unistd::dup2_stdout(target)?)
}

/// Lets a large result run ahead of its reader, if `out` is a pipe. At the usual 64 KiB, waiting
/// for the reader takes a quarter of a whole `runner life` on a large grid.
pub fn widen_pipe(out: &File) {
    #[cfg(target_os = "linux")]
    {
        use nix::fcntl::{FcntlArg, fcntl};
        const SIZE: i32 = 512 << 10;
        if fcntl(out, FcntlArg::F_GETPIPE_SZ).is_ok_and(|size| size < SIZE) {
            let _ = fcntl(out, FcntlArg::F_SETPIPE_SZ(SIZE));
        }
    }
    let _ = out;
}

/// Ends this process, and all that the solver has started.
pub fn end_own_process_group() -> ! {
    let _ = killpg(Pid::this(), Signal::SIGKILL);
    process::exit(1)
}

/// Why a process ended, if it was not by its own `exit`.
pub fn crash(status: ExitStatus) -> Option<String> {
    let number = status.signal()?;
    Some(match Signal::try_from(number) {
        Ok(Signal::SIGABRT) => "SIGABRT, as after a stack overflow or a failed allocation".into(),
        Ok(Signal::SIGKILL) => "SIGKILL, as when the system runs out of memory".into(),
        Ok(signal) => signal.to_string(),
        Err(_) => format!("signal {number}"),
    })
}

/// The most memory that this process has held, in bytes. Linux's `getrusage` would count what the
/// parent held when it started us.
#[cfg(target_os = "linux")]
pub fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

/// The most memory that this process has held, in bytes.
#[cfg(not(target_os = "linux"))]
pub fn peak_memory() -> Option<u64> {
    use nix::sys::resource::{UsageWho, getrusage};
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Some(u64::try_from(getrusage(UsageWho::RUSAGE_SELF).ok()?.max_rss()).ok()? * unit)
}
