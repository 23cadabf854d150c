//! `--show` and `--gif`: the one way from any puzzle's frames to a terminal and to a file.

mod gif_file;
mod player;
mod recording;
mod screen;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use draw::Frame;
use puzzle::MemoryLimit;
use puzzle::host::{Cause, Failure, NoPicture, Report};
use serde::{Deserialize, Serialize};

use crate::supervisor::{Event, Watcher};
use player::Player;
use recording::Recording;
pub use screen::Screen;

/// What the command line asks for.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pictures {
    pub show: bool,
    pub gif: Option<String>,
}

/// Takes the frames of one job, in the solver's process.
pub struct Animation {
    watcher: Arc<dyn Watcher>,
    player: Option<Player>,
    /// The path of the GIF, and its frames so far.
    recording: Option<(String, Recording)>,
    has_frames: bool,
}

impl Animation {
    /// Gives `None` if nobody will look at frames. A path that cannot take a GIF is refused now,
    /// before any work is done.
    pub fn start(
        pictures: &Pictures,
        memory: MemoryLimit,
        watcher: Arc<dyn Watcher>,
    ) -> Result<Option<Self>> {
        if let Some(path) = &pictures.gif {
            gif_file::check(Path::new(path)).map_err(|error| NoPicture(format!("{error:#}")))?;
        }
        let player =
            (pictures.show && Screen::size().is_some()).then(|| Player::new(watcher.clone()));
        if pictures.show && player.is_none() {
            let advice =
                "--show needs a terminal on standard error; --gif writes the run to a file";
            watcher.show(Event::Note(advice.into()))?;
        }
        let recording = pictures.gif.clone().map(|path| (path, Recording::new(memory)));
        let is_wanted = player.is_some() || recording.is_some();
        Ok(is_wanted.then_some(Self { watcher, player, recording, has_frames: false }))
    }

    pub fn add(&mut self, frame: Frame) {
        let frame = Rc::new(frame);
        self.has_frames = true;
        self.recording.iter_mut().for_each(|(_, recording)| recording.add(frame.clone()));
        self.player.iter_mut().for_each(|player| player.add(frame.clone()));
    }

    /// Shows the latest frame, if the player has left it out.
    pub fn catch_up(&mut self) {
        self.player.iter_mut().for_each(Player::catch_up);
    }

    /// Writes the GIF. If that cannot be, the report gets the reason.
    pub fn finish(&mut self, report: &mut Report) {
        let note = |text: &str| drop(self.watcher.show(Event::Note(text.to_owned())));
        if !self.has_frames && report.failure.is_none() {
            note(
                "there is nothing to draw; call `puzzle::frame(|| &grid)` on the thread that solves",
            );
        }
        let Some((path, recording)) = self.recording.take() else { return };
        if let Some(failure) = report.failure.as_mut().filter(|it| it.cause == Cause::NoPicture) {
            failure.message.insert_str(0, &format!("{path} is not written: "));
        } else if self.has_frames {
            if recording.stride() > 1 {
                note(&format!("{path} gets one frame in {}", recording.stride()));
            }
            if let Err(error) =
                recording.encode().and_then(|gif| gif_file::write(Path::new(&path), &gif))
            {
                report.failure.get_or_insert(Failure {
                    cause: Cause::NoPicture,
                    message: format!("{error:#}"),
                });
            }
        }
    }
}
