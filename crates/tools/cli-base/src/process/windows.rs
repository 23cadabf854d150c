//! Job objects and Ctrl-C.
#![allow(unsafe_code, reason = "the standard library does not wrap these system calls")]

use std::fs::File;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::{Child, Command, ExitStatus};
use std::{io, ptr};

use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_NOGPFAULTERRORBOX, SetErrorMode};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};

/// A job object. The system kills its processes when this is closed, also if we are killed.
pub type Handle = OwnedHandle;

/// Windows cannot replace a process, so the program runs in a job that ends when this process does.
pub fn hand_over(command: &mut Command, _held: &File) -> io::Result<ExitStatus> {
    // Ctrl-C reaches both processes. Holding the lock keeps our handler from ending the job before
    // the program has given the terminal back.
    let _state = super::state();
    let (mut child, _job) = spawn(command)?;
    std::process::exit(child.wait()?.code().unwrap_or(1))
}

/// Every child gets a job object, which does not keep it from the console.
pub fn set_own_group(_command: &mut Command) {}

pub fn spawn(command: &mut Command) -> io::Result<(Child, Handle)> {
    // SAFETY: the call takes no pointer. Children inherit this mode: a crash ends them, with no dialog.
    unsafe { SetErrorMode(SEM_NOGPFAULTERRORBOX) };
    // SAFETY: both arguments may be null, and the result is null or a handle that is ours alone.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    let kind = JobObjectExtendedLimitInformation;
    let size = size_of_val(&limits) as u32;
    let child = command.spawn()?;
    // SAFETY: `limits` is of the kind and size that we say, and both handles are open.
    unsafe {
        SetInformationJobObject(job.as_raw_handle(), kind, ptr::from_ref(&limits).cast(), size);
        AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle());
    }
    Ok((child, job))
}

pub fn handle_interruptions() {
    let _ = ctrlc::set_handler(|| {
        let is_caught = super::state().catches_ctrl_c();
        if !is_caught {
            super::exit(STATUS_CONTROL_C_EXIT);
        }
    });
}
