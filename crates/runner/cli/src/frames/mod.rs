//! `--show` and `--gif` for any puzzle that hands over grids with `puzzle::frame`.

mod player;
mod recording;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use draw::Ink;
use puzzle::MemoryLimit;
use puzzle::host::{self, Frame, Host, Report};

use player::Player;
use recording::Recording;

/// What the command line asks for.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Pictures {
    pub show: bool,
    pub gif: Option<String>,
}

impl Pictures {
    pub fn are_wanted(&self) -> bool {
        *self != Self::default()
    }

    /// Does `solve`, and shows or records its frames.
    pub fn of(
        &self,
        host: Rc<dyn Host>,
        memory: MemoryLimit,
        solve: impl FnOnce() -> Report,
    ) -> Report {
        let path = self.gif.as_deref().map(Path::new);
        if let Some(Err(refusal)) = path.map(draw::check_gif) {
            return Report::failed(refusal);
        }
        let player = self.show.then(|| Player::new(host.clone())).flatten();
        let recording = path.map(|_| Recording::new(memory));
        if player.is_none() && recording.is_none() {
            return solve();
        }
        let outputs =
            Rc::new(RefCell::new(Outputs { player, recording, seen: Vec::new(), frames: 0 }));
        let taker = outputs.clone();
        let mut report =
            host::with_frames(Box::new(move |frame| taker.borrow_mut().take(frame)), solve);

        let mut outputs = outputs.borrow_mut();
        if outputs.frames == 0 {
            host.note("there is nothing to draw; hand over grids with `puzzle::frame(|| &grid)`, on the thread that solves");
        } else if let Some((path, recording)) = path.zip(outputs.recording.take()) {
            report.failure = report.failure.or(save(recording, path, &*host).err());
        }
        report
    }
}

fn save(recording: Recording, path: &Path, host: &dyn Host) -> Result<()> {
    if recording.stride() > 1 {
        host.note(&format!("{} gets one frame in {}", path.display(), recording.stride()));
    }
    draw::save_gif(path, &recording.encode()?)
}

struct Outputs {
    player: Option<Player>,
    recording: Option<Recording>,
    /// The looks that have a colour, so that each keeps its own from frame to frame.
    seen: Vec<String>,
    frames: u64,
}

impl Outputs {
    /// `None` is the end of a part.
    fn take(&mut self, frame: Option<Frame>) {
        let Some(frame) = frame else { return self.player.iter_mut().for_each(Player::catch_up) };
        self.frames += 1;
        let inks: Vec<Ink> = frame.looks.iter().map(|look| self.ink(look)).collect();
        if let Some(recording) = &mut self.recording {
            recording.add(frame.kinds.map(|&kind| inks[usize::from(kind)]));
        }
        if let Some(player) = &mut self.player {
            player.add(frame, inks);
        }
    }

    fn ink(&mut self, look: &str) -> Ink {
        /// What puzzles draw for "nothing here".
        const BLANKS: [&str; 4] = ["", ".", "·", "0"];
        /// A counter in each cell has new looks without end, and the colours repeat anyway.
        const MOST_LOOKS: usize = 1000;
        if BLANKS.contains(&look) {
            return Ink::DEAD;
        }
        let known = self.seen.iter().position(|seen| seen == look);
        if known.is_none() && self.seen.len() < MOST_LOOKS {
            self.seen.push(look.to_owned());
        }
        Ink::colour(known.unwrap_or(self.seen.len() - 1))
    }
}
