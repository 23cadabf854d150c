//! `--show` and `--gif`: the one way from any puzzle's frames to a terminal and to a file.

mod encode;
mod player;
mod recording;
mod screen;
mod text;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, ensure};
use puzzle::MemoryLimit;
use puzzle::draw::Frame;
use puzzle::host::{Cause, Failure, Report};

use player::{Player, RealClock};
use recording::Recording;
pub use screen::Screen;

/// What the command line asks for.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Pictures {
    /// Whether to play the frames on the terminal.
    pub show: bool,
    /// The path of the GIF to write.
    pub gif: Option<String>,
}

/// Takes the frames of one job, in the solver's process.
pub struct Animation {
    player: Option<Player<RealClock>>,
    gif: Option<Gif>,
    has_frames: bool,
}

/// A GIF that is to be written, and its frames so far.
struct Gif {
    path: String,
    recording: Recording,
}

impl Animation {
    /// Gives `None` if nobody will look at frames. A path that cannot take a GIF is refused now,
    /// before any work is done.
    pub fn start(pictures: Pictures, memory: MemoryLimit) -> Result<Option<Self>> {
        if !pictures.show && pictures.gif.is_none() {
            return Ok(None);
        }
        let mut animation = Self { player: None, gif: None, has_frames: false };
        if pictures.show {
            animation.player = Some(Player::new(RealClock));
        }
        if let Some(path) = pictures.gif {
            check_gif_path(&path).map_err(|error| Cause::NoPicture.error(error))?;
            animation.gif = Some(Gif { path, recording: Recording::new(memory) });
        }
        Ok(Some(animation))
    }

    /// Takes a frame, and gives `show` its text for the screen if it is due.
    pub fn add(&mut self, frame: Frame, show: &dyn Fn(String)) {
        let frame = Rc::new(frame);
        self.has_frames = true;
        if let Some(gif) = &mut self.gif {
            gif.recording.add(Rc::clone(&frame));
        }
        if let Some(player) = &mut self.player {
            player.add(frame, &|frame, number| draw(frame, number, show));
        }
    }

    /// Shows the latest frame, if the player has left it out.
    pub fn catch_up(&mut self, show: &dyn Fn(String)) {
        if let Some(player) = &mut self.player {
            player.catch_up(&|frame, number| draw(frame, number, show));
        }
    }

    /// Writes the GIF, and gives a note for the user. If the GIF cannot be written, the report says why.
    pub fn finish(&mut self, report: &mut Report) -> Option<String> {
        let gif = self.gif.take();
        if let Some(failure) = &mut report.failure
            && failure.cause == Cause::NoPicture
        {
            // The puzzle itself has refused to draw, and does not know the name of the file.
            if let Some(gif) = gif {
                failure.message = format!("{} is not written: {failure}", gif.path);
            }
            return None;
        }
        if self.has_frames {
            return gif?.finish(report);
        }
        if report.failure.is_some() {
            return None;
        }
        let advice = "call `puzzle::frame(|| &grid)` on the thread that solves";
        Some(format!("there is nothing to draw; {advice}"))
    }
}

impl Gif {
    /// Writes the file, and gives a note if frames were left out. An error goes into `report`,
    /// unless that has a failure already.
    fn finish(self, report: &mut Report) -> Option<String> {
        if let Err(error) = self.write()
            && report.failure.is_none()
        {
            report.failure = Some(Failure { cause: Cause::NoPicture, ..Failure::from(&error) });
        }
        match self.recording.stride() {
            1 => None,
            stride => Some(format!("{} gets one frame in {stride}", self.path)),
        }
    }

    fn write(&self) -> Result<()> {
        // Another file may have taken the path during the run.
        check_gif_path(&self.path)?;
        let bytes = encode::gif(&self.recording.frames())?;
        store::replace(Path::new(&self.path), &bytes)
    }
}

/// Gives `show` the text of the frame with this `number`, unless the screen has gone.
fn draw(frame: &Frame, number: u64, show: &dyn Fn(String)) {
    if let Some(screen) = Screen::size() {
        show(text::of(frame, number, screen));
    }
}

/// Refuses a path that has no folder, or that holds anything but an earlier GIF or an empty file.
fn check_gif_path(name: &str) -> Result<()> {
    const SIGNATURE: &[u8] = b"GIF8";
    let path = Path::new(name);
    let folder = path.with_file_name(".");
    ensure!(folder.is_dir(), "cannot write {name}: there is no such folder");
    store::check_replaceable(path)?;
    if !path.exists() {
        return Ok(());
    }
    let mut start = Vec::new();
    File::open(path)?.take(SIGNATURE.len() as u64).read_to_end(&mut start)?;
    let may_replace = start.is_empty() || start == SIGNATURE;
    ensure!(may_replace, "{name} exists and is no GIF, so it is left as it is");
    Ok(())
}
