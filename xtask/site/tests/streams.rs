//! The binary's standard streams. Nothing here needs a request.

use std::io::Write;
use std::process::{Command, Stdio};
use std::{fs, io};

use tempfile::TempDir;

/// A workspace in which `p` has its input, and 7 is known to be too high.
fn workspace() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let inputs = folder.path().join("inputs");
    fs::create_dir(&inputs).unwrap();
    fs::write(folder.path().join("Cargo.toml"), "").unwrap();
    fs::write(inputs.join("p.txt"), "1").unwrap();
    let guess = "[[guess]]\npart = 1\nanswer = \"7\"\nverdict = \"too high\"\n";
    fs::write(inputs.join("p.guesses.toml"), guess).unwrap();
    folder
}

fn site(workspace: &TempDir, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_site"));
    // This is no URL, so no request can be made.
    command.env("AOC_BASE_URL", "no server").current_dir(workspace).args(args.split(' '));
    command
}

#[test]
fn the_answer_comes_on_standard_input() {
    let (reader, mut writer) = io::pipe().unwrap();
    writer.write_all(b"8\n").unwrap();
    drop(writer);
    let output = site(&workspace(), "submit p 2020/7 1").stdin(reader).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(error.contains("8 was not sent, because 7 was too high"), "{error}");
}

#[test]
fn a_closed_or_full_stream_causes_no_panic() {
    let workspace = workspace();
    let status = |args, stream: &dyn Fn() -> Stdio| {
        site(&workspace, args).stdout(stream()).stderr(stream()).status().unwrap().code()
    };
    let closed = || io::pipe().unwrap().1.into();
    assert_eq!(status("fetch p 2020/7", &closed), Some(0));
    assert_eq!(status("fetch p 1999/7", &closed), Some(1));
    if cfg!(target_os = "linux") {
        let full = || fs::File::create("/dev/full").unwrap().into();
        assert_eq!(status("fetch p 2020/7", &full), Some(1));
    }
}
