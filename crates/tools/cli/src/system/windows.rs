//! The counterpart of `unix.rs`, which says what each function is for.
#![allow(unsafe_code, reason = "the standard library does not wrap these system calls")]

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::process::{self, ExitStatus};

use windows_sys::Win32::Foundation::{
    HANDLE_FLAG_INHERIT, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW, SetHandleInformation,
};
use windows_sys::Win32::System::Console::{STD_OUTPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

pub(super) fn copy_of_standard_output() -> io::Result<File> {
    // The original stays open, and a solver's child that inherited it would hide this process's end.
    // SAFETY: the call takes no pointer, and only clears a flag of the handle.
    unsafe { SetHandleInformation(io::stdout().as_raw_handle(), HANDLE_FLAG_INHERIT, 0) };
    let copy = io::stdout().as_handle().try_clone_to_owned()?;
    Ok(File::from(copy))
}

/// `target` must stay open for as long as standard output points at it.
pub(super) fn point_standard_output_at(target: &impl AsRawHandle) -> io::Result<()> {
    // SAFETY: this only stores the handle, which the standard library looks up for each write.
    let succeeded = unsafe { SetStdHandle(STD_OUTPUT_HANDLE, target.as_raw_handle()) };
    if succeeded == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// Windows cannot change the size of a pipe.
pub fn widen_standard_output() {}

/// The runner's job object ends what the solver has started.
pub fn end_own_process_group() -> ! {
    process::exit(1)
}

pub fn crash(status: ExitStatus) -> Option<String> {
    match status.code()? {
        STATUS_STACK_OVERFLOW => Some("a stack overflow".into()),
        STATUS_STACK_BUFFER_OVERRUN => {
            Some("an abort, as after a stack overflow or a failed allocation".into())
        }
        // The system's own codes have the top bit set. But -1 is what `exit(-1)` gives.
        code @ ..-1 => Some(format!("exception {code:#x}")),
        _ => None,
    }
}

/// The working set misses memory that was compressed or paged out, and the commit charge misses
/// mapped files, so the larger one counts. The commit charge includes memory that is still untouched.
pub fn peak_memory() -> Option<u64> {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: `counters` is ours to write to, and of the size that we say.
    let succeeded = unsafe { K32GetProcessMemoryInfo(GetCurrentProcess(), &mut counters, size) };
    if succeeded == 0 {
        return None;
    }
    let peak = counters.PeakWorkingSetSize.max(counters.PeakPagefileUsage);
    Some(peak as u64)
}

pub fn machine_memory() -> Option<(u64, Option<u64>)> {
    let mut status =
        MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: `status` is ours to write to, and of the size that it says.
    let succeeded = unsafe { GlobalMemoryStatusEx(&mut status) };
    if succeeded == 0 {
        return None;
    }
    Some((status.ullTotalPhys, Some(status.ullAvailPhys)))
}
