//! Standard streams that are closed or full.

use std::process::Stdio;
use std::{fs, io};

use crate::Setup;
use crate::stand_in::site;

#[test]
fn a_closed_or_full_stream_causes_no_panic() {
    let setup = Setup::new(site(0));
    let status = |args, stream: &dyn Fn() -> Stdio| {
        setup.command(args).stdout(stream()).stderr(stream()).status().unwrap().code()
    };
    let closed = || io::pipe().unwrap().1.into();
    assert_eq!(status("start p --no-watch", &closed), Some(0));
    assert_eq!(status("examples --page missing.html", &closed), Some(1));
    if cfg!(target_os = "linux") {
        let full = || fs::File::create("/dev/full").unwrap().into();
        assert_eq!(status("read p", &full), Some(1));
    }
}
