//! Any puzzle's frames, as a GIF and on a terminal.

use crate::*;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with_runner(env!("CARGO_BIN_EXE_hurried"));
    sandbox.write("inputs/walks.txt", "1 2 7").write("inputs/shares.txt", "1 2 7");
    sandbox
}

#[test]
fn a_gif_has_the_frames_of_the_parts_that_were_asked_for() {
    let sandbox = sandbox();
    let frames = |args: &str| {
        assert_eq!(sandbox.run(&format!("walks --gif a.gif {args}")).code, Some(0));
        let mut gif = gif::Decoder::new(fs::File::open(sandbox.path("a.gif")).unwrap()).unwrap();
        // How many cells of the row are marked: each is 16 pixels wide, and the first ink is 2.
        let marked = |row: &[u8]| row.iter().step_by(16).filter(|&&ink| ink >= 2).count();
        std::iter::from_fn(|| Some(marked(&gif.read_next_frame().unwrap()?.buffer[..8 * 16])))
            .collect::<Vec<_>>()
    };
    assert_eq!(frames(""), [1, 2, 3, 8]);
    assert_eq!(frames("--part 1 --json"), [1, 2, 3]);
    assert_eq!(frames("--part 2"), [8]);
    assert_eq!(sandbox.run("walks").prints("Part 1: 3\nPart 2: 0\n").stderr, "");
    sandbox.run("walks --show --part 2").prints("0\n").says("--show needs a terminal");
    sandbox.run("walks --gif inputs/walks.txt").fails(1, "no GIF");
    sandbox.run("shares --gif b.gif --part 1").prints("7\n").says("puzzle::frame");
    assert!(!sandbox.path("b.gif").exists());
}

#[test]
fn a_benchmark_writes_no_gif() {
    let sandbox = Sandbox::new();
    for id in ["life", "day17"] {
        sandbox.run(&format!("bench {id} --engine bits --gif a.gif")).has_row(0, id);
    }
    assert!(!sandbox.path("a.gif").exists());
}

#[test]
#[cfg(unix)]
fn the_terminal_is_given_back_however_a_run_ends() {
    use std::io::Read;
    use std::os::unix::process::ExitStatusExt;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    const ENTER: &str = "\x1b[?1049h";
    const LEAVE: &str = "\x1b[?25h\x1b[?1049l";
    // Once this is seen, the pipe from a stand-in for the xtask closes.
    const PARENT_ENDS: &str = "frame 2";
    // Not SIGINT, which a job in a shell's background ignores.
    let (hurried, shipped) = (sandbox(), Sandbox::new());
    hurried.write("long.txt", "1 ".repeat(1000));
    for (sandbox, args, signal, code, shows) in [
        (&hurried, "walks --show --part 1", None, Some(0), "frame 3  8x1"),
        (&hurried, "walks long.txt --show --timeout 2", None, Some(1), "timed out"),
        (&hurried, "walks long.txt --show --json", Some(Signal::SIGTERM), None, "frame 1"),
        (&hurried, "walks long.txt --show", None, Some(1), PARENT_ENDS),
        (&shipped, "life --show --steps 1000", Some(Signal::SIGTERM), None, "step 0/1000"),
    ] {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut command = sandbox.command(args);
        if shows == PARENT_ENDS {
            command.env("RUNNER_PARENT_PIPE", "1").stdin(Stdio::piped());
        }
        let mut child = command.env("TERM", "xterm").stderr(terminal.slave).spawn().unwrap();
        drop(command);
        let (mut screen, mut seen, mut signal_to_send) =
            (fs::File::from(terminal.master), Vec::new(), signal);
        let mut buffer = [0; 4096];
        // The terminal closes, with an error on Linux, when the last process that has it is gone.
        while let Ok(count @ 1..) = screen.read(&mut buffer) {
            seen.extend(&buffer[..count]);
            child.stdin.take_if(|_| String::from_utf8_lossy(&seen).contains(shows));
            if let Some(signal) =
                signal_to_send.take_if(|_| String::from_utf8_lossy(&seen).contains(shows))
            {
                kill(Pid::from_raw(child.id() as i32), signal).unwrap();
            }
        }
        let (status, seen) = (child.wait().unwrap(), String::from_utf8_lossy(&seen));
        assert_eq!(
            (status.code(), status.signal()),
            (code, signal.map(|signal| signal as i32)),
            "{args}"
        );
        assert!(seen.contains(shows) && seen.contains(ENTER), "{args}: {seen:?}");
        assert!(seen.rfind(LEAVE) > seen.rfind(ENTER), "{args}: {seen:?}");
    }
}
