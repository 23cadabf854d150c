//! Any puzzle's frames, as a GIF and on a terminal.

use crate::*;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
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
